// Would the tests notice a bug in a changed line? Each mutant carries its statement's mark, so a run
// says something about a mutant only if the mutant was built and ran.
//
// A mutant is caught if a test fails with it, fails with it again, and passes without it under the
// same narrowing; or if it hangs where the unmutated code does not. It survives if every test that
// could notice it passes.
import { allEnded, groupBy } from '../../../lib/collections.js';
import { idsOf, type TestResult } from '../../../model/test-report.js';
import { contains } from '../../../syntax/nodes.js';
import type { Session, WithSession } from '../session.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { type Deal, Dealer, writeDeal } from './deal.js';
import { markOf, writeMarks } from './marks.js';
import type { Mutant, MutantOutcome } from './mutants.js';
import { type Panel, Panels } from './panels.js';
import { marksIn, readTrace } from './trace.js';

/** So many tests failing at once is not put down to chance. */
const BEYOND_CHANCE = 3;
/** A deal takes up to two runs, so it pays only while it settles more mutants than that. */
const SMALLEST_DEAL = 3;

/** The files that hold these mutants, or with `isControl`, only their marks. */
function filesWith(
  mutants: readonly Mutant[],
  { traceFile }: Session,
  isControl = false,
): Map<string, string> {
  const markings = [...groupBy(mutants, ({ source }) => source.file.path).values()].flatMap((own) =>
    own.slice(0, 1).map(({ source }) => ({
      source,
      wraps: [...new Set(own.map(({ statement }) => statement))].flatMap((statement) =>
        markOf(statement, source.file.language),
      ),
      mutations: isControl
        ? []
        : own.map(({ node: { start, end }, text }) => ({ start, end, text })),
    })),
  );
  return writeMarks(markings, traceFile);
}

class Trials {
  readonly #context: ProofContext;
  readonly #coverage: Coverage;
  readonly #panels: Panels;
  /** The panels that a mutant meets in turn. Together they hold every test known to reach it. */
  readonly #panelsOf = new Map<Mutant, readonly Panel[]>();
  /** Tests that have failed twice over with a mutant. */
  readonly #steady = new Set<string>();

