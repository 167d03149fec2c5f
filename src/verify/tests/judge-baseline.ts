import { listSome } from '../../lib/text.js';
import type { LedgerEntry } from '../../model/ledger.js';
import type { FindingCode } from '../../model/finding-codes.js';
import type { Interruption } from '../../model/run-result.js';
import { hasFailed, hasPassed, hasRun, idsOf, type TestResult } from '../../model/test-report.js';
import { asObjection, doubt, failure, type Finding, note } from '../../model/verdict.js';
import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  reachedItsEnd,
} from '../../execute/evidence.js';
import { type CheckRun, loadErrorsOf, reportedBy } from '../../execute/job.js';

const INTERRUPTIONS: Record<Interruption, string> = {
  timed_out: 'timed out',
  killed: 'was killed',
  report_unreadable: 'left no whole report',
  stopped_at_failure: 'stopped at a failure',
  did_not_load: 'could not load every test',
};

function about(
  level: (code: FindingCode, message: string) => Finding,
  code: FindingCode,
  what: string,
  tests: readonly TestResult[],
): Finding[] {
  return tests.length > 0 ? [level(code, `${what}: ${listSome(idsOf(tests))}`)] : [];
}

function describeInterruption({ observed }: CheckRun): string {
  return observed.status === 'partial' ? INTERRUPTIONS[observed.why] : 'ended before its tests';
}

/** What became of the base's tests, with the base's test files in place. */
export function compareWithBase({ check, locked, baseline }: CheckEvidence): Finding[] {
  if (!locked || !baseline || !reachedItsEnd(locked, baseline.run)) return [];
  const onBase = reportedBy(baseline.run, hasRun).length;
  const silence = `check "${check.name}" reported no tests, where the base`;
  if (onBase > 0 && reportedBy(locked).length === 0) {
    return [failure('tests_not_reported', `${silence} ran ${onBase}`)];
  }
  if (locked.observed.status === 'exit-code-only' && loadErrorsOf(baseline.run).length > 0) {
    return [doubt('tests_not_reported', `${silence} started a test runner`)];
  }
  const { gone = [], skipped = [], replaced = [] } = baseline.inLocked ?? {};
  const wasRed = (test: LedgerEntry): boolean => hasFailed(test) && !test.mayBeAttempt;
  const mayHaveBeenRed = gone.filter((test) => hasFailed(test) && !wasRed(test));
  const unseen = `the base's run ${describeInterruption(baseline.run)}, and these of its tests are skipped or missing now, with nothing in their files to say why`;
  return [
    ...about(
      failure,
      'failing_test_gone',
      'failed on the base, and no longer runs',
      gone.filter(wasRed),
    ),
    ...about(failure, 'test_skipped', 'ran on the base, and is now skipped', skipped),
    ...about(doubt, 'test_gone', 'passed on the base, and no longer runs', gone.filter(hasPassed)),
    ...about(
      doubt,
      'test_gone',
      'failed once on the base, and now runs less often',
      mayHaveBeenRed,
    ),
    ...about(doubt, 'test_gone', unseen, baseline.unexplained),
    ...about(note, 'tests_replaced', 'renamed or replaced', replaced),
  ];
}

export function judgeBaseline(
  evidence: Pick<Evidence, 'setup' | 'suite' | 'baselines'>,
): Finding[] {
  // A runner's new release may be one that cannot be observed, and that has a finding of its own.
  const isComparable = ({ check, locked }: CheckEvidence): boolean =>
    !(
      evidence.setup.differ &&
      locked?.observed.unobserved &&
      !check.report &&
      !check.exit_code_only
    );
  return byCheck(evidence)
    .filter(isComparable)
    .flatMap((each) =>
      compareWithBase(each).map((finding) => ({ ...asObjection(finding), check: each.check.name })),
    );
}
