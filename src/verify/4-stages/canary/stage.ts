import pLimit from 'p-limit';
import type { CheckRun, Evidence } from '../evidence.js';
import { hasPassed, hasRun, testsOf } from '../../../model/ledger.js';
import { matrixOf } from '../../../config/matrix.js';
import type { CanaryResult, CheckResult } from '../../../model/receipt.js';
import type { Dependencies } from '../../../workspace/dependencies/dependencies.js';
import { plantCanaries, type Planting } from './sites.js';
import { allEnded } from '../lanes.js';
import type { Run } from '../../context/run.js';
import { runStage, withPrerequisites } from '../stages.js';

interface CanaryTrial {
  readonly canary: CanaryResult;
  readonly result?: CheckResult;
  /** A planted test passed, as against failing without failing the check. */
  readonly assertionPassed?: boolean;
}

function readTrial(name: string, planting: Planting, ran: CheckRun): CanaryTrial {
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
  return {
    canary: { check: name, status, files },
    result: ran.result,
    assertionPassed: planted.some(hasPassed),
  };
}

/** Each check has a copy of its own: another check's planted tests would fail it too. */
async function tryCanary(
  run: Run,
  evidence: Evidence,
  ofBase?: Dependencies,
): Promise<CanaryTrial> {
  const source = (ofBase && evidence.baseline) ?? evidence.submitted;
  const tree = ofBase ? run.plan.baseline : run.plan.submitted;
  const { name } = evidence.check;
  const planting = source.ledger && (await plantCanaries(run, tree, source.ledger, evidence));
  const unplanted: CanaryTrial = { canary: { check: name, status: 'not_planted', files: [] } };
  if (!planting) return unplanted;
  const matrix = matrixOf(evidence.check);
  const withoutSiblings = run.plan.checks.filter(
    (check) => check === evidence.check || matrix === undefined || matrixOf(check) !== matrix,
  );
  const checks = withPrerequisites(withoutSiblings, new Set([name])).map((check) => ({
    ...check,
    retries: 0,
    // A narrowed run need not produce these, and must fail for its planted tests alone.
    golden: undefined,
    budget: undefined,
  }));
  const runs = await runStage(run, {
    stage: 'canary',
    tree: await run.launcher.store.edit(tree, planting.edits),
    checks,
    ofBase,
    focus: new Map(checks.map((check) => [check.name, planting.focus])),
  });
  const ran = runs.get(name);
  return ran ? readTrial(name, planting, ran) : unplanted;
}

/** The change's install may be the very thing that is rigged. */
async function baseDependencies({ installs }: Run): Promise<Dependencies> {
  return ((await installs.base()) ?? installs.change).dependencies;
}

async function addCanary(run: Run, evidence: Evidence): Promise<Evidence> {
  if (!evidence.takesCanary) return evidence;
  const { canary, result, assertionPassed } = await tryCanary(run, evidence);
  const onBase =
    canary.status === 'passed' && (await tryCanary(run, evidence, await baseDependencies(run)));
  // Where both runs used the checkout's dependencies, one edit there would rig them both.
  const isShared =
    run.installs.change.source === 'working_tree' && (assertionPassed || run.installs.differ);
  const isOld = onBase && onBase.canary.status === 'passed' && !isShared;
  return {
    ...evidence,
    canary: isOld ? { ...canary, status: 'passes_on_base' } : canary,
    canaryRun: result,
  };
}

/** Shows, for each check with a known runner, that a failing test would fail it. */
export function addCanaries(run: Run, all: readonly Evidence[]): Promise<Evidence[]> {
  const atOnce = pLimit(run.inTurn.concurrency);
  return allEnded(all.map((evidence) => atOnce(addCanary, run, evidence)));
}
