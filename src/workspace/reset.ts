// Puts a copy and its temp folder back as they were, so that no run meets what an earlier one left.
import * as fs from 'node:fs';
import path from 'node:path';
import type { ObjectStore } from '../git/object-store.js';
import { cloneFiles } from '../lib/clone.js';
import { execProgram, removeTree, tryLstat } from '../lib/files.js';
import { isBelow } from '../lib/paths.js';
import { type FileVersion, SUBMODULE_MODE, SYMLINK_MODE } from '../model/tree.js';
import { vacate } from '../sandbox/paths.js';
import type { Copy, Workspace } from './copy.js';
import { type Inventory, removeAdded, type Spared, takeInventory } from './inventory.js';

/** A large folder is nearly always a build cache. It is copied once, or left to be filled again. */
const LARGEST_KB = { renewed: 64 * 1024, copied: 2 * 1024 * 1024 };

/** Throwaway copies of `writes` folders. */
export class StandIns {
  readonly #workspace: Workspace;
  readonly #made = new Map<string, string>();
  readonly #large = new Set<string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The stand-in of each outermost folder, by the folder. One that cannot be copied starts empty. */
  async renew(folders: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const { scratch, host } = this.#workspace;
    for (const folder of new Set(folders)) {
      if (this.#large.has(folder) || folders.some((other) => isBelow(folder, other))) continue;
      const standIn = this.#made.get(folder) ?? fs.mkdtempSync(`${scratch}/writes-`);
      this.#made.set(folder, standIn);
      await removeTree(standIn);
      fs.mkdirSync(standIn, { mode: 0o700 });
      try {
        const size = parseInt((await execProgram('/usr/bin/du', ['-sk', folder])).stdout);
        if (size > LARGEST_KB.renewed) this.#large.add(folder);
        if (size <= LARGEST_KB.copied)
          await cloneFiles(() => [`${folder}/.`, standIn], host.platform);
      } catch {
        // The folder is missing, or a program is changing it. Tests that need it are then not measured.
      }
    }
    return this.#made;
  }

  async remove(): Promise<void> {
    await Promise.all([...this.#made.values()].map(removeTree));
  }
}

/** git rewrites some files in place, so to take out only the new ones would corrupt it. */
const GIT_FOLDER = /^\.git(\/|$)/;
const LARGEST_FILE = 1024 ** 3;

/** A folder as it was at first, and the paths in it at which builds are kept. */
interface Place extends Required<Spared> {
  readonly folder: string;
  readonly inventory: Inventory;
}

function placesOf({ root, tempDir }: Copy, { toolchains }: Workspace): Place[] {
  const anyOf = (kind: 'inCopy' | 'inTemp' | 'parent'): string =>
    toolchains.flatMap(({ builds }) => builds?.[kind]?.source ?? []).join('|');
  const parent = new RegExp(`(^|/)(${anyOf('parent')})$|^home$`);
  const placeAt = (folder: string, kept: string): Place => {
    const inventory = takeInventory(folder, []).filter(([name]) => !GIT_FOLDER.test(name));
    return { folder, inventory, kept: new RegExp(`${kept}(/|$)`), parent };
  };
  return [placeAt(root, `(^|/)(${anyOf('inCopy')})`), placeAt(tempDir, `^(${anyOf('inTemp')})`)];
}

/** A copy that can be shown with a few files edited, again and again. */
export class ResettableCopy {
  readonly #root: string;
  readonly #store: ObjectStore;
  readonly #places: readonly Place[];
  readonly #tree: ReadonlyMap<string, FileVersion>;
  /** Each file of the tree as it was at first, and as it was last written here. */
  readonly #first = new Map<string, fs.Stats | undefined>();
  readonly #last: Map<string, fs.Stats | undefined>;
  #edits: ReadonlyMap<string, string> = new Map();
  #clock = 0;

  constructor(copy: Copy, workspace: Workspace, tree: ReadonlyMap<string, FileVersion>) {
    this.#root = copy.root;
    this.#store = workspace.store;
    this.#places = placesOf(copy, workspace);
    this.#tree = tree;
    for (const [name, { mode }] of tree) {
      if (mode !== SUBMODULE_MODE) this.#first.set(name, tryLstat(path.join(copy.root, name)));
    }
    this.#last = new Map(this.#first);
  }

  /** Makes `edits` all that differs from the new copy, apart from builds if those are kept. */
  async reset(edits: ReadonlyMap<string, string>, keepsBuilds = true): Promise<void> {
    const root = this.#root;
    for (const { folder, inventory, kept, parent } of this.#places) {
      let trash: string | undefined;
      const makeTrash = (): string => (trash ??= fs.mkdtempSync(`${folder}-trash-`));
      removeAdded(folder, inventory, makeTrash, keepsBuilds ? { kept, parent } : { parent });
      if (trash) await removeTree(trash);
    }

    const isEdited = (name: string): boolean => edits.has(name) || this.#edits.has(name);
    const stale = [...this.#last].flatMap(([name, last]) => {
      const now = tryLstat(path.join(root, name));
      const isIntact = now?.ino === last?.ino && now?.ctimeMs === last?.ctimeMs;
      return isIntact && edits.get(name) === this.#edits.get(name) ? [] : name;
    });
    const idOf = (name: string): string => this.#tree.get(name)?.id ?? '';
    const blobs = await this.#store.read(stale.map(idOf), LARGEST_FILE);
    // Python and Make see an edit only if it comes in a later second than the last.
    this.#clock = Math.max(this.#clock + 1, Date.now() / 1000);
    const added = [...edits.keys()].filter((name) => !this.#tree.has(name));
    for (const name of [...stale, ...added]) {
      const [first, content] = [this.#first.get(name), edits.get(name) ?? blobs.get(idOf(name))];
      if (content === undefined) continue;
      const file = vacate(root, name);
      if (this.#tree.get(name)?.mode === SYMLINK_MODE) fs.symlinkSync(content, file);
      else fs.writeFileSync(file, content, { flag: 'wx', mode: first?.mode });
      const time = isEdited(name) || !first ? this.#clock : first.mtimeMs / 1000;
      fs.lutimesSync(file, time, time);
      if (first) this.#last.set(name, tryLstat(file));
    }
    this.#edits = edits;
  }
}
