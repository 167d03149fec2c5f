import {
  addedTests,
  type CheckEvidence,
  lostInSubmitted,
  reachedItsEnd,
  shortfall,
} from '../../execute/evidence.js';
import { type CheckRun, failuresOf, flakyIn, reportedBy } from '../../execute/job.js';
import type { PathTest } from '../../lib/globs.js';
import { truncate } from '../../lib/text.js';
import { shapeOf } from '../../model/comparison.js';
import type { TestSummary } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import {
  distinctIds,
  hasFailed,
  hasPassed,
  hasRun,
  type TestResult,
} from '../../model/test-report.js';

const MOST_IDS = 200;
const LONGEST_ID = 200;
const MOST_FAILURES = 50;

/** As many ids as a receipt has room for. */
export function someIds(ids: readonly string[]): string[] {
  return ids.slice(0, MOST_IDS).map((id) => truncate(id, LONGEST_ID));
}

/** The base's tests that no longer run. Those whose place new tests took are only renamed. */
export function notRun(evidence: CheckEvidence): TestResult[] {
  const { locked, submitted, baseline } = evidence;
  const hasEnded = (run: CheckRun | undefined): boolean =>
    run !== undefined && reachedItsEnd(run, baseline?.run);
  const lost = hasEnded(submitted) ? lostInSubmitted(evidence) : [];
  const shutOut = locked && hasEnded(submitted) ? (evidence.shutOut ?? []) : [];
  const counted = shortfall(evidence) > 0 ? lost : lost.filter(hasFailed);
  const inSubmitted = hasEnded(submitted) ? baseline?.inSubmitted : undefined;
  const { skipped = [], gone = [] } = (hasEnded(locked) ? baseline?.inLocked : inSubmitted) ?? {};
  return [
    ...skipped,
    ...gone,
    ...(baseline?.unexplained ?? []),
    ...new Set([...counted, ...shutOut]),
  ];
}

export function summariseTests(
  all: readonly CheckEvidence[],
  { isChanged, accepted }: { isChanged: PathTest; accepted: boolean },
): TestSummary | null {
  const runners = all.flatMap(({ locked, submitted, baseline }) =>
    [locked, submitted, baseline?.run].flatMap((run) => run?.result.runners ?? []),
  );
  if (runners.length === 0) return null;
  const gather = (pick: (evidence: CheckEvidence) => TestResult[]): string[] =>
    distinctIds(all.flatMap(pick));
  const flaky = new Set(
    all.flatMap(({ locked, submitted }) => [locked, submitted].flatMap(flakyIn)),
  );
  const inBoth = (list: 'broken' | 'stillFailing'): string[] =>
    gather(({ baseline }) => [
      ...(accepted ? [] : (baseline?.inLocked?.[list] ?? [])),
      ...(baseline?.inSubmitted?.[list] ?? []),
    ]);
  const lists = {
    // A test that passes only as the change rewrote it proves nothing, until a person accepts that.
    fixed: gather(
      ({ baseline }) =>
        ((accepted ? undefined : baseline?.inLocked) ?? baseline?.inSubmitted)?.fixed ?? [],
    ),
    broken: inBoth('broken').filter((id) => !flaky.has(id)),
    still_failing: inBoth('stillFailing'),
    not_run: gather(notRun),
    added: gather((evidence) => addedTests(evidence, isChanged)),
  };
  const mapLists = <T>(convert: (ids: string[]) => T): Record<keyof typeof lists, T> =>
    Object.fromEntries(Object.entries(lists).map(([name, ids]) => [name, convert(ids)])) as Record<
      keyof typeof lists,
      T
    >;
  const submitted = all.flatMap((evidence) => reportedBy(evidence.submitted));
  const failures = all.flatMap(({ locked, submitted }) => [
    ...(accepted ? [] : failuresOf(locked)),
    ...failuresOf(submitted),
  ]);
  return {
    runners: [...new Set(runners)],
    total: submitted.length,
    passed: submitted.filter(hasPassed).length,
    failed: submitted.filter(hasFailed).length,
    skipped: submitted.filter((test) => !hasRun(test)).length,
    ...mapLists(someIds),
    flaky: someIds([...flaky]),
    counts: mapLists((ids) => ids.length),
    failures: [...new Map(failures.map((test) => [test.id, test])).values()]
      .slice(0, MOST_FAILURES)
      .map((test) => ({
        id: truncate(test.id, LONGEST_ID),
        file: test.file === undefined ? null : truncate(test.file, 500),
        line: test.line ?? null,
        message: truncate(test.message ?? '', 500),
      })),
  };
}

/** Names tests so that two runs of one change agree, though some ids differ from run to run. */
export function stableNames({ baseline }: CheckEvidence, tests: readonly TestResult[]): string[] {
  const known = seenIn(baseline?.run.observed)?.tests;
  return tests.map(({ id, file }) => {
    if (!known) return shapeOf(id);
    return known.has(id) && !baseline?.unstable.has(id) ? id : `${file ?? ''}:?`;
  });
}
