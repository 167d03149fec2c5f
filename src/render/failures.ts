import { groupBy } from '../lib/collections.js';
import { printable } from '../lib/text.js';
import type { CheckResult, Receipt, TestSummary } from '../model/receipt.js';
import { checksOfChange } from './wording.js';

const ERROR_LINE = /error|fail|panic|fatal|exception|not ok|cannot|no such|denied|[✖✗✕●]/i;
const PASSING_LINE = /^\s*(?:[✓✔√]|ok\b|PASS\b|--- PASS|=== RUN)|\bPASSED\b|\.\.\. ok$/;
const STACK_FRAME = /^\s+at .*:\d+/;
/** A row of dots for passing tests, or of marks under the line above, says nothing on its own. */
const ONLY_MARKS = /^(?:\.{4,} *(?:\[ *\d+%\])?| *\? [ ^+-]+| *[~^]+)$/;
const DIFF_LEGEND = /^\s*\+ actual - expected$/;
/** What a runner says when the cause is only in its output. */
const EMPTY_MESSAGE = /^\W*(?:(?:error: )?(?:test )?failed\W*)?$/i;

const HISTORIES = {
  broken: 'broken by this change',
  new: 'new',
  flaky: 'flaky',
  unknown: '',
  failed_before: 'failing before',
} as const;

export type FailingTest = TestSummary['failures'][number] & {
  readonly history: keyof typeof HISTORIES;
};

/** The tests that fail, with those that the change broke first. */
export function failingTests({ tests }: Receipt): FailingTest[] {
  if (!tests) return [];
  const historyOf = (id: string): FailingTest['history'] => {
    if (tests.flaky?.includes(id)) return 'flaky';
    if (tests.broken.includes(id)) return 'broken';
    if (tests.still_failing.includes(id)) return 'failed_before';
    return tests.added.includes(id) ? 'new' : 'unknown';
  };
  const order = Object.keys(HISTORIES);
  return tests.failures
    .map((failure) => ({ ...failure, history: historyOf(failure.id) }))
    .sort((a, b) => order.indexOf(a.history) - order.indexOf(b.history));
}

/** Such as " (failing before)". It is empty if the test's history is unknown. */
export function describeHistory({ history }: FailingTest): string {
  return HISTORIES[history] && ` (${HISTORIES[history]})`;
}

/** How many tests fail. The receipt describes only the first of them. */
export function countFailing({ tests }: Receipt): number {
  if (!tests) return 0;
  const { broken, still_failing } = tests.counts;
  return Math.max(tests.failures.length, tests.failed, broken + still_failing);
}

/** The runs to report. Once test edits are accepted, failures of the base's tests no longer matter. */
export function runsToShow(receipt: Receipt): CheckResult[] {
  const runs = checksOfChange(receipt);
  if (!receipt.review?.accepted) return runs;
  const resubmitted = new Set(
    runs.flatMap(({ name, stage }) => (stage === 'submitted' ? name : [])),
  );
  return runs.filter(({ name, stage }) => stage === 'submitted' || !resubmitted.has(name));
}

function runsByCheck(receipt: Receipt): CheckResult[][] {
  return [...groupBy(runsToShow(receipt), ({ kind, name }) => `${kind} ${name}`).values()];
}

/** One run for each check: the last that failed, or else the last. */
export function tellingRuns(receipt: Receipt): CheckResult[] {
  return runsByCheck(receipt).flatMap(
    (runs) =>
      runs.findLast(({ passed }) => !passed) ?? runs.findLast((run) => !run.tests_not_rerun) ?? [],
  );
}

/** Runs are in stage order, so the last run of each check used the change's own tests. */
export function passesOwnTests(receipt: Receipt): boolean {
  const ownRuns = runsByCheck(receipt).flatMap((runs) => runs.slice(-1));
  return (
    ownRuns.every(({ passed, kind }) => passed || kind !== 'command') && !receipt.tests?.failed
  );
}

export function failsOnBase({ name }: CheckResult, { checks }: Receipt): boolean {
  return checks.some((run) => run.stage === 'baseline' && run.name === name && !run.passed);
}

/** A command that exits 0 can still miss its golden file or budget, which its output won't show. */
export function hasCommandFailed({ kind, passed, exit_code }: CheckResult): boolean {
  return kind === 'command' && !passed && exit_code !== 0;
}

/** A rule, read-back or golden file that gave no answer. A wrong answer would have failed the change. */
export function isUndecided(run: CheckResult, { verdict }: Receipt): boolean {
  return verdict === 'unverified' && !run.passed && !hasCommandFailed(run);
}

/** How a run ended, in the words of every view. */
export function describeOutcome(run: CheckResult, receipt: Receipt): string {
  if (run.passed) return 'passed';
  if (run.timed_out) return 'timed out';
  if (run.memory === 'exceeded') return 'ran out of memory';
  if (isUndecided(run, receipt)) return 'could not be judged';
  if (run.kind !== 'command') return 'did not pass';
  if (run.exit_code === 0) return 'missed its expected result';
  return run.exit_code === null ? 'failed' : `failed (exit ${run.exit_code})`;
}

export function linesOf(text: string): string[] {
  return printable(text)
    .split('\n')
    .filter((line) => line.trim() !== '');
}

const isTelling = (line: string): boolean =>
  ![STACK_FRAME, ONLY_MARKS, DIFF_LEGEND].some((noise) => noise.test(line));

/** Whether two tests have one history and one message, which then need not be given twice. */
export function failAlike(test: FailingTest, other: FailingTest | undefined): boolean {
  const message = messageLines(test).join('\n');
  return (
    other?.history === test.history && message !== '' && message === messageLines(other).join('\n')
  );
}

/** The lines of a test's failure, without its stack. None if the runner gave no cause. */
export function messageLines({ message }: FailingTest): string[] {
  return EMPTY_MESSAGE.test(message) ? [] : linesOf(message).filter(isTelling);
}

/** Whether some failing test gives its cause, so that the command's output is not needed. */
export function hasTestMessages(receipt: Receipt): boolean {
  return failingTests(receipt).some((test) => messageLines(test).length > 0);
}

/** The part of a failed command's output that starts at its first error, or else its end. */
export function errorExcerpt({ output_tail }: CheckResult, most: number): string[] {
  const lines = linesOf(output_tail).filter((l) => !PASSING_LINE.test(l) && isTelling(l));
  const first = lines.findIndex((line) => ERROR_LINE.test(line));
  const last = Math.max(0, lines.length - most);
  // The line above an error often gives its place.
  const start = first < 0 ? last : Math.min(last, Math.max(0, first - 1));
  return lines.slice(start, start + most);
}
