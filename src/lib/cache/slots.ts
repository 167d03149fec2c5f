import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../digest.js';
import { cacheFolder } from './cache.js';
import { type Release, tryLock } from './lock.js';

/** A cache folder that holds one copy of a working tree, locked while a run uses it. */
export interface Slot {
  readonly folder: string;
  readonly release: Release;
}

/** Locks a free slot that belongs to this working tree, or makes a new one. */
export function claimSlot(cacheDir: string, root: string): Slot {
  const slots = cacheFolder(cacheDir, 'copies');
  const prefix = `${sha256(root).slice(0, 12)}-`;
  const names = readdirSync(slots).filter((name) => name.startsWith(prefix));
  for (;;) {
    const folder = path.join(slots, names.shift() ?? prefix + randomBytes(3).toString('hex'));
    const release = tryLock(folder);
    if (release) return { folder, release };
  }
}
