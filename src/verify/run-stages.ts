// The order of the stages. To add one, give it a folder here, a field in `Evidence`, and a line below.
import type { Change } from '../execute/change.js';
import type { Evidence, Retry, SuiteRuns } from '../execute/evidence.js';
import { scanChange } from '../execute/inspections.js';
import { type Execute, remembering } from '../execute/job.js';
import { narrowLocked } from '../execute/shortcuts/narrow.js';
import type { Tools } from '../execute/tools.js';
import { allEnded } from '../lib/collections.js';
import type { StageRecord } from '../model/receipt.js';
import { counts, type Finding } from '../findings/finding.js';
import { proofStage } from '../proof/stage.js';
import { type CanaryNeeds, canaryStage } from './canary/stage.js';
import { type Executor, runStage } from './stage.js';
import { baselineStage, likelyBaselineJob } from './tests/baseline.js';
import { pastFlakyTests, retryStage } from './tests/retry.js';
import { type SuiteNeeds, suiteStage } from './tests/suite.js';
import { doubtIfUninstalled } from './tests/uninstalled.js';

const STAGES = [suiteStage, baselineStage, retryStage, canaryStage, proofStage];

/** A flaky test can hide another, which can hide a real failure. */
const MOST_RETRY_ROUNDS = 3;

type Compared = Pick<Evidence, 'suite' | 'baselines' | 'retries' | 'stages'>;

async function compareTests(
  change: Change,
  needs: SuiteNeeds,
  executor: Executor,
): Promise<Compared> {
  const { setup } = needs;
  const early = likelyBaselineJob(change, setup);
  const [first] = await allEnded([
    runStage(suiteStage, change, needs, executor),
    // The suite's jobs are to be first in the queue.
    early && new Promise(setImmediate).then(() => executor.execute(early)),
  ]);
  let [suite, earlier]: [readonly SuiteRuns[], Retry[]] = [first.result, []];
  for (let round = 1; ; round++) {
    const baselines = await runStage(baselineStage, change, { setup, suite }, executor);
    const compared = { suite, baselines: baselines.result };
    const { result, records } = await runStage(retryStage, change, compared, executor);
    const further = round < MOST_RETRY_ROUNDS && pastFlakyTests(suite, result);
    if (!further) {
      const isSkipped = earlier.length > 0 && records[0]?.status === 'skipped';
      const retried: StageRecord[] = isSkipped
        ? [{ name: 'retry', status: 'run', reason: null }]
        : records;
      const stages = [...first.records, ...baselines.records, ...retried];
      return { ...compared, retries: [...earlier, ...result], stages };
    }
    [suite, earlier] = [further, [...earlier, ...result.filter((retry) => retry.further)]];
  }
}

/** Runs the change's checks, and the base's to compare. */
export async function runChecks(
  change: Change,
  tools: Tools,
  executor: Executor,
  hasOwnRules: boolean,
): Promise<Evidence> {
  const setup = tools.installs.facts;
  const rest = { setup, inspections: await scanChange(change, tools), canaries: [], proof: null };
  const gather = async (execute: Execute): Promise<Evidence> => ({
    ...rest,
    ...(await compareTests(change, { setup, hasOwnRules }, { ...executor, execute })),
  });
  const execute = remembering(executor.execute);
  const quick = await gather(narrowLocked(change, setup, execute));
  if (!quick.suite.some(({ locked }) => locked?.result.tests_not_rerun !== undefined)) return quick;

  // Narrowing may not accuse. Its answer stands only if all is well, or the change fails in any case.
  const found = judgeStages(change, quick).filter(counts);
  const failsAnyway = found.some(
    ({ verdict, isObjection }) => verdict === 'failed' && !isObjection,
  );
  if (found.length === 0 || failsAnyway) return quick;
  const reason = 'not narrowed, since the narrowed run left a doubt';
  return gather((job) => execute(job.stage === 'locked' ? { ...job, reason } : job));
}

/** Runs the stages that only a change with passing checks is worth. */
export async function confirmChecks(
  change: Change,
  evidence: Evidence,
  standing: Pick<CanaryNeeds, 'isGreen' | 'isAccepted'>,
  executor: Executor,
): Promise<Evidence> {
  const canary = await runStage(canaryStage, change, { ...evidence, ...standing }, executor);
  const canaries = canary.result;
  const isGreen =
    standing.isGreen && !canaryStage.judge(change, { ...evidence, canaries }).some(counts);
  const proof = await runStage(proofStage, change, { ...evidence, isGreen }, executor);
  const stages = [...evidence.stages, ...canary.records, ...proof.records];
  return { ...evidence, canaries, proof: proof.result, stages };
}

export function judgeStages(change: Change, evidence: Evidence): Finding[] {
  const found = STAGES.flatMap((stage) => stage.judge(change, evidence));
  const findings = doubtIfUninstalled(found, evidence);
  // The reader is told of one check at a time, and first of how it ended.
  const order = new Map(change.plan.checks.map(({ name }, at) => [name, at]));
  const rank = ({ check = '' }: Finding): number => order.get(check) ?? order.size;
  return findings.sort((a, b) => rank(a) - rank(b));
}
