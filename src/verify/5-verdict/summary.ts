import { shapeOf } from '../../model/comparison.js';
import type { PathTest } from '../../lib/globs.js';
import { hasFailed, hasPassed, hasRun, idsOf, testsOf } from '../../model/ledger.js';
import type { TestSummary } from '../../model/receipt.js';
import type { TestResult } from '../../model/test-report.js';
import { truncate } from '../../lib/text.js';
import {
  type Evidence,
  failuresOf,
  isComplete,
  lostInSubmitted,
  shortfall,
} from '../4-stages/evidence.js';
import { reachedItsEnd } from '../4-stages/suite/judge.js';

const MOST_IDS = 200;
const LONGEST_ID = 200;
const MOST_FAILURES = 50;

export function distinctIds(tests: readonly TestResult[]): string[] {
  return [...new Set(idsOf(tests))];
}

/** As many ids as a receipt has room for. */
export function someIds(ids: readonly string[]): string[] {
  return ids.slice(0, MOST_IDS).map((id) => truncate(id, LONGEST_ID));
}

/** The base's tests that no longer run. Those whose place new tests took are only renamed. */
export function notRun(evidence: Evidence): TestResult[] {
  const { locked, submitted, inLocked, inSubmitted } = evidence;
  const lost = reachedItsEnd(submitted) ? lostInSubmitted(evidence) : [];
  const counted =
    shortfall(evidence) > 0
      ? lost
      : lost.filter((test) => hasFailed(test) || submitted.ledger?.tests.has(test.id));
  const comparison =
    locked && reachedItsEnd(locked) ? inLocked : reachedItsEnd(submitted) ? inSubmitted : undefined;
  return [...(comparison?.skipped ?? []), ...(comparison?.gone ?? []), ...counted];
}

/** A test that the baseline never reached is not new. */
function added(
  { locked, submitted, baseline, inSubmitted }: Evidence,
  isChanged: PathTest,
): TestResult[] {
  const candidates = inSubmitted?.appeared ?? testsOf(submitted.ledger);
  if (inSubmitted && baseline?.result.passed) return candidates;
  return candidates.filter(({ id, file }) => {
    const isEdited = file !== undefined && isChanged(file);
    if (locked !== submitted && locked && isComplete(locked) && !locked.ledger?.tests.has(id))
      return isEdited;
    return isEdited && baseline !== undefined && isComplete(baseline);
  });
}

export function summariseTests(
  all: readonly Evidence[],
  { isChanged, accepted }: { isChanged: PathTest; accepted: boolean },
): TestSummary | null {
  const ledgers = all.flatMap(({ locked, submitted, baseline }) =>
    [locked, submitted, baseline].flatMap((run) => run?.ledger ?? []),
  );
  if (ledgers.length === 0) return null;
  const gather = (pick: (evidence: Evidence) => TestResult[]): string[] =>
    distinctIds(all.flatMap(pick));
  const inBoth = (list: 'broken' | 'stillFailing'): string[] =>
    gather(({ inLocked, inSubmitted }) => [
      ...(accepted ? [] : (inLocked?.[list] ?? [])),
      ...(inSubmitted?.[list] ?? []),
    ]);
  const lists = {
    // A test that passes only as the change rewrote it proves nothing, until a person accepts that.
    fixed: gather(
      ({ inLocked, inSubmitted }) =>
        (accepted ? inSubmitted : (inLocked ?? inSubmitted))?.fixed ?? [],
    ),
    broken: inBoth('broken'),
    still_failing: inBoth('stillFailing'),
    not_run: gather(notRun),
    added: gather((evidence) => added(evidence, isChanged)),
  };
  const mapLists = <T>(convert: (ids: string[]) => T): Record<keyof typeof lists, T> =>
    Object.fromEntries(Object.entries(lists).map(([name, ids]) => [name, convert(ids)])) as Record<
      keyof typeof lists,
      T
    >;
  const submitted = all.flatMap((evidence) => testsOf(evidence.submitted.ledger));
  const failures = all.flatMap(({ locked, submitted }) => [
    ...(accepted ? [] : failuresOf(locked)),
    ...failuresOf(submitted),
  ]);
  return {
    runners: [...new Set(ledgers.flatMap((ledger) => ledger.runners))],
    total: submitted.length,
    passed: submitted.filter(hasPassed).length,
    failed: submitted.filter(hasFailed).length,
    skipped: submitted.filter((test) => !hasRun(test)).length,
    ...mapLists(someIds),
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
export function stableNames({ baseline }: Evidence, tests: readonly TestResult[]): string[] {
  const unstable = new Set(baseline?.unstable);
  const known = baseline?.ledger?.tests;
  return tests.map(({ id, file }) => {
    if (!known) return shapeOf(id);
    return known.has(id) && !unstable.has(id) ? id : `${file ?? ''}:?`;
  });
}
