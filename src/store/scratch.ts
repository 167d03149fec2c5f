import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { errorCode } from '../core/errors.js';
import { sha256 } from '../core/seal.js';
import { removeTree } from './files.js';

// Containers can share a cache folder, and one's process ids mean nothing in another.
const MACHINE = sha256(hostname()).slice(0, 4);

function isAbandoned(name: string): boolean {
  const [machine, pid] = name.split('-');
  if (machine !== MACHINE) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Runs `work` with a private folder in the cache, and clears away those of killed runs. */
export async function withScratch<T>(
  cacheDir: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const runs = path.join(cacheDir, 'runs');
  mkdirSync(runs, { recursive: true, mode: 0o700 });
  const abandoned = readdirSync(runs).filter(isAbandoned);
  await Promise.allSettled(abandoned.map((name) => removeTree(path.join(runs, name))));
  const folder = realpathSync(mkdtempSync(path.join(runs, `${MACHINE}-${process.pid}-`)));
  try {
    return await work(folder);
  } finally {
    // What cannot be removed now is abandoned, and a later run tries again.
    await removeTree(folder).catch(() => undefined);
  }
}
