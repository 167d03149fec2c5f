// Which of the project's functions each test ran, as the observers note it: see observer/README.md.
import { groupBy, remember } from '../../lib/collections.js';

export interface Calls {
  /** Each is a test's id or a whole test file, or is empty for what ran outside any test. */
  readonly tests: readonly string[];
  /** By `FILE:NAME`, a hexadecimal number with a bit set for each of `tests` that ran the function. */
  readonly ranBy: ReadonlyMap<string, string>;
}

export const NO_CALLS: Calls = { tests: [], ranBy: new Map() };

function pick<T>(items: readonly T[], bits: string): T[] {
  const digits = BigInt(`0x${bits}`).toString(2);
  return items.filter((_, at) => digits[digits.length - 1 - at] === '1');
}

export const testsRunning = ({ tests, ranBy }: Calls, key: string): string[] =>
  pick(tests, ranBy.get(key) ?? '0');

/** By each test, the functions that no test ran before it. */
export function findFirstCalls({ tests, ranBy }: Calls): Map<string, string[]> {
  return groupBy(ranBy.keys(), (key) => {
    const digits = BigInt(`0x${ranBy.get(key) ?? 0}`).toString(2);
    return tests[digits.length - 1 - digits.lastIndexOf('1')] ?? '';
  });
}

export function joinCalls(all: readonly Calls[]): Calls {
  const bitOf = new Map<string, bigint>();
  const joined = new Map<string, bigint>();
  for (const { tests, ranBy } of all) {
    const isFirst = bitOf.size === 0 && new Set(tests).size === tests.length;
    const own = tests.map((test) => remember(bitOf, test, () => 1n << BigInt(bitOf.size)));
    const renumbered = new Map<string, bigint>();
    const renumber = (bits: string): bigint =>
      isFirst ? BigInt(`0x${bits}`) : pick(own, bits).reduce((sum, bit) => sum | bit, 0n);
    for (const [key, bits] of ranBy)
      joined.set(key, (joined.get(key) ?? 0n) | remember(renumbered, bits, () => renumber(bits)));
  }
  const ranBy = new Map([...joined].map(([key, bits]) => [key, bits.toString(16)]));
  return { tests: [...bitOf.keys()], ranBy };
}
