import { sizesOf } from './blob-reader.js';
import type { ObjectStore } from './object-store.js';

const BATCH_BYTES = 16 * 1024 * 1024;

/**
 * Yields the files in order with their contents, in batches. A file over `limit` has no contents.
 */
export async function* readInBatches<File extends { readonly id: string }>(
  store: ObjectStore,
  files: readonly File[],
  limit: number,
): AsyncGenerator<[File, Buffer | undefined][]> {
  const ids = files.map(({ id }) => id);
  let [start, bytes] = [0, 0];
  for (const [index, size] of (await sizesOf(store.gitFor(store.folder), ids)).entries()) {
    if (size <= limit) bytes += size;
    if (bytes < BATCH_BYTES && index < files.length - 1) continue;
    const blobs = await store.read(ids.slice(start, index + 1), limit);
    yield files.slice(start, index + 1).map((file) => [file, blobs.get(file.id)]);
    [start, bytes] = [index + 1, 0];
  }
}
