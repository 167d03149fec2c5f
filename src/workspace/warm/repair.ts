import * as fs from 'node:fs';
import { posix } from 'node:path';
import { removeIfEmpty, tryLstat } from '../../lib/files.js';
import { parentFolders } from '../../lib/globs.js';
import { rawPath } from '../../lib/paths.js';
import { fromLatin1 } from '../../lib/text.js';
import { child, type Inventory, namesOf, newTrashPath } from '../inventory.js';

// Paths in this file are `latin1`, as in an inventory.

/**
 * Removes every `changed` file from the copy, and returns the paths that must be written again.
 * A touched folder is replaced by a new one, since a check may have given it attributes or an ACL.
 */
export function repair(
  { root, trash }: { root: string; trash: string },
  inventory: Inventory,
  changed: ReadonlySet<string>,
): string[] {
  const folders = new Map(inventory);
  const touched = new Set(
    [...changed].map((name) => (folders.has(name) ? name : posix.dirname(name))),
  );
  const lost = new Set<string>();
  const isIntact = (name: string): boolean => {
    const [stats, folder] = [tryLstat(rawPath(root, name)), folders.get(name)];
    // If two folders were swapped, their files look untouched, so the folder's inode is compared.
    return folder
      ? stats?.ino === folder.inode && stats.isDirectory()
      : stats?.isDirectory() === false && !changed.has(name);
  };
  if (!isIntact('.')) throw new Error('the copy was replaced');

  for (const [name, known] of inventory) {
    if (!touched.has(name) || [...parentFolders(name), name].some((at) => lost.has(at))) continue;
    fs.chmodSync(rawPath(root, name), 0o700);
    const renewed = newTrashPath(trash);
    fs.mkdirSync(renewed);
    for (const entry of namesOf(known)) {
      const file = child(name, entry);
      if (!isIntact(file)) lost.add(file);
      else {
        // Moving a folder needs write permission on it. A later turn of the loop restores its mode.
        if (folders.has(file) && touched.has(file)) fs.chmodSync(rawPath(root, file), 0o700);
        fs.renameSync(rawPath(root, file), rawPath(renewed, entry));
      }
    }
    fs.renameSync(rawPath(root, name), newTrashPath(trash));
    fs.renameSync(renewed, rawPath(root, name));
    fs.chmodSync(rawPath(root, name), known.mode);
  }
  // The next tree may have no use for a folder that is now empty.
  const emptied = [...lost].flatMap((name) =>
    parentFolders(name)
      .reverse()
      .filter((at) => removeIfEmpty(rawPath(root, at))),
  );
  return [...lost, ...emptied].map(fromLatin1);
}
