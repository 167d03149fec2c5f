import { createHash } from 'node:crypto';
import { createReadStream, lstatSync } from 'node:fs';
import path from 'node:path';
import type { FileVersion } from '../model/tree.js';
import type { ObjectStore } from './object-store.js';
import { splitFields } from './run.js';

/** A Git LFS pointer: the tree holds only the hash and size of the file's content. */
export interface Pointer {
  readonly path: string;
  readonly version: FileVersion;
  readonly sha256: string;
  readonly size: number;
}

const LONGEST_POINTER = 1024;
const POINTER = /^version https:\S+\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*$/;

/** Finds the pointers among the files that the tree's own attributes assign to Git LFS. */
export async function findPointers(store: ObjectStore, tree: string): Promise<Pointer[]> {
  const git = store.gitFor(store.folder, store.newIndex(), { GIT_LITERAL_PATHSPECS: '0' });
  await git.bytes(['read-tree', tree]);
  const listed = await git.bytes(['ls-files', '-z', '--stage', ':(attr:filter=lfs)']);
  const files = splitFields(listed).flatMap((entry) => {
    const [mode = '', id = ''] = entry.split(' ', 2);
    const name = entry.slice(entry.indexOf('\t') + 1);
    // A name that is not UTF-8 cannot be given back to git.
    return mode.startsWith('100') && !name.includes('\uFFFD')
      ? [{ path: name, version: { mode, id } }]
      : [];
  });
  const blobs = await store.read(
    files.map(({ version }) => version.id),
    LONGEST_POINTER,
  );
  return files.flatMap((file) => {
    const [, sha256, size] = POINTER.exec(blobs.get(file.version.id)?.toString() ?? '') ?? [];
    return sha256 ? [{ ...file, sha256, size: Number(size) }] : [];
  });
}

async function holdsContent(file: string, { sha256, size }: Pointer): Promise<boolean> {
  try {
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size !== size) return false;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
    return hash.digest('hex') === sha256;
  } catch {
    return false;
  }
}

/** Stores each pointer's content as a blob, if it is on disk. Returns the blob ids by SHA-256. */
export async function storeContents(
  store: ObjectStore,
  pointers: readonly Pointer[],
  { root, gitFolders }: { root: string; gitFolders: readonly string[] },
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const pointer of pointers) {
    const { sha256 } = pointer;
    const kept = path.join('lfs/objects', sha256.slice(0, 2), sha256.slice(2, 4), sha256);
    const places = [path.join(root, pointer.path), ...gitFolders.map((at) => path.join(at, kept))];
    for (const file of places) {
      if (!files.has(sha256) && (await holdsContent(file, pointer))) files.set(sha256, file);
    }
  }
  const quote = (file: string): string =>
    `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`;
  const written = await store
    .gitFor(store.folder)
    .text(['hash-object', '-w', '--no-filters', '--stdin-paths'], {
      input: [...files.values()].map(quote).join(''),
    });
  const ids = written.split('\n');
  return new Map([...files.keys()].map((sha256, at) => [sha256, ids[at] ?? '']));
}
