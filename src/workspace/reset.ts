// Puts a copy and its temp folder back as they were, so that no run meets what an earlier one left.
// A check may have left links to anywhere, so no link is followed.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { ObjectStore } from '../git/object-store.js';
import { cloneFiles } from '../lib/clone.js';
import { makeFolder, removeIfEmpty, removeTree } from '../lib/files.js';
import { isBelow } from '../lib/paths.js';
import { type FileVersion, SUBMODULE_MODE, SYMLINK_MODE } from '../model/tree.js';
import type { Copy, Workspace } from './copy.js';
import { child, type Inventory, namesOf, takeInventory, within } from './inventory.js';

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
      const standIn = this.#made.get(folder) ?? mkdtempSync(`${scratch}/writes-`);
      this.#made.set(folder, standIn);
      await removeTree(standIn);
      mkdirSync(standIn, { mode: 0o700 });
      try {
        const size = parseInt((await promisify(execFile)('/usr/bin/du', ['-sk', folder])).stdout);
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

/** Matches the paths at which builds are kept, and those of the folders that only lead to some. */
interface Builds {
  readonly kept: RegExp | null;
  readonly parent: RegExp;
}

function findBuilds({ toolchains }: Workspace): Record<'root' | 'temp', Builds> {
  const anyOf = (kind: 'inCopy' | 'inTemp' | 'parent'): string =>
    toolchains.flatMap(({ builds }) => builds?.[kind]?.source ?? []).join('|');
  const parent = new RegExp(`(^|/)(${anyOf('parent')})$|^home$`);
  return {
    root: { kept: new RegExp(`(^|/)(${anyOf('inCopy')})(/|$)`), parent },
    temp: { kept: new RegExp(`^(${anyOf('inTemp')})(/|$)`), parent },
  };
}

/** Takes out what was added since the inventory, and makes each of its folders real again. */
async function removeAdded(
  root: string,
  inventory: Inventory,
  { kept, parent }: Builds,
): Promise<void> {
  let trash: string | undefined;
  const discard = (name: string): void => {
    const file = within(root, name);
    const isFolder = fs.lstatSync(file).isDirectory();
    if (isFolder) fs.chmodSync(file, 0o700);
    if (isFolder && parent.test(name)) {
      discardAllBut([], name);
      removeIfEmpty(file);
    } else if (isFolder) {
      // A name that is not UTF-8 cannot be passed to `rm`.
      trash ??= fs.mkdtempSync(`${root}-trash-`);
      fs.renameSync(file, `${fs.mkdtempSync(`${trash}/`)}/x`);
    } else fs.unlinkSync(file);
  };
  const discardAllBut = (known: readonly string[], folder: string): void => {
    const isKnown = new Set(known);
    for (const entry of fs.readdirSync(within(root, folder), 'latin1')) {
      if (!isKnown.has(entry) && !kept?.test(child(folder, entry))) discard(child(folder, entry));
    }
  };
  for (const [name, known] of inventory) {
    if (GIT_FOLDER.test(name) || kept?.test(name)) continue;
    const folder = within(root, name);
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (stats?.ino === known.inode && stats.ctimeMs === known.changedAt) continue;
    if (stats && !stats.isDirectory()) fs.unlinkSync(folder);
    if (!stats?.isDirectory()) fs.mkdirSync(folder);
    fs.chmodSync(folder, known.mode);
    discardAllBut(namesOf(known), name);
  }
  if (trash) await removeTree(trash);
}

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch {
    return undefined;
  }
}

/** A copy that can be shown with a few files edited, again and again. */
export class ResettableCopy {
  readonly #copy: Copy;
  readonly #store: ObjectStore;
  readonly #builds: Record<'root' | 'temp', Builds>;
  readonly #tree: ReadonlyMap<string, FileVersion>;
  readonly #inventories: { readonly root: Inventory; readonly temp: Inventory };
  /** Each file of the tree as it was at first, and as it was last written here. */
  readonly #first = new Map<string, fs.Stats | undefined>();
  readonly #last: Map<string, fs.Stats | undefined>;
  #edits: ReadonlyMap<string, string> = new Map();
  #clock = 0;

  constructor(copy: Copy, workspace: Workspace, tree: ReadonlyMap<string, FileVersion>) {
    this.#copy = copy;
    this.#store = workspace.store;
    this.#builds = findBuilds(workspace);
    this.#tree = tree;
    this.#inventories = {
      root: takeInventory(copy.root, []),
      temp: takeInventory(copy.tempDir, []),
    };
    for (const [name, { mode }] of tree) {
      if (mode !== SUBMODULE_MODE) this.#first.set(name, statOf(path.join(copy.root, name)));
    }
    this.#last = new Map(this.#first);
  }

  /** Makes `edits` all that differs from the new copy, apart from builds if those are kept. */
  async reset(edits: ReadonlyMap<string, string>, keepsBuilds = true): Promise<void> {
    const { root, tempDir } = this.#copy;
    for (const [place, folder] of [
      ['root', root],
      ['temp', tempDir],
    ] as const) {
      const { kept, parent } = this.#builds[place];
      await removeAdded(folder, this.#inventories[place], {
        kept: keepsBuilds ? kept : null,
        parent,
      });
    }

    const isEdited = (name: string): boolean => edits.has(name) || this.#edits.has(name);
    const stale = [...this.#last].flatMap(([name, last]) => {
      const now = statOf(path.join(root, name));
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
      const file = path.join(
        makeFolder(root, ...path.dirname(name).split('/')),
        path.basename(name),
      );
      fs.rmSync(file, { force: true, recursive: true });
      if (this.#tree.get(name)?.mode === SYMLINK_MODE) fs.symlinkSync(content, file);
      else fs.writeFileSync(file, content, { flag: 'wx', mode: first?.mode });
      const time = isEdited(name) || !first ? this.#clock : first.mtimeMs / 1000;
      fs.lutimesSync(file, time, time);
      if (first) this.#last.set(name, statOf(file));
    }
    this.#edits = edits;
  }
}
