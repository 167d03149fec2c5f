import { mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import { keepsChangeTimes } from '../lib/cache/change-times.js';
import { removeTree } from '../lib/files.js';
import { isBelow } from '../lib/paths.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Sandbox, SandboxMode } from '../sandbox/command.js';
import { createTempFolder } from '../sandbox/paths.js';
import { restoreBuild } from './build-cache.js';
import { timesFromNow, timesJustPassed } from './file-times.js';
import { type Contents, fill } from './fill.js';
import { canUpdate, type CopyingRun, type WarmCopies } from './warm/copies.js';

/** A clean checkout of one tree, which the checks of one stage share. */
export interface Copy {
  readonly root: string;
  readonly tempDir: string;
  /** Paths outside the copy that its files refer to, which the sandbox would otherwise hide. */
  readonly readable: readonly string[];
  readonly packageCaches: string | undefined;
  /** A compiler's build cache, which no other copy shares. */
  readonly buildCache: string;
}

export interface Workspace extends CopyingRun {
  readonly copies: WarmCopies;
  openSandbox(mode: SandboxMode): Promise<Sandbox>;
  /** Starts what a run will need, so that it goes on while the working tree is being read. */
  warmUp(mode: SandboxMode): void;
}

export interface CopyOrder extends Contents {
  /**
   * The snapshot that the tree was derived from. With it, the copy may be a warm one, and its files
   * may be dated in the past. Leave it out for checks that keep builds outside the copy: the files
   * are then newer than any earlier build.
   */
  readonly snapshot?: Snapshot | undefined;
  /** Keeps the copy until the run ends, so that later stages can use what a set-up installed. */
  readonly keep?: boolean;
  /** The folder of the saved build to start from. */
  readonly build?: string | null;
}

export async function withCopy<T>(
  workspace: Workspace,
  order: CopyOrder,
  work: (copy: Copy) => Promise<T>,
): Promise<T> {
  const { host, repository, store, scratch, copies } = workspace;
  const { dependencies, snapshot } = order;
  // A random name, so that code under test cannot read its stage from its path.
  const folder = mkdtempSync(`${scratch}/`);
  const tempDir = createTempFolder(host, folder);
  const buildCache = mkdtempSync(`${scratch}/builds-`);
  const leftovers = [tempDir, buildCache];
  const clearing = Promise.allSettled([removeTree(workspace.trash.splice(0))]);
  const workIn = async (root: string, readable: readonly string[]): Promise<T> => {
    const { packageCaches } = dependencies;
    const copy = { root, tempDir, readable, packageCaches, buildCache };
    if (order.build) await restoreBuild(order.build, copy, host.platform);
    return work(copy);
  };
  try {
    if (snapshot && canUpdate(snapshot, order) && keepsChangeTimes(scratch)) {
      return await copies.use(workspace, { ...order, baseTree: snapshot.baseTree }, workIn);
    }
    const root = path.join(folder, 'copy', path.basename(repository.root) || 'repo');
    mkdirSync(root, { recursive: true });
    if (!order.keep) leftovers.push(root);
    const times = snapshot || order.keep ? timesJustPassed() : timesFromNow();
    const target = { root, index: store.newIndex(), caches: {}, times };
    const { readable } = await fill(workspace, order, target);
    return await workIn(root, readable);
  } finally {
    workspace.trash.push(...leftovers.filter((left) => isBelow(left, scratch)));
    const outside = leftovers.filter((left) => !isBelow(left, scratch));
    await Promise.allSettled([clearing, removeTree(outside)]);
  }
}
