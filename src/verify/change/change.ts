import type { Change } from '../../execute/change.js';
import type { VerifyRequest } from '../../execute/request.js';
import type { ObjectStore } from '../../git/object-store.js';
import type { Capture } from './capture.js';
import { openFiles } from './harness/base-files.js';
import { planStages } from './plan.js';
import { findSureRunners } from './sure-runners.js';

export async function readChange(
  { rules, snapshot, commits }: Omit<Capture, 'startedAt'>,
  request: VerifyRequest,
  store: ObjectStore,
): Promise<Change> {
  const plan = await planStages(store, { rules, snapshot, commits }, request.shards?.count);
  const locked = openFiles(store, await store.list(plan.locked));
  const submitted = openFiles(store, await store.list(plan.submitted));
  const sureRunners = new Map<string, Record<'locked' | 'submitted', string[]>>();
  for (const check of plan.checks) {
    sureRunners.set(check.name, {
      locked: await findSureRunners(check, locked),
      submitted: await findSureRunners(check, submitted),
    });
  }
  return { request, rules, snapshot, commits, plan: { ...plan, sureRunners }, trees: store };
}
