import { describe, expect, test } from '@jest/globals';
import { decide, finding, type Finding, toReason } from '../../src/findings/finding.js';
import type { Receipt } from '../../src/model/receipt.js';
import { describeReceipt } from '../../src/render/headline.js';
import { renderMarkdown } from '../../src/render/markdown/comment.js';
import { renderText } from '../../src/render/text.js';
import { sampleReceipt } from '../support/receipts.js';
import { green, red, testsWith } from './receipts.js';

const { review, checks } = sampleReceipt();
const [failedRun] = checks;
const terminal = (receipt: Receipt) => renderText(receipt, { color: false });
const comment = (receipt: Receipt) => renderMarkdown(receipt, { receiptUrl: null, runUrl: '#' });
const doubted = (code: string, message: string, fields: Partial<Receipt> = {}) =>
  green({ verdict: 'unverified', reasons: [{ code, message }], ...fields });

const found = (findings: Finding[], fields: Partial<Receipt> = {}) =>
  green({ ...decide(findings), ...fields });
const RUN = { check: 'a', stage: 'locked', onBaseToo: false };
const NO_REMOTE = finding('cannot_run', {
  check: 'a',
  cause: 'it needs a remote',
  remedy: 'begin the command with git',
});

test.each<[string, string, Finding]>([
  [
    'The check "a" timed out, as on the base.',
    'A maintainer must raise "timeout_secs" for the check, or fix what hangs on the base.',
    finding('check_timed_out', { ...RUN, onBaseToo: true }),
  ],
  [
    'The check "a" cannot run here, nor on the base: it needs a remote.',
    'A maintainer must begin the command with git.',
    NO_REMOTE,
  ],
  [
    'The check "a" cannot use its expected file a.csv, which is not in the base.',
    'A maintainer must commit it.',
    finding('golden_unusable', {
      ...RUN,
      message: 'cannot use its expected file a.csv, which is not in the base',
      remedy: 'commit it',
    }),
  ],
  [
    'The read-back "a" could not be judged after 3 attempts in 2 s: the answer is too large.',
    'A maintainer must ask for less.',
    finding('readback_too_large', {
      ...{ name: 'a', attempts: 3, seconds: 2, unset: [] },
      cause: 'the answer is too large',
      remedy: 'ask for less',
    }),
  ],
  [
    'The set-up failed (exit 2), and fails on the base too.',
    'A maintainer must fix the set-up on the base, or give it "pass_env" if a registry is private.',
    finding('setup_cannot_run', { run: { exit_code: 2, timed_out: false } }),
  ],
  [
    'The check "a" rewrote protected files while it ran (t/x; run this), which it does not do on the base.',
    'The author must stop the check from writing to those files.',
    finding('protected_rewritten', { check: 'a', paths: ['t/x; run this'], isNew: true }),
  ],
  [
    'Countercheck planted a failing test in t.py, and the check "a" did not run it, so nothing shows that its tests can still fail.',
    'The author must undo what keeps the planted test from running.',
    finding('canary_not_run', { ...RUN, files: ['t.py'] }),
  ],
])('the cause comes first, and the remedy only last: %s', (sentence, next, one) => {
  expect(describeReceipt(found([one]))).toMatchObject({ sentence, next, reasons: [] });
});

test.each([terminal, comment])('the remedy of a second reason is not lost', (render) => {
  const text = render(found([finding('check_timed_out', RUN), NO_REMOTE]));
  expect(text).toContain('it needs a remote; a maintainer must begin the command with git');
});

test("a failure's cause is given when the check's own line cannot show it", () => {
  const { reasons } = decide([
    finding('check_failed', { check: 'a', has_cause: true, cause: 'base_lacks_dependencies' }),
  ]);
  expect(terminal({ ...red(['a']), reasons })).toMatch(/without its own dependencies[^]*--fresh/);
});

test('what both runs of a check found is said once', () => {
  const both = ['locked', 'submitted'].map((stage) =>
    finding('check_timed_out', { ...RUN, stage }),
  );
  expect(terminal(found(both)).match(/timed out/g)).toHaveLength(1);
});

test('an older receipt shows its own message, remedy and all', () => {
  const message = 'check "a" cannot run here: it needs a remote; add one';
  expect(terminal(doubted('cannot_run', message))).toContain(`${message.slice(1)}.`);
});

