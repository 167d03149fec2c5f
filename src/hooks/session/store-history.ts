import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type FileChange, type FileVersion, SUBMODULE_MODE } from '../../model/tree.js';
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

/** Saves files where a later store can borrow them. One that is there already is not saved again. */
export async function keepObjects(
  store: ObjectStore,
  versions: readonly (FileVersion | null)[],
  gitFolder: string,
): Promise<void> {
  const objects = path.join(gitFolder, 'objects');
  mkdirSync(path.join(objects, 'pack'), { recursive: true });
  const ids = versions.flatMap((version) =>
    version && version.mode !== SUBMODULE_MODE ? version.id : [],
  );
  if (ids.length === 0) return;
  const listed = await store
    .gitFor(store.folder, store.newIndex(), { GIT_OBJECT_DIRECTORY: objects })
    .text(['cat-file', '--batch-check'], { input: `${[...new Set(ids)].join('\n')}\n` });
  const missing = listed.match(/^\w+(?= missing$)/gm);
  if (!missing) return;
  const args = ['pack-objects', '-q', '--window=0', `${objects}/pack/pack`];
  await store.gitFor(store.folder).bytes(args, { input: `${missing.join('\n')}\n` });
}

/** Applies an edit to another version of its file. Undefined if the two cannot be merged. */
export async function mergeFile(
  store: ObjectStore,
  { before, after }: FileChange,
  other: FileVersion | null,
  onConflict?: 'edit wins',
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
    .attempt(['merge-file', '-p', ...(onConflict ? ['--ours'] : []), ...files]);
  return exitCode === 0
    ? { mode: after.mode, id: await store.write(stdout.toString()) }
    : undefined;
}
