import type { Check } from '../config/schema.js';
import type { Change } from '../execute/change.js';
import { byCheck, type CheckEvidence, type Evidence } from '../execute/evidence.js';
import {
  failuresOf,
  flakyIn,
  reportedBy,
  reportsFrom,
  selectTests,
  withPrerequisites,
} from '../execute/job.js';
import type { Experiment, ExperimentResult, Session } from '../execute/session.js';
import { isTypeTest } from '../files/paths.js';
import type { TestSelection } from '../languages/shared/observe.js';
import { seenIn } from '../model/run-result.js';
import { hasPassed, idsOf, type TestResult } from '../model/test-report.js';
import { type RecordedTest, testsOf } from '../model/test-results.js';

// A planted bug is a real bug, and so is the base's source under a test that was written for its fix.
// Either runs only where all that it can touch is thrown away. Coverage counters change no behaviour,
// so they may run wherever the change itself did, as long as none is left in a `writes` folder.
const ALLOWING_KEY = '"allow_side_effects = true" under [proof]';

function reachesLastingState({ network, ports, writes }: Check, isSandboxed: boolean): boolean {
  return network || ports.length > 0 || writes.length > 0 || !isSandboxed;
}

/** Without a sandbox, nothing can keep a check out of the real folder. */
function takesCounters({ writes }: Check, isSandboxed: boolean): boolean {
  return isSandboxed || writes.length === 0;
}

/** Why proof leaves out a check, and how to let it in. */
function describeReach(check: Check, isSandboxed: boolean): string {
  const name = `check "${check.name}"`;
  if (!takesCounters(check, isSandboxed))
    return `${name} has "writes", so proof needs both a sandbox and ${ALLOWING_KEY}`;
  const offline = check.ports.length > 0 ? 'the servers on its "ports"' : 'the "writes" folders';
  const reach = !isSandboxed
    ? 'with no sandbox, a bug could harm this machine'
    : `a bug could reach ${check.network ? 'the network' : offline} through ${name}`;
  return `${reach}. To take that risk, set ${ALLOWING_KEY} in the base's check file`;
}

const LEAST_BUDGET_MS = 60_000;
/** A runner cannot even start in less. */
const SHORTEST_RUN_MS = 300;
const QUICK_SUITE_MS = 5000;

export const OUT_OF_TIME = 'the time ran out: raise "budget_secs" under [proof]';

/** A test that runs under several checks must pass under each. */
export function passedIn({ runs }: ExperimentResult): Set<string> {
  const failed = new Set(idsOf(runs.flatMap(failuresOf)));
  const passed = idsOf(runs.flatMap((run) => reportedBy(run, hasPassed)));
  return new Set(passed.filter((id) => !failed.has(id)));
}

type Earlier = Pick<Evidence, 'setup' | 'suite' | 'baselines'>;

interface Limits {
  /** The tests in it stand for the whole suite. */
  readonly scope?: TestSelection | undefined;
  readonly mayRun?: (check: Check) => boolean;
  readonly deadline?: number;
  /** The ids of tests whose failure says nothing. */
  readonly setAside?: readonly string[];
  /** By name, whether a standalone check has been seen to pass without the others. */
  readonly passesAlone?: Map<string, boolean>;
}

export interface RunOptions {
  /** A run that outlasts this comes back as timed out. */
  readonly limitMs?: number;
  /** The code does what the change's does, so the run needs no bounds, and may raise them. */
  readonly isUnaltered?: boolean;
  /** It runs to its own limit even past the budget, because evidence already won rests on it. */
  readonly isOwed?: boolean;
}

/** The checks that proof puts its questions to, what they showed as submitted, and the time left. */
export class ProofContext {
  readonly change: Change;
  readonly evidence: readonly CheckEvidence[];
  /** Every test as submitted, and those of them that passed. */
  readonly tests: readonly RecordedTest[];
  readonly passing: readonly RecordedTest[];
  readonly runnerOfFile: ReadonlyMap<string, string>;
  /** How long one whole run took. */
  readonly suiteMs: number;
  readonly budgetMs: number;
  /** The checks that this context would need and may not run, and the sentence that says why. */
  readonly leftOut: readonly Check[];
  readonly heldBack: string | null;
  /** The ids of the tests that only those checks can speak for. */
  readonly leftOutTests: ReadonlySet<string>;
  /** A run can leave something that is not put back before the next. */
  readonly hasLastingState: boolean;
  /** Cleared once kept builds are seen to break the tests. */
  keepsBuilds = true;
  readonly #earlier: Earlier;
  readonly #limits: Limits;
  readonly #checks: readonly Check[];
  readonly #oldFailures: ReadonlySet<string>;
  readonly #passesAlone: Map<string, boolean>;
  readonly #deadline: number;
  readonly #scope: TestSelection | undefined;

