// A ledger lists each test of one run of one check once. An id can be reported more than once for
// three reasons, and they must be kept apart:
// - Namesakes are different tests with one name. They are numbered.
// - Rounds run the same tests again, say under another configuration. Every round counts.
// - A retry runs a test again because it failed. Only its last attempt counts.
// Whatever is not shown to be a retry is taken for a namesake or a round, so a failure stays.
import { groupBy } from '../lib/collections.js';
import {
  hasFailed,
  hasPassed,
  JUNIT,
  type Outcome,
  type Report,
  type RunTrait,
  type TestResult,
} from './test-report.js';

export interface LedgerEntry extends TestResult {
  /** Its outcome in each start of the runner, if there were several. */
  readonly rounds?: readonly Outcome[];
  /** It failed, and then passed on a retry. */
  readonly wasRetried?: boolean;
  /** It failed, and a namesake then passed, so it may be only an attempt at that one. */
  readonly mayBeAttempt?: boolean;
}

export interface Ledger {
  readonly runners: readonly string[];
  /** By id. Namesakes are numbered, the failing ones last. */
  readonly tests: ReadonlyMap<string, LedgerEntry>;
  readonly errors: readonly TestResult[];
  readonly deselected: readonly TestResult[];
  /** The runner that loaded each test file. */
  readonly runnerOfFile: ReadonlyMap<string, string>;
  readonly traits: readonly RunTrait[];
}

const ORDER: Record<Outcome, number> = { passed: 0, skipped: 1, failed: 2 };

export function testsOf(
  ledger: Ledger | undefined,
  wanted: (test: LedgerEntry) => boolean = () => true,
): LedgerEntry[] {
  const tests: LedgerEntry[] = [];
  for (const test of ledger?.tests.values() ?? []) if (wanted(test)) tests.push(test);
  return tests;
}

export function roundsOf(test: LedgerEntry): readonly Outcome[] {
  return test.rounds ?? [test.outcome];
}

/** An id without the number that tells it from its namesakes. */
export function unnumbered(id: string): string {
  return id.replace(/ #\d+$/, '');
}

/** JUnit XML lists attempts as it lists namesakes. Observers write only the last attempt. */
function withoutAttempts(cases: readonly TestResult[], commandPassed: boolean): LedgerEntry[] {
  const lastPass = cases.findLastIndex(hasPassed);
  const isAlike = ({ message }: TestResult): boolean => message === cases[0]?.message;
  if (cases.every(hasFailed) && cases.every(isAlike)) return cases.slice(0, 1);
  const mayBeAttempt = (test: TestResult, at: number): boolean => hasFailed(test) && at < lastPass;
  if (!cases.some(mayBeAttempt)) return [...cases];
  return commandPassed
    ? cases.filter((test, at) => !mayBeAttempt(test, at)).map((t) => ({ ...t, wasRetried: true }))
    : cases.map((test, at) => (mayBeAttempt(test, at) ? { ...test, mayBeAttempt: true } : test));
}

function listStart({ runner, classes, tests }: Report, commandPassed: boolean): LedgerEntry[] {
  const isJUnit = runner === JUNIT || classes !== undefined;
  const groups = groupBy(tests, ({ id }) => id);
  return [...groups.values()].flatMap((group) => {
    if (group.length === 1) return group;
    let number = 1;
    const numbered = (test: LedgerEntry): LedgerEntry => {
      while (groups.has(`${test.id} #${++number}`));
      return { ...test, id: `${test.id} #${number}` };
    };
    return (isJUnit ? withoutAttempts(group, commandPassed) : group)
      .sort((a, b) => ORDER[a.outcome] - ORDER[b.outcome])
      .map((test, at) => (at === 0 ? test : numbered(test)));
  });
}

/** Whether a start ran only what had failed so far, as `pytest --last-failed` does. */
function rerunsFailures(start: readonly TestResult[], earlier: Ledger['tests']): boolean {
  const failedFiles = new Set([...earlier.values()].filter(hasFailed).map(({ file }) => file));
  const ran = start.filter(({ outcome }) => outcome !== 'skipped');
  const isWhole = ran.length >= [...earlier.values()].filter((t) => t.outcome !== 'skipped').length;
  return !isWhole && ran.every(({ id, file }) => earlier.has(id) && failedFiles.has(file));
}

function addRound(earlier: LedgerEntry, later: LedgerEntry): LedgerEntry {
  const worst = hasFailed(earlier) || later.outcome === 'skipped' ? earlier : later;
  return { ...worst, rounds: [...roundsOf(earlier), later.outcome] };
}

function retried({ id, file }: TestResult): LedgerEntry {
  return { id, file, outcome: 'passed', wasRetried: true };
}

export function buildLedger(reports: readonly Report[], commandPassed: boolean): Ledger {
  const tests = new Map<string, LedgerEntry>();
  const runnerOfFile = new Map<string, string>();
  for (const report of reports) {
    const start = listStart(report, commandPassed);
    const repeatsFailure = start.some(({ id }) => tests.get(id)?.outcome === 'failed');
    const isRetry = commandPassed && repeatsFailure && rerunsFailures(start, tests);
    for (const found of start) {
      // Two packages of one repository can each have a test of this name.
      const isNamesake = tests.has(found.id) && tests.get(found.id)?.file !== found.file;
      const test = isNamesake ? { ...found, id: `${found.id} (${found.file ?? ''})` } : found;
      const earlier = tests.get(test.id);
      if (!earlier) tests.set(test.id, test);
      else if (!isRetry || hasFailed(test)) tests.set(test.id, addRound(earlier, test));
      else if (hasFailed(earlier) && hasPassed(test)) tests.set(test.id, retried(test));
      if (test.file) runnerOfFile.set(test.file, report.runner);
    }
    for (const file of report.loadedFiles) runnerOfFile.set(file, report.runner);
  }
  return {
    runners: [...new Set(reports.map((report) => report.runner))].sort(),
    tests,
    errors: reports.flatMap((report) => report.errors),
    deselected: reports.flatMap((report) => report.deselected),
    runnerOfFile,
    traits: [...new Set(reports.flatMap(({ traits = [] }) => traits))],
  };
}

/** Whether a test failed in one start of the runner, and passed in the last. */
export function mayBeRetried(test: LedgerEntry): boolean {
  return hasFailed(test) && test.rounds?.at(-1) === 'passed';
}

/**
 * Settles `mayBeRetried`. In `unprompted`, the same command was told of no failure, so each start
 * there is a round. A test was retried if it passed as often as there are rounds.
 */
export function settleRetries(ledger: Ledger, unprompted: Ledger): Ledger {
  const settle = (test: LedgerEntry): LedgerEntry => {
    const again = unprompted.tests.get(test.id);
    const passes = roundsOf(test).filter((outcome) => outcome === 'passed').length;
    return mayBeRetried(test) && again && passes >= roundsOf(again).length ? retried(test) : test;
  };
  return { ...ledger, tests: new Map([...ledger.tests].map(([id, test]) => [id, settle(test)])) };
}
