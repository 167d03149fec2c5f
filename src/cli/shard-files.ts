import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { describeHost } from '../lib/describe-host.js';
import { readLimited, writeAtomically } from '../lib/files.js';
import { openRepository } from '../git/repository.js';
import type { ShardResult } from '../model/shard.js';
import type { SigningKey } from '../receipt/keys.js';
import { openShard, SHARD_LIMIT_MIB } from '../receipt/shard-file.js';
import { makeReceiptsFolder, receiptsFolder } from '../receipt/store.js';

/** It lies among the receipts, which git ignores, so that one shard's file is no part of the next one's tree. */
async function shardsFolder(repo: string): Promise<string> {
  const host = describeHost(process.env);
  const { root } = await openRepository(repo, host.env);
  return path.join(receiptsFolder(root, host.cacheDir), 'shards');
}

/** Returns the file's path. The files of an earlier run with another count of shards are removed. */
export async function saveShard(
  repo: string,
  { shard }: ShardResult,
  text: string,
): Promise<string> {
  const folder = await shardsFolder(repo);
  for (const each of [path.dirname(folder), folder]) makeReceiptsFolder(each);
  const ending = `-of-${shard.count}.json`;
  for (const name of readdirSync(folder)) {
    if (/^\d+-of-\d+\.json$/.test(name) && !name.endsWith(ending)) rmSync(path.join(folder, name));
  }
  const file = path.join(folder, `${shard.index}${ending}`);
  writeAtomically(file, text);
  return file;
}

function filesIn(given: string): string[] {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [given];
  return readdirSync(given, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .map((name) => path.join(given, name))
    .sort();
}

/** Reads these files and folders. With none, it reads what `saveShard` wrote. */
export async function readShards(
  repo: string,
  given: readonly string[],
  key: SigningKey | undefined,
): Promise<ShardResult[]> {
  const places = given.length > 0 ? given : [await shardsFolder(repo)].filter(existsSync);
  return places
    .flatMap(filesIn)
    .map((file) => openShard(readLimited(file, SHARD_LIMIT_MIB, "shard's result"), file, key));
}
