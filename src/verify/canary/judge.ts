import type { CanaryTrial, Evidence, SuiteRuns } from '../../execute/evidence.js';
import { failuresOf } from '../../execute/job.js';
import { type Finding, finding } from '../../findings/finding.js';
import { ignoredFailures } from '../tests/judge-run.js';

function judgeTrial({ canary, isUnreachable }: CanaryTrial): Finding[] {
  const { check, files, status } = canary;
  return status === 'caught'
    ? []
    : [finding(`canary_${status}`, { check, files, onBaseToo: isUnreachable })];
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
    const runs = runsOf.get(trial.canary.check);
    return [...(runs ? judgeTolerated(trial, runs) : []), ...judgeTrial(trial)];
  });
}
