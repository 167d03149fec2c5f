// Notices the tracked files that a check writes. A program can put back a file's content and
// modification time, but not its inode's change time.
import { type BigIntStats, lstatSync, mkdtempSync } from 'node:fs';
import { posix } from 'node:path';
import { findChanged, markTime } from '../lib/cache/change-times.js';
import { orUndefined } from '../lib/errors.js';
import { parentFolders } from '../lib/globs.js';

/** Above this, one pass of `find` after the run is quicker than a look at each file before and after. */
const MOST_STAMPED = 2000;

type Written = () => Promise<string[]>;

const statOf = (root: string, file: string): BigIntStats | undefined =>
  orUndefined(() => lstatSync(`${root}/${file}`, { bigint: true }));

function stamp(root: string, paths: Iterable<string>): () => string[] {
  const stamps = [...paths].map((file) => {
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
        return !now?.isDirectory() || now.ctimeNs !== now.mtimeNs;
      })
      .map(({ file }) => file);
}

/** Watches many files, each of which lies below one of the folders in `tops`. */
async function sweep(
  root: string,
  files: readonly string[],
  tops: readonly string[],
  scratch: string,
): Promise<Written> {
  const folder = mkdtempSync(`${scratch}/watch-`);
  await markTime(folder);
  const since = lstatSync(`${folder}/stamp`, { bigint: true }).mtimeNs;
  const places = tops.map((top) => `./${top}`);
  return async () => {
    // A check can make `find` fail, by removing or closing a folder. Every file is then looked at.
    const found = await findChanged(root, places, `${folder}/stamp`).catch(() => undefined);
    const changed =
      found && new Set(found.map((it) => Buffer.from(it, 'latin1').toString().slice(2)));
    if (changed?.size === 0) return [];
    return files.filter((file) => {
      if (changed && !changed.has(file) && !changed.has(posix.dirname(file))) return false;
      const now = statOf(root, file);
      return !now || now.ctimeNs > since;
    });
  };
}

/** Returns a function that lists those of the files, and of their folders, that were touched since now. */
export async function watchFiles(
  root: string,
  files: readonly string[],
  scratch: string,
): Promise<Written> {
  const homes = new Set(files.map((file) => file.slice(0, file.lastIndexOf('/') + 1)));
  const folders = new Set([...homes].flatMap((home) => parentFolders(`${home}file`)));
  const isSwept = (file: string): boolean => files.length > MOST_STAMPED && file.includes('/');
  const stamped = stamp(root, [...files.filter((file) => !isSwept(file)), ...folders]);
  const [nested, tops] = [files.filter(isSwept), [...folders].filter((it) => !it.includes('/'))];
  const swept = nested.length > 0 ? await sweep(root, nested, tops, scratch) : undefined;
  return async () => [...((await swept?.()) ?? []), ...stamped()];
}
