import { randomInt } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../errors.js';
import { makeFolder } from '../files.js';
import { isAbandoned, uniqueName } from './owner.js';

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
