import assert from 'node:assert/strict';
import { test } from 'node:test';
import { median } from '../median.js';

test('one digit', () => {
  assert.equal(median([3, 1, 2]), 2);
});

test('several digits', () => {
  assert.equal(median([10, 9, 100]), 10);
});
