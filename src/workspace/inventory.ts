import { lstatSync, readdirSync } from 'node:fs';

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

/** Turns a path of an inventory into one that `fs` takes. */
export function within(root: string, name: string): Buffer | string {
  if (name === '.') return root;
  if (!/[\x80-\xff]/.test(name)) return `${root}/${name}`;
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
}

/** Walks the folders of a copy, but reads the entries only of those that changed since `earlier`. */
export function takeInventory(root: string, earlier: Inventory): Inventory {
  const known = new Map(earlier);
  const inventory: [string, Folder][] = [];
  const visit = (name: string): void => {
    const location = within(root, name);
    const { ino: inode, ctimeMs: changedAt, mtimeMs: modifiedAt, mode } = lstatSync(location);
    let folder = known.get(name);
    if (folder?.inode !== inode || folder.changedAt !== changedAt) {
      const entries = readdirSync(location, { withFileTypes: true, encoding: 'latin1' });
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
