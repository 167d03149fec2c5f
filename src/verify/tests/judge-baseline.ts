import {
  byCheck,
  type CheckEvidence,
  type Evidence,
  reachedItsEnd,
} from '../../execute/evidence.js';
import { loadErrorsOf, reportedBy } from '../../execute/job.js';
import { asObjection, type Finding, finding } from '../../findings/finding.js';
import type { RecordedTest } from '../../model/test-results.js';
import { hasFailed, hasPassed, hasRun, idsOf } from '../../model/test-report.js';

/** What became of the base's tests, with the base's test files in place. */
export function compareWithBase({ check, locked, baseline }: CheckEvidence): Finding[] {
  if (!locked || !baseline || !reachedItsEnd(locked, baseline.run)) return [];
  const onBase = reportedBy(baseline.run, hasRun).length;
  const isSilent = onBase > 0 && reportedBy(locked).length === 0;
  const lostItsRunner =
    locked.observed.status === 'exit-code-only' && loadErrorsOf(baseline.run).length > 0;
  if (isSilent || lostItsRunner) {
    return [finding('tests_not_reported', { check: check.name, ranOnBase: isSilent ? onBase : 0 })];
  }
  const { gone = [], skipped = [], replaced = [] } = baseline.inLocked ?? {};
  const wasRed = (test: RecordedTest): boolean => hasFailed(test) && !test.mayBeAttempt;
  const mayHaveBeenRed = gone.filter((test) => hasFailed(test) && !wasRed(test));
  const { observed } = baseline.run;
  const interruption = observed.status === 'partial' ? observed.why : 'no_tests';
  return [
    finding('failing_test_gone', { tests: idsOf(gone.filter(wasRed)) }),
    finding('test_skipped', { tests: idsOf(skipped) }),
    finding('test_gone', { tests: idsOf(gone.filter(hasPassed)), onBase: 'passed' }),
    finding('test_gone', { tests: idsOf(mayHaveBeenRed), onBase: 'failed_once' }),
    finding('test_gone', { tests: idsOf(baseline.unexplained), onBase: interruption }),
    finding('tests_replaced', { tests: idsOf(replaced), oldVersionPasses: false }),
  ].filter(({ tests }) => tests !== undefined);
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
      compareWithBase(each).map((found) => ({ ...asObjection(found), check: each.check.name })),
    );
}
