import { RECEIPTS_FOLDER } from '../core/check-file/schema.js';
import { foldName, matchAny, tidyPattern } from '../core/globs.js';
import type { Host } from '../core/host.js';
import { leadsOut } from '../core/symlinks.js';
import { type FileChange, isAttributesFile, SYMLINK_MODE } from '../core/tree.js';
import type { ObjectStore } from '../git/object-store.js';
import { notFetched } from '../git/partial-clone.js';
import type { Base, Repository } from '../git/repository.js';
import { captureWorkTree } from '../git/work-tree.js';
import { fillInRealFiles } from './real-files.js';

/** The change under test, frozen as a tree in the store. */
export interface Snapshot {
  readonly tree: string;
  /** The merge base, with the files of its submodules and of Git LFS. Changes are measured from it. */
  readonly baseTree: string;
  readonly basePaths: readonly string[];
  readonly changes: readonly FileChange[];
  readonly dirty: boolean;
  readonly outsideLinks: readonly string[];
  readonly nestedRepositories: readonly string[];
  /** Submodules that are not checked out, and so are empty folders in every stage. */
  readonly emptySubmodules: readonly string[];
  /** LFS files that checks see as pointers, since their content was never fetched. */
  readonly lfsPointers: readonly string[];
  /** LFS files that only the baseline sees as pointers: its failures may come from that. */
  readonly lfsMissingFromBase: readonly string[];
}

export interface Source {
  readonly host: Host;
  readonly repository: Repository;
  readonly base: Base;
  readonly store: ObjectStore;
}

const LONGEST_LINK = 4096;
const isReceipt = matchAny([`${RECEIPTS_FOLDER}/**/*`]);

async function findOutsideLinks(
  store: ObjectStore,
  tree: string,
  changes: readonly FileChange[],
): Promise<string[]> {
  const changed = changes.filter(({ after }) => after?.mode === SYMLINK_MODE);
  if (changed.length === 0) return [];
  const links = [...(await store.list(tree))].filter(([, { mode }]) => mode === SYMLINK_MODE);
  const contents = await store.read(
    links.map(([, { id }]) => id),
    LONGEST_LINK,
  );
  const targets = new Map(
    links.map(([path, { id }]) => [foldName(path), contents.get(id)?.toString() ?? '/']),
  );
  const areAmbiguous = targets.size < links.length;
  return changed.map(({ path }) => path).filter((path) => areAmbiguous || leadsOut(path, targets));
}

/** `linked` folders are dependencies, and no part of the change even if nothing ignores them. */
export async function takeSnapshot(source: Source, linked: readonly string[]): Promise<Snapshot> {
  const { host, repository, base, store } = source;
  const skipped = [`${RECEIPTS_FOLDER}/`, ...linked.map(tidyPattern)];
  if (store.isPartial && !(await store.holdsAllOf(base.mergeBase)))
    throw notFetched(base.mergeBase);
  const [capture] = await Promise.all([
    captureWorkTree(repository, store, { host, skipped }),
    store.list(base.mergeBase),
  ]);
  const asCommitted = await store.diff(base.mergeBase, capture.tree);
  const {
    change,
    head,
    base: baseTree,
    ...leftOut
  } = await fillInRealFiles(source, capture, { changes: asCommitted, skipped });
  const isPlain = change === capture.tree && baseTree === base.mergeBase;
  const captured = isPlain ? asCommitted : await store.diff(baseTree, change);
  const outsideLinks = await findOutsideLinks(store, change, captured);
  const tree = await store.edit(
    change,
    outsideLinks.map((path) => ({ path, version: null })),
  );
  const changes = tree === change ? captured : await store.diff(baseTree, tree);
  if (changes.some(({ path }) => isAttributesFile(path))) store.layout.attributesFrom = baseTree;
  return {
    tree,
    baseTree,
    basePaths: [...(await store.list(baseTree)).keys()],
    changes: changes.filter(({ path }) => path === RECEIPTS_FOLDER || !isReceipt(path)),
    dirty: change !== head,
    outsideLinks,
    ...leftOut,
  };
}
