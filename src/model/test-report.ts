export type Outcome = 'passed' | 'failed' | 'skipped';

export interface TestResult {
  /** The same in any folder: paths in it are relative to the repository's root. */
  readonly id: string;
  readonly outcome: Outcome;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** Why it failed, in a line or two. */
  readonly message?: string | undefined;
}

/** What one start of one runner reported. */
export interface Report {
  readonly runner: string;
  readonly tests: TestResult[];
  /** Files or packages that did not load, and failed suite-level hooks. These are not tests. */
  readonly errors: TestResult[];
  /** The runner stopped at a failure, so there may be tests that it never reached. */
  readonly stoppedEarly: boolean;
  /** Why the report cannot be trusted to be whole, as in "is cut off". */
  readonly problem: string | null;
}
