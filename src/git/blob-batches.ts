import type { ObjectStore } from './object-store.js';

const BATCH_BYTES = 16 * 1024 * 1024;

async function sizesOf(store: ObjectStore, ids: readonly string[]): Promise<number[]> {
  const input = ids.map((id) => `${id}\n`).join('');
  const args = ['cat-file', '--batch-check=%(objectsize)'];
  return (await store.gitFor(store.folder).text(args, { input })).split('\n').map(Number);
}

/**
 * Yields the files in order with their contents, in batches. A file over `limit` has no contents.
 */
export async function* readInBatches<File extends { readonly id: string }>(
  store: ObjectStore,
  files: readonly File[],
  limit: number,
): AsyncGenerator<[File, Buffer | undefined][]> {
  if (files.length === 0) return;
  const ids = files.map(({ id }) => id);
  let [start, bytes] = [0, 0];
  const wanted: string[] = [];
  for (const [index, size] of (await sizesOf(store, ids)).entries()) {
    if (size <= limit) bytes += size;
    // Passing over a large blob restarts git. A missing one has no size, and `read` reports it.
    if (!(size > limit)) wanted.push(ids[index] ?? '');
    if (bytes < BATCH_BYTES && index < files.length - 1) continue;
    const blobs = await store.read(wanted.splice(0), limit);
    yield files.slice(start, index + 1).map((file) => [file, blobs.get(file.id)]);
    [start, bytes] = [index + 1, 0];
  }
}
