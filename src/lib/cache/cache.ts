import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
} from 'node:fs';
import path from 'node:path';
import { CountercheckError, errorMessage } from '../errors.js';
import { makeFolder, removeIfEmpty, removeTree } from '../files.js';
import { cacheRoots, type Host } from '../host.js';
import { tryLock } from './lock.js';
import { isAbandoned, uniqueName } from './owner.js';
import { loadRecord, saveRecord } from './records.js';
import { whyUnwritable } from './unwritable.js';

/** Countercheck deletes only inside this subfolder, since the user's cache folder may be shared. */
const OWN_FOLDER = 'countercheck.v1';
/** Nothing writes to `code`. It is listed so that a folder left by an older release is removed. */
const KINDS = [
  'runs',
  'copies',
  'code',
  'indexes',
  'baselines',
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

interface CopyLabel {
  readonly bytes: number;
  readonly root: string;
}

/** Makes the folder for one kind of entry, and throws a clear error if it cannot be written to. */
export function cacheFolder(cacheDir: string, kind: Kind): string {
  try {
    const folder = realpathSync.native(makeFolder(cacheDir, OWN_FOLDER, kind));
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (error) {
    throw new CountercheckError(
      'cache_unusable',
      `The cache folder ${cacheDir} cannot be written: ${whyUnwritable(cacheDir) ?? errorMessage(error)}. Set COUNTERCHECK_CACHE_DIR to a folder that you can write to, outside the repository.`,
      error,
    );
  }
}

/**
 * Records a copy's size, which is slow to measure later, and the working tree that it belongs to.
 */
export function labelCopy(slot: string, label: CopyLabel): void {
  saveRecord(path.join(slot, 'label'), label);
}

function sizeOf(file: string): number {
  const stats = lstatSync(file);
  const inside = stats.isDirectory() ? readdirSync(file) : [];
  return inside.reduce((bytes, name) => bytes + sizeOf(path.join(file, name)), stats.blocks * 512);
}

function describe(place: Place): Entry {
  const { kind, file } = place;
  try {
    const usedAt = lstatSync(file).mtimeMs;
    if (kind !== 'copies') return { ...place, usedAt, bytes: sizeOf(file) };
    const { bytes, root } = loadRecord(path.join(file, 'label')) as CopyLabel;
    return { ...place, bytes, usedAt: existsSync(root) ? usedAt : 0 };
  } catch {
    return { ...place, bytes: 0, usedAt: 0 };
  }
}

function placesOf(root: string, kind: Kind): Place[] {
  const folder = path.join(root, OWN_FOLDER, kind);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).map((name) => ({ root, kind, file: path.join(folder, name) }));
}

function allPlaces(host: Host): Place[] {
  return cacheRoots(host).flatMap((root) => KINDS.flatMap((kind) => placesOf(root, kind)));
}

/** Removes a cache entry. Returns false, and leaves it, if a run is using it. */
async function remove({ root, kind, file }: Place): Promise<boolean> {
  if (kind === 'runs' && !isAbandoned(file)) return false;
  if (!lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    rmSync(file, { force: true });
    return true;
  }
  if (kind !== 'runs' && !tryLock(file)) return false;
  // The folder is renamed before it is deleted, so that no run finds it half removed.
  const trash = path.join(cacheFolder(root, 'runs'), uniqueName());
  renameSync(file, trash);
  await removeTree(trash);
  return true;
}

/**
 * Removes leftovers of killed runs and long-unused entries, then the oldest until the limit is met.
 */
export async function trimCache(host: Host): Promise<void> {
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
