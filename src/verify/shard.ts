import { matrixOf } from '../config/matrix.js';
import type { Check } from '../config/schema.js';
import { sliceOf } from '../config/shards.js';
import type { Change } from '../execute/change.js';
import type { SuiteRuns } from '../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  type Run,
  withPrerequisites,
} from '../execute/job.js';
import type { Executor } from '../execute/run.js';
import { recordKey, type ShardRecord } from '../execute/shards/replay.js';
import { whyNotNarrowable } from '../execute/shortcuts/narrow.js';
import type { Shard, ShardResult } from '../model/shard.js';
import { catchShare } from '../proof/share.js';
import { toMaskedJson } from '../sandbox/mask.js';
import { planBaseline } from './tests/baseline.js';
import { runSuite } from './tests/compare.js';

/** A shard's own checks of a job, after those that may build what they need. */
function chooseChecks({ plan }: Change, job: Job, { index, count }: Shard): Check[] {
  const unsliced = plan.checks.filter(({ name }) => !plan.sliceable.has(name));
  const others = new Set(
    unsliced.filter((_, at) => at % count !== index - 1).map(({ name }) => name),
  );
  const own = new Set(job.checks.map(({ name }) => name).filter((name) => !others.has(name)));
  const mayBuild = (check: Check): boolean => !plan.testChecks.has(check.name) && !matrixOf(check);
  return withPrerequisites(job.checks, own).filter((it) => own.has(it.name) || mayBuild(it));
}

/** Whether a check may have failed only because those before it ran elsewhere, or only in part. */
function mayLackEarlier(
  { plan }: Change,
  job: Job,
  check: Check,
  run: CheckRun,
  chosen: readonly Check[],
): boolean {
  const earlier = job.checks
    .slice(0, job.checks.indexOf(check))
    .filter((other) => !matrixOf(other) || matrixOf(other) !== matrixOf(check));
  const ranWhole = (other: Check): boolean =>
    chosen.includes(other) && !plan.sliceable.has(other.name);
  if (run.result.passed || earlier.every(ranWhole)) return false;
  const isBuilt = earlier.every((other) => other.tree !== 'both' || chosen.includes(other));
  return !isBuilt || (failuresOf(run).length === 0 && !plan.checkerChecks.has(check.name));
}

/** The base's job, unless the run that gathers will find a stored result that is all green. */
async function planBase(change: Change, tools: Executor, suite: SuiteRuns[]): Promise<Job[]> {
  const setup = tools.installs.facts;
  const job = planBaseline(change, { setup, suite });
  if (typeof job === 'string') return [];
  const stored = await tools.cache.load(job);
  if (stored && [...stored.values()].every(({ result }) => result.passed)) return [];
  // The failure that the base is to excuse may lie in another shard.
  const mayExcuse = job.checks.some(({ preexisting }) => preexisting === 'allow');
  return [mayExcuse && setup.source === 'setup' ? { ...job, dependencies: 'base' } : job];
}

/** Runs one shard's part of the suite, of the base and of the mutants. */
export async function recordShard(
  change: Change,
  tools: Executor,
  shard: Shard,
): Promise<Pick<ShardResult, 'runs' | 'caught'>> {
  const { run: execute, withSession } = tools;
  const records: Record<string, ShardRecord> = {};
  const { plan, request, rules } = change;
  if (plan.threshold) {
    const message = `${plan.threshold} may set a coverage threshold, which only a whole run can meet, so no check is sliced`;
    request.onProgress?.({ kind: 'warning', message });
  }
  // The run that gathers will narrow `locked` to very little.
  const skipsLocked =
    rules.file.narrow && plan.locked !== plan.submitted && !whyNotNarrowable(change);
  const executePart: Run = async (job) => {
    // Whether a run must be followed up is known only once its slices are pooled.
    const isLeft = job.keepGoing === true || (skipsLocked && job.stage === 'locked');
    const chosen = isLeft ? [] : chooseChecks(change, job, shard);
    if (chosen.length === 0) return { job, runs: new Map(), hasBaseDependencies: false };
    const checks = chosen.map((check) => {
      const written = plan.sliceable.get(check.name);
      return written ? sliceOf(written, shard) : check;
    });
    const { runs, hasBaseDependencies } = await execute({ ...job, checks });
    for (const check of chosen) {
      const run = runs.get(check.name);
      if (!run || mayLackEarlier(change, job, check, run, chosen)) continue;
      const stored = toMaskedJson(run, tools.launcher.secrets);
      const record = { run: stored, dependencies: job.dependencies, hasBaseDependencies };
      records[await recordKey(tools, job, check)] = record;
    }
    return { job, runs, hasBaseDependencies };
  };

  const needs = { setup: tools.installs.facts, hasOwnRules: false };
  const suite = await runSuite(change, needs, executePart, []);
  const compared = suite.map((runs) => ({
    ...runs,
    locked: runs.locked ?? (skipsLocked ? runs.submitted : undefined),
  }));
  for (const job of await planBase(change, tools, compared)) await executePart(job);
  const caught = await catchShare(change, { ...needs, suite }, shard, withSession);
  return { runs: records, caught };
}
