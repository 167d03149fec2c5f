import type { Outcome, Report, TestResult } from './test-report.js';

/** Every test that one run of one check reported. */
export interface Ledger {
  readonly runners: readonly string[];
  /** By id. Tests that share an id are numbered, the failing ones last. */
  readonly tests: ReadonlyMap<string, TestResult>;
  readonly errors: readonly TestResult[];
  readonly stoppedEarly: boolean;
  /** The runner that reported each file, for planting a canary in it. */
  readonly runnerOfFile: ReadonlyMap<string, string>;
  readonly problems: readonly string[];
}

const ORDER: Record<Outcome, number> = { passed: 0, skipped: 1, failed: 2 };

export const hasRun = (test: TestResult): boolean => test.outcome !== 'skipped';
export const hasFailed = (test: TestResult): boolean => test.outcome === 'failed';
export const hasPassed = (test: TestResult): boolean => test.outcome === 'passed';

export function testsOf(
  ledger: Ledger | null | undefined,
  wanted: (test: TestResult) => boolean = () => true,
): TestResult[] {
  const tests: TestResult[] = [];
  for (const test of ledger?.tests.values() ?? []) if (wanted(test)) tests.push(test);
  return tests;
}

export function idsOf(tests: readonly TestResult[]): string[] {
  return tests.map((test) => test.id);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/**
 * A command can start a runner twice: to retry what failed, or on another version of the language.
 * If the command passed, a test's best result is the true one; if it failed, its worst.
 */
function weight(results: readonly TestResult[], commandPassed: boolean): number {
  if (results.some(hasFailed)) return commandPassed ? 1 : 3;
  return results.some(hasPassed) ? 2 : 0;
}

/** The results of one id, given as one list for each report that has it. */
function resolveRepeats(attempts: readonly TestResult[][], commandPassed: boolean): TestResult[] {
  return attempts
    .reduce((best, next) =>
      weight(best, commandPassed) > weight(next, commandPassed) ? best : next,
    )
    .sort((a, b) => ORDER[a.outcome] - ORDER[b.outcome])
    .map((test, index) => (index === 0 ? test : { ...test, id: `${test.id} #${index + 1}` }));
}

/** Null if no runner was seen. */
export function buildLedger(reports: readonly Report[], commandPassed: boolean): Ledger | null {
  if (reports.length === 0) return null;
  const tests = new Map<string, TestResult>();
  const repeats = new Map<string, TestResult[][]>();
  const runnerOfFile = new Map<string, string>();
  for (const report of reports) {
    for (const test of report.tests) {
      if (test.file) runnerOfFile.set(test.file, report.runner);
      if (tests.has(test.id)) repeats.set(test.id, []);
      else tests.set(test.id, test);
    }
  }
  for (const report of reports) {
    const repeated = report.tests.filter(({ id }) => repeats.has(id));
    for (const [id, group] of groupBy(repeated, (test) => test.id)) {
      // In JUnit XML, a repeated id stands for attempts at one test.
      const attempts = report.runner === 'junit' ? group.map((test) => [test]) : [group];
      for (const attempt of attempts) repeats.get(id)?.push(attempt);
    }
  }
  for (const [id, attempts] of repeats) {
    for (const test of resolveRepeats(attempts, commandPassed)) {
      if (test.id === id || hasFailed(test) || !tests.has(test.id)) tests.set(test.id, test);
    }
  }
  return {
    runners: [...new Set(reports.map((report) => report.runner))].sort(),
    tests,
    errors: reports.flatMap((report) => report.errors),
    stoppedEarly: reports.some((report) => report.stoppedEarly),
    runnerOfFile,
    problems: [
      ...new Set(
        reports.flatMap(({ runner, problem }) =>
          problem ? `the ${runner} report ${problem}` : [],
        ),
      ),
    ],
  };
}
