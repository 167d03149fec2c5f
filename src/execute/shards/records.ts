// Shards judge nothing. Each records its part of the long runs, and the gathering run goes through
// every stage as usual, with those records in place of running. What no shard recorded, it runs itself.
import type { Check } from '../../config/schema.js';
import { digestOf } from '../../lib/digest.js';
import type { Job, JobResult } from '../job.js';
import type { Tools } from '../tools.js';

export interface ShardRecord
  extends Pick<Job, 'dependencies'>, Pick<JobResult, 'hasBaseDependencies'> {
  /** A `CheckRun`, as JSON. */
  readonly run: string;
}

export async function recordKey({ workspace }: Tools, job: Job, check: Check): Promise<string> {
  const tree = await workspace.store.treeOf(job.tree);
  return digestOf([job.stage, tree, check]);
}
