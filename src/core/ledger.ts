import type { Outcome, Report, TestResult } from './report.js';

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
  return ledger ? [...ledger.tests.values()].filter(wanted) : [];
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

/** Null if no runner was seen. */
export function buildLedger(reports: readonly Report[], commandPassed: boolean): Ledger | null {
  if (reports.length === 0) return null;
  const chosen = new Map<string, TestResult[]>();
  const runnerOfFile = new Map<string, string>();
  for (const report of reports) {
    for (const { file } of report.tests) if (file) runnerOfFile.set(file, report.runner);
    for (const [id, group] of groupBy(report.tests, (test) => test.id)) {
      // In JUnit XML, a repeated id stands for attempts at one test.
      for (const results of report.runner === 'junit' ? group.map((test) => [test]) : [group]) {
        const rival = chosen.get(id);
        if (rival && weight(rival, commandPassed) > weight(results, commandPassed)) continue;
        chosen.set(id, results);
      }
    }
  }
  const tests = new Map<string, TestResult>();
  for (const [id, results] of chosen) {
    results.sort((a, b) => ORDER[a.outcome] - ORDER[b.outcome]);
    for (const [index, test] of results.entries()) {
      const numbered = index === 0 ? test : { ...test, id: `${id} #${index + 1}` };
      if (hasFailed(numbered) || !tests.has(numbered.id)) tests.set(numbered.id, numbered);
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
