import { existsSync } from 'node:fs';
import path from 'node:path';
import { cloneFiles } from '../../lib/clone.js';
import { CountercheckError, errorMessage } from '../../lib/errors.js';
import { parentFolders, tidyPattern } from '../../lib/globs.js';
import { cacheRoots, type Host } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { oneLine, truncate } from '../../lib/text.js';
import { credentialPaths } from '../../sandbox/credentials.js';
import { realPath, realPaths, vacate } from '../../sandbox/paths.js';
import type { Source } from '../source.js';
import { compileGlob, type DependencyLayout, findFolders } from './layout.js';
import { type Relocated, relocateFolder } from './relocate.js';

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

function outsideOf(root: string, host: Host): Outside {
  return {
    tooWide: realPaths([root, host.home, '/tmp', '/var/tmp', '/run', '/dev/shm']),
    secret: [...credentialPaths(host), ...realPaths(cacheRoots(host))],
  };
}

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

  const outside = trusted && folders.length > 0 ? outsideOf(root, host) : undefined;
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

async function orExplain<T>(folder: string, work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new CountercheckError(
      'link_failed',
      `The linked folder ${oneLine(folder)} could not be copied (${truncate(oneLine(errorMessage(error)), 400)}). Make it readable, or take it out of "link".`,
      error,
    );
  }
}

/** Replaces one folder of the copy. It never links: a write through a link reaches the original. */
export function copyFolder(
  { root }: Dependencies,
  folder: string,
  copyRoot: string,
  platform: NodeJS.Platform,
): Promise<void> {
  const source = path.join(root, folder);
  const places = (): [string, string] => [realPath(source) ?? source, vacate(copyRoot, folder)];
  return orExplain(folder, () => cloneFiles(places, platform));
}

/** Rewrites the links and paths in a newly copied folder, so that they point into the copy. */
export function repointFolder(
  { root, folders, layouts, outside }: Dependencies,
  folder: string,
  copyRoot: string,
): Promise<Relocated> {
  const move = { root, folders, layouts, copyRoot, trusted: outside !== undefined };
  return orExplain(folder, () => relocateFolder(move, folder));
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
