import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { assertScratchExists, cacheFolder, labelCopy } from '../../lib/cache/cache.js';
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
import { VERSION } from '../../lib/version.js';
import { hasProcessIn } from '../../sandbox/processes.js';
import type { Filled, Previous } from '../fill.js';
import type { Inventory } from '../inventory.js';
import { type Place, removeAddedFiles, repair } from './repair.js';

/** A cache folder that holds one copy of a working tree, locked while a run uses it. */
interface Slot {
  readonly folder: string;
  readonly release: Release;
}

/** Locks a free slot that belongs to this working tree, or makes a new one. */
function lockSlot(cacheDir: string, root: string): Slot {
  const slots = cacheFolder(cacheDir, 'copies');
  const prefix = `${sha256(root).slice(0, 12)}-`;
  const names = readdirSync(slots).filter((name) => name.startsWith(prefix));
  for (;;) {
    const folder = path.join(slots, names.shift() ?? prefix + randomBytes(3).toString('hex'));
    const release = tryLock(folder);
    if (release) return { folder, release };
  }
}

const IDLE = 'idle';

/** A copy that an earlier stage left, and that can still be trusted. */
export interface IdleCopy {
  /** Hash of the inputs that force a full rebuild of the copy. */
  readonly key: string;
  /** Removes whatever has been touched in the copy, and moves it to the slot's `root`. */
  reopen(): Previous;
}

interface State {
  readonly version: string;
  readonly bootedAt: number;
  readonly root: string;
  readonly mark: string;
  readonly index: string;
  readonly key: string;
  readonly filled: Filled;
}

/**
 * One copy in the cache. In use it has a new random path, beyond the reach of any process that an
 * earlier check left. Only a copy that was put away as `idle` is used again.
 */
export class WarmSlot {
  readonly root: string;
  readonly index: string;
  /** Holds all that is taken out of the copy. */
  readonly trash: string;
  readonly #slot: Slot;
  readonly #source: string;
  readonly #idle: Place;
  #inventory: Inventory = [];

  constructor(cacheDir: string, source: string, scratch: string) {
    this.#slot = lockSlot(cacheDir, source);
    this.#source = source;
    const name = path.basename(source) || 'repo';
    this.root = this.#at(randomBytes(5).toString('hex'), name);
    this.index = this.#at('index');
    this.trash = mkdtempSync(`${scratch}/trash-`);
    this.#idle = { root: this.#at(IDLE, name), trash: this.trash };
  }

  #at(...names: string[]): string {
    return path.join(this.#slot.folder, ...names);
  }

  assertExists(): void {
    assertScratchExists(this.#slot.folder);
  }

  /** Finds what was touched in the slot's idle copy. Undefined if there is none that can be trusted. */
  async inspect(): Promise<IdleCopy | undefined> {
    const state = loadRecord(this.#at('state')) as State | undefined;
    if (state?.version !== VERSION || !isSameBoot(state.bootedAt)) return undefined;
    if (identify(this.index) !== state.index || hasProcessIn(this.#slot.folder)) return undefined;
    const top = path.relative(this.#slot.folder, this.#idle.root);
    const found = await changedSinceMark(this.#slot.folder, top, state.mark);
    const changed = new Set(found.map((name) => name.slice(Buffer.byteLength(top) + 1) || '.'));
    const reopen = (): Previous => {
      const lost = repair(this.#idle, state.filled.inventory, changed);
      renameSync(this.#at(IDLE), path.dirname(this.root));
      return { ...state.filled, root: state.root, lost };
    };
    return { key: state.key, reopen };
  }

  /** Discards the slot's copy and makes an empty folder at `root`. */
  reset(): void {
    this.#discard();
    mkdirSync(this.root, { recursive: true });
  }

  #discard(): void {
    const trash = mkdtempSync(`${this.trash}/`);
    for (const name of readdirSync(this.#slot.folder)) {
      if (name !== 'lock') renameSync(this.#at(name), path.join(trash, name));
    }
    this.#inventory = [];
  }

  /** Records the copy as it is now, before any check runs in it. */
  async record(key: string, filled: Filled, bytes: number): Promise<void> {
    const { inventory } = filled;
    this.#inventory = inventory;
    const mark = await markTime(this.#slot.folder);
    const facts = {
      version: VERSION,
      bootedAt: bootTime(),
      root: this.root,
      index: identify(this.index),
    };
    saveRecord(this.#at('state'), { ...facts, mark, key, filled } satisfies State);
    labelCopy(this.#slot.folder, { bytes: bytes + inventory.length * 4096, root: this.#source });
  }

  /** Puts a recorded copy away for the next stage or run. */
  putAway(): void {
    try {
      renameSync(path.dirname(this.root), this.#at(IDLE));
      removeAddedFiles(this.#idle, this.#inventory);
    } catch {
      this.#discard();
    }
  }

  release(): void {
    this.#slot.release();
  }
}
