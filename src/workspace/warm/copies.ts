import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { checkedOutBytes } from '../../git/index-file.js';
import { assertScratchExists } from '../../lib/cache/cache.js';
import { digestOf } from '../../lib/digest.js';
import { foldName } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import { isAttributesFile } from '../../model/tree.js';
import { fingerprintDependencies, type FingerprintedRun } from '../dependencies/fingerprint.js';
import { timesJustPassed } from '../file-times.js';
import { type Contents, fill, type Filled } from '../fill.js';
import type { Source } from '../source.js';
import { WarmSlot } from './slot.js';

export interface CopyingRun extends Source, FingerprintedRun {
  /**
   * What finished copies left in `scratch`. It is deleted while the next copy is in use, and the
   * last copy's goes with `scratch` itself.
   */
  readonly trash: string[];
}

type WarmOrder = Contents & Pick<Snapshot, 'baseTree'>;

const DAY_MS = 86_400_000;

/** Matches `.gitattributes`, which decides how other files are written, and tracked dependencies. */
function affectsWholeCopy(folders: readonly string[]): (path: string) => boolean {
  const folded = folders.map(foldName);
  const overlaps = (name: string): boolean =>
    folded.some((folder) => isWithin(name, folder) || isWithin(folder, name));
  return (path) => isAttributesFile(path) || (folded.length > 0 && overlaps(foldName(path)));
}

/** Whether updating a warm copy file by file gives the same result as making a new one. */
export function canUpdate({ changes }: Snapshot, { dependencies }: Contents): boolean {
  const isAffected = affectsWholeCopy(dependencies.folders);
  return !changes.some(({ path }) => isAffected(path));
}

/** Hash of the inputs that force a full rebuild of the copy. */
async function rebuildKey(
  { store }: Source,
  { dependencies, baseTree }: WarmOrder,
  dependencyDigest: string,
): Promise<string> {
  const { folders } = dependencies;
  const isAffected = affectsWholeCopy(folders);
  return digestOf({
    dependencyDigest,
    files: [...(await store.list(baseTree))].filter(([path]) => isAffected(path)),
    // The state file that tells pnpm not to install again is valid for a day.
    day: folders.length > 0 && Math.floor(Date.now() / DAY_MS),
    // The store's folder was just made, so its mode shows the current umask.
    umask: statSync(store.folder).mode,
    submodules: store.layout.submodules,
    objectFormat: store.objectFormat,
  });
}

/** Updates the slot's copy if it can be used again, and otherwise fills a new one. */
async function prepare(workspace: CopyingRun, order: WarmOrder, slot: WarmSlot): Promise<Filled> {
  const { digest, caches, bytes } = await fingerprintDependencies(order.dependencies, workspace);
  const key = await rebuildKey(workspace, order, digest);
  const target = { root: slot.root, index: slot.index, caches };
  const update = async (): Promise<Filled | undefined> => {
    const previous = await slot.reopen(key);
    return previous && fill(workspace, order, { ...target, times: previous.times, previous });
  };
  const rebuild = (): Promise<Filled> => {
    slot.discard();
    mkdirSync(slot.root, { recursive: true });
    return fill(workspace, order, { ...target, times: timesJustPassed() });
  };
  const filled = (await update().catch(() => undefined)) ?? (await rebuild());
  const treeBytes = checkedOutBytes(readFileSync(slot.index), workspace.store.objectFormat);
  await slot.record(key, filled, bytes + treeBytes);
  return filled;
}

/** The copies of one working tree that are kept between stages and runs. Each run makes its own. */
export class WarmCopies {
  readonly #open: () => WarmSlot;
  #early: WarmSlot | undefined;

  constructor(cacheDir: string, root: string, scratch: string) {
    this.#open = () => new WarmSlot(cacheDir, root, scratch);
  }

  /** Starts to inspect a copy, while the working tree is being read. */
  warmUp(): void {
    this.#early ??= this.#open();
  }

  async close(): Promise<void> {
    await this.#early?.inspected;
    this.#early?.release();
  }

  /** Brings a copy up to date, lends it to `work`, and then keeps it for the next stage or run. */
  async use<T>(
    workspace: CopyingRun,
    order: WarmOrder,
    work: (root: string, readable: readonly string[]) => Promise<T>,
  ): Promise<T> {
    const slot = this.#early ?? this.#open();
    this.#early = undefined;
    try {
      const filled = await prepare(workspace, order, slot);
      return await work(slot.root, filled.readable).finally(() => {
        slot.putAway(filled);
      });
    } finally {
      // If the cache was emptied meanwhile, that is the cause of whatever happened in the copy.
      assertScratchExists(slot.folder);
      slot.release();
      workspace.trash.push(slot.trash);
    }
  }
}
