import path from 'node:path';
import { isInTestFolder, isTestPath } from '../files/paths.js';
import { isExpectedPath } from '../files/tests.js';
import { entriesOf } from '../lib/files.js';
import { parentFolders } from '../lib/globs.js';
import type { FileChange, FileVersion } from '../model/tree.js';

const MOST_FOLDERS = 500;
const MOST_FILES = 50;
const SCRATCH = /^\.|cache|^te?mp$/i;

/** The files that a run left near the change's tests, where expected output is kept. */
export function findCreated(
  root: string,
  files: ReadonlyMap<string, FileVersion>,
  changes: readonly FileChange[],
): string[] {
  const tests = changes.filter((edit) => edit.after && isTestPath(edit.path, 'possible'));
  const folders = new Set(tests.flatMap((edit) => ['.', ...parentFolders(edit.path)]));
  const created: string[] = [];
  for (const folder of folders) {
    for (const entry of entriesOf(path.join(root, folder))) {
      const file = path.posix.join(folder, entry.name);
      if (SCRATCH.test(entry.name) || files.has(file)) continue;
      if (entry.isFile()) created.push(file);
      const mayHoldSome = isInTestFolder(`${file}/`) || isExpectedPath(file);
      if (entry.isDirectory() && mayHoldSome && folders.size < MOST_FOLDERS) folders.add(file);
    }
  }
  return created.slice(0, MOST_FILES);
}
