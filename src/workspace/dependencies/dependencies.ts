import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { cloneFiles } from '../../lib/clone.js';
import { CountercheckError, errorMessage } from '../../lib/errors.js';
import { parentFolders, tidyPattern } from '../../lib/globs.js';
import { cacheRoots } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { oneLine, truncate } from '../../lib/text.js';
import { credentialPaths } from '../../sandbox/credentials.js';
import { realPath, realPaths, vacate } from '../../sandbox/paths.js';
import type { Source } from '../source.js';
import { compileGlob, type DependencyLayout, findFolders } from './layout.js';
import { type Relocated, relocateFolder, rewrite } from './relocate.js';

/** Dependency folders, and the tree that they are taken from. */
export interface Dependencies {
  readonly root: string;
  /** Relative to `root`, and none inside another. A package manager's state files count too. */
  readonly folders: readonly string[];
  readonly missing: readonly string[];
  readonly layouts: readonly DependencyLayout[];
  /** What a set-up downloaded to the package managers' own caches. */
  readonly packageCaches?: string;
  /** Set for a user's checkout only, whose folders may refer to the rest of the machine. */
  readonly outside?: Outside;
}

/** Places that a check must not get to read just because a dependency folder refers to them. */
interface Outside {
  /** These folders, and every folder above them, are refused. Folders inside them are allowed. */
  readonly tooWide: readonly string[];
  /** These folders, and everything above or inside them, are refused. */
  readonly secret: readonly string[];
}

// Each outside path needs a mount in the sandbox, so their number is limited.
const MOST_OUTSIDE_PATHS = 200;

function isOffLimits(real: string, { tooWide, secret }: Outside): boolean {
  return (
    [...tooWide, ...secret].some((place) => isWithin(place, real)) ||
    secret.some((place) => isWithin(real, place))
  );
}

function isInGitFolder(real: string, root: string): boolean {
  return path.relative(root, real).split('/').includes('.git');
}

function reasonToRefuse(real: string, root: string, outside: Outside | undefined): string | null {
  if (isWithin(root, real) || isInGitFolder(real, root)) return 'the repository itself';
  // A path inside the tree is always allowed, since agents keep worktrees in their credential folders.
  if (isWithin(real, root)) return null;
  if (!outside) return 'a place outside the tree that the set-up ran in';
  return isOffLimits(real, outside) ? 'a home, credential or system folder' : null;
}

/**
 * Expands the check file's `link` in `root`, which must be a real path. The copy that a set-up ran in
 * is not `trusted`, since there the change decides what every link names.
 */
export function findDependencies(
  root: string,
  link: readonly string[],
  { host, toolchains: layouts }: Pick<Source, 'host' | 'toolchains'>,
  { trusted = true } = {},
): Dependencies {
  const skipped = layouts.flatMap(({ packageFolders = [] }) => packageFolders);
  const exists = (name: string): boolean => existsSync(path.join(root, name));
  const entries = [...new Set(link.map(tidyPattern))].map((entry) => {
    const glob = exists(entry) ? null : compileGlob(entry);
    const matches = glob?.hasMagic() ? findFolders(root, [glob], skipped).sort() : null;
    return { entry, isGlob: matches !== null, found: (matches ?? [entry]).filter(exists) };
  });
  const named = entries.flatMap(({ found }) => found);
  const companions = named.flatMap((name) =>
    layouts.flatMap((layout) => layout.companionsOf?.(root, name) ?? []),
  );
  const all = new Set([...named, ...companions]);
  const folders = [...all].filter(
    (name) => exists(name) && !parentFolders(name).some((parent) => all.has(parent)),
  );

  const findOutside = (): Outside => ({
    tooWide: realPaths([root, host.home, '/tmp', '/var/tmp', '/run', '/dev/shm']),
    secret: [...credentialPaths(host), ...realPaths(cacheRoots(host))],
  });
  const outside = trusted && folders.length > 0 ? findOutside() : undefined;
  for (const folder of folders) {
    const objection = reasonToRefuse(realPath(path.join(root, folder)) ?? root, root, outside);
    if (objection === null) continue;
    throw new CountercheckError(
      'link_refused',
      `The linked folder ${oneLine(folder)} leads to ${objection}, so it is not copied. Make it a folder that holds only dependencies, or take it out of "link".`,
    );
  }
  // A glob may match nothing in a finished install: npm puts what it can in the top folder.
  const missing = entries
    .filter(({ isGlob, found }) => found.length === 0 && (!isGlob || folders.length === 0))
    .map(({ entry }) => entry);
  return { root, folders, missing, layouts, ...(outside && { outside }) };
}

/** Replaces one folder of the copy. It never links: a write through a link reaches the original. */
async function copyFolder(
  dependencies: Dependencies,
  folder: string,
  { root: copyRoot, platform }: { root: string; platform: NodeJS.Platform },
): Promise<Relocated> {
  const source = path.join(dependencies.root, folder);
  try {
    await cloneFiles(() => [realPath(source) ?? source, vacate(copyRoot, folder)], platform);
    return relocateFolder({ ...dependencies, copyRoot, trusted: !!dependencies.outside }, folder);
  } catch (error) {
    throw new CountercheckError(
      'link_failed',
      `The linked folder ${oneLine(folder)} could not be copied (${truncate(oneLine(errorMessage(error)), 400)}). Make it readable, or take it out of "link".`,
      error,
    );
  }
}

/** The outside paths that must stay readable for repointed folders to work. */
export function borrowedBy(
  { root, outside }: Dependencies,
  folders: readonly Relocated[],
): string[] {
  if (!outside) return [];
  return realPaths(folders.flatMap(({ referred }) => referred))
    .filter(
      (real) => !isWithin(real, root) && !isInGitFolder(real, root) && !isOffLimits(real, outside),
    )
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_OUTSIDE_PATHS);
}

/** Whether a folder holds a built copy of the project's own code, which the base cannot share. */
export function embedsProject({ root, folders, layouts }: Dependencies): boolean {
  return folders.some((folder) => {
    const real = realPath(path.join(root, folder));
    return layouts
      .flatMap((layout) => (real && layout.originsOf?.(real, path.basename(folder))) || [])
      .map((origin) => path.resolve(root, path.dirname(folder), origin))
      .some((origin) => isWithin(realPath(origin) ?? origin, root));
  });
}

/** The dependency folders in a copy. */
export interface Placed {
  readonly folders: Readonly<Record<string, Relocated>>;
  /** The digest of each folder that tools keep their caches in, by its path in the tree. */
  readonly caches: Readonly<Record<string, string>>;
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
  const nameIn = (root: string): string => path.basename(path.dirname(root));
  const absolute = path.join(to, file);
  const text = readFileSync(absolute, 'utf8').replaceAll(nameIn(from), nameIn(to));
  rewrite(absolute, text, { copyRoot: to, layouts });
}

/**
 * Copies each dependency folder that the copy lacks or that was damaged. In the other folders, only
 * tools' caches that are out of date are copied again.
 */
export async function placeDependencies(
  dependencies: Dependencies,
  { caches }: Pick<Placed, 'caches'>,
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
      folders[folder] = await copyFolder(dependencies, folder, { root, platform });
      continue;
    }
    for (const cache of renewed) copyCache(dependencies, cache ?? '', root);
    for (const file of known.rewritten) rewriteMovedRoot(dependencies, file, earlier.root, root);
    folders[folder] = known;
  }
  return { folders, caches };
}
