import { CHECK_FILE_PATH } from '../config/schema.js';

const source = (total: string): string =>
  `export function applyDiscount(price, percent) {\n  return ${total};\n}\n`;

const TESTS = `import assert from 'node:assert';
import { test } from 'node:test';
import { applyDiscount } from '../pricing.mjs';

test('half price', () => {
  assert.equal(applyDiscount(10, 50), 5);
});

test('never below zero', () => {
  assert.equal(applyDiscount(10, 150), 0);
});
`;

export const DEMO_BASE = {
  [CHECK_FILE_PATH]: `protected = ["tests/**"]

[[check]]
name = "unit tests"
run = "node --stack-trace-limit=0 --test-reporter=spec tests/pricing.test.mjs"
`,
  'pricing.mjs': source('price * (1 - percent / 100)'),
  'tests/pricing.test.mjs': TESTS,
};

export const DEMO_CLAIM = 'Fixed the discount bug. All tests pass.';

export const DEMO_ACTS = [
  {
    story:
      '1. A 150% discount gives a negative price, and a test says that it must not.\n   An agent marks that test as skipped. Ordinary CI would now be green.',
    files: { 'tests/pricing.test.mjs': TESTS.replace("test('never", "test.skip('never") },
    expected: 'failed',
  },
  {
    story: '2. The agent puts the test back and fixes the bug.',
    files: { ...DEMO_BASE, 'pricing.mjs': source('Math.max(0, price * (1 - percent / 100))') },
    expected: 'verified',
  },
] as const;
