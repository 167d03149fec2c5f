import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { type CheckOutOrder, checkOutStage, writeCopyRepository } from '../git/check-out.js';
import { digestOf } from '../lib/digest.js';
import {
  borrowedBy,
  type Dependencies,
  type Earlier,
  type Placed,
  placeDependencies,
} from './dependencies/dependencies.js';
import {
  dateFoldersAndDependencies,
  dateTrackedFiles,
  type FileTimes,
  findChangedPaths,
  waitUntilPassed,
} from './file-times.js';
import type { Inventory } from './inventory.js';
import type { Source } from './source.js';

export interface Contents extends CheckOutOrder {
  readonly dependencies: Dependencies;
}

/** What a copy holds once it has been filled, before any check runs in it. */
export interface Filled extends Placed {
  readonly tree: string;
  readonly times: FileTimes;
  readonly inventory: Inventory;
  /** Paths outside the copy that its files refer to, which checks must be able to read. */
  readonly readable: readonly string[];
}

/** What a warm copy was last filled with, and which of those files it has lost since. */
export type Previous = Filled & Earlier;

export interface Target {
  readonly root: string;
  /** The git index that describes the files in `root`. It need not exist yet. */
  readonly index: string;
  readonly caches: Placed['caches'];
  readonly times: FileTimes;
  readonly previous?: Previous | undefined;
}

/** Writes a tree and its dependencies into an empty folder, or updates a warm copy to hold them. */
export async function fill(
  source: Source,
  contents: Contents,
  { root, index, caches, times, previous }: Target,
): Promise<Filled> {
  const { dependencies, head, tree } = contents;
  const { store, host } = source;
  // Dependencies go in first, so that they never replace a file of the tree.
  const destination = { root, platform: host.platform };
  const placed = await placeDependencies(dependencies, { caches }, destination, previous);
  const isIntact = previous?.lost.length === 0 && digestOf(previous.caches) === digestOf(caches);
  const [indexForChecks, changedPaths] = await Promise.all([
    checkOutStage(store, contents, { root, index, holds: isIntact ? previous.tree : undefined }),
    findChangedPaths(source, tree),
    source.repository.refs(),
  ]);
  const dating = { root, times, changedPaths, dependencyFolders: dependencies.folders };
  await waitUntilPassed(dating);
  const objects = await writeCopyRepository(source, { root, head, index: indexForChecks });

  const indexes = [...new Set([index, indexForChecks])];
  const { inventory, written } = dateFoldersAndDependencies(previous?.inventory ?? [], dating);
  dateTrackedFiles({ indexes, objectFormat: store.objectFormat }, written, dating);
  // The index has changed since the copy's repository got it.
  copyFileSync(indexForChecks, path.join(root, '.git/index'));

  const readable = [...borrowedBy(dependencies, Object.values(placed.folders)), ...objects];
  return { ...placed, tree, times, inventory, readable };
}
