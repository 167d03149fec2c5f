import type { Check } from '../config/schema.js';
import type { Shortcoming } from '../findings/expectations.js';
import type { ServiceFault } from '../findings/services.js';
import type { Steering, TestSelection } from '../languages/shared/observe.js';
import type { CheckResult, StageName } from '../model/receipt.js';
import { finishedIn, type RunResult, seenIn } from '../model/run-result.js';
import type { Task, TaskRun } from '../model/tasks.js';
import {
  distinctIds,
  hasFailed,
  hasRun,
  idsOf,
  JUNIT,
  type Outcome,
  type TestResult,
} from '../model/test-report.js';
import { type RecordedTest, repeatsOf, type TestResults, testsOf } from '../model/test-results.js';
import type { TreeEdit } from '../model/tree.js';
import type { Load } from './load.js';

// Some runners take the names on their command line, whose length is limited.
const MOST_NAMED = 200;

/** Narrows a run to these tests. Null where a runner or a file is not known. */
export function selectTests(
  results: Pick<TestResults, 'runnerOfFile'>,
  tests: readonly TestResult[],
): TestSelection | null {
  const files = [...new Set(tests.map(({ file }) => file ?? ''))];
  const runners = [...new Set(files.map((file) => results.runnerOfFile.get(file) ?? JUNIT))];
  if (runners.includes(JUNIT)) return null;
  const ids = distinctIds(tests);
  return { runners, files, wholeFiles: ids.length > MOST_NAMED, words: [], tests: ids };
}

export const NO_TESTS: TestSelection = {
  runners: [],
  files: [],
  wholeFiles: true,
  words: [],
  tests: [],
};

/** Checks to run in order, in one clean copy of one tree. */
export interface Job extends Steering {
  readonly stage: StageName;
  readonly tree: string;
  /** New text for some of the tree's files, by path. */
  readonly edits?: ReadonlyMap<string, string>;
  /** Files to take from elsewhere, or to leave out. */
  readonly treeEdits?: readonly TreeEdit[];
  readonly checks: readonly Check[];
  /** `base` is the base's own install where a set-up can make one, and otherwise the change's. */
  readonly dependencies: 'change' | 'base';
  /** Limits `select` to these checks. */
  readonly narrowed?: ReadonlySet<string>;
  /** Why it is narrowed, or why it runs where it might have been spared. For the log and the receipt. */
  readonly reason?: string | undefined;
  /** Counts from 2, for a job that is run again on purpose. */
  readonly attempt?: number;
  /** By the name of a check, the tasks that it may skip where their hash is the same. */
  readonly cachedTasks?: ReadonlyMap<string, readonly Task[]>;
  /** No other job may run meanwhile. */
  readonly isAlone?: true;
  /** It must do without what its sandbox would share with another run. */
  readonly isConfined?: true;
}

/** A protected file that was written, replaced or removed while a check ran. */
export interface Rewrite {
  readonly path: string;
  /** It ended with the content that it began with. It may have held another in between. */
  readonly isRestored: boolean;
  /** It is source, and the write may have changed the tests inside it. */
  readonly holdsTests?: true;
}

/** One run of one check. */
export interface CheckRun {
  readonly result: CheckResult;
  readonly observed: RunResult;
  /** How it missed its golden file or budget. */
  readonly shortcomings: readonly Shortcoming[];
  readonly rewritten: readonly Rewrite[];
  /** Its command never started, for want of a server. */
  readonly unserved?: ServiceFault;
  /** It failed only in its flaky tests, as a second attempt that the check does not allow has shown. */
  readonly failedByChance?: true;
  /** Its runners were told to exit 0 over failed tests, and a later step failed. */
  readonly failsPastTests?: boolean;
  /** It counts as passing, since only these marks of expected failure or a coverage threshold failed it. */
  readonly spared?: { readonly fixed: readonly string[]; readonly isUncovered: boolean };
  /** Files that it left near the change's tests. */
  readonly created?: readonly string[];
  /** No process ran: narrowing found all of its tests in the run as submitted. */
  readonly wasNotRun?: true;
  readonly load?: Load;
  readonly taskRun?: TaskRun | undefined;
  /** The base's tests that belong to the tasks which it skipped. */
  readonly leftOut?: Pick<TestResults, 'runnerOfFile'> & {
    readonly tests: readonly RecordedTest[];
  };
}

