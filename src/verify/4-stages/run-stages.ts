// The order of the stages. To add one, give it a folder here, a field in `Evidence`, and a line below.
import { allEnded } from '../../lib/collections.js';
import { counts, type Finding } from '../../model/verdict.js';
import type { Change } from '../3-plan/change.js';
import { baselineStage, likelyBaselineJob } from './baseline/stage.js';
import { type CanaryNeeds, canaryStage } from './canary/stage.js';
import type { Evidence } from './evidence.js';
import { scanChange } from './inspections.js';
import { proofStage } from './proof/stage.js';
import { type Executor, runStage } from './stage.js';
import { retryStage } from './retry/stage.js';
import { suiteStage } from './suite/stage.js';
import type { Tools } from './tools.js';

const STAGES = [suiteStage, baselineStage, retryStage, canaryStage, proofStage];

/** Runs the change's checks, and the base's to compare. */
export async function runChecks(
  change: Change,
  tools: Tools,
  executor: Executor,
  hasOwnRules: boolean,
): Promise<Evidence> {
  const setup = tools.installs.facts;
  const inspections = await scanChange(change, tools);
  const early = likelyBaselineJob(change, setup);
  const [suite] = await allEnded([
    runStage(suiteStage, change, { setup, hasOwnRules }, executor),
    // The suite's jobs are to be first in the queue.
    early && new Promise(setImmediate).then(() => executor.execute(early)),
  ]);
  const baselines = await runStage(baselineStage, change, { setup, suite: suite.result }, executor);
  const compared = { suite: suite.result, baselines: baselines.result };
  const retries = await runStage(retryStage, change, compared, executor);
  return {
    setup,
    inspections,
    ...compared,
    retries: retries.result,
    canaries: [],
    proof: null,
    stages: [...suite.records, ...baselines.records, ...retries.records],
  };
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
  const findings = STAGES.flatMap((stage) => stage.judge(change, evidence));
  // The reader is told of one check at a time, and first of how it ended.
  const order = new Map(change.plan.checks.map(({ name }, at) => [name, at]));
  const rank = ({ check = '' }: Finding): number => order.get(check) ?? order.size;
  return findings.sort((a, b) => rank(a) - rank(b));
}
