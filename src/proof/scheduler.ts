// Would the tests notice a bug in a changed line? Each mutant carries its statement's counter, so a run
// says something about a mutant only if the mutant was built and ran.
//
// A mutant is killed if a test fails with it, fails with it again, and passes without it under the
// same narrowing and afterwards; or if it hangs or runs away where the unmutated code does not. It
// survives if every test that could notice it passes. A test that only crashes on a missing value kills nothing.
import { groupBy } from '../lib/collections.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { contains } from '../syntax/nodes.js';
import type { ExperimentResult, Session } from '../execute/session.js';
import { passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import {
  type MutantBatch,
  partings,
  scheduleOf,
  sharingLines,
  strayPlaces,
  testsIn,
  writeBatch,
} from './batches.js';
import { Builds, type Planted } from './builds.js';
import { type Mutant, type MutantOutcome, noticing } from './mutants.js';
import { type Control, HANG_FACTOR, type Selection, Selections } from './selections.js';
import { countersIn, readTrace } from './trace.js';

/** So many tests failing at once is not put down to chance. */
const BEYOND_CHANCE = 3;

/** `missed`: the code was built, and these tests did not run the mutant, or did not all run. */
type Attempt = MutantOutcome | 'missed';

/** A mutant that failed these tests of a selection, or with none, hung or brought the runner down. */
interface Kill {
  readonly mutant: Mutant;
  readonly selection: Selection;
  readonly killingTests: readonly string[];
}

function upholds(control: Control, { killingTests }: Kill): boolean {
  return !!control && (control.isGreen || killingTests.some((id) => control.passed.has(id)));
}

export class MutantScheduler {
  readonly #context: ProofContext;
  readonly #coverage: Coverage;
  readonly #selections: Selections;
  readonly #builds: Builds;
  /** The selections that a mutant meets in turn. Together they hold every test known to reach it. */
  readonly #selectionsOf = new Map<Mutant, readonly Selection[]>();
  /** Tests that have failed twice over with a mutant, or that failed on the old code. */
  readonly #steady: Set<string>;
  /** The tests that failed in a batch while each mutant was on for them. */
  readonly #suspected = new Map<Mutant, ReadonlySet<string>>();
  /** How long the last batch took. */
  #batchMs = 0;
  /** Selections that lack some of the tests that run their mutants, and so can only kill them. */
  readonly #guesses = new Set<Selection>();
  /** Mutants that the tests of a batch did not notice. */
  readonly #likelySurvivors = new Set<Mutant>();
  /** Mutants that were in a run in which a test failed, and may be why. */
  readonly #doubted = new Set<Mutant>();
  /** The kills in each session whose tests have not been seen to pass there since. */
  readonly #unsettled = new Map<Session, Kill[]>();

  constructor(context: ProofContext, coverage: Coverage, mutants: readonly Mutant[]) {
    this.#context = context;
    this.#coverage = coverage;
    this.#steady = new Set(coverage.red);
    this.#selections = new Selections(context, coverage);
    this.#builds = new Builds(mutants);
    const hasSpared = coverage.spared.length > 0 && context.hasTimeFor(coverage.spared);
    const spared = hasSpared ? [this.#selections.holding(coverage.spared)] : [];
    // A selection may cost a control run, so mutants that lie together share one.
    const keyOf = ({ source, scope }: Mutant): string =>
      context.isQuick && !this.#selections.areWholeFiles ? source.file.path : scope;
    for (const own of groupBy(mutants, keyOf).values()) {
      const reaching = new Set(
        own.flatMap(({ statement }) => [...(coverage.reaches.get(statement.counter)?.tests ?? [])]),
      );
      const all = this.#selections.holding([...reaching]);
      const likely =
        reaching.size > 0 ? reaching : this.#selections.nearTo(own[0]?.source.file.path ?? '');
      const few = this.#selections.holding(this.#selections.likeliest(likely));
      const isWorthFew = !context.isQuick && few.tests.length * 2 < all.tests.length;
      if (isWorthFew) this.#guesses.add(few);
      for (const mutant of own) {
        const tests = coverage.reaches.get(mutant.statement.counter)?.tests;
        const mayRun = !tests?.size || few.tests.some((test) => tests.has(test));
        const nearest = isWorthFew && mayRun && !mutant.isLikelyGap ? [few, all] : [all];
        this.#selectionsOf.set(mutant, [...new Set([...nearest, ...spared])]);
      }
    }
  }

  /** The tests that a batch may give to a mutant, with the places by which the counters know them. */
  candidatesFor({ statement, counter = statement.counter }: Mutant): [TestResult, string][] {
    const places = this.#coverage.reaches.get(counter)?.places;
    const likeliest = new Set(this.#selections.likeliest(places?.keys() ?? []));
    return [...(places ?? [])].filter(([test]) => this.#context.isQuick || likeliest.has(test));
  }

  #isBeyondChance(failing: readonly string[], mutant: Mutant): boolean {
    const hasFailed = (id: string): boolean =>
      this.#steady.has(id) || !!this.#suspected.get(mutant)?.has(id);
    return failing.length >= BEYOND_CHANCE || failing.some(hasFailed);
  }

  #note(session: Session, kill: Kill): void {
    this.#unsettled.set(session, [...(this.#unsettled.get(session) ?? []), kill]);
  }

  /** A killing test that passes again, even beside a mutant, shows the copy to be as sound as a control would. */
  async #run(
    session: Session,
    planted: Planted,
    selection: Selection,
  ): Promise<ExperimentResult | null> {
    const result = await this.#selections.run(session, planted, selection);
    if (!result) return null;
    const [isGreen, passed] = [this.#context.isGreen(result, selection.tests), passedIn(result)];
    const open = (this.#unsettled.get(session) ?? []).filter(
      (kill) => !upholds({ isGreen: isGreen && kill.selection === selection, passed }, kill),
    );
    this.#unsettled.set(session, open);
    return result;
  }

  /** Runs a session's killing tests once more with no mutant, and returns the mutants whose kills do not stand. */
  async settle(session: Session): Promise<Mutant[]> {
    const open = this.#unsettled.get(session) ?? [];
    this.#unsettled.delete(session);
    if (open.length === 0) return [];
    const all = this.#selections.holding([
      ...new Set(open.flatMap(({ selection }) => selection.tests)),
    ]);
    const countersAlone = this.#builds.plant(
      open.map(({ mutant }) => mutant),
      session,
      true,
    );
    const control = await this.#selections.control(
      session,
      countersAlone,
      all.loadingAll ?? all,
      true,
    );
    return open.flatMap((kill) => (upholds(control, kill) ? [] : kill.mutant));
  }

  /**
   * The mutants that fail a test in one run of a batch, each with one such test. That kills none yet,
   * but the runs that can then need only those tests.
   */
  async findSuspects(session: Session, batch: MutantBatch): Promise<MutantBatch> {
    const files = writeBatch(batch, session.traceFile);
    const selection = this.#selections.holding(testsIn(batch), true);
    const result = await this.#run(session, { files }, selection);
    const suspects: MutantBatch = new Map();
    if (!result) return suspects;
    this.#batchMs = result.durationMs;
    const [failures, passed] = [this.#context.newFailuresIn(result), passedIn(result)];
    for (const [mutant, tests] of batch) {
      const failed = new Set(noticing(failures, mutant));
      const own = [...tests].filter(([{ id }]) => failed.has(id));
      const [first] = own;
      this.#suspected.set(mutant, new Set(own.map(([{ id }]) => id)));
      if (first) suspects.set(mutant, new Map([first]));
      else if ([...tests.keys()].every(({ id }) => passed.has(id)))
        this.#likelySurvivors.add(mutant);
    }
    return suspects;
  }

  /** Whether the runs that settle a batch take less time than a run for each of its mutants. */
  pays(batch: MutantBatch): boolean {
    const runs = scheduleOf(batch).length + partings([...batch]).length;
    const aloneMs = [...batch.keys()].map((it) => this.#selectionsOf.get(it)?.[0]?.durationMs ?? 0);
    return runs * this.#batchMs <= aloneMs.reduce((sum, ms) => sum + ms, 0);
  }

  /** The mutants of a batch that are killed. The others have not met all of their tests yet. */
  async tryBatch(session: Session, batch: MutantBatch): Promise<Mutant[]> {
    const context = this.#context;
    const selection = this.#selections.holding(testsIn(batch), true);
    let surviving = [...batch].map(([mutant, tests]) => ({ mutant, tests: [...tests.keys()] }));
    const schedule = scheduleOf(batch);
    for (const [at, on] of schedule.entries()) {
      const files = writeBatch(on, session.traceFile, strayPlaces(batch, this.#coverage));
      const result = await this.#run(session, { files }, selection);
      if (!result || result.durationMs * (schedule.length - at - 1) > context.timeLeftMs) return [];
      const [failures, passed] = [context.newFailuresIn(result), passedIn(result)];
      const reaches = readTrace(result.trace ?? '', context.passing);
      surviving = surviving.flatMap(({ mutant, tests }) => {
        const met = reaches.get(mutant.id)?.tests;
        const failed = new Set(noticing(failures, mutant));
        const left = tests.filter((test) =>
          on.has(mutant) ? met?.has(test) && failed.has(test.id) : passed.has(test.id),
        );
        return left.length > 0 ? { mutant, tests: left } : [];
      });
      if (surviving.length === 0) return [];
    }
    const dependent = await this.#findDependent(session, batch);
    const killed = surviving.filter(({ tests }) => !tests.some((it) => dependent.has(it)));
    for (const { mutant, tests } of killed) {
      for (const { id } of tests) this.#steady.add(id);
      // The last run was the control of the mutants that were off in it.
      if (schedule.at(-1)?.has(mutant))
        this.#note(session, { mutant, selection, killingTests: idsOf(tests) });
    }
    return killed.map(({ mutant }) => mutant);
  }

  /**
   * A test may read what an earlier one wrote through the same line. A bug that is on for the reader
   * alone then fails it, though the whole bug may not. So each must pass without any one of the others.
   */
  async #findDependent(session: Session, batch: MutantBatch): Promise<Set<TestResult>> {
    const dependent = new Set<TestResult>();
    const inOrder = sharingLines(batch, this.#coverage, this.#context.passing);
    for (const part of partings(inOrder)) {
      const selection = this.#selections.holding(part, true);
      const result = await this.#run(session, { files: new Map() }, selection);
      const passed = result ? passedIn(result) : new Set();
      // A runner that could not leave a test out shows nothing of those after it.
      const stray = inOrder.findIndex((it) => !part.includes(it) && passed.has(it.id));
      const unshown = stray < 0 ? [] : inOrder.slice(stray);
      for (const test of part)
        if (unshown.includes(test) || !passed.has(test.id)) dependent.add(test);
    }
    return dependent;
  }

  /** Null if the budget ends before anything is known of it. */
  async try(session: Session, mutant: Mutant): Promise<MutantOutcome | null> {
    const { everyTest } = this.#selections;
    for (const [at, selection] of this.#selectionsFor(mutant).entries()) {
      const outcome = await this.#tryAloneFirst(selection, session, mutant);
      if (this.#guesses.has(selection) && /^(invalid|moot|missed)$/.test(outcome)) continue;
      // Tests that depend on others pass, or reach a line, only in a whole run.
      if ((outcome === 'unsteady' || outcome === 'missed') && selection !== everyTest)
        return this.#tryAgainstAll(session, mutant);
      if (outcome === 'missed') return 'invalid';
      if (outcome !== 'survived') return outcome === 'untried' && at === 0 ? null : outcome;
    }
    return 'survived';
  }

  /** A survivor needs no control, so one that is likely to survive meets only the tests that reach it. */
  #selectionsFor(mutant: Mutant): readonly Selection[] {
    const shared = this.#selectionsOf.get(mutant) ?? [];
    const reaching = [...(this.#coverage.reaches.get(mutant.statement.counter)?.tests ?? [])];
    if (!this.#likelySurvivors.has(mutant)) return shared;
    const own = this.#selections.holding(reaching);
    const all = shared.find(({ tests }) => reaching.every((test) => tests.includes(test)));
    const isSmaller = all && 2 * own.tests.length < all.tests.length;
    const chosen = isSmaller ? [own, ...shared.slice(shared.indexOf(all) + 1)] : shared;
    this.#selectionsOf.set(mutant, chosen);
    return chosen;
  }

  /** Tests may need what another test file does as it loads, so any doubt is settled with all of them. */
  async #tryAloneFirst(selection: Selection, session: Session, mutant: Mutant): Promise<Attempt> {
    const { loadingAll } = selection;
    if (loadingAll && (await selection.control)?.isGreen !== false) {
      const outcome = await this.#tryAgainst(selection, session, mutant);
      if (['caught', 'survived', 'untried'].includes(outcome)) return outcome;
    }
    return this.#tryAgainst(loadingAll ?? selection, session, mutant);
  }

  async #tryAgainstAll(session: Session, mutant: Mutant): Promise<MutantOutcome> {
    const outcome = await this.#tryAgainst(this.#selections.everyTest, session, mutant);
    return outcome === 'missed' ? 'invalid' : outcome;
  }

  /** `ownControl` is a run that has just been made with this mutant's counter alone. */
  async #tryAgainst(
    selection: Selection,
    session: Session,
    mutant: Mutant,
    ownControl?: Control,
  ): Promise<Attempt> {
    const context = this.#context;
    const { hasLastingState } = context;
    const planted = this.#builds.plant([mutant], session);
    const runControl = (): Promise<Control> =>
      this.#selections.control(session, this.#builds.plant([mutant], session, true), selection);
    const first = await this.#run(session, planted, selection);
    if (!first) return 'untried';
    // The limit comes from other runs, which may have had less to compile or to count.
    if (first.timedOut && !first.overrun && !ownControl) {
      ownControl = await runControl();
      if (!ownControl) return 'untried';
      if (ownControl.isGreen && HANG_FACTOR * selection.durationMs > first.durationMs)
        return this.#tryAgainst(selection, session, mutant, ownControl);
    }
    const ran = countersIn(first.trace);
    if (!ran.has(mutant.statement.counter)) {
      if (first.timedOut && !first.overrun) return 'unsteady';
      if (context.hasBuilt(first, selection.tests)) return 'missed';
      if (!planted.switches) return 'invalid';
      this.#builds.giveUpOn(mutant);
      return this.#tryAgainst(selection, session, mutant);
    }
    if (!ran.has(mutant.witness)) return 'moot';
    if (context.isGreen(first, selection.tests)) return 'survived';

    const failures = context.newFailuresIn(first);
    // A bug can skip, rename or take away tests, and fail none.
    if (failures.length === 0 && !first.timedOut && first.runs.every(({ result }) => result.passed))
      return selection === this.#selections.everyTest ? 'survived' : 'missed';
    if (selection === this.#selections.everyTest) this.#doubted.add(mutant);
    let killingTests = noticing(failures, mutant);
    if (killingTests.length === 0 && failures.length > 0) return 'moot';
    const isSure = first.timedOut ? !first.overrun : this.#isBeyondChance(killingTests, mutant);
    // Where state lasts, the first run may have failed on an earlier mutant's leavings, and cleared them.
    if (!isSure || hasLastingState) {
      const second = await this.#selections.run(session, planted, selection);
      if (!second) return 'untried';
      if (context.isGreen(second, selection.tests)) return 'survived';
      const again = new Set(idsOf(context.newFailuresIn(second)));
      if (killingTests.length > 0 && !killingTests.some((id) => again.has(id))) return 'invalid';
      killingTests = killingTests.filter((id) => again.has(id));
      if (killingTests.length === 0 && second.overrun === 'unattributed') return 'invalid';
    }
    if (hasLastingState) delete selection.control;
    const isKnown = selection.control !== undefined;
    const control =
      ownControl && !hasLastingState ? ownControl : await (selection.control ??= runControl());
    const kill = { mutant, selection, killingTests };
    if (!upholds(control, kill)) return control ? 'unsteady' : 'untried';
    for (const id of killingTests)
      if (control?.isGreen || control?.passed.has(id)) this.#steady.add(id);
    if (isKnown && !ownControl) this.#note(session, kill);
    return 'caught';
  }

  #isReachKnown({ statement }: Mutant): boolean {
    return this.#coverage.isWhole && !this.#coverage.reaches.get(statement.counter)?.isShared;
  }

  /** A test outside a survivor's selection may still notice it, through a cache or a shared fixture. */
  needsEveryTest(survivor: Mutant): boolean {
    const { everyTest, areWholeFiles } = this.#selections;
    const isIsolated = areWholeFiles && this.#isReachKnown(survivor);
    return this.#selectionsOf.get(survivor)?.at(-1) !== everyTest && !isIsolated;
  }

  /** The mutants that all survive one run together. None, if that run is not green. */
  async #survivingTogether(
    session: Session,
    mutants: readonly Mutant[],
    selection: Selection,
  ): Promise<Mutant[]> {
    const encloses = (a: Mutant, b: Mutant): boolean =>
      a !== b && a.source === b.source && contains(a.node, b.node);
    const together = mutants.filter((a) => !mutants.some((b) => encloses(a, b)));
    if (together.length < 2) return [];
    const joint = await this.#run(session, this.#builds.plant(together, session), selection);
    const isGreen = joint && this.#context.isGreen(joint, selection.tests);
    // The tests that run a survivor have passed with it, so only another's failure puts it in doubt.
    const reaching = together.flatMap(({ statement }) =>
      idsOf([...(this.#coverage.reaches.get(statement.counter)?.tests ?? [])]),
    );
    if (joint && this.#context.newFailuresIn(joint).some(({ id }) => !reaching.includes(id)))
      for (const mutant of together) this.#doubted.add(mutant);
    const ran = countersIn(isGreen ? joint.trace : null);
    return together.filter(({ witness }) => ran.has(witness));
  }

  /** Mutants that no test gives a chance to show cannot hide each other, so one run tries them all. */
  async tryLikelyGaps(session: Session, mutants: readonly Mutant[]): Promise<Mutant[]> {
    const selections = new Set(mutants.flatMap((it) => this.#selectionsOf.get(it) ?? []));
    const tests = new Set([...selections].flatMap((selection) => selection.tests));
    return this.#survivingTogether(session, mutants, this.#selections.holding([...tests]));
  }

  /** Lets survivors meet every test: all at once, and if that fails, half at a time. */
  async confirm(session: Session, open: readonly Mutant[]): Promise<[Mutant, MutantOutcome][]> {
    const { everyTest } = this.#selections;
    const [only, another] = open;
    if (!only) return [];
    if (!another) {
      const outcome = await this.#tryAgainstAll(session, only);
      const isSafe = this.#isReachKnown(only) && !this.#doubted.has(only);
      return [[only, outcome === 'untried' && isSafe ? 'survived' : outcome]];
    }
    const confirmed = await this.#survivingTogether(session, open, everyTest);
    const rest = open.filter((it) => !confirmed.includes(it));
    // Neighbours may stand in for each other, as two guards do, so they are parted first.
    const inOrder = rest.toSorted((a, b) => a.id - b.id);
    const halfOf = (side: number): Mutant[] => inOrder.filter((_, at) => at % 2 === side);
    return [
      ...(await this.confirm(session, halfOf(0))),
      ...(await this.confirm(session, halfOf(1))),
    ];
  }
}
