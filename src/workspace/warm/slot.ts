import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { mkdtempSync, readdirSync, renameSync } from 'node:fs';
import path, { posix } from 'node:path';
import { cacheFolder, type CopyLabel } from '../../lib/cache/cache.js';
import {
  bootTime,
  changedSinceMark,
  identify,
  isSameBoot,
  markTime,
} from '../../lib/cache/change-times.js';
import { type Release, tryLock } from '../../lib/cache/lock.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { sha256 } from '../../lib/digest.js';
import { removeIfEmpty, tryLstat } from '../../lib/files.js';
import { parentFolders } from '../../lib/globs.js';
import { rawPath } from '../../lib/paths.js';
import { fromLatin1 } from '../../lib/text.js';
import { VERSION } from '../../lib/version.js';
import { hasProcessIn } from '../../sandbox/processes.js';
import type { Filled, Previous } from '../fill.js';
import { child, type Inventory, namesOf, newTrashPath, removeAdded } from '../inventory.js';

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

const IDLE = 'idle';

interface State {
  readonly version: string;
  readonly bootedAt: number;
  readonly root: string;
  readonly mark: string;
  readonly index: string;
  /** Hash of the inputs that force a full rebuild of the copy. */
  readonly key: string;
  readonly filled: Filled;
}

/** A copy that an earlier stage left, and the paths that were touched in it. */
type IdleCopy = State & { readonly changed: ReadonlySet<string> };

/** Locks a free cache folder that belongs to this working tree, or makes a new one. */
function lockSlot(cacheDir: string, root: string): [folder: string, release: Release] {
  const slots = cacheFolder(cacheDir, 'copies');
  const prefix = `${sha256(root).slice(0, 12)}-`;
  const names = readdirSync(slots).filter((name) => name.startsWith(prefix));
  for (;;) {
    const folder = path.join(slots, names.shift() ?? prefix + randomBytes(3).toString('hex'));
    const release = tryLock(folder);
    if (release) return [folder, release];
  }
}

/**
 * One copy in the cache. In use it has a new random path, beyond the reach of any process that an
 * earlier check left. Only a copy that was put away as `idle` is used again.
 */
export class WarmSlot {
  readonly folder: string;
  readonly release: Release;
  readonly root: string;
  readonly index: string;
  /** Holds all that is taken out of the copy. */
  readonly trash: string;
  /** Undefined if there is no idle copy that can be trusted. */
  readonly inspected: Promise<IdleCopy | undefined>;
  readonly #source: string;
  readonly #idle: string;

  constructor(cacheDir: string, source: string, scratch: string) {
    [this.folder, this.release] = lockSlot(cacheDir, source);
    const name = path.basename(source) || 'repo';
    this.root = this.#at(randomBytes(5).toString('hex'), name);
    this.index = this.#at('index');
    this.trash = mkdtempSync(`${scratch}/trash-`);
    this.#source = source;
    this.#idle = path.join(IDLE, name);
    this.inspected = this.#inspect().catch(() => undefined);
  }

  #at(...names: string[]): string {
    return path.join(this.folder, ...names);
  }

  async #inspect(): Promise<IdleCopy | undefined> {
    const state = loadRecord(this.#at('state')) as State | undefined;
    if (state?.version !== VERSION || !isSameBoot(state.bootedAt)) return undefined;
    if (identify(this.index) !== state.index || hasProcessIn(this.folder)) return undefined;
    const found = await changedSinceMark(this.folder, this.#idle, state.mark);
    const start = Buffer.byteLength(this.#idle) + 1;
    return { ...state, changed: new Set(found.map((name) => name.slice(start) || '.')) };
  }

  /** If the idle copy has this key, removes what was touched in it, and moves it to `root`. */
  async reopen(key: string): Promise<Previous | undefined> {
    const idle = await this.inspected;
    if (idle?.key !== key) return undefined;
    const place = { root: this.#at(this.#idle), trash: this.trash };
    const lost = repair(place, idle.filled.inventory, idle.changed);
    renameSync(this.#at(IDLE), path.dirname(this.root));
    return { ...idle.filled, root: idle.root, lost };
  }

  discard(): void {
    for (const name of readdirSync(this.folder)) {
      if (name !== 'lock') renameSync(this.#at(name), newTrashPath(this.trash));
    }
  }

  /** Records the copy as it is now, before any check runs in it. */
  async record(key: string, filled: Filled, bytes: number): Promise<void> {
    const [mark, index] = [await markTime(this.folder), identify(this.index)];
    const state = { version: VERSION, bootedAt: bootTime(), root: this.root, mark, index };
    saveRecord(this.#at('state'), { ...state, key, filled } satisfies State);
    const label = { bytes: bytes + filled.inventory.length * 4096, root: this.#source };
    saveRecord(this.#at('label'), label satisfies CopyLabel);
  }

  /** Keeps the copy for the next stage or run, without added files, which may be large or secret. */
  putAway({ inventory }: Filled): void {
    try {
      renameSync(path.dirname(this.root), this.#at(IDLE));
      removeAdded(this.#at(this.#idle), inventory, () => this.trash);
    } catch {
      this.discard();
    }
  }
}
