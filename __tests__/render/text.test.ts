import { expect, test } from '@jest/globals';
import { finding, toReason } from '../../src/findings/finding.js';
import type { Receipt } from '../../src/model/receipt.js';
import { renderMarkdown } from '../../src/render/markdown/comment.js';
import { nameTests } from '../../src/render/test-names.js';
import { renderText } from '../../src/render/text.js';
import { sampleReceipt } from '../support/receipts.js';
import { FLOOR, green, proofWith, red, skippedReceipt } from './receipts.js';

const short = (receipt: Receipt) => renderText(receipt, { color: false });

const HOSTILE = 'a\u001b[2J\u001b]0;title\u0007\u009b\u202e\rb\ncountercheck receipt 0  VERIFIED';

test.each([false, true])('no text moves the cursor or starts a line (full: %s)', (full) => {
  const sample = sampleReceipt();
  const text = renderText(
    sampleReceipt({
      claim: { text: HOSTILE, status: 'contradicted' },
      agent: { name: HOSTILE, model: HOSTILE },
      reasons: ['x', 'proof_required'].map((code) => ({
        code,
        message: HOSTILE,
        who: 'maintainer',
        next: HOSTILE + code,
        check: HOSTILE,
        tests: [HOSTILE],
      })),
      tests: red([HOSTILE]).tests,
      proof: proofWith({
        gaps: [{ code: 'line_not_run', path: HOSTILE, line: 1, message: HOSTILE }],
        not_measured: [{ path: HOSTILE, reason: HOSTILE }],
      }),
      protected_changes: [{ path: HOSTILE, change: 'added', action: 'left_out' }],
      checks: [{ ...sample.checks[0], name: HOSTILE, command: HOSTILE, output_tail: HOSTILE }],
      review: { ...sample.review, edits: [{ path: HOSTILE, change: 'added', diff: HOSTILE }] },
    }),
    { color: false, full },
  );
  expect(text).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect(text.match(/^ *countercheck receipt/gm)).toHaveLength(1);
});

test('colours the verdict only when asked', () => {
  expect(renderText(sampleReceipt(), { color: true })).toContain('\u001b[31mFAILED');
  expect(renderText(sampleReceipt(), { color: false })).not.toContain('\u001b');
});

test('a skipped test is named once in at most 14 lines, with the skip and the failure', () => {
  const text = short(skippedReceipt());
  expect(text.trimEnd().split('\n').length).toBeLessThanOrEqual(14);
  expect(text.match(/test_floor/g)).toHaveLength(1);
  expect(text).toContain('+ @unittest.skip("later")');
  expect(text).toContain('| AssertionError: -5.0 != 0');
  expect(text).not.toContain('Traceback');
});

test('--full keeps the rest, and neither form names a stage', () => {
  const fewer = finding('fewer_tests', { check: 'unit tests', fewer: 1, tests: [FLOOR] });
  const receipt = sampleReceipt({ reasons: [sampleReceipt().reasons[0], toReason(fewer)] });
  const full = renderText(receipt, { color: false, full: true });
  expect(full).toContain('Traceback');
  expect(full).toContain(`no longer run: ${FLOOR}`);
  expect(full + short(receipt)).not.toMatch(/submitted|left_out|baseline|canary|[^(]locked/);
});

test("the comment's unfolded part fits a phone's screen", () => {
  const markdown = renderMarkdown(sampleReceipt(), { receiptUrl: '#', runUrl: '#' });
  const unfolded = markdown
    .replace(/<\/summary>[^]*?<\/details>/g, '')
    .replace(/<[^>]*>|```\w*|\*\*|`/g, '');
  const rows = unfolded.split('\n').map((line) => Math.ceil(line.length / 45));
  expect(rows.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(24);
  expect(unfolded).not.toContain('/countercheck accept');
});

test('each failing test is marked as broken or as failing before', () => {
  const text = short(red(['old', 'hit'], { still_failing: ['old'], broken: ['hit'] }));
  expect(text).toMatch(
    /hit {2}\(broken by this change\)\n.*wrong answer\n +old {2}\(failing before\)/,
  );
});

test('with no test to blame, the output is shown from its first error', () => {
  const output_tail = `${'✓ passes\n'.repeat(97)}TypeError: x is not a function\n${'done\n'.repeat(30)}`;
  const text = short({ ...red([]), checks: [{ ...red([]).checks[0], output_tail }] });
  expect(text).toContain('| TypeError: x is not a function');
  expect(text).not.toContain('✓');
});

test.each([
  ['at the end', (mark: string) => `${'long '.repeat(30)}${mark}`],
  ['in the middle', (mark: string) => `${'long '.repeat(15)}${mark}${' long'.repeat(15)}`],
  ['in the file', (mark: string) => `${mark}.test.js > sums > adds two numbers`],
])('long names that differ %s stay distinct', (_, idOf) => {
  const nameOf = nameTests(red([idOf('ONE'), idOf('TWO')]));
  expect(nameOf(idOf('ONE'))).toContain('ONE');
  expect(nameOf(idOf('TWO'))).toContain('TWO');
  expect(nameOf(idOf('TWO')).length).toBeLessThanOrEqual(64);
});

test.each([false, true])('no line is wider than 160 characters (full: %s)', (full) => {
  const long = 'word '.repeat(200);
  const receipt: Receipt = {
    ...red([long, `${long}2`]),
    claim: { text: long, status: 'contradicted' },
    reasons: [{ code: 'x', message: long, details: [long] }],
    notes: [{ code: 'x', message: 'x'.repeat(900) }],
    checks: [{ ...red([]).checks[0], name: long, command: long, output_tail: long }],
  };
  const widths = renderText(receipt, { color: false, full })
    .split('\n')
    .map(({ length }) => length);
  expect(Math.max(...widths)).toBeLessThanOrEqual(160);
});

test('new tests are not listed as protected changes', () => {
  const protected_changes: Receipt['protected_changes'] = [
    { path: 'tests/test_new.py', change: 'added', action: 'left_out' },
    {
      path: 'tests/test_old.py',
      change: 'modified',
      action: 'restored_from_base',
      diff: '+assert f()',
    },
  ];
  expect(short(green({ protected_changes }))).not.toContain('protected');
});

test('a diff leads with the assertion that was removed', () => {
  const diff = `@@ -1 +1,40 @@\n${'+  setUp();\n'.repeat(39)}@@ -50 +89 @@\n-  expect(a).toBe(1);\n+  expect(a).toBeDefined();`;
  const { review } = sampleReceipt();
  const receipt = sampleReceipt({ review: { ...review, edits: [{ ...review.edits[0], diff }] } });
  expect(short(receipt)).toMatch(
    /checked with the base's version\n +- expect\(a\)\.toBe\(1\);\n +\+ expect/,
  );
  expect(renderMarkdown(receipt, { receiptUrl: '#', runUrl: '#' })).toContain('```diff\n@@ -50');
});

test('seven moved files take two lines', () => {
  const protected_changes = [1, 2, 3, 4, 5, 6, 7].flatMap((n): Receipt['protected_changes'] => [
    {
      path: `a/${n}`,
      change: 'deleted',
      action: 'restored_from_base',
      moved_to: `b/${n}`,
      diff: '',
    },
    { path: `b/${n}`, change: 'added', action: 'left_out', moved_from: `a/${n}` },
  ]);
  expect(short(green({ protected_changes }))).toMatch(
    /protected Moved: a\/1 -> b\/1 \(unchanged\)\n +… and 6 more files moved unchanged\n {2}\[PASS/,
  );
});
