import { readFileSync, statSync } from 'node:fs';
import { foldName } from '../../lib/globs.js';
import { digestOf } from '../../lib/digest.js';
import { isWithin } from '../../lib/paths.js';
import { isAttributesFile } from '../../model/tree.js';
import { checkedOutBytes } from '../../git/index-file.js';
import type { Workspace } from '../copy.js';
import { type Contents, fill } from '../fill.js';
import { fingerprintDependencies } from '../dependencies/fingerprint.js';
import type { Snapshot } from '../../model/snapshot.js';
import { WarmSlot } from './slot.js';

interface Claim {
  readonly slot: WarmSlot;
  readonly inspected: ReturnType<WarmSlot['inspect']>;
}

const DAY_MS = 86_400_000;

/** Files that decide how others are written, or that lie among the dependencies. */
function shapesCopy(folders: readonly string[]): (path: string) => boolean {
  const folded = folders.map(foldName);
  const overlaps = (name: string): boolean =>
    folded.some((folder) => isWithin(name, folder) || isWithin(folder, name));
  return (path) => isAttributesFile(path) || (folded.length > 0 && overlaps(foldName(path)));
}

/** Updating file by file gives what a new copy would hold, unless the change edits what shapes it. */
export function canUpdate({ changes }: Snapshot, { dependencies }: Contents): boolean {
  const shapes = shapesCopy(dependencies.folders);
  return !changes.some(({ path }) => shapes(path));
}

/** The copies of one working tree that are kept between stages and runs. */
export class WarmCopies {
  readonly #open: () => WarmSlot;
  #early: Claim | undefined;

  constructor(cacheDir: string, root: string, scratch: string) {
    this.#open = () => new WarmSlot(cacheDir, root, scratch);
  }

  #claim(): Claim {
    const slot = this.#open();
    return { slot, inspected: slot.inspect().catch(() => undefined) };
  }

  /** Starts to inspect a copy, while the working tree is being read. */
  warmUp(): void {
    this.#early ??= this.#claim();
  }

  async close(): Promise<void> {
    await this.#early?.inspected;
    this.#early?.slot.release();
  }

  async use<T>(
    workspace: Workspace,
    { contents, baseTree }: { contents: Contents; baseTree: string },
    work: (root: string, readable: readonly string[]) => Promise<T>,
  ): Promise<T> {
    const { slot, inspected } = this.#early ?? this.#claim();
    this.#early = undefined;
    try {
      const { store } = workspace;
      const { dependencies, tree } = contents;
      const { digest, caches, bytes } = await fingerprintDependencies(dependencies, workspace);
      const shapes = shapesCopy(dependencies.folders);
      const shaping: unknown[] = [];
      (await store.list(baseTree)).forEach(
        (version, path) => shapes(path) && shaping.push([path, version]),
      );
      // New dependencies may hold build outputs, which must be older than the tree. And pnpm's
      // state is good for a day.
      const day = dependencies.folders.length > 0 && Math.floor(Date.now() / DAY_MS);
      // A new folder's mode shows the umask.
      const { mode } = statSync(store.folder);
      const key = digestOf([
        mode,
        digest,
        day,
        shaping,
        store.layout.submodules,
        store.objectFormat,
      ]);

      const target = { root: slot.root, index: slot.index, caches };
      const update = async (): Promise<Awaited<ReturnType<typeof fill>> | undefined> => {
        const found = await inspected;
        return found?.key === key
          ? fill(workspace, contents, { ...target, earlier: found.reopen() })
          : undefined;
      };
      let filled = await update().catch(() => undefined);
      if (!filled) {
        slot.reset();
        filled = await fill(workspace, contents, target);
      }
      const treeBytes = checkedOutBytes(readFileSync(slot.index), store.objectFormat);
      await slot.record({ key, tree, ...filled.placed }, bytes + treeBytes);
      try {
        return await work(slot.root, filled.readable);
      } finally {
        slot.putAway();
      }
    } finally {
      slot.release();
    }
  }
}
