import { createHash } from 'node:crypto';

// Git's index, versions 2 and 3: see gitformat-index(5). No git command gives or edits these fields quickly.

const HEADER = 12;
const STAT_FIELDS = 40;
const MTIME_FIELD = 8;
const SIZE_FIELD = 36;
const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;
const BLOCK = 4096;

const hashLength = (objectFormat: string): number => createHash(objectFormat).digest().length;

function forEachEntry(
  index: Buffer,
  objectFormat: string,
  visit: (at: number, nameStart: number, nameEnd: number) => void,
): void {
  const flags = STAT_FIELDS + hashLength(objectFormat);
  for (let at = HEADER, left = countEntries(index); left > 0; left--) {
    const bits = index.readUInt16BE(at + flags);
    const start = at + flags + (bits & EXTENDED ? 4 : 2);
    // The length field is capped at 0xfff, so the end of a longer name is found by its NUL byte.
    let end = start + (bits & 0xfff);
    while (index[end]) end++;
    visit(at, start, end);
    at += (end - at + 8) & ~7;
  }
}

/** Makes git read again each file whose change time is not before `time`. Edits `index` in place. */
export function invalidateSince(index: Buffer, objectFormat: string, time: number): void {
  forEachEntry(index, objectFormat, (at) => {
    if (index.readUInt32BE(at) >= Math.floor(time / 1000)) index.writeUInt32BE(0, at);
  });
  renewChecksum(index, objectFormat);
}

function readTime(index: Buffer, at: number): number {
  return index.readUInt32BE(at) * 1000 + index.readUInt32BE(at + 4) / 1e6;
}

function writeTime(index: Buffer, at: number, time: number): void {
  index.writeUInt32BE(Math.floor(time / 1000), at);
  index.writeUInt32BE((time % 1000) * 1e6, at + 4);
}

/**
 * Gives `update` each file's `latin1` name and recorded modification time, and records the time
 * that it returns. Edits `index` in place.
 */
export function updateTimes(
  index: Buffer,
  objectFormat: string,
  update: (name: string, mtimeMs: number) => number | undefined,
): void {
  forEachEntry(index, objectFormat, (at, nameStart, nameEnd) => {
    const name = index.toString('latin1', nameStart, nameEnd);
    const time = update(name, readTime(index, at + MTIME_FIELD));
    if (time !== undefined) writeTime(index, at + MTIME_FIELD, time);
  });
  renewChecksum(index, objectFormat);
}

function renewChecksum(index: Buffer, objectFormat: string): void {
  const end = index.length - hashLength(objectFormat);
  createHash(objectFormat).update(index.subarray(0, end)).digest().copy(index, end);
}

export function countEntries(index: Buffer): number {
  return index.readUInt32BE(8);
}

/**
 * Refreshes `index` in place, in shards that run in parallel. Each shard is a copy of the index in
 * which the other shards' files are marked assume-unchanged.
 */
export async function refreshInShards(
  index: Buffer,
  objectFormat: string,
  shards: number,
  refresh: (shard: Buffer) => Promise<Buffer>,
): Promise<void> {
  const flags = STAT_FIELDS + hashLength(objectFormat);
  const work = Array.from({ length: shards }, async (_, own) => {
    const shard = Buffer.from(index);
    const entries: number[] = [];
    let seen = 0;
    forEachEntry(shard, objectFormat, (at) => {
      if (seen++ % shards === own) entries.push(at);
      else shard.writeUInt16BE(shard.readUInt16BE(at + flags) | ASSUME_UNCHANGED, at + flags);
    });
    renewChecksum(shard, objectFormat);
    const refreshed = await refresh(shard);
    for (const at of entries) refreshed.copy(index, at, at, at + STAT_FIELDS);
  });
  await Promise.all(work);
  renewChecksum(index, objectFormat);
}

export function inWholeBlocks(bytes: number): number {
  return Math.ceil(bytes / BLOCK) * BLOCK;
}

/** The disk space that the checked-out files take, in bytes. */
export function checkedOutBytes(index: Buffer, objectFormat: string): number {
  let bytes = 0;
  forEachEntry(
    index,
    objectFormat,
    (at) => (bytes += inWholeBlocks(index.readUInt32BE(at + SIZE_FIELD))),
  );
  return bytes;
}
