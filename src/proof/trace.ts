import { posix } from 'node:path';
import { groupBy } from '../lib/collections.js';
import type { TestResult } from '../model/test-report.js';

/** The tests that ran one counter. */
export interface Reach {
  readonly tests: ReadonlySet<TestResult>;
  /** It also ran outside any one test, as on import, so any test may depend on it. */
  readonly isShared: boolean;
  /** Where the counters can tell a test from all others, how they name it. */
  readonly places: ReadonlyMap<TestResult, string>;
}

const MOST_PARTS = 12;

export function countersIn(trace: string | null): Set<number> {
  return new Set(trace?.match(/^\d+(?=\t)/gm)?.map(Number));
}

/** The names that counters may know a test by: the ends of its id, with and without its subtest. */
function namesOf({ id }: TestResult): string[] {
  const starts = [...id.matchAll(/^|::| > |\./g)].slice(-MOST_PARTS);
  const ends = [id, ...starts.map(({ 0: joint, index }) => id.slice(index + joint.length))];
  return [...new Set(ends.flatMap((end) => [end, end.replace(/(\/| [#([]).*/s, '')]))];
}

/** Reads the lines that `languages/shared/counters.ts` describes. Code under test can write there too. */
export function readTrace(trace: string, tests: readonly TestResult[]): Map<number, Reach> {
  const named = tests.flatMap((test) => namesOf(test).map((name) => ({ name, test })));
  const byName = groupBy(named, ({ name }) => name);
  const byFileName = groupBy(tests, ({ file = '' }) => posix.basename(file));
  const resolve = (file: string, name: string): TestResult[] => {
    const isInFile = (test: TestResult): boolean => `/${test.file ?? ''}`.endsWith(`/${file}`);
    const exact = byName.get(name)?.map(({ test }) => test) ?? [];
    const found = exact.filter((test) => file === '' || isInFile(test));
    if (found.length > 0 || file === '') return found;
    return byFileName.get(posix.basename(file))?.filter(isInFile) ?? [];
  };

  const resolved = new Map<string, TestResult[]>();
  const reaches = new Map<
    number,
    { tests: Set<TestResult>; isShared: boolean; places: Map<TestResult, string> }
  >();
  for (const line of new Set(trace.split('\n'))) {
    const [, counter, where = '', file = '', name = ''] =
      /^(\d+)\t(([^\t]*)\t(.*))$/s.exec(line) ?? [];
    if (counter === undefined) continue;
    const found = resolved.get(where) ?? resolve(file, name);
    resolved.set(where, found);
    const reach = reaches.get(Number(counter)) ?? {
      tests: new Set(),
      isShared: false,
      places: new Map(),
    };
    for (const test of found) reach.tests.add(test);
    if (found[0] && found.length === 1) reach.places.set(found[0], where);
    reach.isShared ||= found.length === 0;
    reaches.set(Number(counter), reach);
  }
  return reaches;
}
