import type { CheckRun, Evidence } from '../core/judge/evidence.js';
import { hasPassed, hasRun, testsOf } from '../core/ledger.js';
import type { CanaryResult, CheckResult } from '../core/receipt.js';
import { baselineTree } from './baseline.js';
import { plantCanaries, type Planting } from './canary-sites.js';
import type { Run } from './run.js';
import { runStage, withPrerequisites } from './stages.js';

interface Trial {
  readonly canary: CanaryResult;
  readonly result?: CheckResult;
}

function readTrial(name: string, planting: Planting, ran: CheckRun): Trial {
  const { words } = planting.focus;
  const planted = testsOf(
    ran.ledger,
    (test) => hasRun(test) && words.some((word) => test.id.includes(word)),
  );
  const status =
    planted.length === 0
      ? 'not_run'
      : planted.some(hasPassed) || ran.result.passed
        ? 'passed'
        : 'caught';
  const files = planting.edits.map(({ path }) => path);
  return { canary: { check: name, status, files }, result: ran.result };
}

/** Each check has a copy of its own: another check's planted tests would fail it too. */
async function tryCanary(
  run: Run,
  tree: string,
  evidence: Evidence,
  source: CheckRun | undefined,
): Promise<Trial> {
  const { name } = evidence.check;
  const planting = source?.ledger && (await plantCanaries(run, tree, source.ledger, evidence));
  const unplanted: Trial = { canary: { check: name, status: 'not_planted', files: [] } };
  if (!planting) return unplanted;
  const checks = withPrerequisites(run.rules.file.check, new Set([name])).map((check) => ({
    ...check,
    retries: 0,
  }));
  const runs = await runStage(run, {
    stage: 'canary',
    tree: await run.launcher.store.edit(tree, planting.edits),
    checks,
    focus: new Map(checks.map((check) => [check.name, planting.focus])),
  });
  const ran = runs.get(name);
  return ran ? readTrial(name, planting, ran) : unplanted;
}

/** Shows, for each check with a known runner, that a failing test would fail it. */
export async function addCanaries(run: Run, all: readonly Evidence[]): Promise<Evidence[]> {
  const tried: Evidence[] = [];
  for (const evidence of all) {
    if (!evidence.takesCanary) {
      tried.push(evidence);
      continue;
    }
    const { canary, result } = await tryCanary(
      run,
      run.plan.submitted,
      evidence,
      evidence.submitted,
    );
    const onBase =
      canary.status === 'passed' &&
      (await tryCanary(
        run,
        await baselineTree(run),
        evidence,
        evidence.baseline ?? evidence.submitted,
      ));
    const isOld = onBase && onBase.canary.status === 'passed';
    tried.push({
      ...evidence,
      canary: isOld ? { ...canary, status: 'passes_on_base' } : canary,
      canaryRun: result,
    });
  }
  return tried;
}
