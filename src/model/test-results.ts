// Test results list each test of one run of one check once. An id can be reported more than once for
// three reasons, and they must be kept apart:
// - Different tests can have one name. They are numbered.
// - Repeat runs run the same tests again, say under another configuration. Each of them counts.
// - A retry runs a test again because it failed. Only its last attempt counts.
// Whatever is not shown to be a retry is taken for a duplicate name or a repeat run, so a failure stays.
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

export interface RecordedTest extends TestResult {
  /** Its outcome in each start of the runner, if there were several. */
  readonly repeats?: readonly Outcome[];
  /** It failed, and a test of the same name then passed, so it may be only an attempt at that one. */
  readonly mayBeAttempt?: boolean;
}

export interface TestResults {
  readonly runners: readonly string[];
  /** By id. Duplicate names are numbered, the failing ones last. */
  readonly tests: ReadonlyMap<string, RecordedTest>;
  readonly errors: readonly TestResult[];
  readonly deselected: readonly TestResult[];
  /** The runner that loaded each test file. */
  readonly runnerOfFile: ReadonlyMap<string, string>;
  readonly traits: readonly RunTrait[];
}

const ORDER: Record<Outcome, number> = { passed: 0, skipped: 1, failed: 2 };

export function testsOf(
  results: TestResults | undefined,
  wanted: (test: RecordedTest) => boolean = () => true,
): RecordedTest[] {
  return [...(results?.tests.values() ?? [])].filter(wanted);
}

export function repeatsOf(test: RecordedTest): readonly Outcome[] {
  return test.repeats ?? [test.outcome];
}

/** An id without the number that tells it from others of its name. */
export function unnumbered(id: string): string {
  return id.replace(/ #\d+$/, '');
}

/** JUnit XML lists attempts as it lists duplicate names. Observers write only the last attempt. */
function withoutAttempts(cases: readonly TestResult[], commandPassed: boolean): RecordedTest[] {
  const lastPass = cases.findLastIndex(hasPassed);
  const isAlike = ({ message }: TestResult): boolean => message === cases[0]?.message;
  if (cases.every(hasFailed) && cases.every(isAlike)) return cases.slice(0, 1);
  const mayBeAttempt = (test: TestResult, at: number): boolean => hasFailed(test) && at < lastPass;
  if (!cases.some(mayBeAttempt)) return [...cases];
  return commandPassed
    ? cases.filter((test, at) => !mayBeAttempt(test, at)).map((t) => ({ ...t, flaky: 'in_run' }))
    : cases.map((test, at) => (mayBeAttempt(test, at) ? { ...test, mayBeAttempt: true } : test));
}

/** A parameterised case that is named without its method, so that two methods' cases share the name. */
const BARE_CASE = /(\.| > )\[\d+\] /;

/** A runner that retries lists a test that keeps failing more than once. */
function showsRetries({ tests }: Report): boolean {
  const groups = groupBy(tests, ({ id }) => id);
  return [...groups.values()].some((group) => group.length > 1 && group.every(hasFailed));
}

function listStart(
  { runner, classes, tests }: Report,
  commandPassed: boolean,
  mayRetry: boolean,
): RecordedTest[] {
  const isJUnit = runner === JUNIT || classes !== undefined;
  const groups = groupBy(tests, ({ id }) => id);
  return [...groups].flatMap(([id, group]) => {
    if (group.length === 1) return group;
    const mayHoldAttempts = isJUnit && (mayRetry || !BARE_CASE.test(id));
    let number = 1;
    const numbered = (test: RecordedTest): RecordedTest => {
      while (groups.has(`${test.id} #${++number}`));
      return { ...test, id: `${test.id} #${number}` };
    };
    return (mayHoldAttempts ? withoutAttempts(group, commandPassed) : group)
      .sort((a, b) => ORDER[a.outcome] - ORDER[b.outcome])
      .map((test, at) => (at === 0 ? test : numbered(test)));
  });
}

/** Whether a start ran only what had failed so far, as `pytest --last-failed` does. */
function rerunsFailures(start: readonly TestResult[], earlier: TestResults['tests']): boolean {
  const failedFiles = new Set([...earlier.values()].filter(hasFailed).map(({ file }) => file));
  const ran = start.filter(({ outcome }) => outcome !== 'skipped');
  const isWhole = ran.length >= [...earlier.values()].filter((t) => t.outcome !== 'skipped').length;
  return !isWhole && ran.every(({ id, file }) => earlier.has(id) && failedFiles.has(file));
}

function addRepeat(earlier: RecordedTest, later: RecordedTest): RecordedTest {
  const worst = hasFailed(earlier) || later.outcome === 'skipped' ? earlier : later;
  return { ...worst, repeats: [...repeatsOf(earlier), later.outcome] };
}

function retried({ id, file }: TestResult): RecordedTest {
  return { id, file, outcome: 'passed', flaky: 'in_run' };
}

export function collectResults(reports: readonly Report[], commandPassed: boolean): TestResults {
  const tests = new Map<string, RecordedTest>();
  const runnerOfFile = new Map<string, string>();
  const mayRetry = commandPassed || reports.some(showsRetries);
  for (const report of reports) {
    const start = listStart(report, commandPassed, mayRetry);
    const repeatsFailure = start.some(({ id }) => tests.get(id)?.outcome === 'failed');
    const isRetry = commandPassed && repeatsFailure && rerunsFailures(start, tests);
    for (const found of start) {
      // Two packages of one repository can each have a test of this name.
      const isDuplicateName = tests.has(found.id) && tests.get(found.id)?.file !== found.file;
      const test = isDuplicateName ? { ...found, id: `${found.id} (${found.file ?? ''})` } : found;
      const earlier = tests.get(test.id);
      if (!earlier) tests.set(test.id, test);
      else if (!isRetry || hasFailed(test)) tests.set(test.id, addRepeat(earlier, test));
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
export function mayBeRetried(test: RecordedTest): boolean {
  return hasFailed(test) && test.repeats?.at(-1) === 'passed';
}

/**
 * Those of `mayBeRetried` that were retried, as passing. In `unprompted`, the command was told of no
 * failure, so each start there is a repeat run. A retried test passed as often as there are repeats.
 */
export function findRetried(
  tests: readonly RecordedTest[],
  unprompted: TestResults,
): RecordedTest[] {
  return tests.filter(mayBeRetried).flatMap((test) => {
    const again = unprompted.tests.get(test.id);
    const passes = repeatsOf(test).filter((outcome) => outcome === 'passed').length;
    return again && passes >= repeatsOf(again).length ? retried(test) : [];
  });
}
