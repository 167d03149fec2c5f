import { accessSync, constants, existsSync, lstatSync, statSync } from 'node:fs';
import path from 'node:path';
import { errorCode } from '../errors.js';

/**
 * Says why a folder cannot be made or written to, if its path shows that. Node's recursive `mkdir`
 * reports a read-only file system as a missing file, so its own error would mislead.
 */
export function whyUnwritable(folder: string): string | undefined {
  let nearest = folder;
  while (!existsSync(nearest)) {
    if (isLink(nearest)) return `${nearest} is a link to something that is gone`;
    nearest = path.dirname(nearest);
  }
  if (!statSync(nearest).isDirectory()) return `${nearest} is a file`;
  try {
    accessSync(nearest, constants.W_OK);
    return undefined;
  } catch (error) {
    return errorCode(error) === 'EROFS'
      ? `${nearest} is on a read-only file system`
      : `you have no permission to write in ${nearest}`;
  }
}

function isLink(file: string): boolean {
  try {
    return lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}
