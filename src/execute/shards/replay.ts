import type { Check } from '../../config/schema.js';
import { digestOf } from '../../lib/digest.js';
import { fromJson } from '../../lib/json.js';
import type { StageName } from '../../model/receipt.js';
import type { ShardResult } from '../../model/shard.js';
import type { Change } from '../change.js';
import { type CheckRun, isFirstWholeRun, type Job, type JobResult, type Run } from '../job.js';
import type { Tools } from '../tools.js';
import { poolSlices } from './pool.js';

// Shards judge nothing. Each records its part of the long runs, and the gathering run goes through
// every stage as usual, with those records in place of running. What no shard recorded, it runs itself.
export interface ShardRecord
  extends Pick<Job, 'dependencies'>, Pick<JobResult, 'hasBaseDependencies'> {
  /** A `CheckRun`, as JSON. */
  readonly run: string;
}

export async function recordKey({ workspace }: Tools, job: Job, check: Check): Promise<string> {
  const tree = await workspace.store.treeOf(job.tree);
  return digestOf([job.stage, tree, check]);
}

interface Replayed {
  readonly run: CheckRun;
  readonly hasBaseDependencies: boolean;
}

const RECORDED_STAGES: readonly StageName[] = ['locked', 'submitted', 'baseline'];

/** Answers a job from the shards' records, and runs only the checks that they leave open. */
export function replayShards(
  change: Change,
  tools: Tools,
  shards: readonly ShardResult[],
  execute: Run,
): Run {
  async function replay(job: Job, check: Check): Promise<Replayed | undefined> {
    const key = await recordKey(tools, job, check);
    const records = shards
      .flatMap(({ runs }) => (runs[key] as ShardRecord | undefined) ?? [])
      .filter(({ dependencies }) => dependencies === 'base' || job.dependencies === 'change');
    const runs = records.map((record) => fromJson(record.run) as CheckRun);
    const written = change.plan.sliceable.get(check.name);
    const run = written
      ? runs.length === shards.length && poolSlices(written, runs)
      : (runs.find(({ result }) => !result.passed) ?? runs[0]);
    const hasBaseDependencies = records.every((record) => record.hasBaseDependencies);
    return run ? { run, hasBaseDependencies } : undefined;
  }

  return async (job) => {
    if (!RECORDED_STAGES.includes(job.stage) || !isFirstWholeRun(job)) return execute(job);
    const replayed = await Promise.all(job.checks.map((check) => replay(job, check)));
    const open = job.checks.slice(0, replayed.lastIndexOf(undefined) + 1);
    const here = open.length > 0 ? await execute({ ...job, checks: open }) : undefined;
    const runs = new Map(here?.runs);
    let hasBaseDependencies = here?.hasBaseDependencies ?? true;
    for (const [at, { name }] of job.checks.entries()) {
      const recorded = replayed[at];
      if (!recorded || runs.has(name)) continue;
      runs.set(name, recorded.run);
      hasBaseDependencies &&= recorded.hasBaseDependencies;
    }
    return { job, runs, hasBaseDependencies };
  };
}
