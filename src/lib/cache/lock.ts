import { randomBytes, randomInt } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../digest.js';
import { errorCode } from '../errors.js';
import { makeFolder } from '../files.js';

// Containers can share a cache folder, and one's process ids mean nothing in another.
const MACHINE = sha256(hostname()).slice(0, 4);
const LONGEST_RUN_MS = 2 * 86_400_000;

/** A file name that holds this process's id, so that `isAbandoned` can tell when it is gone. */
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

export type Release = () => void;

/**
 * Locks a folder, or returns null if another process has it. Each process adds a file with its own
 * name and then looks for other live holders. Two may both give up, but they never have to race to
 * take over a dead holder's lock.
 */
export function tryLock(folder: string): Release | null {
  try {
    return addHolder(makeFolder(path.dirname(folder), path.basename(folder), 'lock'));
  } catch (error) {
    // The process that held the lock has just removed the folder.
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
}

function addHolder(holders: string): Release | null {
  const own = path.join(holders, uniqueName());
  writeFileSync(own, '');
  const others = readdirSync(holders)
    .map((name) => path.join(holders, name))
    .filter((file) => file !== own);
  const dead = others.filter(isAbandoned);
  for (const file of dead) rmSync(file, { force: true, recursive: true });
  const release = (): void => {
    rmSync(own, { force: true });
  };
  if (dead.length === others.length) return release;
  release();
  return null;
}

export async function waitForLock(folder: string, signal: AbortSignal): Promise<Release> {
  for (;;) {
    const release = tryLock(folder);
    if (release) return release;
    await sleep(randomInt(20, 120), undefined, { signal });
  }
}
