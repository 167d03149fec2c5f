import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { errorCode } from '../errors.js';
import { sha256 } from '../digest.js';

// Containers can share a cache folder, and one's process ids mean nothing in another.
const MACHINE = sha256(hostname()).slice(0, 4);
const LONGEST_RUN_MS = 2 * 86_400_000;

/**
 * A file name that identifies this process, so that `isAbandoned` can tell when its owner is gone.
 */
export function uniqueName(): string {
  return `${MACHINE}-${process.pid}-${randomBytes(4).toString('hex')}`;
}

export function isAbandoned(file: string): boolean {
  const [machine, pid] = path.basename(file).split('-');
  const madeAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - madeAt > LONGEST_RUN_MS || !Number(pid)) return true;
  if (machine !== MACHINE) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}
