import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { sha256 } from '../lib/digest.js';
import { cacheFolder } from '../cache/cache.js';
import { keepsChangeTimes, SETTLING_MS } from '../cache/change-times.js';
import { writeAtomically } from '../lib/files.js';
import { uniqueName } from '../cache/owner.js';
import { loadChecked, saveChecked } from '../cache/records.js';
import { countEntries, distrustSince, refreshInShares } from './index-file.js';
import type { Repository } from './repository.js';
import type { Git } from './run.js';

// An index of Countercheck's own, kept between runs: HEAD's files, and how each looked on disk
// when it was last found to match. The user's index is the agent's to forge.

const SMALLEST_SHARE = 2000;
const MOST_SHARES = 4;

export interface IndexLabel {
  readonly head: string;
  readonly headTree: string;
  /** The settings that the files were compared under, and a digest of the attributes. */
  readonly parameters: string;
  readonly attributes: string;
  /** Those attributes were not HEAD's. */
  readonly hasOwnAttributes: boolean;
}

function fileFor({ root }: Repository, cacheDir: string): string {
  return path.join(cacheFolder(cacheDir, 'indexes'), sha256(root).slice(0, 32));
}

/** Writes the kept index to `index`, if there is one. */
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

/** Notes in `index` how each matching file looks, and returns the function that keeps it. */
export async function refreshIndex(
  repository: Repository,
  cacheDir: string,
  { index, gitWith }: { index: string; gitWith: (index: string) => Git },
): Promise<(label: IndexLabel) => void> {
  const startedAt = Date.now();
  const content = readFileSync(index);
  // git hashes on one core.
  const shares = Math.min(
    availableParallelism(),
    MOST_SHARES,
    Math.ceil(countEntries(content) / SMALLEST_SHARE),
  );
  await refreshInShares(content, repository.objectFormat, shares, async (share) => {
    const file = `${index}-${uniqueName()}`;
    writeFileSync(file, share);
    await gitWith(file).attempt(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return readFileSync(file);
  });
  writeAtomically(index, content, { flush: false });
  // git compares whole seconds, so it would miss a second edit in the second of the first.
  distrustSince(content, repository.objectFormat, startedAt - SETTLING_MS);
  return (label) => {
    saveChecked(
      fileFor(repository, cacheDir),
      Buffer.concat([Buffer.from(`${JSON.stringify(label)}\n`), content]),
    );
  };
}
