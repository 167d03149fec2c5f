import * as fs from 'node:fs';
import path from 'node:path';
import { CountercheckError, errorCode, errorMessage } from '../errors.js';
import { makeFolder, removeIfEmpty, removeTree, tryLstat, walkTree } from '../files.js';
import { cacheRoots, type Host } from '../host.js';
import { isAbandoned, tryLock, uniqueName } from './lock.js';
import { loadRecord } from './records.js';

/**
 * Says why a folder cannot be made or written to, if its path shows that. Node's recursive `mkdir`
 * reports a read-only file system as a missing file, so its own error would mislead.
 */
function whyUnwritable(folder: string): string | undefined {
  let nearest = folder;
  while (!fs.existsSync(nearest)) {
    if (tryLstat(nearest)?.isSymbolicLink())
      return `${nearest} is a link to something that is gone`;
    nearest = path.dirname(nearest);
  }
  if (!fs.statSync(nearest).isDirectory()) return `${nearest} is a file`;
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return errorCode(error) === 'EROFS'
      ? `${nearest} is on a read-only file system`
      : `you have no permission to write in ${nearest}`;
  }
}

/** Throws if a folder that the run works in was deleted, since later results are unreliable. */
export function assertScratchExists(folder: string): void {
  if (fs.existsSync(folder)) return;
  throw new CountercheckError(
    'cache_deleted',
    'The cache folder was deleted during the run, so there is no verdict. Run again.',
  );
}

export interface ScratchOptions {
  /**
   * Returns while the folder, which may hold large builds, is still being deleted. Node stays alive
   * until it is gone, so this is not for a caller that ends with `process.exit`.
   */
  readonly returnsEarly?: boolean;
}

/** Runs `work` with a private folder in the cache, and tidies the cache afterwards. */
export async function withScratch<T>(
  host: Host,
  work: (folder: string) => Promise<T>,
  { returnsEarly }: ScratchOptions = {},
): Promise<T> {
  const folder = path.join(cacheFolder(host.copiesDir, 'runs'), uniqueName());
  fs.mkdirSync(folder, { mode: 0o700 });
  try {
    return await work(folder);
  } catch (error) {
    assertScratchExists(folder);
    throw error;
  } finally {
    // A failure to clean up is ignored, because a later run removes abandoned folders.
    const removed = removeTree(folder).catch(() => undefined);
    await Promise.allSettled([trimCache(host), returnsEarly || removed]);
  }
}

/** Countercheck deletes only inside this subfolder, since the user's cache folder may be shared. */
const OWN_FOLDER = 'countercheck.v1';
const KINDS = [
  'runs',
  'copies',
  'indexes',
  'baselines',
  'reads',
  'builds',
  'verified',
  'sessions',
] as const;
const LONGEST_UNUSED_MS = 30 * 86_400_000;
const MOST_COPIES = 32;

type Kind = (typeof KINDS)[number];

interface Place {
  readonly root: string;
  readonly kind: Kind;
  readonly file: string;
}

interface Entry extends Place {
  readonly bytes: number;
  readonly usedAt: number;
}

/** A copy's size, which is slow to measure later, and the working tree that it belongs to. */
export interface CopyLabel {
  readonly bytes: number;
  readonly root: string;
}

/** Makes the folder for one kind of entry, and throws a clear error if it cannot be written to. */
export function cacheFolder(cacheDir: string, kind: Kind): string {
  try {
    const folder = fs.realpathSync.native(makeFolder(cacheDir, OWN_FOLDER, kind));
    fs.accessSync(folder, fs.constants.W_OK);
    return folder;
  } catch (error) {
    throw new CountercheckError(
      'cache_unusable',
      `The cache folder ${cacheDir} cannot be written: ${whyUnwritable(cacheDir) ?? errorMessage(error)}. Set COUNTERCHECK_CACHE_DIR to a folder that you can write to, outside the repository.`,
      error,
    );
  }
}

function describe(place: Place): Entry {
  const { kind, file } = place;
  try {
    const usedAt = fs.lstatSync(file).mtimeMs;
    if (kind !== 'copies') {
      const blocks = walkTree(file).reduce((sum, { stats }) => sum + stats.blocks, 0);
      return { ...place, usedAt, bytes: blocks * 512 };
    }
    const { bytes, root } = loadRecord(path.join(file, 'label')) as CopyLabel;
    return { ...place, bytes, usedAt: fs.existsSync(root) ? usedAt : 0 };
  } catch {
    return { ...place, bytes: 0, usedAt: 0 };
  }
}

function placesOf(root: string, kind: Kind): Place[] {
  const folder = path.join(root, OWN_FOLDER, kind);
  if (!tryLstat(folder)?.isDirectory()) return [];
  return fs.readdirSync(folder).map((name) => ({ root, kind, file: path.join(folder, name) }));
}

function allPlaces(host: Host): Place[] {
  return cacheRoots(host).flatMap((root) => KINDS.flatMap((kind) => placesOf(root, kind)));
}

/** Removes a cache entry. Returns false, and leaves it, if a run is using it. */
async function remove({ root, kind, file }: Place): Promise<boolean> {
  if (kind === 'runs' && !isAbandoned(file)) return false;
  if (!tryLstat(file)?.isDirectory()) {
    fs.rmSync(file, { force: true });
    return true;
  }
  if (kind !== 'runs' && !tryLock(file)) return false;
  // The folder is renamed before it is deleted, so that no run finds it half removed.
  const trash = path.join(cacheFolder(root, 'runs'), uniqueName());
  fs.renameSync(file, trash);
  await removeTree(trash);
  return true;
}

/** Removes leftovers of killed runs and long-unused entries, then the oldest over the limit. */
async function trimCache(host: Host): Promise<void> {
  const now = Date.now();
  const entries = allPlaces(host).map((place) =>
    place.kind === 'runs' ? { ...place, bytes: 0, usedAt: 0 } : describe(place),
  );
  // A session's base cannot be made again, so it is the last to go.
  const rank = ({ kind, usedAt }: Entry): number => usedAt + (kind === 'sessions' ? now : 0);
  const kept = { bytes: 0, copies: 0 };
  for (const entry of entries.sort((a, b) => rank(b) - rank(a))) {
    const copies = kept.copies + Number(entry.kind === 'copies');
    const bytes = kept.bytes + entry.bytes;
    const fits =
      bytes <= host.cacheLimit && copies <= MOST_COPIES && now - entry.usedAt < LONGEST_UNUSED_MS;
    // A failure to remove is ignored, because another run may be removing the same entry.
    if (fits) Object.assign(kept, { bytes, copies });
    else await remove(entry).catch(() => false);
  }
}

export async function emptyCache(host: Host): Promise<{ bytes: number; inUse: number }> {
  const result = { bytes: 0, inUse: 0 };
  for (const entry of allPlaces(host).map(describe)) {
    if (await remove(entry)) result.bytes += entry.bytes;
    else result.inUse++;
  }
  const folders = result.inUse === 0 ? [...KINDS, '.'] : [];
  for (const root of cacheRoots(host)) {
    for (const name of folders) removeIfEmpty(path.join(root, OWN_FOLDER, name));
  }
  return result;
}
