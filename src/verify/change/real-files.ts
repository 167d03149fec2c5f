import {
  type FileChange,
  type FileVersion,
  isAttributesFile,
  SUBMODULE_MODE,
} from '../../model/tree.js';
import { findPointers, type Pointer, storeContents } from '../../git/filters.js';
import type { ObjectStore } from '../../git/object-store.js';
import { Submodules } from '../../git/submodules.js';
import type { Capture } from '../../git/work-tree.js';
import type { Source } from '../../workspace/source.js';

interface Trees {
  readonly change: string;
  readonly head: string;
  readonly base: string;
}

/** Trees with the files that a checkout shows, and what could not be filled in. */
export interface RealFiles extends Trees {
  readonly nestedRepositories: readonly string[];
  readonly ignoredModes: readonly string[];
  readonly emptySubmodules: readonly string[];
  readonly lfsPointers: readonly string[];
  readonly lfsMissingFromBase: readonly string[];
}

type Entry = readonly [path: string, version: FileVersion];

/** The entries that can call for more work: few repositories have any. */
function tellingEntries(
  baseFiles: ReadonlyMap<string, FileVersion>,
  changes: readonly FileChange[],
): Entry[] {
  const found: Entry[] = [];
  const consider = (version: FileVersion | null, path: string): void => {
    if (version && (version.mode === SUBMODULE_MODE || isAttributesFile(path))) {
      found.push([path, version]);
    }
  };
  baseFiles.forEach(consider);
  for (const { path, after } of changes) consider(after, path);
  return found;
}

async function mentionsLfs(store: ObjectStore, entries: readonly Entry[]): Promise<boolean> {
  const textOf = await store.readTexts(entries.map(([, version]) => version));
  return entries.some(([, version]) => textOf(version)?.includes('filter=lfs'));
}

async function replacePointers(
  { store, repository }: Source,
  trees: Trees,
  gitFolders: readonly string[],
): Promise<Trees & Pick<RealFiles, 'lfsPointers' | 'lfsMissingFromBase'>> {
  const pointers = new Map<string, Pointer[]>();
  for (const tree of new Set([trees.change, trees.head, trees.base])) {
    pointers.set(tree, await findPointers(store, tree));
  }
  const all = [...pointers.values()].flat();
  const ids = await storeContents(store, all, { root: repository.root, gitFolders });
  const filled = (tree: string): Promise<string> =>
    store.edit(
      tree,
      (pointers.get(tree) ?? []).flatMap(({ path, version, sha256 }) => {
        const id = ids.get(sha256);
        return id ? [{ path, version: { mode: version.mode, id } }] : [];
      }),
    );
  const missing = (tree: string): Pointer[] =>
    (pointers.get(tree) ?? []).filter(({ sha256 }) => !ids.has(sha256));
  const inChange = new Set(missing(trees.change).map(({ version }) => version.id));
  const onlyInBase = missing(trees.base).filter(({ version }) => !inChange.has(version.id));
  for (const { version } of onlyInBase) store.layout.missingLfs.add(version.id);
  return {
    change: await filled(trees.change),
    head: await filled(trees.head),
    base: await filled(trees.base),
    lfsPointers: missing(trees.change).map(({ path }) => path),
    lfsMissingFromBase: onlyInBase.map(({ path }) => path),
  };
}

/**
 * Puts the files of submodules and of Git LFS in place of the entries that stand for them.
 * With `skipped`, submodules come from their working trees, and otherwise from their commits.
 */
export async function fillInRealFiles(
  source: Source,
  capture: Capture,
  { changes, skipped }: { changes: readonly FileChange[]; skipped: readonly string[] | null },
): Promise<RealFiles> {
  const { host, repository, base, store } = source;
  const entries = tellingEntries(await store.list(base.mergeBase), changes);
  const hasSubmodules = entries.some(([, { mode }]) => mode === SUBMODULE_MODE);
  const plain = {
    change: capture.tree,
    head: capture.headTree,
    base: base.mergeBase,
    nestedRepositories: capture.nestedRepositories,
    ignoredModes: capture.ignoredModes,
    emptySubmodules: [],
    lfsPointers: [],
    lfsMissingFromBase: [],
  };
  if (!hasSubmodules && !(await mentionsLfs(store, entries))) return plain;

  const submodules = new Submodules(repository, store, host);
  const grafted = {
    change: await (skipped
      ? submodules.fromWorkTrees(plain.change, skipped)
      : submodules.fromCommits(plain.change, 'past')),
    head: await submodules.fromCommits(plain.head, 'head'),
    base: await submodules.fromCommits(plain.base, 'base'),
  };
  const gitFolders = [repository.commonDir, ...submodules.gitFolders];
  const real = await replacePointers(source, grafted, gitFolders);
  store.layout.submodules.push(...[...submodules.grafted].sort());
  store.layout.expanded.set(repository.head, await store.diff(plain.head, real.head, 'lossy'));
  store.layout.expanded.set(base.mergeBase, await store.diff(plain.base, real.base, 'lossy'));
  return {
    ...real,
    nestedRepositories: [...plain.nestedRepositories, ...submodules.nestedRepositories],
    ignoredModes: [...plain.ignoredModes, ...submodules.ignoredModes],
    emptySubmodules: [...submodules.unpopulated],
  };
}
