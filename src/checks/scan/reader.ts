import { type ObjectStore, readInBatches } from '../../git/object-store.js';
import { finishesWithin } from '../time-limit.js';
import { readContent } from './content.js';
import type { ScanFile } from './files.js';
import { LARGEST_FILE_MIB } from './rule.js';

export interface ReadOptions {
  readonly store: ObjectStore;
  readonly seconds: number;
  readonly signal: AbortSignal | undefined;
  readonly isAbsent: (file: ScanFile) => boolean;
}

export interface ScanProgress {
  readonly unread: ReadonlySet<ScanFile>;
  readonly binary: ReadonlySet<ScanFile>;
  /** Files that were not reached before the time limit. */
  readonly unreached: ReadonlySet<ScanFile>;
}

/** Calls `visit` with the text of each file, in order, until the time is up. */
export async function readEach(
  files: readonly ScanFile[],
  { store, seconds, signal, isAbsent }: ReadOptions,
  visit: (file: ScanFile, readings: readonly string[]) => void,
): Promise<ScanProgress> {
  const deadline = performance.now() + seconds * 1000;
  const [unread, binary] = [new Set<ScanFile>(), new Set<ScanFile>()];
  let done = 0;
  for await (const batch of readInBatches(store, files, LARGEST_FILE_MIB * 1024 * 1024)) {
    signal?.throwIfAborted();
    const isInTime = finishesWithin(deadline - performance.now(), () => {
      for (const [file, bytes] of batch) {
        const content = bytes && !isAbsent(file) ? readContent(bytes) : undefined;
        if (content) visit(file, content.readings);
        else unread.add(file);
        if (content?.isBinary) binary.add(file);
        done++;
      }
    });
    if (!isInTime) break;
  }
  return { unread, binary, unreached: new Set(files.slice(done)) };
}
