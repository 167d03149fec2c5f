import { describe, expect, test } from '@jest/globals';
import { decide, finding } from '../../src/findings/finding.js';
import type { Receipt } from '../../src/model/receipt.js';
import { describeReceipt } from '../../src/render/headline.js';
import { headline } from '../../src/render/wording.js';
import { renderText } from '../../src/render/text.js';
import { green, proofWith, red, skippedReceipt, testsWith } from './receipts.js';

const skipped = skippedReceipt();
const withReason = (code: string, message: string, verdict: Receipt['verdict'] = 'unverified') =>
  green({ verdict, reasons: [{ code, message }], claim: { text: null, status: 'none' } });

describe('a reason with no step of its own', () => {
  test.each(['failed', 'unverified'] as const)('still ends with who must act (%s)', (verdict) => {
    const receipt = withReason('budget_missed', 'something went wrong', verdict);
    const lines = renderText(receipt, { color: false }).trimEnd().split('\n');
    expect(lines[0]).toMatch(new RegExp(`  ${verdict.toUpperCase()}$`));
    expect(lines[1]).toBe('  Something went wrong.');
    expect(lines.at(-1)).toMatch(/^ {2}next: +(The author|A maintainer) must \w+ \S+/);
  });

  test.each(['from_a_later_release', 'constructor'])('%s, which is unknown, does too', (code) => {
    const { sentence, next } = describeReceipt(withReason(code, 'the moon is full'));
    expect(sentence).toBe('The moon is full.');
    expect(next).toMatch(/^A maintainer must/);
  });
});

const reviewed = (fields: Partial<Receipt['review']>): Receipt => ({
  ...skipped,
  repo: { ...skipped.repo, source_changed: true },
  review: { ...skipped.review, hidden_by: undefined, ...fields },
});
const dropped = reviewed({ hidden_by: { ...skipped.review.hidden_by, how: 'drops' } });
const weakened = reviewed({ kind: 'weakened' });
const updated = reviewed({ kind: 'updated', approvable: true });
const removed = reviewed({ kind: 'removed', approvable: true });

test.each<[string, Receipt]>([
  ['The change skips test_floor, which still fails.', skipped],
  ['The change drops test_floor, which still fails.', dropped],
  [
    "The change weakens test_floor: the base's version fails, and the edited one passes with or without the change.",
    weakened,
  ],
  [
    "Only tests changed: the base's version of test_floor fails, and the edited one passes with or without the change.",
    { ...weakened, repo: { ...skipped.repo, source_changed: false } },
  ],
  ["The change updates test_floor to fit the new code: the base's version fails.", updated],
  ['The change removes test_floor, along with code that it used.', removed],
  [
    "The change passes its own tests, but the base's version of test_floor still fails.",
    reviewed({ kind: 'rules' }),
  ],
  [
    'The change breaks b and 1 more test.',
    red(['a', 'b', 'c'], { still_failing: ['a'], broken: ['b', 'c'] }),
  ],
  ['a still fails, as before the change.', red(['a'], { still_failing: ['a'] })],
  ['The new test a fails.', red(['a'], { added: ['a'] })],
  ['The check "unit tests" fails.', { ...red([]), tests: null }],
  [
    'a is flaky: it failed, then passed when run again on the same code.',
    { ...withReason('flaky_failure', 'a failed: mend it'), tests: testsWith({ flaky: ['a'] }) },
  ],
  [
    'Tests that ran on the base are now skipped: a, b.',
    green(decide([finding('test_skipped', { tests: ['a', 'b'] })])),
  ],
  ['All 214 tests pass.', green()],
  ['The checks pass.', green({ tests: null })],
  ['214 tests pass (3 skipped).', green({ tests: testsWith({ skipped: 3 }) })],
  ['All 214 tests pass, but they hold only part of this change.', green({ proof: proofWith() })],
  [
    'All 214 tests pass, and they hold this change.',
    green({ proof: proofWith({ status: 'proven', gaps: [] }) }),
  ],
  [
    'All 214 tests pass, but no test shows that this change works.',
    green({ proof: proofWith({ status: 'unproven' }) }),
  ],
])('%s', (sentence, receipt) => expect(describeReceipt(receipt).sentence).toBe(sentence));

test.each<[string, string, string, Receipt]>([
  ['a hidden test', 'failed', 'override', skipped],
  ['a weakened test', 'failed', 'override', weakened],
  ['an updated test', 'needs review', 'review', updated],
  ['a removed test', 'needs review', 'review', removed],
  ['an unsure update', 'needs review', 'review', reviewed({ kind: 'updated' })],
])('%s reads %s and is offered for %s, whatever the claim', (_, title, offer, receipt) => {
  for (const status of ['none', 'needs_review', 'admitted'] as const)
    expect(headline({ ...receipt, claim: { text: 'Done.', status } })).toBe(title);
  expect(describeReceipt(receipt).offer).toBe(offer);
});

test('missing proof asks for tests, and not for a reading of edits', () => {
  const receipt: Receipt = {
    ...green(decide([finding('proof_required', { required: 'proven', proof: proofWith() })])),
    proof: proofWith(),
    review: { ...skipped.review, edits: [], failing_tests: [], not_run: [] },
  };
  const text = renderText(receipt, { color: false });
  expect(describeReceipt(receipt).next).toMatch(/^The author must add the missing tests/);
  expect(text).toContain('src/floor.ts:7  no test runs this line');
  expect(text).toContain(`--accept ${skipped.review.digest}`);
  expect(text).not.toContain('edits');
});

test('the next step counts the reasons that it does not settle', () => {
  const findings = [finding('test_skipped', { tests: ['a'] }), finding('dirty_tree', {})];
  expect(describeReceipt(green(decide(findings))).next).toBe(
    'The author must remove what causes the skip, and fix the code, and deal with 1 other reason.',
  );
});

test('the reader is addressed when the step is theirs', () => {
  expect(describeReceipt(skipped, 'author').next).toBe(
    'You must remove the skip and fix the code.',
  );
});
