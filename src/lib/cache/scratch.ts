import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../errors.js';
import type { Host } from '../host.js';
import { cacheFolder, trimCache } from './cache.js';
import { removeTree } from '../files.js';
import { uniqueName } from './owner.js';

/** Throws if a folder that the run works in was deleted, since later results are unreliable. */
export function assertScratchExists(folder: string): void {
  if (existsSync(folder)) return;
  throw new CountercheckError(
    'cache_deleted',
    'The cache folder was deleted during the run, so there is no verdict. Run again.',
  );
}

export interface ScratchOptions {
  /**
   * Returns while the folder, which may hold large builds, is still being deleted. Node stays alive
   * until it is gone, so this is not for a caller that ends with `process.exit`.
   */
  readonly returnsEarly?: boolean;
}

/** Runs `work` with a private folder in the cache, and tidies the cache afterwards. */
export async function withScratch<T>(
  host: Host,
  work: (folder: string) => Promise<T>,
  { returnsEarly }: ScratchOptions = {},
): Promise<T> {
  const folder = path.join(cacheFolder(host.copiesDir, 'runs'), uniqueName());
  mkdirSync(folder, { mode: 0o700 });
  try {
    return await work(folder);
  } catch (error) {
    assertScratchExists(folder);
    throw error;
  } finally {
    // A failure to clean up is ignored, because a later run removes abandoned folders.
    const removed = removeTree(folder).catch(() => undefined);
    await Promise.allSettled([trimCache(host), returnsEarly || removed]);
  }
}
