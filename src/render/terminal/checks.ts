// The checks that ran, each with its failure.
import { listSome, oneLine, plural, truncate } from '../../lib/text.js';
import type { CheckResult, Receipt } from '../../model/receipt.js';
import {
  countFailing,
  describeHistory,
  describeOutcome,
  errorExcerpt,
  failAlike,
  failingTests,
  failsOnBase,
  hasCommandFailed,
  hasTestMessages,
  isUndecided,
  linesOf,
  messageLines,
  tellingRuns,
} from '../failures.js';
import { nameTests } from '../test-names.js';
import {
  checksOfChange,
  describeCounts,
  describeStage,
  formatDuration,
  testChanges,
} from '../wording.js';
import {
  field,
  INDENT,
  limit,
  LINE_WIDTH,
  quoted,
  quotedWhole,
  some,
  type View,
} from './layout.js';

const MOST_FAILED_CHECKS = 10;
const MOST_PASSED_CHECKS = 6;
const MOST_FAILING_TESTS = 5;
const MESSAGE_LINES = 3;
const EXCERPT_LINES = 8;

function titleOf(run: CheckResult, receipt: Receipt, { paint, isFull }: View): string {
  const isOpen = isUndecided(run, receipt);
  const isAllowed = receipt.verdict === 'verified' && !(isFull && receipt.review);
  const notPassed = isOpen || isAllowed ? paint('yellow', '[WARN]') : paint('red', '[FAIL]');
  const mark = run.passed ? paint('green', '[PASS]') : notPassed;
  const isCommand = run.kind === 'command';
  // Where single tests fail, each of them says whether it failed before.
  const isOld = hasCommandFailed(run) && countFailing(receipt) === 0 && failsOnBase(run, receipt);
  const facts = [
    formatDuration(run.duration_ms) + (run.shards ? ` over ${plural(run.shards, 'shard')}` : ''),
    isFull && isCommand && describeStage(run, receipt),
    run.tests_not_rerun !== undefined && 'only some test files',
    run.packages && 'only some tasks',
    (isOpen || run.timed_out || run.memory === 'exceeded') && describeOutcome(run, receipt),
    isOld && 'fails on the base too',
    run.services && `with ${truncate(listSome(run.services), 40)}`,
    run.network && 'network open',
    run.ports && `port ${listSome(run.ports.map(String))} open`,
    run.writes.length > 0 && `writes ${truncate(listSome(run.writes), 40)}`,
  ].filter(Boolean);
  const name = truncate(oneLine(run.name), 60) + (isCommand ? '' : ` [${run.kind}]`);
  const start = truncate(`${name}  (${oneLine(facts.join(', '))})`, LINE_WIDTH - 20);
  const command = (isCommand ? '$ ' : '') + oneLine(run.command);
  return `${mark} ${start}  ${paint('dim', truncate(command, LINE_WIDTH - start.length - 9))}`;
}

function failureLines(receipt: Receipt, onlyTest: string | undefined, { isFull }: View): string[] {
  const failing = failingTests(receipt);
  const shown = isFull ? failing : failing.slice(0, MOST_FAILING_TESTS);
  const nameOf = isFull ? oneLine : nameTests(receipt);
  const more = countFailing(receipt) - shown.length;
  const lines = shown.flatMap((test, at) => {
    const name = truncate(nameOf(test.id), LINE_WIDTH - 35);
    const title = `${INDENT}${name} ${describeHistory(test)}`.trimEnd();
    const isNamed = !isFull && failing.length === 1 && test.id === onlyTest;
    const message = isFull ? linesOf(test.message) : messageLines(test).slice(0, MESSAGE_LINES);
    // Tests that fail alike are listed above their one message.
    if (!isFull && failAlike(test, shown[at + 1])) return [title];
    return [
      ...(isNamed ? [] : [title]),
      ...(isFull ? message.flatMap(quotedWhole) : message.map(quoted)),
    ];
  });
  return more > 0 ? [...lines, `${INDENT}… and ${plural(more, 'more failing test')}`] : lines;
}

function outputLines(run: CheckResult, receipt: Receipt, { isFull }: View): string[] {
  if (run.passed) return [];
  if (isFull) return linesOf(run.output_tail).flatMap(quotedWhole);
  const isExplained = run.runners.length > 0 && hasTestMessages(receipt);
  // The reasons give what a rule, a read-back or a golden file found.
  const isNeeded = hasCommandFailed(run) && !isExplained && receipt.verdict !== 'verified';
  return isNeeded ? errorExcerpt(run, EXCERPT_LINES).map(quoted) : [];
}

export function checkLines(receipt: Receipt, onlyTest: string | undefined, view: View): string[] {
  const runs = view.isFull ? checksOfChange(receipt) : tellingRuns(receipt);
  const render = (run: CheckResult): string[] => [
    titleOf(run, receipt, view),
    ...outputLines(run, receipt, view),
  ];
  const passed = runs.filter((run) => run.passed);
  // A receipt does not say which check a test belongs to, so checks with tests come last.
  const failed = runs
    .filter((run) => !run.passed)
    .sort((a, b) => Math.sign(a.runners.length) - Math.sign(b.runners.length));
  // A note names the old failures that a verified change is allowed.
  const isAllowed = !view.isFull && receipt.verdict === 'verified';
  const failures = isAllowed ? [] : failureLines(receipt, onlyTest, view);
  const hasOneOwner = failed.filter(({ runners }) => runners.length > 0).length === 1;
  const needsHeading = failures.length > 0 && (view.isFull || (!hasOneOwner && runs.length > 1));
  return [
    ...some(passed, limit(view, MOST_PASSED_CHECKS), 'passing check', render),
    ...some(receipt.skipped_checks, limit(view, 3), 'skipped check', (name) =>
      view.paint(
        'dim',
        `[SKIP] ${truncate(oneLine(name), 80)}  (no changed file matches its "when")`,
      ),
    ),
    ...some(failed, limit(view, MOST_FAILED_CHECKS), 'failing check', render),
    ...(needsHeading ? ['failing:'] : []),
    ...failures,
  ];
}

/** What became of every test, for `--full`. */
export function testLines({ tests, canaries, checks }: Receipt): string[] {
  if (!tests) return [];
  const changes = testChanges(tests).flatMap(({ label, ids, count }) =>
    field('', `${label}: ${listSome(ids, 50, count)}`),
  );
  const caught = canaries.flatMap(({ status, files }) => (status === 'caught' ? files : []));
  const canary = `a failing test planted in ${listSome(caught)} was caught`;
  return [
    ...field('tests', describeCounts(tests)),
    ...changes,
    ...(checks.some(({ cached }) => cached)
      ? field('', "the base's results are from an earlier run")
      : []),
    ...(caught.length > 0 ? field('', canary) : []),
  ];
}
