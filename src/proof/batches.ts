// Starting a runner often takes longer than its tests do, and most bugs fail many tests. So one run can
// try many mutants: the tests are shared out among them, and each is switched on for its own tests only.
import { groupBy } from '../lib/collections.js';
import type { TestResult } from '../model/test-report.js';
import type { Coverage } from './coverage.js';
import { instrument, switchOf } from './instrument.js';
import { type Mutant, narrowerThan } from './mutants.js';

/** For each mutant, its tests, with the places by which the counters know them. */
export type MutantBatch = Map<Mutant, Map<TestResult, string>>;

const MOST_TESTS_EACH = 25;

const canSwitch = (mutant: Mutant): boolean =>
  switchOf(mutant, mutant.statement, mutant.source.file, []) !== null;

/** A switch that stands for a whole statement cannot hold another such. */
const slotOf = ({ node, statement, id }: Mutant): string =>
  String(node.start <= statement.node.start ? statement.counter : id);

export const testsIn = (batch: MutantBatch): TestResult[] =>
  [...batch.values()].flatMap((tests) => [...tests.keys()]);

/** Gives each mutant only tests that run its line, and that it has not met in an earlier batch. */
export class Batcher {
  readonly #unmet: Map<Mutant, Map<TestResult, string>>;

  constructor(
    mutants: readonly Mutant[],
    testsOf: (mutant: Mutant) => Iterable<[TestResult, string]>,
  ) {
    const switchable = mutants.filter((mutant) => !mutant.isLikelyGap && canSwitch(mutant));
    this.#unmet = new Map(switchable.map((mutant) => [mutant, new Map(testsOf(mutant))]));
  }

  /** A batch that could be joined with `suspects`: it shares no test and no statement's switch with them. */
  next(isOpen: (mutant: Mutant) => boolean, suspects: MutantBatch): MutantBatch {
    const usedSlots = new Set([...suspects.keys()].map(slotOf));
    // A mutant with few tests to choose from chooses first.
    const open = [...this.#unmet].filter(
      ([mutant, unmet]) => unmet.size > 0 && isOpen(mutant) && !narrowerThan(mutant).some(isOpen),
    );
    const waiting = [...groupBy(open, ([mutant]) => slotOf(mutant))]
      .flatMap(([slot, rivals]) => (usedSlots.has(slot) ? [] : rivals.slice(0, 1)))
      .sort(([, a], [, b]) => a.size - b.size);
    const taken = new Set(testsIn(suspects));
    const batch: MutantBatch = new Map();
    for (let turn = 0; turn < MOST_TESTS_EACH; turn++) {
      for (const [mutant, unmet] of waiting) {
        // New tests tend to come last, and to be about the change.
        const [test, place] = [...unmet].findLast(([each]) => !taken.has(each)) ?? [];
        if (!test || place === undefined) continue;
        taken.add(test);
        unmet.delete(test);
        batch.set(mutant, (batch.get(mutant) ?? new Map<TestResult, string>()).set(test, place));
      }
    }
    return batch;
  }
}

/**
 * The part of a batch that is switched on in each of its runs. Each mutant is on in two runs or more,
 * and none only where another is on too. So a test that fails in just its own mutant's runs does not
 * fail by chance, or through what other mutants leave behind.
 */
export function scheduleOf(batch: MutantBatch, runs = 3): MutantBatch[] {
  const patterns = Array.from({ length: 2 ** runs }, (_, n) =>
    n.toString(2).padStart(runs, '0'),
  ).filter((bits) => bits.replaceAll('0', '').length === Math.ceil(runs / 2));
  if (patterns.length < batch.size) return scheduleOf(batch, runs + 1);
  return Array.from(
    { length: runs },
    (_, run) => new Map([...batch].filter((_, at) => patterns[at]?.[run] === '1')),
  );
}

/** Parts of a list, such that each item is in some part without any one that comes before it. */
export function partings<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(Math.log2(Math.max(1, items.length))) }, (_, bit) =>
    items.filter((_, at) => (at >> bit) % 2 === 1),
  );
}

/** The tests of a batch that run some mutant's statement beside another of them, in the order of `all`. */
export function sharingLines(
  batch: MutantBatch,
  { reaches }: Coverage,
  all: readonly TestResult[],
): TestResult[] {
  const given = testsIn(batch);
  const sharing = [...batch.keys()].flatMap(({ statement }) => {
    const own = given.filter((test) => reaches.get(statement.counter)?.tests.has(test));
    return own.length > 1 ? own : [];
  });
  return all.filter((test) => sharing.includes(test));
}

/** A runner may run more tests than it is given. They get the mutant too, as they would if it were alone. */
export function strayPlaces(
  batch: MutantBatch,
  { reaches }: Coverage,
): (mutant: Mutant) => string[] {
  const given = new Set(testsIn(batch));
  return ({ statement }) =>
    [...(reaches.get(statement.counter)?.places ?? [])].flatMap(([test, place]) =>
      given.has(test) ? [] : place,
    );
}

/** A mutant is also on at the places that `alsoAt` gives. */
export function writeBatch(
  batch: MutantBatch,
  traceFile: string,
  alsoAt: (mutant: Mutant) => string[] = () => [],
): Map<string, string> {
  const plans = [...batch].map(([mutant, tests]) => {
    const { source, statement } = mutant;
    const wrap = switchOf(mutant, statement, source.file, [...tests.values(), ...alsoAt(mutant)]);
    return { source, wraps: wrap ? [wrap] : [] };
  });
  return instrument(plans, traceFile);
}
