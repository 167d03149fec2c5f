import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { divideTime } from '../../src/report/browser/periods.js';

const NOW = Date.UTC(2026, 2, 20, 12, 34);
const HOUR = 3_600_000;

test.each([
  [0, 'minute'],
  [5 * HOUR, '10 minutes'],
  [30 * HOUR, 'hour'],
  [30 * 24 * HOUR, 'day'],
  [200 * 24 * HOUR, 'week'],
  [1000 * 24 * HOUR, 'month'],
  [3000 * 24 * HOUR, 'year'],
])('runs over %d ms are charted per %s', (span, unit) => {
  expect(divideTime(NOW - span, NOW).unit).toBe(unit);
});

test('the periods hold every run, with no gap or overlap', () => {
  const last = fc.integer({ min: NOW, max: NOW + 9000 * HOUR });
  fc.assert(
    fc.property(last, fc.integer({ min: 0, max: 110 }), (time, power) => {
      const first = time - Math.round(10 ** (power / 10));
      const { periods } = divideTime(first, time);
      expect(periods[0].start).toBeLessThanOrEqual(first);
      expect(periods.at(-1)!.end).toBeGreaterThan(time);
      expect(periods.slice(1).map(({ start }) => start)).toEqual(
        periods.slice(0, -1).map(({ end }) => end),
      );
    }),
    { seed: 5, numRuns: 300 },
  );
});
