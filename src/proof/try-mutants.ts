import { allEnded } from '../lib/collections.js';
import type { Session, WithSession } from '../execute/session.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { Batcher, type MutantBatch, scheduleOf } from './batches.js';
import { isNeedless, type Mutant, type MutantOutcome } from './mutants.js';
import { MutantScheduler } from './scheduler.js';

interface Sessions {
  readonly session: Session;
  readonly withSession: WithSession;
}

/** A batch takes several runs. In a quick suite those are no shorter than others, so it needs more mutants. */
const smallestBatch = ({ isQuick }: ProofContext): number => (isQuick ? 6 : 3);

/** Tries the mutants in batches, and then the rest in order, in as many copies as `--jobs` allows. */
async function tryOnce(
  context: ProofContext,
  coverage: Coverage,
  mutants: readonly Mutant[],
  { session, withSession }: Sessions,
): Promise<Map<Mutant, MutantOutcome>> {
  const { request, plan } = context.change;
  const scheduler = new MutantScheduler(context, coverage, mutants);
  const outcomes = new Map<Mutant, MutantOutcome>();
  const isOpen = (mutant: Mutant): boolean =>
    !outcomes.has(mutant) && !isNeedless(mutant, outcomes);
  const settle = async (own: Session): Promise<void> => {
    for (const mutant of await scheduler.settle(own)) outcomes.set(mutant, 'unsteady');
  };
  // Mutants that share lasting state could fail each other's tests.
  const mayShare = !context.hasLastingState;
  const unconfirmed = new Set<Mutant>();
  const record = (mutant: Mutant, outcome: MutantOutcome): void => {
    outcomes.set(mutant, outcome);
    if (outcome === 'survived' && scheduler.needsEveryTest(mutant)) unconfirmed.add(mutant);
  };

  const likely = mutants.filter((it) => mayShare && it.isLikelyGap && it === it.siblings[0]);
  for (const mutant of await scheduler.tryLikelyGaps(session, likely)) record(mutant, 'survived');

  const batcher = new Batcher(mayShare ? mutants : [], (mutant) => scheduler.candidatesFor(mutant));
  // Only a run of its own can show that a mutant survives, so some time is kept for those.
  const hasTime = (): boolean => context.timeLeftMs > context.budgetMs / 2;
  while (hasTime() || ![...outcomes.values()].includes('caught')) {
    const suspects: MutantBatch = new Map();
    for (let isPaying = true; isPaying;) {
      const batch = batcher.next(isOpen, suspects);
      if (batch.size < 2 || batch.size + suspects.size < smallestBatch(context)) break;
      context.say(`planting ${batch.size} bugs at once`);
      const found = await scheduler.findSuspects(session, batch);
      for (const [mutant, tests] of found) suspects.set(mutant, tests);
      isPaying = found.size > 1 && hasTime();
    }
    if (suspects.size < 3 || !scheduler.pays(suspects)) break;
    const caught = await scheduler.tryBatch(session, suspects);
    for (const mutant of caught) outcomes.set(mutant, 'caught');
    if (caught.length < scheduleOf(suspects).length) break;
  }

  const reserveMs = (): number =>
    unconfirmed.size > 0 ? Math.min(1.3 * context.suiteMs, context.budgetMs / 2) : 0;
  const started = new Set<Mutant>();
  // A line's mutants wait for each other, so that any number of copies give the same answers.
  const busy = new Set<Mutant['siblings']>();
  const isReady = (it: Mutant): boolean => !started.has(it) && !busy.has(it.siblings) && isOpen(it);
  const work = async (own: Session): Promise<void> => {
    for (let mutant; context.timeLeftMs > reserveMs() && (mutant = mutants.find(isReady));) {
      started.add(mutant);
      busy.add(mutant.siblings);
      context.say(`planting bug ${outcomes.size + busy.size}`);
      const outcome = await scheduler.try(own, mutant);
      busy.delete(mutant.siblings);
      if (!outcome) break;
      record(mutant, outcome);
    }
    if (own !== session) await settle(own);
  };
  // A survivor that the other tests catch after all opens its line again.
  do {
    const lines = new Set(mutants.filter(isReady).map(({ siblings }) => siblings));
    const workers = mayShare ? Math.min(request.jobs ?? 1, lines.size) : 1;
    const extra = Array.from({ length: workers - 1 }, () =>
      withSession({ stage: 'proof', tree: plan.submitted }, work),
    );
    await allEnded([work(session), ...extra]);
    const inOrder = mutants.filter((mutant) => unconfirmed.delete(mutant));
    if (inOrder.length === 0) break;
    for (const [mutant, outcome] of await scheduler.confirm(session, inOrder))
      outcomes.set(mutant, outcome);
  } while (mutants.some(isReady));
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
