import type { Check } from '../config/schema.js';
import type { Shortcoming } from '../findings/expectations.js';
import type { Steering } from '../languages/shared/observe.js';
import { digestOf } from '../lib/digest.js';
import { type LedgerEntry, testsOf } from '../model/ledger.js';
import type { CheckResult, StageName } from '../model/receipt.js';
import { finishedIn, type RunResult, seenIn } from '../model/run-result.js';
import { hasFailed, hasRun, idsOf, type TestResult } from '../model/test-report.js';
import type { TreeEdit } from '../model/tree.js';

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
  /** An earlier result of the same job will do, if the cache has one. */
  readonly mayReuse?: boolean;
}

/** A protected file that was written, replaced or removed while a check ran. */
export interface Rewrite {
  readonly path: string;
  /** It ended with the content that it began with. It may have held another in between. */
  readonly isRestored: boolean;
}

/** One run of one check. */
export interface CheckRun {
  readonly result: CheckResult;
  readonly observed: RunResult;
  /** How it missed its golden file or budget. */
  readonly shortcomings: readonly Shortcoming[];
  readonly rewritten: readonly Rewrite[];
  /** Tests that failed in an earlier attempt of the whole check, and passed in the last. */
  readonly flaky: readonly string[];
  /** Its runners were told to exit 0 over failed tests, and a later step failed. */
  readonly failsPastTests?: boolean;
  /** No process ran: narrowing found all of its tests in the run as submitted. */
  readonly wasNotRun?: true;
}

export interface JobResult<Order extends Job = Job> {
  readonly job: Order;
  /** By the name of the check. */
  readonly runs: ReadonlyMap<string, CheckRun>;
  /** Its dependencies are those that the base would have, and none of the change's code made them. */
  readonly hasBaseDependencies: boolean;
  /** The base ran on dependencies that the change has altered, so its failures mean nothing. */
  readonly hasOtherDependencies?: boolean;
}

export type Execute = <Order extends Job>(job: Order) => Promise<JobResult<Order>>;

/** Whether a run was ended at its limit of time or memory. */
export function hitLimit({ result }: CheckRun): boolean {
  return result.timed_out || result.memory === 'exceeded';
}

/** The files that `run` rewrote, but for those that it put back and that `other` rewrote too. */
export function rewritesBeyond(run: CheckRun, other: CheckRun | undefined): string[] {
  const known = new Set(other?.rewritten.map(({ path }) => path));
  return run.rewritten.flatMap(({ path, isRestored }) =>
    isRestored && known.has(path) ? [] : path,
  );
}

/** The `wanted` checks, and those before them that may build what they need. */
export function withPrerequisites(checks: readonly Check[], wanted: ReadonlySet<string>): Check[] {
  const last = checks.findLastIndex((check) => wanted.has(check.name));
  return checks
    .slice(0, last + 1)
    .filter((check) => check.tree === 'both' || wanted.has(check.name));
}

/** The tests that a run reported. A test that is not among them may simply not have been reached. */
export function reportedBy(
  run: CheckRun | undefined,
  wanted?: (test: LedgerEntry) => boolean,
): LedgerEntry[] {
  return testsOf(seenIn(run?.observed), wanted);
}

export function loadErrorsOf(run: CheckRun | undefined): readonly TestResult[] {
  return seenIn(run?.observed)?.errors ?? [];
}

/** Failed tests, and files that did not load. */
export function failuresOf(run: CheckRun | undefined): TestResult[] {
  return [...reportedBy(run, hasFailed), ...loadErrorsOf(run)];
}

/** Tests that failed and then passed, within one run. */
export function flakyIn(run: CheckRun | undefined): string[] {
  return [
    ...(run?.flaky ?? []),
    ...idsOf(reportedBy(run, ({ wasRetried }) => wasRetried === true)),
  ];
}

export function foundNoTest(run: CheckRun): boolean {
  const { observed } = run;
  const isWhole =
    finishedIn(observed) ??
    (observed.status === 'partial' && observed.why === 'stopped_at_failure');
  return isWhole !== false && failuresOf(run).length + reportedBy(run, hasRun).length === 0;
}

/** Runs each job once, however often it is asked for. A retry is the one job that is meant to repeat. */
export function remembering(execute: Execute): Execute {
  const started = new Map<string, Promise<JobResult>>();
  return async (job) => {
    if (job.stage === 'retry') return execute(job);
    // A second run of the base differs from the first only by its reason.
    const reason = job.stage === 'baseline' ? job.reason : undefined;
    const key = digestOf({ ...job, reason, narrowed: [...(job.narrowed ?? [])] });
    const running = started.get(key) ?? execute(job);
    started.set(key, running);
    return { ...(await running), job };
  };
}
