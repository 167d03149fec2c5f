import { posix } from 'node:path';
import { escape } from 'minimatch';
import type { ObjectStore } from '../../git/object-store.js';
import { matchAny } from '../../lib/globs.js';
import { readRules } from './rules.js';
import type { Capture } from './capture.js';

/**
 * A branch that is behind its base still has its tests where they used to be, and the base's globs
 * may no longer reach there. Gives globs for the protected files that the base has since moved.
 */
export async function findMovedTests(
  store: ObjectStore,
  { rules, commits }: Pick<Capture, 'rules' | 'commits'>,
): Promise<string[]> {
  const { tip, mergeBase } = commits;
  if (tip === mergeBase || rules.lockedTo !== tip) return [];
  const since = await store.diff(mergeBase, tip, 'lossy');
  const removed = since.filter(({ after }) => !after);
  if (removed.length === 0) return [];

  const isProtected = matchAny([...rules.file.protected, ...rules.file.frozen]);
  const arrivals = since.filter(({ path, before }) => !before && isProtected(path));
  const names = new Set(arrivals.map(({ path }) => posix.basename(path)));
  const contents = new Set(arrivals.map(({ after }) => after?.id));
  // An old check file that no longer parses has nothing to add.
  const old = await readRules(store, mergeBase, 'the merge base').catch(() => null);
  const wasProtected = matchAny([...(old?.file.protected ?? []), ...(old?.file.frozen ?? [])]);
  return removed
    .filter(({ path }) => !isProtected(path))
    .filter(({ path, before }) =>
      old ? wasProtected(path) : names.has(posix.basename(path)) || contents.has(before?.id),
    )
    .map(({ path }) => `./${escape(path)}`);
}
