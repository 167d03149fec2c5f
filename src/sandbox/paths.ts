import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { orUndefined } from '../lib/errors.js';
import { makeFolder } from '../lib/files.js';
import type { Host } from '../lib/host.js';

/** Starts the name of each folder that Countercheck makes in /tmp. Seatbelt keeps checks out of them. */
export const OWN_PREFIX = 'countercheck-';

/** `/private/tmp/countercheck-XXXXXX` on macOS. */
export function createShortFolder(): string {
  return realpathSync(mkdtempSync(`/tmp/${OWN_PREFIX}`));
}

/**
 * Makes a stage's temp folder, which the caller removes. On Linux the path may be long: bubblewrap
 * mounts it on /tmp, and without a sandbox a command gets a short link to it.
 */
export function createTempFolder(host: Host, parent: string): string {
  if (host.platform === 'darwin') return createShortFolder();
  mkdirSync(parent, { recursive: true });
  return realpathSync(mkdtempSync(path.join(parent, 'tmp-')));
}

/** Resolves links. Returns undefined if the path is missing or this user cannot reach it. */
export function realPath(file: string): string | undefined {
  // Most credential paths are missing, and an error for each is slow.
  return existsSync(file) ? orUndefined(() => realpathSync.native(file)) : undefined;
}

export function realPaths(files: readonly (string | undefined)[]): string[] {
  const absolute = files.filter((file): file is string => file?.startsWith('/') ?? false);
  return [...new Set(absolute.flatMap((file) => realPath(file) ?? []))];
}

/** Makes `root/relative`, replacing any file or link that a check left on that path or at `root`. */
export function makeRealFolder(root: string, relative: string): string {
  return makeFolder(root, '.', ...relative.split('/'));
}

/** Clears the way for a new file or link at `root/relative`, following no link. */
export function vacate(root: string, relative: string): string {
  const file = path.join(makeRealFolder(root, path.dirname(relative)), path.basename(relative));
  if (lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) makeRealFolder(root, relative);
  rmSync(file, { recursive: true, force: true });
  return file;
}
