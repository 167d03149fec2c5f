import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { cacheFolder } from '../lib/cache/cache.js';
import { keepsChangeTimes, SETTLING_MS } from '../lib/cache/change-times.js';
import { uniqueName } from '../lib/cache/lock.js';
import { loadChecked, saveChecked } from '../lib/cache/records.js';
import { sha256 } from '../lib/digest.js';
import { writeAtomically } from '../lib/files.js';
import type { Repository } from './repository.js';
import type { Git } from './run.js';

// Countercheck caches a git index of its own between runs. It lists HEAD's files, with the stat
// data that each had when it last matched. The user's index is not used, since an agent can forge
// it.

const SMALLEST_SHARD = 2000;
const MOST_SHARDS = 4;

export interface IndexLabel {
  readonly head: string;
  readonly headTree: string;
  /** The settings that the files were compared under, and a digest of the attributes. */
  readonly parameters: string;
  readonly attributes: string;
  /** True if the working tree's attributes differed from HEAD's. */
  readonly hasOwnAttributes: boolean;
}

function fileFor({ root }: Repository, cacheDir: string): string {
  return path.join(cacheFolder(cacheDir, 'indexes'), sha256(root).slice(0, 32));
}

/** Writes the cached index, if there is one, to `index`, and returns its label. */
export function restoreIndex(
  repository: Repository,
  cacheDir: string,
  index: string,
): IndexLabel | undefined {
  const stored = keepsChangeTimes(repository.root) && loadChecked(fileFor(repository, cacheDir));
  if (!stored) return undefined;
  const end = stored.indexOf('\n');
  writeFileSync(index, stored.subarray(end + 1));
  return JSON.parse(stored.toString('utf8', 0, end)) as IndexLabel;
}

export type KeepIndex = (label: IndexLabel) => void;

/** Updates the stat data of unchanged files in `index`. The result can then be cached. */
export async function refreshIndex(
  repository: Repository,
  cacheDir: string,
  { index, gitWith }: { index: string; gitWith: (index: string) => Git },
): Promise<KeepIndex> {
  const startedAt = Date.now();
  const content = readFileSync(index);
  // git hashes files on one core, so a large index is split between several processes.
  const wanted = Math.ceil(countEntries(content) / SMALLEST_SHARD);
  const shards = Math.min(availableParallelism(), MOST_SHARDS, wanted);
  await refreshInShards(content, repository.objectFormat, shards, async (shard) => {
    const file = `${index}-${uniqueName()}`;
    writeFileSync(file, shard);
    await gitWith(file).attempt(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return readFileSync(file);
  });
  writeAtomically(index, content, { flush: false });
  // git compares times in whole seconds, so it would miss another edit within the same second.
  invalidateSince(content, repository.objectFormat, startedAt - SETTLING_MS);
  return (label) => {
    const firstLine = Buffer.from(`${JSON.stringify(label)}\n`);
    saveChecked(fileFor(repository, cacheDir), Buffer.concat([firstLine, content]));
  };
}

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
    const [seconds, nanoseconds] = [at + MTIME_FIELD, at + MTIME_FIELD + 4];
    const time = update(
      name,
      index.readUInt32BE(seconds) * 1000 + index.readUInt32BE(nanoseconds) / 1e6,
    );
    if (time === undefined) return;
    index.writeUInt32BE(Math.floor(time / 1000), seconds);
    index.writeUInt32BE((time % 1000) * 1e6, nanoseconds);
  });
  renewChecksum(index, objectFormat);
}

function renewChecksum(index: Buffer, objectFormat: string): void {
  const end = index.length - hashLength(objectFormat);
  createHash(objectFormat).update(index.subarray(0, end)).digest().copy(index, end);
}

const countEntries = (index: Buffer): number => index.readUInt32BE(8);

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

export const inWholeBlocks = (bytes: number): number => Math.ceil(bytes / BLOCK) * BLOCK;

/** The disk space that the checked-out files take, in bytes. */
export function checkedOutBytes(index: Buffer, objectFormat: string): number {
  let bytes = 0;
  forEachEntry(index, objectFormat, (at) => {
    bytes += inWholeBlocks(index.readUInt32BE(at + SIZE_FIELD));
  });
  return bytes;
}
