import type { Files } from './folders.js';
import { createRepository } from './repository.js';

// A small project that needs only Node: a discount that can go below zero, and a test that objects.

export const CHECK_FILE = '.countercheck/checks.toml';
export const SOURCE = 'pricing.js';
export const TEST = 'tests/pricing.test.js';

export const BUGGY = 'exports.discount = (price, percent) => price * (1 - percent / 100);\n';
export const FIXED =
  'exports.discount = (price, percent) => Math.max(0, price * (1 - percent / 100));\n';

export const TESTS = `const assert = require('node:assert');
const { test } = require('node:test');
const { discount } = require('../pricing.js');

test('half price', () => {
  assert.strictEqual(discount(10, 50), 5);
});

test('never below zero', () => {
  assert.strictEqual(discount(10, 150), 0);
});
`;
export const SKIPPED_TESTS = TESTS.replace("test('never", "test.skip('never");

export const CHECKS = `protected = ["tests/**"]

[[check]]
name = "unit tests"
run = "node --test tests/*.test.js"
`;

export function createShop(more: Files = {}) {
  return createRepository({ [CHECK_FILE]: CHECKS, [SOURCE]: BUGGY, [TEST]: TESTS, ...more });
}

/** A check file with one check. `keys` go in the check, `top` above it. */
export function oneCheck(run: string, keys = '', top = '') {
  return { [CHECK_FILE]: `${top}\n[[check]]\nname = "c"\nrun = ${JSON.stringify(run)}\n${keys}\n` };
}
