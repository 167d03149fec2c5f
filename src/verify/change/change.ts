import path from 'node:path';
import type { Change, Rules } from '../../execute/change.js';
import type { VerifyRequest } from '../../execute/request.js';
import type { ObjectStore } from '../../git/object-store.js';
import { isWithin } from '../../lib/paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { SigningKey } from '../../receipt/keys.js';
import type { Source } from '../../workspace/source.js';
import { openFiles } from './harness/base-files.js';
import { planStages } from './plan.js';
import { lockRules, type RulesRequest } from './rules.js';
import { takeSnapshot } from './snapshot.js';
import { findSureRunners } from './sure-runners.js';

/** The working tree at one moment, and the base's rules for it. */
export interface Capture {
  readonly rules: Rules;
  readonly snapshot: Snapshot;
  readonly commits: { readonly tip: string; readonly mergeBase: string; readonly head: string };
  readonly startedAt: Date;
}

/** A pattern that keeps a key out of the snapshot, if it lies untracked in the working tree. */
function keyPatterns(root: string, key: SigningKey | undefined): string[] {
  if (!key?.file || !isWithin(key.file, root)) return [];
  return [path.relative(root, key.file).replace(/[\\*?[ ]/g, '\\$&')];
}

export async function captureChange(
  source: Source,
  request: RulesRequest & Pick<VerifyRequest, 'signingKey'>,
): Promise<Capture> {
  const startedAt = new Date();
  const { root, head } = source.repository;
  const { tip, mergeBase } = source.base;
  // The snapshot needs this listing and reports its failure. The rules are often found in it too.
  source.store.list(mergeBase).catch(() => undefined);
  const rules = await lockRules(source, request);
  const snapshot = await takeSnapshot(source, [
    ...rules.file.link,
    ...keyPatterns(root, request.signingKey),
  ]);
  return { rules, snapshot, commits: { tip, mergeBase, head }, startedAt };
}

/** `reported` are files that the base's run is known to report tests from. */
export async function readChange(
  { rules, snapshot, commits }: Omit<Capture, 'startedAt'>,
  request: VerifyRequest,
  store: ObjectStore,
  reported: readonly string[] = [],
): Promise<Change> {
  const plan = await planStages(
    store,
    { rules, snapshot, commits },
    request.shards?.count,
    reported,
  );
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
