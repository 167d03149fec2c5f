import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../core/host.js';
import { cacheFolder, trimCache } from './cache.js';
import { removeTree } from './files.js';
import { uniqueName } from './owner.js';

/** Runs `work` with a private folder in the cache, and tidies the cache afterwards. */
export async function withScratch<T>(
  { cacheDir, cacheLimit }: Host,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = path.join(cacheFolder(cacheDir, 'runs'), uniqueName());
  mkdirSync(folder, { mode: 0o700 });
  try {
    return await work(folder);
  } finally {
    // What cannot be removed now is abandoned, and a later run tries again.
    await Promise.allSettled([removeTree(folder), trimCache(cacheDir, cacheLimit)]);
  }
}