  constructor(context: ProofContext, coverage: Coverage, mutants: readonly Mutant[]) {
    this.#context = context;
    this.#coverage = coverage;
    this.#panels = new Panels(context, coverage);
    const hasSpared = coverage.spared.length > 0 && context.hasTimeFor(coverage.spared);
    const spared = hasSpared ? [this.#panels.holding(coverage.spared)] : [];
    // A panel may cost a control run, so mutants that lie together share one.
    const keyOf = ({ source, scope }: Mutant): string =>
      context.isQuick && !this.#panels.areWholeFiles ? source.file.path : scope;
    for (const own of groupBy(mutants, keyOf).values()) {
      const reaching = new Set(
        own.flatMap(({ statement }) => [...(coverage.reaches.get(statement.mark)?.tests ?? [])]),
      );
      const all = this.#panels.holding([...reaching]);
      const few = this.#panels.holding(this.#panels.likeliest(reaching));
      const isWorthFew = !context.isQuick && few.tests.length * 2 < all.tests.length;
      for (const mutant of own) {
        const nearest = isWorthFew && !mutant.isLikelyGap ? [few, all] : [all];
        this.#panelsOf.set(mutant, [...new Set([...nearest, ...spared])]);
      }
    }
  }

  /** The tests to deal to a mutant, with the places by which the marks know them. */
  candidatesFor({ statement, mark = statement.mark }: Mutant): [TestResult, string][] {
    const places = this.#coverage.reaches.get(mark)?.places;
    const likeliest = new Set(this.#panels.likeliest(places?.keys() ?? []));
    return [...(places ?? [])].filter(([test]) => this.#context.isQuick || likeliest.has(test));
  }

  #isBeyondChance(failing: readonly string[]): boolean {
    return failing.length >= BEYOND_CHANCE || failing.some((id) => this.#steady.has(id));
  }

  /** The mutants of a deal that are caught. The others have not met all of their tests yet. */
  async tryDeal(session: Session, deal: Deal): Promise<Mutant[]> {
    const panel = this.#panels.holding([...deal.values()].flatMap((tests) => [...tests.keys()]));
    const files = writeDeal(deal, session.traceFile);
    const findWitnesses = async (): Promise<Map<Mutant, string[]>> => {
      const result = await this.#panels.run(session, files, panel);
      const failed = new Set(result && idsOf(this.#context.newFailuresIn(result)));
      const reaches = readTrace(result?.trace ?? '', this.#context.passing);
      const witnessesOf = (mutant: Mutant): string[] => {
        const met = [...(reaches.get(mutant.statement.mark)?.tests ?? [])];
        return idsOf(met.filter((test) => deal.get(mutant)?.has(test) && failed.has(test.id)));
      };
      return new Map([...deal.keys()].map((mutant) => [mutant, witnessesOf(mutant)]));
    };
    const first = [...(await findWitnesses())].filter(([, ids]) => ids.length > 0);
    if (first.length === 0) return [];
    const isSure = first.every(([, ids]) => this.#isBeyondChance(ids));
    const second = isSure ? new Map(first) : await findWitnesses();
    const marksAlone = filesWith([...deal.keys()], session, true);
    const unmutated = await this.#panels.control(session, marksAlone, panel);
    if (!unmutated || unmutated === 'untried') return [];
    return first.flatMap(([mutant, ids]) => {
      const witnesses = ids.filter((id) => second.get(mutant)?.includes(id) && !unmutated.has(id));
      for (const id of witnesses) this.#steady.add(id);
      return witnesses.length > 0 ? mutant : [];
    });
  }

  async try(session: Session, mutant: Mutant): Promise<MutantOutcome> {
    for (const panel of this.#panelsOf.get(mutant) ?? []) {
      const outcome = await this.#tryAgainst(panel, session, mutant);
      if (outcome !== 'survived') return outcome;
    }
    return 'survived';
  }

  async #tryAgainst(panel: Panel, session: Session, mutant: Mutant): Promise<MutantOutcome> {
    const context = this.#context;
    const files = filesWith([mutant], session);
    const first = await this.#panels.run(session, files, panel);
    if (!first) return 'untried';
    if (!marksIn(first.trace).has(mutant.statement.mark)) return 'invalid';
    if (context.isGreen(first, panel.tests)) return 'survived';

    let failing = idsOf(context.newFailuresIn(first));
    if (!first.timedOut && !this.#isBeyondChance(failing)) {
      const second = await this.#panels.run(session, files, panel);
      if (!second) return 'untried';
      if (context.isGreen(second, panel.tests)) return 'survived';
      const again = new Set(idsOf(context.newFailuresIn(second)));
      if (failing.length > 0 && !failing.some((id) => again.has(id))) return 'invalid';
      failing = failing.filter((id) => again.has(id));
    }
    const marksAlone = filesWith([mutant], session, true);
    const unmutated = await this.#panels.control(session, marksAlone, panel);
    if (!unmutated || unmutated === 'untried') return unmutated ?? 'invalid';
    const witnesses = failing.filter((id) => !unmutated.has(id));
    for (const id of witnesses) this.#steady.add(id);
    // With no failing test to name, the mutant hung or brought the runner down.
    return witnesses.length > 0 || failing.length === 0 ? 'caught' : 'invalid';
  }

  #isReachKnown({ statement }: Mutant): boolean {
    return this.#coverage.isWhole && !this.#coverage.reaches.get(statement.mark)?.isShared;
  }

  /** A test outside a survivor's panel may still notice it, through a cache or a shared fixture. */
  needsEveryTest(survivor: Mutant): boolean {
    const { everyTest, areWholeFiles } = this.#panels;
    const isIsolated = areWholeFiles && this.#isReachKnown(survivor);
    return this.#panelsOf.get(survivor)?.at(-1) !== everyTest && !isIsolated;
  }

  /** Lets survivors meet every test: all at once, and one by one only if that fails. */
  async confirm(session: Session, open: readonly Mutant[]): Promise<Map<Mutant, MutantOutcome>> {
    const { everyTest } = this.#panels;
    const encloses = (a: Mutant, b: Mutant): boolean =>
      a !== b && a.source === b.source && contains(a.node, b.node);
    const together = open.filter((a) => !open.some((b) => encloses(a, b)));
    const joint =
      together.length > 1
        ? await this.#panels.run(session, filesWith(together, session), everyTest)
        : null;
    const ran = marksIn(
      joint && this.#context.isGreen(joint, everyTest.tests) ? joint.trace : null,
    );
    const outcomes = new Map<Mutant, MutantOutcome>();
    for (const mutant of open) {
      if (together.includes(mutant) && ran.has(mutant.statement.mark)) continue;
      const outcome = await this.#tryAgainst(everyTest, session, mutant);
      const stands = outcome === 'untried' && this.#isReachKnown(mutant);
      outcomes.set(mutant, stands ? 'survived' : outcome);
    }
    return outcomes;
  }
}

/** Tries the mutants in deals, and then the rest in order, in as many copies as `--jobs` allows. */
export async function tryMutants(
  context: ProofContext,
  coverage: Coverage,
  mutants: readonly Mutant[],
  { session, withSession }: { session: Session; withSession: WithSession },
): Promise<Map<Mutant, MutantOutcome>> {
  const { request, plan } = context.change;
  const trials = new Trials(context, coverage, mutants);
  const outcomes = new Map<Mutant, MutantOutcome>();
  const isOpen = (mutant: Mutant): boolean => !outcomes.has(mutant);

  const dealer = new Dealer(mutants, (mutant) => trials.candidatesFor(mutant));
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
      if (context.timeLeftMs <= reserveMs()) return;
      outcomes.set(mutant, 'untried');
      context.say(`planting bug ${outcomes.size} of ${mutants.length}`);
      const outcome = await trials.try(own, mutant);
      outcomes.set(mutant, outcome);
      if (outcome === 'survived' && trials.needsEveryTest(mutant)) unconfirmed.push(mutant);
    }
  };
  const extra = Array.from({ length: Math.min(request.jobs ?? 1, left.length) - 1 }, () =>
    withSession({ stage: 'proof', tree: plan.submitted }, work),
  );
  await allEnded([work(session), ...extra]);
  const inOrder = mutants.filter((mutant) => unconfirmed.includes(mutant));
  return new Map([...outcomes, ...(await trials.confirm(session, inOrder))]);
}
