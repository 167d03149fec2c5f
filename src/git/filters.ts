import { type FileChange, isAttributesFile } from '../model/tree.js';
import type { ObjectStore } from './object-store.js';
import { type Repository, statOf } from './repository.js';
import { joinFields, splitFields } from './run.js';

// A smudge filter, such as git-crypt's, makes a file on disk differ from its blob. Only running the
// filter could tell that from an edit, and it is a program that the change's author can replace.
// So such a file stays in the change, and this only finds the ones that may be untouched.

/** Git LFS is left out, because its files can be checked against their pointers. */
const NO_FILTER = ['unspecified', 'unset', 'set', 'lfs'];
/** One entry of `ls-files -z --stage --debug`, the only command that prints the recorded size. */
const INDEX_ENTRY = /\d+ (\w+) 0\t([^\0]*)\0[^\0]*? {2}size: (\d+)\tflags: \w+\n/g;

/** Only the base's own attributes count: anyone can add a filter in `.git` or in the change. */
async function keepFiltered(store: ObjectStore, base: string, names: string[]): Promise<string[]> {
  const git = store.gitFor(store.folder);
  await git.bytes(['read-tree', base]);
  const args = ['check-attr', '--cached', '-z', '--stdin', 'filter'];
  const fields = splitFields(await git.bytes(args, { input: joinFields(names) }));
  return names.filter((_, at) => !NO_FILTER.includes(fields[at * 3 + 2] ?? 'unset'));
}

/** The blob id of each of these files that still has the size that the user's index recorded. */
async function readStagedIds(
  repository: Repository,
  names: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const { stdout } = await repository.git.attempt(['ls-files', '-z', '--stage', '--debug']);
  const ids = new Map<string, string>();
  for (const [, id = '', raw = '', size] of stdout.toString('latin1').matchAll(INDEX_ENTRY)) {
    const name = Buffer.from(raw, 'latin1').toString();
    if (names.has(name) && statOf(repository, raw)?.size === Number(size)) ids.set(name, id);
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
