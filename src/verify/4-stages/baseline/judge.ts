import { hasFailed, hasPassed, hasRun, idsOf, testsOf } from '../../../model/ledger.js';
import type { TestResult } from '../../../model/test-report.js';
import { listSome, plural } from '../../../lib/text.js';
import { doubt, failure, type Finding, note } from '../../../model/verdict.js';
import { type CheckRun, type Evidence, lostInSubmitted, shortfall } from '../evidence.js';
import { reachedItsEnd } from '../suite/judge.js';

function about(
  level: typeof failure,
  code: string,
  what: string,
  tests: readonly TestResult[],
): Finding[] {
  return tests.length > 0 ? [level(code, `${what}: ${listSome(idsOf(tests))}`)] : [];
}

/** Test files that did not load on the base, and now load without running a test. */
function silencedFiles(locked: CheckRun, baseline: CheckRun): TestResult[] {
  const heard = [...testsOf(locked.ledger, hasRun), ...(locked.ledger?.errors ?? [])];
  const files = new Set(heard.map((test) => test.file));
  const skipped = new Set(testsOf(locked.ledger).map((test) => test.file));
  return (baseline.ledger?.errors ?? []).filter(
    ({ file }) => file && !files.has(file) && skipped.has(file),
  );
}

function missingTests({ check, locked, baseline, inLocked }: Evidence): Finding[] {
  if (!locked || !baseline?.ledger || !inLocked || !reachedItsEnd(locked)) return [];
  const onBase = testsOf(baseline.ledger, hasRun).length;
  if (onBase > 0 && !locked.ledger?.tests.size) {
    const message = `check "${check.name}" reported no tests, where the base ran ${onBase}`;
    return [failure('tests_not_reported', message)];
  }
  const { gone, skipped, replaced } = inLocked;
  return [
    ...about(
      failure,
      'failing_test_gone',
      'failed on the base, and no longer runs',
      gone.filter(hasFailed),
    ),
    ...about(failure, 'test_skipped', 'ran on the base, and is now skipped', skipped),
    ...about(doubt, 'test_gone', 'passed on the base, and no longer runs', gone.filter(hasPassed)),
    ...about(
      doubt,
      'test_gone',
      'did not load on the base, and is now skipped',
      silencedFiles(locked, baseline),
    ),
    ...about(note, 'tests_replaced', 'renamed or replaced', replaced),
  ];
}

function rewrites({ check, locked, baseline }: Evidence): Finding[] {
  const onBase = new Set(baseline?.rewritten);
  const files = locked?.rewritten.filter((file) => !onBase.has(file)) ?? [];
  if (files.length === 0) return [];
  const what = `check "${check.name}" rewrote protected files while it ran (${listSome(files)})`;
  return [
    baseline
      ? failure('protected_rewritten', `${what}, which it does not do on the base`)
      : doubt('protected_rewritten', `${what}; if it always does, list them in "unprotected"`),
  ];
}

/** The findings that rest on the baseline, and so need it to be fresh. */
export function compareWithBase(evidence: Evidence): Finding[] {
  return [...missingTests(evidence), ...rewrites(evidence)];
}

export function compareWithLocked(evidence: Evidence): Finding[] {
  const lost = lostInSubmitted(evidence);
  const fewer = shortfall(evidence);
  if (!reachedItsEnd(evidence.submitted)) return [];
  if (fewer > 0) {
    const what = `as submitted, check "${evidence.check.name}" runs ${plural(fewer, 'test')} fewer than with the base's tests`;
    return about(doubt, 'fewer_tests', what, lost);
  }
  return about(
    note,
    'tests_replaced',
    "renamed or replaced, and the base's version passes too",
    lost.filter(hasPassed),
  );
}
