// Would the tests notice a bug in a changed line? Each mutant carries its statement's mark, so a run
// says something about a mutant only if the mutant was built and ran.
//
// A mutant is caught if a test fails with it, fails with it again, and passes without it under the
// same narrowing and afterwards; or if it hangs or runs away where the unmutated code does not. It
// survives if every test that could notice it passes.
import { groupBy } from '../lib/collections.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { contains } from '../syntax/nodes.js';
import type { Session } from '../execute/session.js';
import { passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { type Deal, scheduleOf, writeDeal } from './deal.js';
import { markOf, writeMarks } from './marks.js';
import type { Mutant, MutantOutcome } from './mutants.js';
import { type Control, type Panel, Panels } from './panels.js';
import { marksIn, readTrace } from './trace.js';

/** So many tests failing at once is not put down to chance. */
const BEYOND_CHANCE = 3;

/** A mutant that failed these tests of a panel, or with none, hung or brought the runner down. */
interface Catch {
  readonly mutant: Mutant;
  readonly panel: Panel;
  readonly witnesses: readonly string[];
}

function upholds(control: Control, { witnesses }: Catch): boolean {
  return !!control && (control.isGreen || witnesses.some((id) => control.passed.has(id)));
}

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

export class Trials {
  readonly #context: ProofContext;
  readonly #coverage: Coverage;
  readonly #panels: Panels;
  /** The panels that a mutant meets in turn. Together they hold every test known to reach it. */
  readonly #panelsOf = new Map<Mutant, readonly Panel[]>();
  /** Tests that have failed twice over with a mutant. */
  readonly #steady = new Set<string>();
  /** The catches in each session whose tests have not been seen to pass there since. */
  readonly #unsettled = new Map<Session, Catch[]>();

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

  #note(session: Session, caught: Catch): void {
    this.#unsettled.set(session, [...(this.#unsettled.get(session) ?? []), caught]);
  }

  /** Runs a session's catches' tests once more with no mutant, and returns those that do not stand. */
  async settle(session: Session): Promise<Mutant[]> {
    const open = this.#unsettled.get(session) ?? [];
    this.#unsettled.delete(session);
    if (open.length === 0) return [];
    const all = this.#panels.holding([...new Set(open.flatMap(({ panel }) => panel.tests))]);
    const marksAlone = filesWith(
      open.map(({ mutant }) => mutant),
      session,
      true,
    );
    const control = await this.#panels.control(session, marksAlone, all, true);
    return open.flatMap((caught) => (upholds(control, caught) ? [] : caught.mutant));
  }

  /** The mutants of a deal that are caught. The others have not met all of their tests yet. */
  async tryDeal(session: Session, deal: Deal): Promise<Mutant[]> {
    const context = this.#context;
    const panel = this.#panels.holding([...deal.values()].flatMap((tests) => [...tests.keys()]));
    let standing = [...deal].map(([mutant, tests]) => ({ mutant, tests: [...tests.keys()] }));
    const schedule = scheduleOf(deal);
    for (const [at, on] of schedule.entries()) {
      const result = await this.#panels.run(session, writeDeal(on, session.traceFile), panel);
      if (!result || result.durationMs * (schedule.length - at - 1) > context.timeLeftMs) return [];
      const [failed, passed] = [new Set(idsOf(context.newFailuresIn(result))), passedIn(result)];
      const reaches = readTrace(result.trace ?? '', context.passing);
      standing = standing.flatMap(({ mutant, tests }) => {
        const met = reaches.get(mutant.statement.mark)?.tests;
        const left = tests.filter((test) =>
          on.has(mutant) ? met?.has(test) && failed.has(test.id) : passed.has(test.id),
        );
        return left.length > 0 ? { mutant, tests: left } : [];
      });
      if (standing.length === 0) break;
    }
    for (const { mutant, tests } of standing) {
      for (const { id } of tests) this.#steady.add(id);
      // The last run was the control of the mutants that were off in it.
      if (schedule.at(-1)?.has(mutant))
        this.#note(session, { mutant, panel, witnesses: idsOf(tests) });
    }
    return standing.map(({ mutant }) => mutant);
  }

  async try(session: Session, mutant: Mutant): Promise<MutantOutcome> {
    const { everyTest } = this.#panels;
    for (const panel of this.#panelsOf.get(mutant) ?? []) {
      const outcome = await this.#tryAgainst(panel, session, mutant);
      // Tests that depend on others pass only in a whole run.
      if (outcome === 'unsteady' && panel !== everyTest)
        return this.#tryAgainst(everyTest, session, mutant);
      if (outcome !== 'survived') return outcome;
    }
    return 'survived';
  }

  async #tryAgainst(panel: Panel, session: Session, mutant: Mutant): Promise<MutantOutcome> {
    const context = this.#context;
    const { hasLastingState } = context;
    const files = filesWith([mutant], session);
    const first = await this.#panels.run(session, files, panel);
    if (!first) return 'untried';
    if (!marksIn(first.trace).has(mutant.statement.mark)) return 'invalid';
    if (context.isGreen(first, panel.tests)) {
      // Tests that pass with a mutant show the state to be as sound as a control would.
      const open = this.#unsettled.get(session) ?? [];
      this.#unsettled.set(
        session,
        open.filter((caught) => caught.panel !== panel),
      );
      return 'survived';
    }

    let witnesses = idsOf(context.newFailuresIn(first));
    const isSure = first.timedOut ? !first.overrun : this.#isBeyondChance(witnesses);
    // Where state lasts, the first run may have failed on an earlier mutant's leavings, and cleared them.
    if (!isSure || hasLastingState) {
      const second = await this.#panels.run(session, files, panel);
      if (!second) return 'untried';
      if (context.isGreen(second, panel.tests)) return 'survived';
      const again = new Set(idsOf(context.newFailuresIn(second)));
      if (witnesses.length > 0 && !witnesses.some((id) => again.has(id))) return 'invalid';
      witnesses = witnesses.filter((id) => again.has(id));
      if (witnesses.length === 0 && second.overrun === 'unattributed') return 'invalid';
    }
    if (hasLastingState) delete panel.control;
    const isKnown = panel.control !== undefined;
    panel.control ??= this.#panels.control(session, filesWith([mutant], session, true), panel);
    const [control, caught] = [await panel.control, { mutant, panel, witnesses }];
    if (!upholds(control, caught)) return control ? 'unsteady' : 'untried';
    for (const id of witnesses)
      if (control?.isGreen || control?.passed.has(id)) this.#steady.add(id);
    if (isKnown) this.#note(session, caught);
    return 'caught';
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
