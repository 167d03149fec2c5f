import type { Check } from '../../config/schema.js';
import type { ShardResult } from '../../model/shard.js';
import type { Change } from '../change.js';
import type { CheckRun, Execute, Job } from '../job.js';
import { fromStored } from '../stored-run.js';
import type { Tools } from '../tools.js';
import { poolSlices } from './pool.js';
import { recordKey, type ShardRecord } from './records.js';

interface Replayed {
  readonly run: CheckRun;
  readonly hasBaseDependencies: boolean;
}

/** A second run of the base, a narrowed run, or one that goes past failures, asks something new. */
function mayBeRecorded({ stage, keepGoing, select, mayReuse }: Job): boolean {
  if (keepGoing || select) return false;
  return stage === 'baseline' ? mayReuse === true : stage === 'locked' || stage === 'submitted';
}

/** Answers a job from the shards' records, and runs only the checks that they leave open. */
export function replayShards(
  change: Change,
  tools: Tools,
  shards: readonly ShardResult[],
  execute: Execute,
): Execute {
  async function replay(job: Job, check: Check): Promise<Replayed | undefined> {
    const key = await recordKey(tools, job, check);
    const records = shards
      .flatMap(({ runs }) => (runs[key] as ShardRecord | undefined) ?? [])
      .filter(({ dependencies }) => dependencies === 'base' || job.dependencies === 'change');
    const runs = records.map((record) => fromStored(record.run));
    const written = change.plan.sliceable.get(check.name);
    const run = written
      ? runs.length === shards.length && poolSlices(written, runs)
      : (runs.find(({ result }) => !result.passed) ?? runs[0]);
    const hasBaseDependencies = records.every((record) => record.hasBaseDependencies);
    return run ? { run, hasBaseDependencies } : undefined;
  }

  return async (job) => {
    if (!mayBeRecorded(job)) return execute(job);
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
    const hasOtherDependencies = tools.installs.facts.differ && !hasBaseDependencies;
    return { job, runs, hasBaseDependencies, hasOtherDependencies };
  };
}
