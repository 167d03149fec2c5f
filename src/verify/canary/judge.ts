import { listSome } from '../../lib/text.js';
import { doubt, failure, type Finding, note } from '../../model/verdict.js';
import type { CanaryTrial, Evidence, SuiteRuns } from '../../execute/evidence.js';
import { failuresOf } from '../../execute/job.js';
import { ignoredFailures } from '../tests/judge-run.js';

function judgeTrial({ canary, isUnreachable }: CanaryTrial): Finding[] {
  const planted = `a test that must fail, planted in ${listSome(canary.files)},`;
  const check = `check "${canary.check}"`;
  switch (canary.status) {
    case 'caught':
      return [];
    case 'passed': {
      const message = `${planted} did not fail ${check}: its assertions or its runner are rigged`;
      return [failure('canary_passed', message)];
    }
    case 'passes_on_base': {
      const message = `${planted} does not fail ${check}, on the base either: see whether the check can fail`;
      return [note('canary_passes_on_base', message)];
    }
    case 'not_run': {
      const what = `${planted} did not run in ${check}`;
      return isUnreachable
        ? [note('canary_not_run', `${what}, nor on the base`)]
        : [doubt('canary_not_run', `${what}, so nothing shows that its tests can still fail`)];
    }
    case 'not_planted':
      return [note('canary_not_planted', `no canary could be planted in the tests of ${check}`)];
  }
}

/** Failures under exit 0 were tolerated on the promise that a canary would fail the check. */
function judgeTolerated({ canary }: CanaryTrial, { check, submitted }: SuiteRuns): Finding[] {
  const hasTolerated = submitted.result.exit_code === 0 && failuresOf(submitted).length > 0;
  const isExcused = canary.status === 'caught' || check.preexisting === 'allow';
  return hasTolerated && !isExcused ? [ignoredFailures(submitted)] : [];
}

export function judgeCanaries({
  canaries,
  suite,
}: Pick<Evidence, 'canaries' | 'suite'>): Finding[] {
  const runsOf = new Map(suite.map((runs) => [runs.check.name, runs]));
  return canaries.flatMap((trial) => {
    const { check } = trial.canary;
    const runs = runsOf.get(check);
    const findings = [...(runs ? judgeTolerated(trial, runs) : []), ...judgeTrial(trial)];
    return findings.map((finding) => ({ ...finding, check }));
  });
}
