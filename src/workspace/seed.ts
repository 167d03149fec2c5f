// A seed holds builds that every copy starts from: Go's build cache in `cache`, and files for the copy
// itself in `files`. Each copy gets its own duplicate, so no check can alter what a later one finds.
import {
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  utimesSync,
} from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder } from '../cache/cache.js';
import { loadRecord, saveRecord } from '../cache/records.js';
import { sha256 } from '../lib/digest.js';
import { removeTree, resolveLinks } from '../lib/files.js';
import type { Copy, Workspace } from './copy.js';

// Cargo compares the times of a crate's files with those of its dependencies.
const duplicate = (from: string, to: string): Promise<void> =>
  cp(from, to, {
    recursive: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });

/** No link leads to it, so it is inside the copy. */
const isDirect = (file: string): boolean => resolveLinks(file) === file;

/** Moves a copy's build cache, and these of its files, into a new seed. */
export function takeSeed(copy: Copy, found: readonly string[], seed: string): void {
  const files = found.filter((file) => isDirect(path.join(copy.root, file)));
  renameSync(copy.buildCache, path.join(seed, 'cache'));
  for (const file of files) {
    mkdirSync(path.dirname(path.join(seed, 'files', file)), { recursive: true });
    renameSync(path.join(copy.root, file), path.join(seed, 'files', file));
  }
  saveRecord(path.join(seed, 'list'), files);
}

/** If the seed is being trimmed from the cache, the copy is left to build for itself. */
export async function sowSeed(seed: string, copy: Copy): Promise<void> {
  const files = (loadRecord(path.join(seed, 'list')) as string[] | undefined) ?? [];
  // The change may have put a link, or builds of its own, where these go.
  const folders = [...new Set(files.map((file) => path.join(copy.root, path.dirname(file))))];
  const isFree = (folder: string): boolean =>
    isDirect(folder) && !lstatSync(folder, { throwIfNoEntry: false });
  const sowsFiles = folders.every(isFree);
  try {
    await duplicate(path.join(seed, 'cache'), copy.buildCache);
    for (const file of sowsFiles ? files : []) {
      await duplicate(path.join(seed, 'files', file), path.join(copy.root, file));
    }
  } catch {
    await Promise.all([copy.buildCache, ...(sowsFiles ? folders : [])].map(removeTree));
    mkdirSync(copy.buildCache);
  }
}

/** The seed that the cache holds under `key`, or else a new one, which replaces the repository's last. */
export async function keptSeed(
  { host, repository }: Workspace,
  key: string,
  make: () => Promise<string>,
): Promise<string> {
  const folder = cacheFolder(host.cacheDir, 'builds');
  const owner = sha256(repository.root).slice(0, 16);
  const kept = path.join(folder, `${owner}-${key}`);
  if (!existsSync(kept)) {
    const made = await make();
    const older = readdirSync(folder).map((name) => path.join(folder, name));
    const isReplaced = (seed: string): boolean =>
      seed !== kept && path.basename(seed).startsWith(owner);
    await Promise.allSettled(older.filter(isReplaced).map(removeTree));
    try {
      renameSync(made, kept);
    } catch {
      // Another run has just stored the same one.
      return made;
    }
  }
  utimesSync(kept, new Date(), new Date());
  return kept;
}
