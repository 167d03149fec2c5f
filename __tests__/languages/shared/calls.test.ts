import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { joinCalls, testsRunning } from '../../../src/languages/shared/calls.js';

const named = (prefix: string, most: number) => fc.nat(most).map((at) => `${prefix}${at}`);
const pairs = fc.array(fc.tuple(named('f', 5), named('test', 150)), {
  maxLength: 200,
  size: 'max',
});

function tableOf(ran: [name: string, test: string][]) {
  const tests = [...new Set(ran.map(([, id]) => id))];
  const bits = new Map<string, bigint>();
  for (const [name, id] of ran)
    bits.set(name, (bits.get(name) ?? 0n) | (1n << BigInt(tests.indexOf(id))));
  return { tests, ranBy: new Map([...bits].map(([name, it]) => [name, it.toString(16)])) };
}

test('joined tables credit each function with just the tests that any of them does', () => {
  fc.assert(
    fc.property(fc.array(pairs, { maxLength: 4 }), (runs) => {
      const joined = joinCalls(runs.map(tableOf));
      const found = [...joined.ranBy.keys()].flatMap((name) =>
        testsRunning(joined, name).map((id) => `${name},${id}`),
      );
      expect(found.sort()).toEqual([...new Set(runs.flat().map(String))].sort());
    }),
    { seed: 7 },
  );
});
