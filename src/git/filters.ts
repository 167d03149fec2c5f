import path from 'node:path';
import { sha256OfFile } from '../lib/digest.js';
import { tryLstat } from '../lib/files.js';
import { rawPath } from '../lib/paths.js';
import { fromLatin1 } from '../lib/text.js';
import { type FileChange, type FileVersion, isAttributesFile } from '../model/tree.js';
import type { ObjectStore } from './object-store.js';
import type { Repository } from './repository.js';
import { joinFields, splitFields } from './run.js';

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
  const git = await store.gitOn(tree, { GIT_LITERAL_PATHSPECS: '0' });
  const listed = await git.bytes(['ls-files', '-z', '--stage', ':(attr:filter=lfs)']);
  const files = splitFields(listed).flatMap((entry) => {
    const [mode = '', id = ''] = entry.split(' ', 2);
    const name = entry.slice(entry.indexOf('\t') + 1);
    // A name that is not UTF-8 cannot be given back to git.
    return mode.startsWith('100') && !name.includes('\uFFFD')
      ? [{ path: name, version: { mode, id } }]
      : [];
  });
  const ids = files.map(({ version }) => version.id);
  const blobs = await store.read(ids, LONGEST_POINTER);
  return files.flatMap((file) => {
    const [, sha256, size] = POINTER.exec(blobs.get(file.version.id)?.toString() ?? '') ?? [];
    return sha256 ? [{ ...file, sha256, size: Number(size) }] : [];
  });
}

async function holdsContent(file: string, { sha256, size }: Pointer): Promise<boolean> {
  const stats = tryLstat(file);
  if (!stats?.isFile() || stats.size !== size) return false;
  return (await sha256OfFile(file).catch(() => null)) === sha256;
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
  const args = ['hash-object', '-w', '--no-filters', '--stdin-paths'];
  const input = [...files.values()].map(quote).join('');
  const ids = (await store.gitFor(store.folder).text(args, { input })).split('\n');
  return new Map([...files.keys()].map((sha256, at) => [sha256, ids[at] ?? '']));
}

// A smudge filter, such as git-crypt's, makes a file on disk differ from its blob. Only running the
// filter could tell that from an edit, and it is a program that the change's author can replace.
// So such a file stays in the change, and this only finds the ones that may be untouched.

/** Git LFS is left out, because its files can be checked against their pointers. */
const NO_FILTER = ['unspecified', 'unset', 'set', 'lfs'];
/** One entry of `ls-files -z --stage --debug`, the only command that prints the recorded size. */
const INDEX_ENTRY = /\d+ (\w+) 0\t([^\0]*)\0[^\0]*? {2}size: (\d+)\tflags: \w+\n/g;

/** Only the base's own attributes count: anyone can add a filter in `.git` or in the change. */
async function keepFiltered(store: ObjectStore, base: string, names: string[]): Promise<string[]> {
  const git = await store.gitOn(base);
  const args = ['check-attr', '--cached', '-z', '--stdin', 'filter'];
  const fields = splitFields(await git.bytes(args, { input: joinFields(names) }));
  return names.filter((_, at) => !NO_FILTER.includes(fields[at * 3 + 2] ?? 'unset'));
}

/** The blob id of each of these files that still has the size that the user's index recorded. */
async function readStagedIds(
  { root, git }: Repository,
  names: Set<string>,
): Promise<Map<string, string>> {
  const { stdout } = await git.attempt(['ls-files', '-z', '--stage', '--debug']);
  const ids = new Map<string, string>();
  for (const [, id = '', raw = '', size] of stdout.toString('latin1').matchAll(INDEX_ENTRY)) {
    const name = fromLatin1(raw);
    if (names.has(name) && tryLstat(rawPath(root, raw))?.size === Number(size)) ids.set(name, id);
  }
  return ids;
}

/** The changed files that the base gives a filter, and that no commit or index entry shows as edited. */
export async function findSmudged(
  repository: Repository,
  store: ObjectStore,
  trees: { readonly base: string; readonly head: string },
  changes: readonly FileChange[],
): Promise<string[]> {
  const baseFiles = await store.list(trees.base);
  if (![...baseFiles.keys()].some(isAttributesFile)) return [];
  const committed = new Set(
    (await store.diff(trees.base, trees.head, 'lossy')).map(({ path }) => path),
  );
  const uncommitted = changes
    .filter(({ path, before, after }) => before?.mode === after?.mode && !committed.has(path))
    .map(({ path }) => path);
  if (uncommitted.length === 0) return [];
  const filtered = await keepFiltered(store, trees.base, uncommitted);
  if (filtered.length === 0) return [];
  const staged = await readStagedIds(repository, new Set(filtered));
  return filtered.filter((name) => staged.get(name) === baseFiles.get(name)?.id);
}
