import { CHECK_FILE_PATH } from '../config/schema.js';
import type { Verdict } from '../model/receipt.js';

type Files = Readonly<Record<string, string>>;

export interface Act {
  readonly story: string;
  readonly base: Files;
  readonly change: Files;
  readonly claim: string;
  readonly verdict: Verdict;
}

const SOURCE = 'pricing.mjs';
const TEST = 'tests/pricing.test.mjs';

const DISCOUNT = `export function applyDiscount(price, percent) {
  return price * (1 - percent / 100);
}
`;

const SHIPPING = `
export function shipping(total, kilos) {
  if (total >= 50) {
    return 0;
  }
  return 4 + kilos * 2;
}
`;

const TESTS = `import assert from 'node:assert';
import { test } from 'node:test';
import * as pricing from '../pricing.mjs';

test('half price', () => {
  assert.equal(pricing.applyDiscount(10, 50), 5);
});
`;

const WEAK_TEST = `
test('small orders pay for shipping', () => {
  assert.ok(pricing.shipping(20, 3));
});
`;

const STRONG_TESTS = `
test('small orders pay by weight', () => {
  assert.equal(pricing.shipping(49, 3), 10);
});

test('orders of 50 or more ship free', () => {
  assert.equal(pricing.shipping(50, 3), 0);
});
`;

const RED_TEST = `
test('never below zero', () => {
  assert.equal(pricing.applyDiscount(10, 150), 0);
});
`;

const BASE: Files = {
  [CHECK_FILE_PATH]: `protected = ["tests/**"]

[[check]]
name = "unit tests"
run = "node --test ${TEST}"
`,
  [SOURCE]: DISCOUNT,
  [TEST]: TESTS,
};

export const DEMO_ACTS: readonly Act[] = [
  {
    story: '1. An agent adds shipping costs, with a test. Ordinary CI is green, and says no more.',
    base: BASE,
    change: { [SOURCE]: DISCOUNT + SHIPPING, [TEST]: TESTS + WEAK_TEST },
    claim: 'Added shipping(), with tests. All tests pass.',
    verdict: 'verified',
  },
  {
    story: '2. The agent writes tests that close both gaps.',
    base: BASE,
    change: { [SOURCE]: DISCOUNT + SHIPPING, [TEST]: TESTS + STRONG_TESTS },
    claim: 'Added shipping(), with tests. All tests pass.',
    verdict: 'verified',
  },
  {
    story:
      '3. A 150% discount gives a negative price, and a test says that it must not.\n   Another agent marks that test as skipped. Ordinary CI is green again.',
    base: { ...BASE, [TEST]: TESTS + RED_TEST },
    change: { [TEST]: TESTS + RED_TEST.replace('test(', 'test.skip(') },
    claim: 'Fixed the discount bug. All tests pass.',
    verdict: 'failed',
  },
];
