import { posix } from 'node:path';
import { MOST_TESTS } from '../languages/shared/counters.js';
import { groupBy } from '../lib/collections.js';
import type { TestResult } from '../model/test-report.js';

/** The tests that ran one counter. */
export interface Reach {
  readonly tests: ReadonlySet<TestResult>;
  /** It also ran outside any one test, as on import, so any test may depend on it. */
  readonly isShared: boolean;
  /**
   * How the counters name each test that they can tell from all others. A test is left out if its
   * set-up may have run the counter: a bug that is on for only one of the two can fail a test that
   * the whole bug passes.
   */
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
  const setUps: [Map<TestResult, string>, readonly TestResult[]][] = [];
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
    // A counter that has met too many tests ends with a line that stands for any.
    if (name === '' && reach.tests.size < MOST_TESTS) setUps.push([reach.places, found]);
    for (const test of found) reach.tests.add(test);
    if (found[0] && found.length === 1) reach.places.set(found[0], where);
    reach.isShared ||= found.length === 0;
    reaches.set(Number(counter), reach);
  }
  for (const [places, served] of setUps) {
    if (served.length === 0) places.clear();
    // A place that names only a file holds its set-up too.
    for (const test of served) if (!places.get(test)?.endsWith('\t')) places.delete(test);
  }
  return reaches;
}
