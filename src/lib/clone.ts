import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { allEnded } from './collections.js';
import { execProgram } from './files.js';

/** Enough to be worth a start of `cp`, and few enough to keep every core busy until the end. */
const ENTRIES_PER_START = 64;
/** How far down the packages may be: a venv has them in lib/python3/site-packages. */
const PACKAGES_DEPTH = 3;

const cp = (...args: string[]): Promise<unknown> => execProgram('/bin/cp', args);

/** Of a folder with few subfolders, those that lead to many. Null if there is nothing to share out. */
function findLarge(folder: string, depth: number): string[] | null {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  const subfolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  if (subfolders.length > ENTRIES_PER_START) return [];
  const large = subfolders.filter((name) => depth > 0 && findLarge(`${folder}/${name}`, depth - 1));
  return large.length > 0 ? large : null;
}

/** `cp` works on one core, so the entries of a large folder are shared out among several. */
async function copyInParts(
  copy: (...paths: string[]) => Promise<unknown>,
  source: string,
  target: string,
): Promise<void> {
  const stats = fs.lstatSync(source);
  const large = stats.isDirectory() && findLarge(source, PACKAGES_DEPTH);
  if (!large) {
    await copy(source, target);
    return;
  }
  fs.mkdirSync(target, { recursive: true });
  const rest = fs.readdirSync(source).filter((name) => !large.includes(name));
  const parts: Promise<unknown>[] = large.map((name) =>
    copyInParts(copy, `${source}/${name}`, `${target}/${name}`),
  );
  while (rest.length > 0) {
    const names = rest.splice(0, ENTRIES_PER_START);
    parts.push(copy(...names.map((name) => `${source}/${name}`), target));
  }
  await allEnded(parts);
  fs.chmodSync(target, stats.mode);
  fs.utimesSync(target, stats.atime, stats.mtime);
}

/**
 * Copies with `cp`, keeping times and links, and clones where the file system can. `places` gives
 * the source and the target, before each try.
 */
export async function cloneFiles(
  places: () => [source: string, target: string],
  platform: NodeJS.Platform,
): Promise<void> {
  const cloning =
    platform === 'darwin' ? ['-cRPp'] : ['-a', '--no-preserve=ownership', '--reflink=auto'];
  const whenFree = pLimit(availableParallelism());
  const clone = (...paths: string[]): Promise<unknown> => whenFree(cp, ...cloning, ...paths);
  // Only APFS clones, within one volume, and BusyBox's cp lacks the long options. A name that is
  // not UTF-8 cannot be passed as an argument.
  await copyInParts(clone, ...places()).catch(() => cp('-RPp', ...places()));
}
