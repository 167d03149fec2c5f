import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/digest.js';
import { cacheFolder } from '../store/cache.js';
import { keepsChangeTimes, SETTLING_MS } from '../store/change-times.js';
import { loadChecked, saveChecked } from '../store/records.js';
import { distrustSince } from './index-file.js';
import type { Repository } from './repository.js';

// An index of Countercheck's own, kept between runs: HEAD's files, and how each looked on disk
// when it was last found to match. The user's index is the agent's to forge.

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

/** Reads an index that was refreshed from `refreshedAt` on, and returns the function that keeps it. */
export function holdIndex(
  repository: Repository,
  cacheDir: string,
  { index, refreshedAt }: { index: string; refreshedAt: number },
): (label: IndexLabel) => void {
  const content = readFileSync(index);
  // git compares whole seconds, so it would miss a second edit in the second of the first.
  distrustSince(content, repository.objectFormat, refreshedAt - SETTLING_MS);
  return (label) => {
    saveChecked(
      fileFor(repository, cacheDir),
      Buffer.concat([Buffer.from(`${JSON.stringify(label)}\n`), content]),
    );
  };
}
