import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { makeFolder } from '../lib/files.js';

/** Resolves links. Returns undefined if the path is missing or this user cannot reach it. */
export function realPath(file: string): string | undefined {
  try {
    // Most credential paths are missing, and an error for each is slow.
    return existsSync(file) ? realpathSync.native(file) : undefined;
  } catch {
    return undefined;
  }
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
