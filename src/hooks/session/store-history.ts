import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FileChange, FileVersion } from '../../model/tree.js';
import type { ObjectStore } from '../../git/object-store.js';

// The author and date are fixed, so that the same tree always gives the same commit id.
const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Countercheck'],
    [`GIT_${role}_EMAIL`, 'countercheck@example.com'],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

/** Makes a commit in Countercheck's own object store, not in the user's repository. */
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

/** Applies an edit to another version of its file. Undefined if the two cannot be merged. */
export async function mergeFile(
  store: ObjectStore,
  { before, after }: FileChange,
  other: FileVersion | null,
): Promise<FileVersion | undefined> {
  if (!before || !after || !other) return undefined;
  const versions = [after, before, other];
  const textOf = await store.readTexts(versions);
  if (versions.some((version) => textOf(version) === undefined)) return undefined;
  const files = versions.map((version) => {
    const file = path.join(store.folder, `merge-${version.id}`);
    writeFileSync(file, textOf(version) ?? '');
    return file;
  });
  const { exitCode, stdout } = await store
    .gitFor(store.folder)
    .attempt(['merge-file', '-p', ...files]);
  return exitCode === 0
    ? { mode: after.mode, id: await store.write(stdout.toString()) }
    : undefined;
}
