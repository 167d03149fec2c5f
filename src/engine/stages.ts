import { runCommandCheck } from '../checks/command.js';
import type { Check } from '../core/check-file/schema.js';
import type { CheckResult, Stage } from '../core/receipt.js';
import { withCopy } from '../workspace/copy.js';
import { findDependencies } from '../workspace/dependencies.js';
import type { Run } from './run.js';

function runStage(run: Run, stage: Stage, checks: readonly Check[]): Promise<CheckResult[]> {
  const { launcher, plan, request, rules } = run;
  const tree = stage === 'locked' ? plan.locked : plan.submitted;
  const dependencies = findDependencies(launcher.repository.root, rules.file.link);
  if (checks.length === 0) return Promise.resolve([]);
  request.onProgress?.({ kind: 'step', message: `making a clean copy for the ${stage} stage` });
  return withCopy(launcher, { tree, dependencies }, async (copy) => {
    const results: CheckResult[] = [];
    for (const check of checks) {
      const named = check.tree === 'submitted' ? 'submitted' : stage;
      request.onProgress?.({ kind: 'check_started', name: check.name, stage: named });
      const result = await runCommandCheck(check, named, copy, launcher);
      request.onProgress?.({ kind: 'check_finished', result });
      results.push(result);
    }
    return results;
  });
}

export function runSubmitted(run: Run): Promise<CheckResult[]> {
  return runStage(run, 'submitted', run.rules.file.check);
}

export async function runStages(run: Run): Promise<CheckResult[]> {
  const checks = run.rules.file.check;
  if (run.plan.locked === run.plan.submitted) return runStage(run, 'locked', checks);
  const onBothTrees = checks.filter((check) => check.tree === 'both');
  return [...(await runStage(run, 'locked', onBothTrees)), ...(await runSubmitted(run))];
}
