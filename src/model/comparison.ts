import type { PathTest } from '../lib/globs.js';
import { groupBy } from '../lib/collections.js';
import {
  type TestResults,
  type RecordedTest,
  repeatsOf,
  testsOf,
  unnumbered,
} from './test-results.js';
import { hasFailed, hasPassed, hasRun, type Outcome, type TestResult } from './test-report.js';

/** What became of the base's tests in another run. Each list holds the later result, if any. */
export interface Comparison {
  readonly fixed: TestResult[];
  readonly broken: TestResult[];
  readonly stillFailing: TestResult[];
  readonly skipped: TestResult[];
  /** The base's results, of tests that ran there and are not reported now. */
  readonly gone: RecordedTest[];
  /** Passing tests that live in an editable file, and whose place new tests took. */
  readonly replaced: TestResult[];
  /** Not reported on the base. */
  readonly appeared: TestResult[];
}

export interface ComparisonOptions {
  /** Ids that differed between two runs of the base. */
  readonly unstable: ReadonlySet<string>;
  /** Whether the later run had the change's own version of a file. */
  readonly isEditable: PathTest;
  /** The new name of each word that the source replaces. */
  readonly renames?: ReadonlyMap<string, string>;
}

/** An id without its numbers, addresses and uuids. */
export function shapeOf(id: string): string {
  return id.replace(/\b(0x)?[0-9a-f]{8,}\b|\b[0-9a-f]{4}(?=-)|\d+/gi, '#');
}

/** A test's file, and only the letters of its id's shape: a random number may have a sign or a point. */
export function wordingOf({ id, file = '' }: TestResult): string {
  return `${file}\0${shapeOf(id).replace(/\P{L}/gu, '')}`;
}

/** A test's own name, without the file, package, module or suite that its id begins with. */
export function localName({ id }: TestResult): string {
  const parts = id.split(/::| > /);
  const [head = id] = id.split(/[ [(]/);
  return (parts.length > 1 ? parts.at(-1) : undefined) ?? id.slice(head.lastIndexOf('.') + 1);
}

type Pair = readonly [before: TestResult, after: TestResult];

/** Pairs off tests that share a key, by count, and takes them out of both sets. */
function pairByCount(
  missing: Set<TestResult>,
  appeared: Set<TestResult>,
  eligible: (test: TestResult) => boolean,
  keyOf: (test: TestResult) => string,
): Pair[] {
  // Failing tests choose first and meet failing ones, so that nothing is called fixed by chance.
  const rank = (test: TestResult): number => (hasFailed(test) ? 2 : hasPassed(test) ? 1 : 0);
  const wanting = [...missing].filter(eligible).sort((a, b) => rank(b) - rank(a));
  if (wanting.length === 0) return [];
  const offered = groupBy(
    [...appeared].sort((a, b) => rank(a) - rank(b)),
    keyOf,
  );
  return wanting.flatMap((before) => {
    const after = offered.get(keyOf(before))?.pop();
    if (!after) return [];
    missing.delete(before);
    appeared.delete(after);
    return [[before, after] as const];
  });
}

/** What became of the repeat runs of a test that passes now. One that is skipped or lost hides no less. */
function compareRepeats(
  before: RecordedTest,
  after: RecordedTest,
  baseMayHaveRetried: boolean,
): 'skipped' | 'lost' | 'kept' {
  const [was, is] = [repeatsOf(before), repeatsOf(after)];
  const count = (repeats: readonly Outcome[], outcome: Outcome): number =>
    repeats.filter((each) => each === outcome).length;
  if (was.length >= is.length && count(is, 'skipped') > count(was, 'skipped')) return 'skipped';
  const isMixed = was.includes('passed') && was.includes('failed');
  return is.length < was.length && (isMixed || !baseMayHaveRetried) ? 'lost' : 'kept';
}

export function compareResults(
  base: TestResults,
  later: TestResults | undefined,
  { unstable, isEditable, renames }: ComparisonOptions,
): Comparison {
  const changed: Pair[] = [];
  const missing = new Set<TestResult>();
  const lostRepeats: RecordedTest[] = [];
  const baseHasFailure = testsOf(base, hasFailed).length > 0;
  for (const before of base.tests.values()) {
    const after = later?.tests.get(before.id);
    if (!after) {
      const retried = before.mayBeAttempt && later?.tests.get(unnumbered(before.id));
      if (!retried || retried.flaky !== 'in_run') missing.add(before);
      continue;
    }
    const repeats =
      before.repeats && hasPassed(after) && after.flaky !== 'in_run'
        ? compareRepeats(before, after, baseHasFailure)
        : 'kept';
    if (repeats === 'lost') lostRepeats.push({ ...before, mayBeAttempt: true });
    else if (repeats === 'skipped') changed.push([before, { ...after, outcome: 'skipped' }]);
    else if (!hasPassed(before) || !hasPassed(after)) changed.push([before, after]);
  }
  const appeared = new Set(testsOf(later, (test) => !base.tests.has(test.id)));
  const pair = (
    eligible: (test: TestResult) => boolean,
    keyOf: (test: TestResult) => string,
  ): Pair[] => pairByCount(missing, appeared, eligible, keyOf);

  // A failing test's id is taken to vary only on proof: source code can swap a test's parameter.
  const mayVary = (test: TestResult): boolean => unstable.has(test.id) || !hasFailed(test);
  const livesInEditable = ({ file }: TestResult): boolean => file !== undefined && isEditable(file);
  // Where all the ids of an unchanged file begin otherwise, its package or suite has another name.
  const steady = new Set(testsOf(base, (test) => !missing.has(test)).map(({ file }) => file));
  const all = changed.concat(
    pair(mayVary, (test) => shapeOf(test.id)),
    pair(
      (test) => unstable.has(test.id),
      (test) => test.file ?? '',
    ),
    pair(
      (test) => !steady.has(test.file) && !livesInEditable(test),
      (test) => JSON.stringify([test.file, localName(test), hasFailed(test)]),
    ),
    pair(
      (test) => hasPassed(test) && !!renames?.size,
      ({ id }) => id.replace(/\w+/g, (word) => renames?.get(word) ?? word),
    ),
  );
  const replaced = pair(
    (test) => hasPassed(test) && livesInEditable(test),
    (test) => (hasRun(test) && livesInEditable(test) ? 'editable' : ''),
  );

  type Wanted = (test: TestResult) => boolean;
  const went = (from: Wanted, to: Wanted): TestResult[] =>
    all.filter(([before, after]) => from(before) && to(after)).map(([, after]) => after);
  return {
    fixed: went(hasFailed, hasPassed),
    broken: went(hasPassed, hasFailed),
    stillFailing: went(hasFailed, hasFailed),
    skipped: went(hasRun, (test) => !hasRun(test)),
    gone: [...missing, ...lostRepeats].filter(hasRun),
    replaced: replaced.map(([before]) => before),
    appeared: [...appeared, ...replaced.map(([, after]) => after)],
  };
}
