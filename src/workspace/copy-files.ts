import * as fs from 'node:fs';
import path from 'node:path';
import { orUndefined } from '../lib/errors.js';
import { entriesOf } from '../lib/files.js';
import { parentFolders } from '../lib/globs.js';

function statOf(root: string, file: string): fs.BigIntStats | undefined {
  return orUndefined(() => fs.lstatSync(path.join(root, file), { bigint: true }));
}

/**
 * Returns a function that lists the files touched since now. A program can put back a file's
 * content and modification time, but not its inode's change time.
 */
export function watchFiles(root: string, files: readonly string[]): () => string[] {
  const folders = new Set(files.flatMap(parentFolders));
  const stamps = [...files, ...folders].map((file) => {
    const stats = statOf(root, file);
    return { file, inode: stats?.ino, changed: stats?.ctimeNs };
  });
  return () =>
    stamps
      .filter(({ file, inode, changed }) => {
        const now = statOf(root, file);
        if (now?.ino !== inode) return true;
        if (now?.ctimeNs === changed) return false;
        // Adding a file to a folder is allowed, and sets both of the folder's times. Moving the
        // folder away and back is not allowed, and sets only its change time.
        return !folders.has(file) || now?.ctimeNs !== now?.mtimeNs;
      })
      .map(({ file }) => file);
}

// A check may have left anything in its folders: links to the host's secrets, or a pipe that never ends.

/** The content of a plain file of at most `limit` bytes, or why there is none. */
export function readPlainFile(
  file: string,
  limit: number,
): Buffer | 'missing' | 'not a plain file' | 'too large' {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return 'missing';
  let descriptor: number | undefined;
  try {
    if (fs.realpathSync(file) !== file) return 'not a plain file';
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return 'not a plain file';
    return stats.size > limit ? 'too large' : fs.readFileSync(descriptor);
  } catch {
    return 'not a plain file';
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The absolute paths of a folder's own files with this extension, in order. */
export function filesEndingIn(folder: string, extension: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isDirectory() && entry.name.endsWith(extension))
    .map(({ name }) => path.join(folder, name))
    .sort();
}
