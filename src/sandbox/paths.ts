import { chmodSync, lstatSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import path from 'node:path';

/** Undefined for what is missing, or out of this user's reach anyway. */
export function realPath(file: string): string | undefined {
  try {
    return realpathSync.native(file);
  } catch {
    return undefined;
  }
}

export function realPaths(files: readonly (string | undefined)[]): string[] {
  const absolute = files.filter((file): file is string => file?.startsWith('/') ?? false);
  return [...new Set(absolute.flatMap((file) => realPath(file) ?? []))];
}

/** Makes `root/relative` of real folders only, replacing whatever a check has planted on the way. */
export function makeRealFolder(root: string, relative: string): string {
  let folder = root;
  for (const name of ['.', ...relative.split('/')]) {
    folder = path.join(folder, name);
    const found = lstatSync(folder, { throwIfNoEntry: false });
    if (!found?.isDirectory()) {
      if (found) unlinkSync(folder);
      mkdirSync(folder, { recursive: true });
    } else if ((found.mode & 0o700) !== 0o700) {
      chmodSync(folder, 0o700);
    }
  }
  return folder;
}

/** Clears the way for a new file or link at `root/relative`, following no link. */
export function vacate(root: string, relative: string): string {
  const file = path.join(makeRealFolder(root, path.dirname(relative)), path.basename(relative));
  if (lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) makeRealFolder(root, relative);
  rmSync(file, { recursive: true, force: true });
  return file;
}
