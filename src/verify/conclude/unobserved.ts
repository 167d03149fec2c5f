import type { Change } from '../../execute/change.js';
import { byCheck, type CheckEvidence, type Evidence } from '../../execute/evidence.js';
import { type Finding, finding } from '../../findings/finding.js';
import { ANY_RUNNER, isAmong } from '../../languages/shared/starts.js';
import { RUNNERS } from '../../languages/table.js';

/** The known runners that a check started, and that reported nothing. */
function missedRunners(runs: CheckEvidence, plan: Change['plan'], evidence: Evidence): string[] {
  const { check, locked, submitted } = runs;
  if (check.report !== undefined || check.exit_code_only) return [];
  // A build tool does not run tests again that an earlier check has run.
  const upToDate = evidence.suite
    .flatMap((each) => each.submitted.result.runners)
    .filter((name) => RUNNERS.some((runner) => runner.name === name && runner.ownReport));
  const seen = [...(locked?.result.runners ?? []), ...submitted.result.runners, ...upToDate];
  // The scripts may name more runners than they start, so these count only if none was seen.
  const suspects = seen.length > 0 ? [] : (plan.runnersOf.get(check.name) ?? []);
  const missed = (['locked', 'submitted'] as const).flatMap((stage) => {
    const run = runs[stage];
    if (!run) return [];
    const unobserved = (run.observed.unobserved ?? []).flatMap((name) =>
      name === ANY_RUNNER ? suspects : name,
    );
    // A failed command may have stopped short of its runner. It matters only if it can be excused.
    if (!run.result.passed) return check.preexisting === 'allow' ? unobserved : [];
    const sure = plan.sureRunners.get(check.name)?.[stage] ?? [];
    return [...unobserved, ...sure.filter((name) => !isAmong(name, seen))];
  });
  return [...new Set(missed)];
}

/** Names the checks whose single tests could not be seen. */
export function findUnobserved(plan: Change['plan'], evidence: Evidence): Finding[] {
  const findings: Finding[] = [];
  const seesTests = evidence.suite.some(({ submitted }) => submitted.result.runners.length > 0);
  const blind: string[] = [];
  for (const runs of byCheck(evidence)) {
    const { check, locked, submitted, baseline } = runs;
    const missed = missedRunners(runs, plan, evidence);
    if (missed.length > 0) {
      findings.push(finding('runner_not_observed', { check: check.name, runners: missed }));
    } else if (
      [submitted, locked, baseline?.run].every((run) => !run?.result.runners.length) &&
      ((!seesTests && !check.golden && !check.budget) || plan.testChecks.has(check.name))
    ) {
      blind.push(check.name);
    }
  }
  if (blind.length > 0) findings.push(finding('exit_codes_only', { checks: blind }));
  return findings;
}
