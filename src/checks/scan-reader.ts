import { Script } from 'node:vm';
import { errorCode } from '../core/errors.js';
import { readContent } from '../core/scan/content.js';
import type { ScanFile } from '../core/scan/files.js';
import { readInBatches } from '../git/blob-batches.js';
import type { ObjectStore } from '../git/object-store.js';
import { LARGEST_FILE_MIB } from './scan-rule.js';

export interface ReadOptions {
  readonly store: ObjectStore;
  readonly seconds: number;
  readonly signal: AbortSignal | undefined;
  readonly isAbsent: (file: ScanFile) => boolean;
}

export interface Reading {
  readonly unread: ReadonlySet<ScanFile>;
  readonly binary: ReadonlySet<ScanFile>;
  /** The files that time ran out for. */
  readonly unreached: ReadonlySet<ScanFile>;
}

/** Linear time is still long for a huge pattern, and only `vm` can stop code that never yields. */
function finishesWithin(milliseconds: number, work: () => void): boolean {
  try {
    const timeout = Math.max(1, Math.ceil(milliseconds));
    new Script('work()').runInNewContext({ work }, { timeout });
    return true;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

/** Shows `visit` the text of each file, in order, until the time is up. */
export async function readEach(
  files: readonly ScanFile[],
  { store, seconds, signal, isAbsent }: ReadOptions,
  visit: (file: ScanFile, text: string) => void,
): Promise<Reading> {
  const deadline = performance.now() + seconds * 1000;
  const [unread, binary] = [new Set<ScanFile>(), new Set<ScanFile>()];
  let done = 0;
  for await (const batch of readInBatches(store, files, LARGEST_FILE_MIB * 1024 * 1024)) {
    signal?.throwIfAborted();
    const isInTime = finishesWithin(deadline - performance.now(), () => {
      for (const [file, bytes] of batch) {
        const content = bytes && !isAbsent(file) ? readContent(bytes) : undefined;
        if (content) visit(file, content.text);
        else unread.add(file);
        if (content?.isBinary) binary.add(file);
        done++;
      }
    });
    if (!isInTime) break;
  }
  return { unread, binary, unreached: new Set(files.slice(done)) };
}
