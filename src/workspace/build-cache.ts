// A seed holds builds that every copy starts from: Go's build cache in `cache`, and files for the copy
// itself in `files`. Each copy gets its own duplicate, so no check can alter what a later one finds.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder } from '../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../lib/cache/records.js';
import { cloneFiles } from '../lib/clone.js';
import { sha256 } from '../lib/digest.js';
import { removeTree, resolveLinks } from '../lib/files.js';
import type { Copy, Workspace } from './copy.js';

/** No link leads to it, so it is where its path says. */
const isDirect = (file: string): boolean => resolveLinks(file) === file;

/** Moves a copy's build cache, and these of its files, into a new seed. */
export function takeSeed(copy: Copy, found: readonly string[], seed: string): void {
  const files = found.filter((file) => isDirect(path.join(copy.root, file)));
  if (isDirect(copy.buildCache)) renameSync(copy.buildCache, path.join(seed, 'cache'));
  for (const file of files) {
    mkdirSync(path.dirname(path.join(seed, 'files', file)), { recursive: true });
    renameSync(path.join(copy.root, file), path.join(seed, 'files', file));
  }
  saveRecord(path.join(seed, 'list'), files);
}

/** If the seed is being trimmed from the cache, the copy is left to build for itself. */
export async function sowSeed(seed: string, copy: Copy, platform: NodeJS.Platform): Promise<void> {
  const files = (loadRecord(path.join(seed, 'list')) as string[] | undefined) ?? [];
  // The change may have put a link, or builds of its own, where these go.
  const folders = [...new Set(files.map((file) => path.join(copy.root, path.dirname(file))))];
  const isFree = (folder: string): boolean =>
    isDirect(folder) && !lstatSync(folder, { throwIfNoEntry: false });
  const sown = folders.every(isFree) ? folders : [];
  const pairs = [
    { from: path.join(seed, 'cache'), to: copy.buildCache },
    ...sown.map((to) => ({ from: path.join(seed, 'files', path.relative(copy.root, to)), to })),
  ];
  try {
    for (const { from, to } of pairs) {
      mkdirSync(to, { recursive: true });
      // The times are kept, since Cargo compares a crate's with those of its dependencies.
      await cloneFiles(() => [`${from}/.`, to], platform);
    }
  } catch {
    await Promise.all(pairs.map(({ to }) => removeTree(to)));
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
