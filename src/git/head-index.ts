import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { sha256 } from '../lib/digest.js';
import { cacheFolder } from '../lib/cache/cache.js';
import { keepsChangeTimes, SETTLING_MS } from '../lib/cache/change-times.js';
import { writeAtomically } from '../lib/files.js';
import { uniqueName } from '../lib/cache/lock.js';
import { loadChecked, saveChecked } from '../lib/cache/records.js';
import { countEntries, invalidateSince, refreshInShards } from './index-file.js';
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

/**
 * Writes the cached index to `index` and returns its label, or returns undefined if there is none.
 */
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

/**
 * Updates the stat data of unchanged files in `index`. Returns a function that caches the result.
 */
export async function refreshIndex(
  repository: Repository,
  cacheDir: string,
  { index, gitWith }: { index: string; gitWith: (index: string) => Git },
): Promise<(label: IndexLabel) => void> {
  const startedAt = Date.now();
  const content = readFileSync(index);
  // git hashes files on one core, so a large index is split between several processes.
  const shards = Math.min(
    availableParallelism(),
    MOST_SHARDS,
    Math.ceil(countEntries(content) / SMALLEST_SHARD),
  );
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
    saveChecked(
      fileFor(repository, cacheDir),
      Buffer.concat([Buffer.from(`${JSON.stringify(label)}\n`), content]),
    );
  };
}
