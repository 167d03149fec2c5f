import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { allEnded } from './collections.js';

/** Enough to be worth a start of `cp`, and few enough to keep every core busy until the end. */
const ENTRIES_PER_START = 64;

const cp = (...args: string[]): Promise<unknown> => promisify(execFile)('/bin/cp', args);

/** `cp` works on one core, so the entries of a large folder are shared out among several. */
async function cloneInParts(flags: string[], source: string, target: string): Promise<void> {
  const stats = fs.lstatSync(source);
  const entries = stats.isDirectory() ? fs.readdirSync(source) : [];
  if (entries.length <= ENTRIES_PER_START) {
    await cp(...flags, source, target);
    return;
  }
  fs.mkdirSync(target, { recursive: true });
  const whenFree = pLimit(availableParallelism());
  const parts: Promise<unknown>[] = [];
  while (entries.length > 0) {
    const part = entries.splice(0, ENTRIES_PER_START).map((name) => `${source}/${name}`);
    parts.push(whenFree(cp, ...flags, ...part, target));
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
  // Only APFS clones, within one volume, and BusyBox's cp lacks the long options. A name that is
  // not UTF-8 cannot be passed as an argument.
  await cloneInParts(cloning, ...places()).catch(() => cp('-RPp', ...places()));
}
