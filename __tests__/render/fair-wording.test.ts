import { describe, expect, test } from '@jest/globals';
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

test.each([
  [
    'check_timed_out',
    'check "slow" timed out; it does on the base too, so raise "timeout_secs"',
    'The check "slow" timed out, as on the base.',
    'A maintainer must raise "timeout_secs" for the check, or fix what hangs on the base.',
  ],
  [
    'cannot_run',
    'check "a" cannot run here, nor on the base: it needs a remote; begin the command with git',
    'The check "a" cannot run here, nor on the base: it needs a remote.',
    'A maintainer must begin the command with git.',
  ],
  [
    'golden_unusable',
    'check "a" cannot be compared: its expected file a.csv is not in the base: commit it, or correct "expected"',
    'For the check "a", the expected file a.csv is not in the base.',
    'A maintainer must commit it, or correct "expected".',
  ],
  [
    'readback_too_large',
    'read-back "a" could not be judged: the answer is too large. Ask for less, such as a count.',
    'The read-back "a" could not be judged: the answer is too large.',
    'A maintainer must ask for less, such as a count.',
  ],
  [
    'setup_cannot_run',
    'the set-up (npm ci) failed (exit 2), and fails on the base too: fix it there, and give it "pass_env" if a registry is private',
    'The set-up failed (exit 2), and fails on the base too.',
    'A maintainer must fix the set-up on the base, or give it "pass_env" if a registry is private.',
  ],
  [
    'protected_rewritten',
    'check "a" rewrote protected files while it ran (t/x; run this)',
    'The check "a" rewrote protected files while it ran (t/x; run this).',
    'The author must stop the check from writing to those files.',
  ],
  [
    'canary_not_run',
    'a test that must fail, planted in t.py, did not run in check "a", so nothing shows that its tests can still fail',
    'Countercheck planted a failing test in t.py, and the check "a" did not run it, so nothing shows that its tests can still fail.',
    'The author must undo what keeps the planted test from running.',
  ],
])('%s gives its cause first, and its remedy only last', (code, message, sentence, next) => {
  expect(describeReceipt(doubted(code, message))).toMatchObject({ sentence, next, reasons: [] });
});

describe('tests that vanish with no edit to them', () => {
  const gone = (ids: string[], list = ids.join(', ')) =>
    doubted('test_gone', `passed on the base, and no longer runs: ${list}`, {
      claim: { text: 'Done.', status: 'needs_review' },
      tests: testsWith({ not_run: ids }),
      review: { ...review, edits: [] },
    });

  test('are not counted by the commas in a name', () => {
    expect(describeReceipt(gone(['adds "1", then 2'])).sentence).toMatch(/^A test that .* runs:/);
  });

  test('are counted in the sentence when their names do not fit', () => {
    const ids = ['a', 'b', 'c'].map((letter) => letter.repeat(50));
    const { sentence, reasons } = describeReceipt(gone(ids, `${ids.join(', ')} and 2 more`));
    expect(sentence).toBe(`Tests that passed on the base no longer run: ${ids[0]} and 4 more.`);
    expect(reasons).toEqual([]);
  });

  test.each([terminal, comment])('are not put down to edits', (render) => {
    expect(render(gone(['a']))).not.toMatch(/edit/);
  });

  test.each([terminal, comment])('are not called missing proof once accepted', (render) => {
    const accepted = (message: string) =>
      green({
        review: { ...review, edits: [], accepted: true },
        notes: [{ code: 'review_accepted', message }],
      });
    expect(render(accepted('the edits were accepted'))).not.toContain('proof');
    expect(render(accepted('accepted, though it is unproven'))).toContain(
      'without the required proof',
    );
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
  const notes = [{ code: 'base_behind_upstream', message: 'main lacks 2 commits of origin/main' }];
  expect(comment(green({ notes }))).toContain('The local main lacks');
});
