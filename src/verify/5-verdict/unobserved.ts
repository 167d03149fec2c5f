import { listSome } from '../../lib/text.js';
import { type Finding, note } from '../../model/verdict.js';
import type { Plan } from '../3-plan/plan.js';
import { byCheck, type Evidence } from '../4-stages/evidence.js';

/** Names the checks whose single tests could not be seen. */
export function findUnobserved(plan: Plan, evidence: Evidence): Finding[] {
  const findings: Finding[] = [];
  const seesTests = evidence.suite.some(({ submitted }) => submitted.result.runners.length > 0);
  const blind = byCheck(evidence)
    .filter(
      ({ check, locked, submitted, baseline }) =>
        [submitted, locked, baseline?.run].every((run) => !run?.result.runners.length) &&
        ((!seesTests && !check.golden && !check.budget) || plan.testChecks.has(check.name)),
    )
    .map(({ check }) => `"${check.name}"`);
  if (blind.length > 0) {
    findings.push(
      note(
        'exit_codes_only',
        `only exit codes were seen for ${listSome(blind)}; to judge single tests, point "report" at JUnit XML`,
      ),
    );
  }
  return findings;
}
