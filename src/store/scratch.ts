import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { removeTree } from './files.js';
import { isAbandoned, OWNER } from './owner.js';

/** Runs `work` with a private folder in the cache, and clears away those of killed runs. */
export async function withScratch<T>(
  cacheDir: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const runs = path.join(cacheDir, 'runs');
  mkdirSync(runs, { recursive: true, mode: 0o700 });
  const abandoned = readdirSync(runs)
    .map((name) => path.join(runs, name))
    .filter(isAbandoned);
  await Promise.allSettled(abandoned.map(removeTree));
  const folder = realpathSync(mkdtempSync(path.join(runs, OWNER)));
  try {
    return await work(folder);
  } finally {
    // What cannot be removed now is abandoned, and a later run tries again.
    await removeTree(folder).catch(() => undefined);
  }
}
