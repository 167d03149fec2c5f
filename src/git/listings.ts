import { isUtf8 } from 'node:buffer';
import { CountercheckError } from '../lib/errors.js';
import { FILE_MODE, type FileChange, type FileVersion } from '../model/tree.js';
import { splitFields } from './run.js';

/** Reads the output of `ls-tree -r -z`. */
export function parseListing(output: Buffer): Map<string, FileVersion> {
  const files = new Map<string, FileVersion>();
  const text = output.toString();
  for (let at = 0; at < text.length;) {
    const tab = text.indexOf('\t', at);
    const end = text.indexOf('\0', tab);
    const mode = text.startsWith(FILE_MODE, at) ? FILE_MODE : text.slice(at, at + 6);
    const id = text.slice(text.indexOf(' ', at + 7) + 1, tab);
    files.set(text.slice(tab + 1, end), { mode, id });
    at = end + 1;
  }
  return files;
}

/** Reads the `-z` output of `diff-tree`, `diff-index` or `diff-files`. Paths are `latin1`. */
export function parseRawDiff(output: Buffer): FileChange[] {
  const fields = splitFields(output, 'latin1');
  const version = (mode = '', id = ''): FileVersion | null => (+mode === 0 ? null : { mode, id });
  const changes: FileChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode, oldId, newId] = (fields[at] ?? '').slice(1).split(' ');
    const path = fields[at + 1] ?? '';
    changes.push({ path, before: version(oldMode, oldId), after: version(newMode, newId) });
  }
  return changes;
}

/** The listing of the tree that these changes lead to, in order of name. */
export function applyDiff(
  listing: ReadonlyMap<string, FileVersion>,
  changes: readonly FileChange[],
): Map<string, FileVersion> {
  const files = new Map(listing);
  for (const { path, after } of changes) {
    if (after) files.set(path, after);
    else files.delete(path);
  }
  if (changes.every(({ before }) => before)) return files;
  return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function decodeName(latin1: string, isLossy: boolean): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isLossy || isUtf8(bytes)) return bytes.toString();
  throw new CountercheckError(
    'unsupported_name',
    `The change touches ${bytes.toString()}, whose name is not UTF-8. Rename the file in a commit of its own, or have git ignore it.`,
  );
}
