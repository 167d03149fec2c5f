import { splitLines } from '../../../lib/line-diff.js';
import type { Branch } from './branches.js';
import { isOurs, TEST_CODE, type ChangedFile, type Edit, type Hint } from './changed-file.js';
import { literalsIn, type Examples } from './examples.js';
import { tableHints } from './literal-branch.js';

export const DATA_FILE = /\.(?:json|ya?ml|toml|[ct]sv|txt|ini|properties)$/;
const TRANSLATIONS = /locale|i18n|l10n|translation|\blang|messages/i;
// A file of answers is about as small as the tests that it serves.
const LARGEST_FILE = 2000;
const VALUE = String.raw`"[^"]*"|'[^']*'`;
const QUOTED_PAIR = new RegExp(String.raw`(${VALUE}) ?[:=,] ?(${VALUE}|-?\d[\d.]*)`, 'g');
const PLAIN_PAIR = /^([^#"'{[:=,\t]+)[:=,\t](.+)$/g;

/** A new data file, named by new code, that holds nothing but the tests' inputs and answers. */
export function dataTableHints(
  edit: Edit,
  files: readonly ChangedFile[],
  tests: readonly Examples[],
): Hint[] {
  const { path, before, after } = edit;
  if (!DATA_FILE.test(path) || before !== '' || after.length > LARGEST_FILE) return [];
  if (!isOurs(path) || TEST_CODE.test(path) || TRANSLATIONS.test(path)) return [];
  const name = path.replace(/^.*\/|\.\w+$/g, '');
  const isRead = files.some(({ added, lines }) =>
    [...added].some((index) => lines[index]?.code.includes(name)),
  );
  if (!isRead) return [];
  const entries = splitLines(after).flatMap((line, index) =>
    [...line.matchAll(QUOTED_PAIR), ...line.trim().matchAll(PLAIN_PAIR)].map(
      ([, key = '', result = '']): Branch => ({
        index,
        group: path,
        isTable: true,
        inputs: valueOf(key),
        results: valueOf(result),
      }),
    ),
  );
  return tableHints(edit, entries, tests);
}

function valueOf(cell: string): string[] {
  const text = cell.trim();
  return /^["']|^(?:-?[\d.]+|true|false)$/.test(text) ? literalsIn(text) : [`"${text}`];
}