export interface JobResult {
  readonly job: Job;
  /** By the name of the check. */
  readonly runs: ReadonlyMap<string, CheckRun>;
  /** Its dependencies are those that the base would have, and none of the change's code made them. */
  readonly hasBaseDependencies: boolean;
  /** Another job ran meanwhile. */
  readonly wasBeside?: boolean;
}

/** The only door to a process. It remembers its results, so a job that is asked for twice runs once. */
export type Run = (job: Job) => Promise<JobResult>;

export const isFirstWholeRun = ({ select, keepGoing, attempt }: Job): boolean =>
  !select && !keepGoing && !attempt;

/** In a sandbox, such a check reaches nothing that outlasts its run. */
export const isContained = ({ network, ports, writes }: Check): boolean =>
  !network && ports.length === 0 && writes.length === 0;

/** `unknown`: the run broke off, or only its exit code was seen. */
type TestOutcome = Outcome | 'flaky' | 'absent' | 'unknown';

export function outcomeOf(run: CheckRun | undefined, id: string): TestOutcome {
  const test = seenIn(run?.observed)?.tests.get(id);
  if (!test) return run?.observed.status === 'complete' ? 'absent' : 'unknown';
  return test.flaky ? 'flaky' : test.outcome;
}

export function endsAlike(test: RecordedTest, again: CheckRun | undefined): boolean {
  const now = seenIn(again?.observed)?.tests.get(test.id);
  return (
    now?.message === test.message &&
    now !== undefined &&
    repeatsOf(now).join() === repeatsOf(test).join()
  );
}

/** Whether a run was ended at its limit of time or memory. */
export function hitLimit({ result }: CheckRun): boolean {
  return result.timed_out || result.memory === 'exceeded';
}

/** The `wanted` checks, and those before them that may build what they need. */
export function withPrerequisites(checks: readonly Check[], wanted: ReadonlySet<string>): Check[] {
  const last = checks.findLastIndex((check) => wanted.has(check.name));
  return checks
    .slice(0, last + 1)
    .filter((check) => check.tree === 'both' || wanted.has(check.name));
}

/** A check for a run of only some tests, which need not give its golden file or metric. */
export function withoutExpectations(check: Check): Check {
  return { ...check, retries: 0, golden: undefined, budget: undefined };
}

/** The tests that a run reported. A test that is not among them may simply not have been reached. */
export function reportedBy(
  run: CheckRun | undefined,
  wanted?: (test: RecordedTest) => boolean,
): RecordedTest[] {
  return testsOf(seenIn(run?.observed), wanted);
}

/** Whether a run reported a test or a load error from one of these files. */
export function reportsFrom(run: CheckRun | undefined, files: readonly string[]): boolean {
  const wanted = new Set<string | undefined>(files);
  return [...reportedBy(run), ...loadErrorsOf(run)].some(({ file }) => wanted.has(file));
}

export function loadErrorsOf(run: CheckRun | undefined): readonly TestResult[] {
  return seenIn(run?.observed)?.errors ?? [];
}

/** Failed tests, and files that did not load. */
export function failuresOf(run: CheckRun | undefined): TestResult[] {
  return [...reportedBy(run, hasFailed), ...loadErrorsOf(run)];
}

export function flakyIn(run: CheckRun | undefined): string[] {
  return idsOf(reportedBy(run, ({ flaky }) => flaky !== undefined));
}

/** Whether a run ended at a failure, with tests or steps perhaps still to go. */
export function hasStopped({ observed }: CheckRun): boolean {
  return observed.status === 'partial' && observed.why === 'stopped_at_failure';
}

export function foundNoTest(run: CheckRun): boolean {
  const hasEnded = finishedIn(run.observed) !== undefined || hasStopped(run);
  return hasEnded && failuresOf(run).length + reportedBy(run, hasRun).length === 0;
}

/** Each file once, and as not put back if any run left it so. */
export function allRewrites(runs: readonly CheckRun[]): Rewrite[] {
  const all = runs
    .flatMap(({ rewritten }) => rewritten)
    .sort((a, b) => Number(b.isRestored) - Number(a.isRestored));
  return [...new Map(all.map((each) => [each.path, each])).values()];
}
