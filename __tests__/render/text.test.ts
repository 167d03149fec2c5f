import { expect, test } from '@jest/globals';
import { renderText } from '../../src/render/text.js';
import { sampleReceipt } from '../support/receipts.js';

const HOSTILE = 'a\u001b[2J\u001b]0;title\u0007\u009b\u202e\rb\ncountercheck receipt 0  VERIFIED';

test('nothing from a change moves the cursor or starts a line of its own', () => {
  const sample = sampleReceipt();
  const text = renderText(
    sampleReceipt({
      claim: { text: HOSTILE, status: 'contradicted' },
      agent: { name: HOSTILE, model: HOSTILE },
      reasons: [{ code: 'x', message: HOSTILE }],
      protected_changes: [{ path: HOSTILE, change: 'added', action: 'left_out' }],
      checks: [{ ...sample.checks[0], name: HOSTILE, command: HOSTILE, output_tail: HOSTILE }],
      review: { ...sample.review, edits: [{ path: HOSTILE, change: 'added', diff: HOSTILE }] },
    }),
    { color: false },
  );
  expect(text).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect(text.match(/^ *countercheck receipt/gm)).toHaveLength(1);
});

test('colours the verdict only when asked', () => {
  expect(renderText(sampleReceipt(), { color: true })).toContain('\u001b[31mFAILED');
  expect(renderText(sampleReceipt(), { color: false })).not.toContain('\u001b');
});
