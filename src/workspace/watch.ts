import { type BigIntStats, lstatSync } from 'node:fs';
import path from 'node:path';
import { parentFolders } from '../lib/globs.js';

function statOf(root: string, file: string): BigIntStats | undefined {
  try {
    return lstatSync(path.join(root, file), { bigint: true });
  } catch {
    return undefined;
  }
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
