import { randomInt, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAbandoned, OWNER } from './owner.js';

export type Release = () => void;

/**
 * Takes sole use of a folder, or returns null. Each contender signs in and then looks for others,
 * so two may both step back, but no dead holder's lock has to be raced for.
 */
export function tryLock(folder: string): Release | null {
  const holders = path.join(folder, 'lock');
  mkdirSync(holders, { recursive: true, mode: 0o700 });
  const own = path.join(holders, OWNER + randomUUID());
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