  constructor(change: Change, earlier: Earlier, limits: Limits = {}) {
    const { scope, mayRun = () => true, deadline, setAside = [] } = limits;
    this.#passesAlone = limits.passesAlone ?? new Map<string, boolean>();
    this.#limits = { ...limits, passesAlone: this.#passesAlone };
    this.#scope = scope;
    this.#earlier = earlier;
    const all = byCheck(earlier);
    const withTests = all.filter(({ submitted }) => submitted.result.runners.length > 0);
    const wanted =
      withTests.length > 0 ? withTests : all.filter(({ check }) => check.tree === 'both');
    this.change = change;
    this.evidence = wanted.filter(({ check }) => mayRun(check));
    const runs = this.evidence.map(({ submitted }) => submitted);
    this.tests = runs.flatMap((run) => reportedBy(run, ({ file = '' }) => !isTypeTest(file)));
    this.passing = this.tests.filter(hasPassed);
    this.runnerOfFile = new Map(
      runs.flatMap((run) => [...(seenIn(run.observed)?.runnerOfFile ?? [])]),
    );
    this.#oldFailures = new Set([
      ...idsOf(runs.flatMap(failuresOf)),
      ...runs.flatMap(flakyIn),
      ...setAside,
    ]);

    const checksFor = (some: readonly CheckEvidence[]): Check[] =>
      withPrerequisites(change.plan.checks, new Set(some.map(({ check }) => check.name)));
    const { isSandboxed } = earlier.setup.surroundings;
    this.#checks = checksFor(this.evidence).filter(mayRun);
    this.leftOut = checksFor(wanted).filter((check) => !mayRun(check));
    this.heldBack = this.leftOut[0] ? describeReach(this.leftOut[0], isSandboxed) : null;
    const unrun = wanted.filter(({ check }) => !mayRun(check));
    this.leftOutTests = new Set(idsOf(unrun.flatMap((it) => reportedBy(it.submitted, hasPassed))));
    this.hasLastingState = this.#checks.some((check) => reachesLastingState(check, isSandboxed));
    const needed = new Set(this.#checks.map(({ name }) => name));
    const timeOf = (each: CheckEvidence): number =>
      needed.has(each.check.name) ? each.submitted.result.duration_ms : 0;
    this.suiteMs = all.reduce((sum, each) => sum + timeOf(each), 0);
    const ownMs = all
      .flatMap(({ locked, submitted, isOneRun }) => (isOneRun ? [submitted] : [locked, submitted]))
      .reduce((sum, run) => sum + (run?.result.duration_ms ?? 0), 0);
    const { budget_secs } = change.rules.file.proof;
    this.budgetMs = budget_secs ? budget_secs * 1000 : Math.max(LEAST_BUDGET_MS, ownMs / 2);
    this.#deadline = deadline ?? performance.now() + this.budgetMs;
  }

  /** The same, less the checks in which such code may not run. */
  limitedTo(code: 'counters' | 'bugs'): ProofContext {
    const { isSandboxed } = this.#earlier.setup.surroundings;
    const mayLast = code === 'counters' || this.change.rules.file.proof.allow_side_effects;
    const mayRun = (check: Check): boolean =>
      mayLast ? takesCounters(check, isSandboxed) : !reachesLastingState(check, isSandboxed);
    if (this.#checks.every(mayRun)) return this;
    const limits = { ...this.#limits, mayRun, deadline: this.#deadline };
    return new ProofContext(this.change, this.#earlier, limits);
  }

  /** The same, but it ignores the failures of these tests. */
  without(tests: readonly TestResult[]): ProofContext {
    if (tests.length === 0) return this;
    const limits = { ...this.#limits, setAside: idsOf(tests), deadline: this.#deadline };
    return new ProofContext(this.change, this.#earlier, limits);
  }

  /** False where only exit codes were seen. */
  get seesTests(): boolean {
    return this.tests.length > 0;
  }

  get isQuick(): boolean {
    return this.suiteMs < QUICK_SUITE_MS;
  }

  get timeLeftMs(): number {
    return this.#deadline - performance.now();
  }

  /** Going by their share of all the tests. */
  timeFor(tests: readonly TestResult[]): number {
    return (this.suiteMs * tests.length) / this.passing.length;
  }

  hasTimeFor(tests: readonly TestResult[]): boolean {
    return this.timeFor(tests) < this.timeLeftMs;
  }

  /** Undefined, which runs every test, where the runner cannot be narrowed. */
  select(tests: readonly TestResult[]): TestSelection | undefined {
    return tests.length < this.passing.length ? (selectTests(this, tests) ?? undefined) : undefined;
  }

  /** Failed tests and load errors, apart from those that say nothing because they failed before. */
  newFailuresIn({ runs }: ExperimentResult): TestResult[] {
    return runs
      .flatMap(failuresOf)
      .filter(({ id, file = '' }) => !this.#oldFailures.has(id) && !isTypeTest(file));
  }

  /** Whether all of `expected` passed, going by count since ids can vary, and nothing new failed. */
  isGreen(result: ExperimentResult, expected: readonly TestResult[]): boolean {
    if (result.timedOut) return false;
    if (!this.seesTests) return result.runs.every((run) => run.result.passed);
    const passed = result.runs.flatMap((run) => testsOf(seenIn(run.observed), hasPassed));
    const steady = expected.filter(({ id }) => !this.#oldFailures.has(id));
    return passed.length >= steady.length && this.newFailuresIn(result).length === 0;
  }

  /** Whether the code built and loaded: the run is green, or only tests that are known have failed. */
  hasBuilt(result: ExperimentResult, expected: readonly TestResult[]): boolean {
    const [known, failed] = [new Set(idsOf(this.passing)), idsOf(this.newFailuresIn(result))];
    return failed.length > 0 ? failed.every((id) => known.has(id)) : this.isGreen(result, expected);
  }

  /** The checks that hold the selected tests, if they are said to need no others. */
  #standaloneFor(select: TestSelection | undefined): Check[] | undefined {
    const holding = this.evidence
      .filter(({ submitted }) => reportsFrom(submitted, select?.files ?? []))
      .map(({ check }) => check);
    const isFewer = holding.length > 0 && holding.length < this.#checks.length;
    const mayAll = holding.every((it) => it.standalone && this.#passesAlone.get(it.name) !== false);
    return isFewer && mayAll ? holding : undefined;
  }

  /** Null if the budget ends first. */
  async run(
    session: Session,
    experiment: Pick<Experiment, 'files' | 'switches' | 'select'>,
    { limitMs = Infinity, isUnaltered = false, isOwed = false }: RunOptions = {},
  ): Promise<ExperimentResult | null> {
    const select = experiment.select ?? this.#scope;
    const runWith = async (checks: readonly Check[]): Promise<ExperimentResult | null> => {
      const left = isOwed ? limitMs : this.timeLeftMs;
      if (left < SHORTEST_RUN_MS) return null;
      const result = await session.run({
        ...experiment,
        select,
        checks,
        limitMs: Math.min(left, limitMs),
        isBounded: !isUnaltered,
        keepsBuilds: this.keepsBuilds,
      });
      return result.timedOut && !result.overrun && left < limitMs ? null : result;
    };
    const few = this.#standaloneFor(select);
    if (!few) return runWith(this.#checks);

    // `standalone` may be untrue, so a failure counts only once those checks have passed alone.
    const passes = (it: ExperimentResult | null): boolean =>
      !!it && it.runs.some((run) => reportedBy(run, hasPassed).length > 0) && this.isGreen(it, []);
    const alone = await runWith(few);
    const isTrusted = passes(alone) || few.every(({ name }) => this.#passesAlone.get(name));
    const result = isTrusted ? alone : await runWith(this.#checks);
    if (passes(result)) for (const { name } of few) this.#passesAlone.set(name, isTrusted);
    return result;
  }

  say(message: string): void {
    this.change.request.onProgress?.({ kind: 'proof', message });
  }
}
