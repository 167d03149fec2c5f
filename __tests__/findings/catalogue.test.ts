import { expect, test } from '@jest/globals';
import { FINDINGS, hasTrait } from '../../src/findings/catalogue.js';
import { decide, finding } from '../../src/findings/finding.js';

test.each(Object.entries(FINDINGS))('%s has a next step unless it is a note', (_, entry) => {
  expect(entry.next !== undefined).toBe(entry.verdict !== 'verified');
});

test('facts that make a finding a note also take away its next step', () => {
  const watched = (needsReview: boolean) =>
    finding('watched_changed', { names: ['a'], needsReview });
  expect(watched(true)).toMatchObject({ verdict: 'unverified', who: 'maintainer' });
  expect(watched(false)).toEqual({
    verdict: 'verified',
    code: 'watched_changed',
    message: 'watched files changed: a',
  });
});

test('a reason holds the first of its tests and their count, outside its message', () => {
  const tests = Array.from({ length: 500 }, (_, at) => `t${at}`);
  expect(decide([finding('test_skipped', { tests })]).reasons).toEqual([
    {
      code: 'test_skipped',
      message: 'tests that ran on the base are now skipped',
      who: 'author',
      next: 'remove what causes the skip, and fix the code',
      tests: tests.slice(0, 10),
      test_count: 500,
    },
  ]);
});

test('findings that differ only in their tests or stage are all kept', () => {
  const ignored = (stage: string, id: string) =>
    finding('failure_ignored', { check: 'a', stage, tests: [id] });
  const all = [ignored('locked', 'x'), ignored('locked', 'y'), ignored('submitted', 'x')];
  expect(decide([...all, ...all]).reasons).toHaveLength(3);
});

test.each(['from_a_later_release', 'constructor'])('the unknown code %s has no trait', (code) => {
  expect(hasTrait(code, 'transient')).toBe(false);
});
