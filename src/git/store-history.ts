import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { ObjectStore } from './object-store.js';

// Fixed, so that one tree always gives one commit.
const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Countercheck'],
    [`GIT_${role}_EMAIL`, 'countercheck@example.com'],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

/** A commit that exists in the store alone. */
export function commitTree(store: ObjectStore, tree: string, parent: string): Promise<string> {
  const args = ['commit-tree', '-p', parent, '-m', 'Before the change', tree];
  return store.gitFor(store.folder).text(args, { env: IDENTITY });
}

/** Saves objects where a later store can borrow them. */
export async function keepObjects(
  store: ObjectStore,
  ids: readonly string[],
  gitFolder: string,
): Promise<void> {
  const packs = path.join(gitFolder, 'objects/pack');
  mkdirSync(packs, { recursive: true });
  if (ids.length === 0) return;
  const input = `${[...new Set(ids)].join('\n')}\n`;
  await store
    .gitFor(store.folder)
    .bytes(['pack-objects', '-q', '--window=0', `${packs}/pack`], { input });
}
