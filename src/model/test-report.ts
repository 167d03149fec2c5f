export type Outcome = 'passed' | 'failed' | 'skipped';

export interface TestResult {
  /** The same in any folder: paths in it are relative to the repository's root. */
  readonly id: string;
  readonly outcome: Outcome;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** Why it failed, in a line or two. */
  readonly message?: string | undefined;
  /** It both failed and passed: within one run of the command, or in two attempts at the check. */
  readonly flaky?: 'in_run' | 'across_attempts';
}

/** What a runner's settings mean for running only a part of its tests. */
export const RUN_TRAITS = ['shares-process', 'coverage-threshold'] as const;
export type RunTrait = (typeof RUN_TRAITS)[number];

/** What one start of one runner reported. */
export interface Report {
  readonly runner: string;
  /** In the order reported. Two may share an id. */
  readonly tests: readonly TestResult[];
  /** Files or packages that did not load, and failed suite-level hooks. These are not tests. */
  readonly errors: readonly TestResult[];
  /** Test files that the runner loaded, even if they gave no test. */
  readonly loadedFiles: readonly string[];
  /** Tests that the runner found, and that its filter left out. */
  readonly deselected: readonly TestResult[];
  /** The runner stopped at a failure, so there may be tests that it never reached. */
  readonly stoppedEarly: boolean;
  readonly traits?: readonly RunTrait[];
  /** Why the report cannot be trusted to be whole, as in "is cut off". */
  readonly problem: string | null;
  /** Only for JUnit XML: the class name of each case that has one, by id. */
  readonly classes?: ReadonlyMap<string, string>;
}

export const JUNIT = 'junit';
/** The `problem` of a runner that started, and that no observer saw. */
export const NOT_OBSERVED = 'was never begun';

export function emptyReport(runner: string): Report {
  const lists = { tests: [], errors: [], loadedFiles: [], deselected: [] };
  return { runner, ...lists, stoppedEarly: false, problem: null };
}

export const hasRun = (test: TestResult): boolean => test.outcome !== 'skipped';
export const hasFailed = (test: TestResult): boolean => test.outcome === 'failed';
export const hasPassed = (test: TestResult): boolean => test.outcome === 'passed';
export const isSkipped = (test: TestResult): boolean => test.outcome === 'skipped';

export function idsOf(tests: readonly TestResult[]): string[] {
  return tests.map((test) => test.id);
}

export function distinctIds(tests: readonly TestResult[]): string[] {
  return [...new Set(idsOf(tests))];
}
