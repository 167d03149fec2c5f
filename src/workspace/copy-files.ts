import * as fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../lib/files.js';

// A check may have left anything in its folders: links to the host's secrets, or a pipe that never ends.

/** The content of a plain file of at most `limit` bytes, or why there is none. */
export function readPlainFile(
  file: string,
  limit: number,
): Buffer | 'missing' | 'not a plain file' | 'too large' {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return 'missing';
  let descriptor: number | undefined;
  try {
    if (fs.realpathSync(file) !== file) return 'not a plain file';
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return 'not a plain file';
    return stats.size > limit ? 'too large' : fs.readFileSync(descriptor);
  } catch {
    return 'not a plain file';
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The absolute paths of a folder's own files with this extension, in order. */
export function filesEndingIn(folder: string, extension: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isDirectory() && entry.name.endsWith(extension))
    .map(({ name }) => path.join(folder, name))
    .sort();
}
