// Shards judge nothing. Each records its part of the long runs, and the gathering run goes through
// every stage as usual, with those records in place of running. What no shard recorded, it runs itself.
import type { Check } from '../../../config/schema.js';
import { digestOf } from '../../../lib/digest.js';
import type { Change } from '../../3-plan/change.js';
import type { Job, JobResult } from '../job.js';
import type { StoredRun } from '../stored-run.js';
import type { Tools } from '../tools.js';

export interface ShardRecord
  extends Pick<Job, 'dependencies'>, Pick<JobResult, 'hasBaseDependencies'> {
  readonly run: StoredRun;
}

const isNarrowed = (job: Job, { name }: Check): boolean => job.narrowed?.has(name) ?? false;

/** The check as written, with its `{shard}`, if the job slices it. A narrowed run is too short for that. */
export const toSlice = ({ plan }: Change, job: Job, check: Check): Check | undefined =>
  isNarrowed(job, check) ? undefined : plan.sliceable.get(check.name);

export async function recordKey({ workspace }: Tools, job: Job, check: Check): Promise<string> {
  const tree = await workspace.store.treeOf(job.tree);
  return digestOf([job.stage, tree, check, isNarrowed(job, check)]);
}
