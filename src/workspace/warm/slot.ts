import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, utimesSync } from 'node:fs';
import { uptime } from 'node:os';
import path from 'node:path';
import { VERSION } from '../../lib/version.js';
import { hasProcessIn } from '../../sandbox/processes.js';
import { labelCopy } from '../../cache/cache.js';
import { changedSinceMark, identify, markTime } from '../../cache/change-times.js';
import { loadRecord, saveRecord } from '../../cache/records.js';
import { claimSlot, type Slot } from '../../cache/slots.js';
import { type Inventory, mend, type Place, sweepOut, takeInventory } from './mend.js';
import type { Earlier, Placed } from './dependencies.js';

const IDLE = 'idle';
const CLOCK_SLACK_MS = 60_000;

/** What a copy was made to hold. */
export interface Holding extends Placed {
  /** Stands for all that an update cannot change. */
  readonly key: string;
  readonly tree: string;
}

interface State {
  readonly version: string;
  readonly bootedAt: number;
  readonly root: string;
  readonly mark: string;
  readonly index: string;
  readonly inventory: Inventory;
  readonly holding: Holding;
}

const bootTime = (): number => Date.now() - uptime() * 1000;

/**
 * One copy in the cache. In use it has a new random path, beyond the reach of any process that an
 * earlier check left. Only a copy that was put away as `idle` is used again.
 */
export class WarmSlot {
  readonly root: string;
  readonly index: string;
  readonly #slot: Slot;
  readonly #source: string;
  readonly #idle: Place;
  #inventory: Inventory = [];

  constructor(cacheDir: string, source: string, scratch: string) {
    this.#slot = claimSlot(cacheDir, source);
    this.#source = source;
    const name = path.basename(source) || 'repo';
    this.root = this.#at(randomBytes(5).toString('hex'), name);
    this.index = this.#at('index');
    this.#idle = { root: this.#at(IDLE, name), trash: mkdtempSync(`${scratch}/trash-`) };
  }

  #at(...names: string[]): string {
    return path.join(this.#slot.folder, ...names);
  }

  /** Finds what has been touched. The function that it gives, if the copy is of use, puts that right. */
  async inspect(): Promise<{ key: string; reopen: () => Earlier & Holding } | undefined> {
    const state = loadRecord(this.#at('state')) as State | undefined;
    // A crash can lose what was written without a trace, and a clock that was set hides writes.
    if (state?.version !== VERSION || Math.abs(state.bootedAt - bootTime()) > CLOCK_SLACK_MS)
      return undefined;
    if (identify(this.index) !== state.index || hasProcessIn(this.#slot.folder)) return undefined;
    const top = path.relative(this.#slot.folder, this.#idle.root);
    const found = await changedSinceMark(this.#slot.folder, top, state.mark);
    const changed = new Set(found.map((name) => name.slice(Buffer.byteLength(top) + 1) || '.'));
    const reopen = (): Earlier & Holding => {
      const lost = mend(this.#idle, state.inventory, changed);
      renameSync(this.#at(IDLE), path.dirname(this.root));
      this.#inventory = state.inventory;
      return { ...state.holding, root: state.root, lost };
    };
    return { key: state.holding.key, reopen };
  }

  /** Leaves an empty root. */
  reset(): void {
    this.#discard();
    mkdirSync(this.root, { recursive: true });
  }

  #discard(): void {
    const trash = mkdtempSync(`${this.#idle.trash}/`);
    for (const name of readdirSync(this.#slot.folder)) {
      if (name !== 'lock') renameSync(this.#at(name), path.join(trash, name));
    }
    this.#inventory = [];
  }

  /** Records the copy as it is now, before any check runs in it. */
  async record(holding: Holding, bytes: number): Promise<void> {
    // git reads again each file that is as new as the index.
    const soon = new Date(Date.now() + 2000);
    utimesSync(this.index, soon, soon);
    const inventory = (this.#inventory = takeInventory(this.root, this.#inventory));
    const mark = await markTime(this.#slot.folder);
    const facts = {
      version: VERSION,
      bootedAt: bootTime(),
      root: this.root,
      index: identify(this.index),
    };
    saveRecord(this.#at('state'), { ...facts, mark, inventory, holding } satisfies State);
    labelCopy(this.#slot.folder, { bytes: bytes + inventory.length * 4096, root: this.#source });
  }

  /** Puts a recorded copy away for the next stage or run. */
  putAway(): void {
    try {
      renameSync(path.dirname(this.root), this.#at(IDLE));
      sweepOut(this.#idle, this.#inventory);
    } catch {
      this.#discard();
    }
  }

  release(): void {
    this.#slot.release();
  }
}
