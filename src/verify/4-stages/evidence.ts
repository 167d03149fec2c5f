import type { Check } from '../../config/schema.js';
import type { Comparison } from '../../model/comparison.js';
import { hasFailed, hasRun, type Ledger, testsOf } from '../../model/ledger.js';
import type { CanaryResult, CheckResult } from '../../model/receipt.js';
import type { TestResult } from '../../model/test-report.js';
import type { Finding } from '../../model/verdict.js';
import type { Surroundings } from './suite/obstacles.js';

/** One check in one stage. */
export interface CheckRun {
  readonly result: CheckResult;
  /** Null when only the exit code was seen. */
  readonly ledger: Ledger | null;
  /** How it missed its golden file or budget. */
  readonly shortcomings: readonly Finding[];
  /** Protected files that were written, replaced or removed while it ran. */
  readonly rewritten: readonly string[];
  /** Tests that failed in an earlier attempt and passed in the last. */
  readonly flaky: readonly string[];
}

export interface BaselineRun extends CheckRun {
  /** Ids that differed from the run before. Null if there has been only one. */
  readonly unstable: readonly string[] | null;
}

/** All that the stages showed about one check. */
export interface Evidence {
  readonly check: Check;
  readonly surroundings: Surroundings;
  /** Absent for a check that runs only as submitted. */
  readonly locked?: CheckRun | undefined;
  /** The very same run as `locked` when the two trees are the same. */
  readonly submitted: CheckRun;
  readonly baseline?: BaselineRun | undefined;
  /** The baseline ran just now, on the base's own dependencies, so it can excuse a failure. */
  readonly baselineExcuses?: boolean | undefined;
  /** The base's tests in `locked`, and in `submitted`. */
  readonly inLocked?: Comparison | undefined;
  readonly inSubmitted?: Comparison | undefined;
  /** The runner is known, so a canary comes before any `verified`. */
  readonly takesCanary: boolean;
  readonly canary?: CanaryResult | undefined;
  readonly canaryRun?: CheckResult | undefined;
}

/** Failed tests, and files that did not load. */
export function failuresOf(run: Pick<CheckRun, 'ledger'> | undefined): TestResult[] {
  return [...testsOf(run?.ledger, hasFailed), ...(run?.ledger?.errors ?? [])];
}

export function foundNoTest({ ledger }: CheckRun): boolean {
  if (!ledger || ledger.errors.length > 0 || ledger.problems.length > 0) return false;
  return testsOf(ledger, hasRun).length === 0;
}

/** Whether the run reached every test that there is. */
export function isComplete({ ledger, result }: CheckRun): boolean {
  if (!ledger || result.timed_out) return false;
  return !ledger.stoppedEarly && ledger.errors.length === 0 && ledger.problems.length === 0;
}

/** Tests that run with the base's test files and not with the change's. */
export function lostInSubmitted({ locked, submitted }: Evidence): TestResult[] {
  if (locked === submitted) return [];
  return testsOf(locked?.ledger, (test) => {
    const later = submitted.ledger?.tests.get(test.id);
    return hasRun(test) && !(later && hasRun(later));
  });
}

/** How many fewer tests run as submitted. New tests and subtests make up for lost ones. */
export function shortfall({ locked, submitted }: Evidence): number {
  const ran = (run: CheckRun | undefined): number => testsOf(run?.ledger, hasRun).length;
  return Math.max(0, ran(locked) - ran(submitted));
}