describe('tests that vanish with no edit to them', () => {
  const gone = (ids: string[]) =>
    found([finding('test_gone', { tests: ids, onBase: 'passed' })], {
      claim: { text: 'Done.', status: 'needs_review' },
      tests: testsWith({ not_run: ids }),
      review: { ...review, edits: [] },
    });

  test('are not counted by the commas in a name', () => {
    expect(describeReceipt(gone(['adds "1", then 2'])).sentence).toMatch(/^A test that .* runs:/);
  });

  test('are counted in the sentence when their names do not fit', () => {
    const ids = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter.repeat(50));
    const { sentence, reasons } = describeReceipt(gone(ids));
    expect(sentence).toBe(`Tests that passed on the base no longer run: ${ids[0]} and 4 more.`);
    expect(reasons).toEqual([]);
  });

  test.each([terminal, comment])('are not put down to edits', (render) => {
    expect(render(gone(['a']))).not.toMatch(/edit/);
  });

  test.each([terminal, comment])('are not called missing proof once accepted', (render) => {
    const accepted = (failing_checks: string[]) =>
      green({ review: { ...review, edits: [], failing_checks, accepted: true } });
    expect(render(accepted(['tests']))).not.toContain('proof');
    expect(render(accepted([]))).toContain('without the required proof');
  });
});

test('a file that does not load is not called a test', () => {
  const failures = ['a.py', 'b.py'].map((id) => ({ id, file: id, line: null, message: 'no x' }));
  expect(describeReceipt(red([], { failures })).sentence).toMatch(/ fail outside any test\.$/);
  expect(describeReceipt(red([], { failures, total: 0, passed: 0 }))).toMatchObject({
    sentence: 'a.py and 1 more file do not load.',
    next: 'The author must fix the error that stops those files.',
  });
});

test('a flaky test that the change adds falls to its author', () => {
  const tests = testsWith({ flaky: ['a'], added: ['a'] });
  const receipt = doubted('flaky_failure', 'a failed: mend it', { tests });
  expect(describeReceipt(receipt).next).toMatch(/^The author/);
});

test.each([terminal, comment])('an error that several tests share is given once', (render) => {
  expect(render(red(['a', 'b', 'c'])).match(/wrong answer/g)).toHaveLength(1);
});

test("marks under a line do not crowd out a failure's last line", () => {
  const message = 'assert 1 == 2\n+ actual - expected\n  - 2\n  ?  ^\n  + 1';
  const failures = [{ id: 'a', file: null, line: null, message }];
  expect(terminal(red(['a'], { failures }))).toContain('|   + 1');
});

test.each([terminal, comment])('a comparison with no answer is not called a failure', (render) => {
  const receipt = doubted('golden_undecided', 'the rows are too alike', {
    checks: [{ ...failedRun, exit_code: 0, output_tail: '' }],
  });
  expect(render(receipt)).toContain('could not be judged');
  expect(render(receipt)).not.toMatch(/FAIL|missed/);
});

test("the base's tests are not set apart when no test changed", () => {
  expect(comment(red(['a']))).not.toContain("base's tests");
});

test('a name that a comment sets as code loses its quotes', () => {
  expect(comment(doubted('no_tests', 'see "sort_rows".'))).toContain('See `sort_rows`.');
});

test("a comment does not capitalise a branch's name", () => {
  const behind = finding('base_behind_upstream', { base: 'main', upstream: 'o/main', commits: 2 });
  expect(comment(found([behind]))).toContain('The local main lacks');
});

test('the comment says where checks came from, unless from the check file', () => {
  const footer = (fields: Partial<Receipt['check_file']>) =>
    renderMarkdown(green({ check_file: { ...green().check_file, ...fields } }), {
      receiptUrl: null,
      runUrl: '#',
    })
      .split('<sub>')
      .at(-1);
  expect(footer({})).not.toContain('checks');
  expect(footer({ origin: 'found', path: '', found_in: ['package.json'] })).toContain(
    'checks found in `package.json`',
  );
  expect(footer({ origin: 'given', path: '/ci/a.toml', sha256: 'ab'.repeat(32) })).toContain(
    'checks from `/ci/a.toml` (`abababababab`)',
  );
});

test("a branch's name keeps its case", () => {
  const facts = { base: 'main', checkFile: 'checks.toml' };
  const reasons = [toReason(finding('checks_not_locked', facts))];
  expect(describeReceipt(green({ verdict: 'unverified', reasons })).sentence).toMatch(/\bmain\b/);
});
