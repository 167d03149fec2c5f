import * as fs from 'node:fs';
import { posix } from 'node:path';
import { parentFolders } from '../../lib/globs.js';
import { removeIfEmpty } from '../../lib/files.js';
import { child, type Folder, type Inventory, namesOf, within } from '../inventory.js';

// Paths in this file are `latin1`, as in an inventory.

export interface Place {
  readonly root: string;
  /** A folder on the same file system, into which stray files are moved. */
  readonly trash: string;
}

function statOf(root: string, name: string): fs.Stats | undefined {
  return fs.lstatSync(within(root, name), { throwIfNoEntry: false });
}

function isSameFolder(stats: fs.Stats | undefined, known: Folder): stats is fs.Stats {
  return stats?.ino === known.inode && stats.isDirectory();
}

function newTrashPath({ trash }: Place): string {
  return `${fs.mkdtempSync(`${trash}/`)}/x`;
}

/** Takes out the files that checks added, which may be large or secret. */
export function removeAddedFiles(place: Place, inventory: Inventory): void {
  const gone = new Set<string>();
  for (const [name, known] of inventory) {
    const stats = gone.has(posix.dirname(name)) ? undefined : statOf(place.root, name);
    if (!stats) gone.add(name);
    if (!stats || (isSameFolder(stats, known) && stats.ctimeMs === known.changedAt)) continue;
    const isKnown = isSameFolder(stats, known);
    if (!isKnown) gone.add(name);
    if (isKnown) fs.chmodSync(within(place.root, name), 0o700);
    const expected = new Set(namesOf(known));
    const entries = isKnown ? fs.readdirSync(within(place.root, name), 'latin1') : [];
    const strays = isKnown
      ? entries.filter((entry) => !expected.has(entry)).map((entry) => child(name, entry))
      : [name];
    for (const stray of strays) fs.renameSync(within(place.root, stray), newTrashPath(place));
  }
}

/**
 * Removes every `changed` file from the copy, and returns the paths that must be written again.
 * A touched folder is replaced by a new one, since a check may have given it attributes or an ACL.
 */
export function repair(place: Place, inventory: Inventory, changed: ReadonlySet<string>): string[] {
  const { root } = place;
  const folders = new Map(inventory);
  const touched = new Set(
    [...changed].map((name) => (folders.has(name) ? name : posix.dirname(name))),
  );
  const lost = new Set<string>();
  const isIntact = (name: string): boolean => {
    const [stats, folder] = [statOf(root, name), folders.get(name)];
    // If two folders were swapped, their files look untouched, so the folder's inode is compared.
    return folder
      ? isSameFolder(stats, folder)
      : stats?.isDirectory() === false && !changed.has(name);
  };
  if (!isIntact('.')) throw new Error('the copy was replaced');

  for (const [name, known] of inventory) {
    if (!touched.has(name) || [...parentFolders(name), name].some((at) => lost.has(at))) continue;
    fs.chmodSync(within(root, name), 0o700);
    const renewed = newTrashPath(place);
    fs.mkdirSync(renewed);
    for (const entry of namesOf(known)) {
      const file = child(name, entry);
      if (!isIntact(file)) lost.add(file);
      else {
        // Moving a folder needs write permission on it. A later turn of the loop restores its mode.
        if (folders.has(file) && touched.has(file)) fs.chmodSync(within(root, file), 0o700);
        fs.renameSync(within(root, file), within(renewed, entry));
      }
    }
    fs.renameSync(within(root, name), newTrashPath(place));
    fs.renameSync(renewed, within(root, name));
    fs.chmodSync(within(root, name), known.mode);
  }
  // The next tree may have no use for a folder that is now empty.
  const emptied = [...lost].flatMap((name) =>
    parentFolders(name)
      .reverse()
      .filter((at) => removeIfEmpty(within(root, at))),
  );
  return [...lost, ...emptied].map((name) => Buffer.from(name, 'latin1').toString());
}
