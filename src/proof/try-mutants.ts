import { allEnded } from '../lib/collections.js';
import type { Session, WithSession } from '../execute/session.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { Dealer } from './deal.js';
import type { Mutant, MutantOutcome } from './mutants.js';
import { Trials } from './trials.js';

interface Sessions {
  readonly session: Session;
  readonly withSession: WithSession;
}

/** A deal takes three runs or more, so it pays only while it settles as many mutants. */
const SMALLEST_DEAL = 3;

/** Tries the mutants in deals, and then the rest in order, in as many copies as `--jobs` allows. */
async function tryOnce(
  context: ProofContext,
  coverage: Coverage,
  mutants: readonly Mutant[],
  { session, withSession }: Sessions,
): Promise<Map<Mutant, MutantOutcome>> {
  const { request, plan } = context.change;
  const trials = new Trials(context, coverage, mutants);
  const outcomes = new Map<Mutant, MutantOutcome>();
  const isOpen = (mutant: Mutant): boolean => !outcomes.has(mutant);
  const settle = async (own: Session): Promise<void> => {
    for (const mutant of await trials.settle(own)) outcomes.set(mutant, 'unsteady');
  };
  // Mutants that share lasting state could fail each other's tests.
  const mayShare = !context.hasLastingState;

  const dealer = new Dealer(mayShare ? mutants : [], (mutant) => trials.candidatesFor(mutant));
  // Only a run of its own can show that a mutant survives, so some time is kept for those.
  while (context.timeLeftMs > context.budgetMs / 2 || outcomes.size === 0) {
    const deal = dealer.deal(isOpen);
    if (deal.size < SMALLEST_DEAL) break;
    context.say(`planting ${deal.size} of ${mutants.length} bugs at once`);
    const caught = await trials.tryDeal(session, deal);
    for (const mutant of caught) outcomes.set(mutant, 'caught');
    if (caught.length < SMALLEST_DEAL) break;
  }

  const unconfirmed: Mutant[] = [];
  const reserveMs = (): number =>
    unconfirmed.length > 0 ? Math.min(1.3 * context.suiteMs, context.budgetMs / 2) : 0;
  const left = mutants.filter(isOpen);
  const queue = left.values();
  const work = async (own: Session): Promise<void> => {
    for (const mutant of queue) {
      if (context.timeLeftMs <= reserveMs()) break;
      outcomes.set(mutant, 'untried');
      context.say(`planting bug ${outcomes.size} of ${mutants.length}`);
      const outcome = await trials.try(own, mutant);
      outcomes.set(mutant, outcome);
      if (outcome === 'survived' && trials.needsEveryTest(mutant)) unconfirmed.push(mutant);
    }
    if (own !== session) await settle(own);
  };
  const workers = mayShare ? Math.min(request.jobs ?? 1, left.length) : 1;
  const extra = Array.from({ length: workers - 1 }, () =>
    withSession({ stage: 'proof', tree: plan.submitted }, work),
  );
  await allEnded([work(session), ...extra]);
  const inOrder = mutants.filter((mutant) => unconfirmed.includes(mutant));
  for (const [mutant, outcome] of await trials.confirm(session, inOrder))
    outcomes.set(mutant, outcome);
  await settle(session);
  return outcomes;
}

/**
 * Builds are the only files that runs share. They can break a later run, as when a test writes among
 * them, so mutants that show nothing are tried again without them.
 */
export async function tryMutants(
  context: ProofContext,
  coverage: Coverage,
  mutants: readonly Mutant[],
  sessions: Sessions,
): Promise<Map<Mutant, MutantOutcome>> {
  const outcomes = await tryOnce(context, coverage, mutants, sessions);
  const having = (wanted: MutantOutcome): Mutant[] =>
    mutants.filter((mutant) => outcomes.get(mutant) === wanted);
  const again = having('invalid').length === mutants.length ? mutants : having('unsteady');
  if (again.length === 0 || context.hasLastingState) return outcomes;
  context.keepsBuilds = false;
  const retried = await tryOnce(context, coverage, again, sessions);
  return new Map([...outcomes, ...[...retried].filter(([, outcome]) => outcome !== 'untried')]);
}
