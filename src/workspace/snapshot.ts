import { RECEIPTS_FOLDER } from '../core/check-file/schema.js';
import { foldName, matchAny, tidyPattern } from '../core/globs.js';
import type { Host } from '../core/host.js';
import { leadsOut } from '../core/symlinks.js';
import { type FileChange, SYMLINK_MODE } from '../core/tree.js';
import type { ObjectStore } from '../git/object-store.js';
import type { Base, Repository } from '../git/repository.js';
import { captureWorkTree } from '../git/work-tree.js';

/** The change under test, frozen as a tree in the store. */
export interface Snapshot {
  readonly tree: string;
  /** The merge base, which the changes are measured from. */
  readonly baseTree: string;
  readonly basePaths: readonly string[];
  readonly changes: readonly FileChange[];
  readonly dirty: boolean;
  readonly outsideLinks: readonly string[];
  readonly nestedRepositories: readonly string[];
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
  const [capture, baseFiles] = await Promise.all([
    captureWorkTree(repository, store, { host, skipped }),
    store.list(base.mergeBase),
  ]);
  const captured = await store.diff(base.mergeBase, capture.tree);
  const outsideLinks = await findOutsideLinks(store, capture.tree, captured);
  const tree = await store.edit(
    capture.tree,
    outsideLinks.map((path) => ({ path, version: null })),
  );
  const changes = tree === capture.tree ? captured : await store.diff(base.mergeBase, tree);
  return {
    tree,
    baseTree: base.mergeBase,
    basePaths: [...baseFiles.keys()],
    changes: changes.filter(({ path }) => path === RECEIPTS_FOLDER || !isReceipt(path)),
    dirty: capture.tree !== capture.headTree,
    outsideLinks,
    nestedRepositories: capture.nestedRepositories,
  };
}
