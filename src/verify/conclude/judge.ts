// Puts the judges together. They run nothing, and only read the evidence.
import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import type { Finding } from '../../findings/finding.js';
import { judgeProof } from '../../proof/stage.js';
import { judgeCanaries } from '../canary/judge.js';
import { judgeBaseline } from '../tests/judge-baseline.js';
import { judgeSuite } from '../tests/judge-suite.js';
import { doubtIfUninstalled } from '../tests/uninstalled.js';

/** What the runs of the checks show, one check at a time, and first how it ended. */
export function judgeStages(change: Change, evidence: Evidence): Finding[] {
  const found = [
    ...judgeSuite(change, evidence),
    ...judgeBaseline(evidence),
    ...judgeCanaries(evidence),
    ...judgeProof(change, evidence),
  ];
  const order = new Map(change.plan.checks.map(({ name }, at) => [name, at]));
  const rank = ({ check = '' }: Finding): number => order.get(check) ?? order.size;
  return doubtIfUninstalled(found, evidence).sort((a, b) => rank(a) - rank(b));
}
