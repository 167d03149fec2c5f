import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isWithin } from '../../lib/paths.js';
import { vacate } from '../../sandbox/paths.js';
import { copyFolder, type Dependencies, repointFolder } from './dependencies.js';
import type { Fingerprint } from './fingerprint.js';
import { type Relocated, rewrite } from './relocate.js';

/** The dependency folders in a copy. */
export interface Placed {
  readonly folders: Readonly<Record<string, Relocated>>;
  readonly caches: Fingerprint['caches'];
}

export interface Earlier extends Placed {
  /** Where the copy was when the paths in its dependencies were last rewritten. */
  readonly root: string;
  /** Paths that were touched or removed since, and must be written again. */
  readonly lost: readonly string[];
}

function copyCache({ root }: Dependencies, name: string, copyRoot: string): void {
  const [source, target] = [path.join(root, name), vacate(copyRoot, name)];
  if (!existsSync(source)) return;
  cpSync(source, target, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
}

/**
 * Rewrites the copy's path in a file after the copy has moved. The two paths differ only in a
 * random name of fixed length, so a shebang line that fitted before still fits.
 */
function rewriteMovedRoot({ layouts }: Dependencies, file: string, from: string, to: string): void {
  const [before, after] = [from, to].map((root) => path.basename(path.dirname(root))) as [
    string,
    string,
  ];
  const absolute = path.join(to, file);
  const text = readFileSync(absolute, 'utf8').replaceAll(before, after);
  rewrite(absolute, text, { copyRoot: to, layouts });
}

/**
 * Copies each dependency folder that the copy lacks or that was damaged. In the other folders, only
 * tools' caches that are out of date are copied again.
 */
export async function placeDependencies(
  dependencies: Dependencies,
  { caches }: Pick<Fingerprint, 'caches'>,
  { root, platform }: { root: string; platform: NodeJS.Platform },
  earlier?: Earlier,
): Promise<Placed> {
  const allCaches = Object.keys({ ...caches, ...earlier?.caches });
  const cacheOf = (name: string): string | undefined =>
    allCaches.find((cache) => isWithin(name, cache));
  const stale = new Set(allCaches.filter((cache) => caches[cache] !== earlier?.caches[cache]));
  const folders: Record<string, Relocated> = {};
  for (const folder of dependencies.folders) {
    const known = earlier?.folders[folder];
    const lost =
      earlier?.lost.filter((name) => isWithin(name, folder) || isWithin(folder, name)) ?? [];
    const renewed = new Set([
      ...lost.map(cacheOf),
      ...[...stale].filter((cache) => isWithin(cache, folder)),
    ]);
    const holdsOwnPath = known?.rewritten.some((file) => renewed.has(cacheOf(file) ?? ''));
    if (!earlier || !known || renewed.has(undefined) || holdsOwnPath) {
      await copyFolder(dependencies, folder, root, platform);
      folders[folder] = await repointFolder(dependencies, folder, root);
      continue;
    }
    for (const cache of renewed) copyCache(dependencies, cache ?? '', root);
    for (const file of known.rewritten) rewriteMovedRoot(dependencies, file, earlier.root, root);
    folders[folder] = known;
  }
  return { folders, caches };
}
