import * as fs from 'node:fs';
import { removeIfEmpty } from '../lib/files.js';
import { rawPath } from '../lib/paths.js';

// Paths in an inventory are relative to the copy's root, which is ".". They are `latin1` strings,
// one character for each byte, because a check may create a name that is not valid UTF-8.

export interface Folder {
  readonly inode: number;
  /** The inode's change time, which no program can set. */
  readonly changedAt: number;
  readonly modifiedAt: number;
  readonly mode: number;
  /** The names of its entries, joined by "/". */
  readonly names: string;
  readonly subfolders: readonly string[];
}

/** The folders of a clean copy. Each comes before the folders inside it. */
export type Inventory = readonly (readonly [path: string, folder: Folder])[];

export const child = (folder: string, name: string): string =>
  folder === '.' ? name : `${folder}/${name}`;

export const namesOf = ({ names }: Folder): string[] => (names ? names.split('/') : []);

/** Walks the folders of a copy, but reads the entries only of those that changed since `earlier`. */
export function takeInventory(root: string, earlier: Inventory): Inventory {
  const known = new Map(earlier);
  const inventory: [string, Folder][] = [];
  const visit = (name: string): void => {
    const location = rawPath(root, name);
    const { ino: inode, ctimeMs: changedAt, mtimeMs: modifiedAt, mode } = fs.lstatSync(location);
    let folder = known.get(name);
    if (folder?.inode !== inode || folder.changedAt !== changedAt) {
      const entries = fs.readdirSync(location, { withFileTypes: true, encoding: 'latin1' });
      const subfolders = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
      const names = entries.map((entry) => entry.name).join('/');
      folder = { inode, changedAt, modifiedAt, mode, subfolders, names };
    }
    inventory.push([name, folder]);
    for (const subfolder of folder.subfolders) visit(child(name, subfolder));
  };
  visit('.');
  return inventory;
}

/** A free path in the trash folder. A folder is moved there, since deleting it takes long. */
export const newTrashPath = (trash: string): string => `${fs.mkdtempSync(`${trash}/`)}/x`;

/** Matches the paths that are left as they are, and the added folders that may lead to some. */
export interface Spared {
  readonly kept?: RegExp;
  readonly parent?: RegExp;
}

/**
 * Takes out what was added since the inventory, and makes each of its folders real again. A check
 * may have left links to anywhere, so no link is followed. `trash` is on the same file system.
 */
export function removeAdded(
  root: string,
  inventory: Inventory,
  trash: () => string,
  { kept, parent }: Spared = {},
): void {
  const discard = (name: string): void => {
    const file = rawPath(root, name);
    const isFolder = fs.lstatSync(file).isDirectory();
    if (isFolder) fs.chmodSync(file, 0o700);
    if (!isFolder) fs.unlinkSync(file);
    else if (!parent?.test(name)) fs.renameSync(file, newTrashPath(trash()));
    else {
      discardAllBut([], name);
      removeIfEmpty(file);
    }
  };
  const discardAllBut = (known: readonly string[], folder: string): void => {
    const isKnown = new Set(known);
    for (const entry of fs.readdirSync(rawPath(root, folder), 'latin1')) {
      if (!isKnown.has(entry) && !kept?.test(child(folder, entry))) discard(child(folder, entry));
    }
  };
  for (const [name, known] of inventory) {
    if (kept?.test(name)) continue;
    const folder = rawPath(root, name);
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (stats?.ino === known.inode && stats.ctimeMs === known.changedAt) continue;
    if (stats && !stats.isDirectory()) fs.unlinkSync(folder);
    if (!stats?.isDirectory()) fs.mkdirSync(folder);
    fs.chmodSync(folder, known.mode);
    discardAllBut(namesOf(known), name);
  }
}
