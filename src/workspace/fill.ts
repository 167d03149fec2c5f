import { isDeepStrictEqual } from 'node:util';
import { checkOutStage, type CheckOutOrder } from '../git/check-out.js';
import { refsOf, writeCopyRepository } from '../git/copy-repository.js';
import type { Workspace } from './copy.js';
import { borrowedBy, type Dependencies } from './dependencies/dependencies.js';
import type { Fingerprint } from './dependencies/fingerprint.js';
import { type Earlier, type Placed, placeDependencies } from './warm/dependencies.js';

export interface Contents extends CheckOutOrder {
  readonly dependencies: Dependencies;
}

export interface Target {
  readonly root: string;
  /** The git index that describes the files in `root`. It need not exist yet. */
  readonly index: string;
  readonly caches: Fingerprint['caches'];
  readonly earlier?: (Earlier & { readonly tree: string }) | undefined;
}

/** Brings an empty or a mended folder to these contents. `readable` is what its files refer to outside it. */
export async function fill(
  workspace: Workspace,
  contents: Contents,
  { root, index, caches, earlier }: Target,
): Promise<{ placed: Placed; readable: string[] }> {
  const { dependencies, head } = contents;
  const { platform } = workspace.host;
  // Dependencies go in first, so that they never replace a file of the tree.
  const placed = await placeDependencies(dependencies, { caches }, { root, platform }, earlier);
  const isWhole = earlier?.lost.length === 0 && isDeepStrictEqual(earlier.caches, caches);
  const holds = isWhole ? earlier.tree : undefined;
  const [shown] = await Promise.all([
    checkOutStage(workspace.store, contents, { root, index, holds }),
    refsOf(workspace.repository),
  ]);
  const objects = await writeCopyRepository(workspace, { root, head, index: shown });
  return {
    placed,
    readable: [...borrowedBy(dependencies, Object.values(placed.folders)), ...objects],
  };
}
