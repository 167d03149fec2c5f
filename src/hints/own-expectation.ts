// A test that writes its expected file when there is none compares the output with itself.
import { posix } from 'node:path';
import { isTestPath, stemOf } from '../files/paths.js';
import { isExpectedPath, testOfSnapshot } from '../files/tests.js';
import type { EditedText, Hint } from '../languages/hint-rules.js';
import { splitLines } from '../lib/line-diff.js';
import { oneLine } from '../lib/text.js';
import { addedLines } from '../syntax/text-edits.js';
import type { TestFile } from './edit.js';

/** Code that asks whether a file is missing, and then writes one. */
const WRITES_IF_MISSING =
  /(exist|is_?file|\.file\?|ENOENT|FileNotFound|err != nil)(.*\n){0,4}?.*(write|dump|save|put_contents)/i;
const COMPARES = /snapshot|golden|approv/i;

const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** `created` are the files that the change's run left, and that the change does not hold. */
export function ownExpectationHints(
  created: readonly string[],
  edits: readonly EditedText[],
  tests: readonly TestFile[],
): Hint[] {
  const sources = [...tests.map(({ source }) => source), ...edits.map(({ after }) => after)];
  const writesIfMissing = created.length > 0 && sources.some((it) => WRITES_IF_MISSING.test(it));
  const expected = created.filter((file) => writesIfMissing || isExpectedPath(file));
  return edits
    .filter(({ path }) => expected.length > 0 && isTestPath(path, 'possible'))
    .flatMap((edit): Hint | [] => {
      const lines = splitLines(edit.after);
      const lastAdded = (isWanted: (text: string) => boolean): number | undefined =>
        [...addedLines(edit)].findLast((line) => isWanted(lines[line - 1] ?? ''));
      for (const file of expected) {
        const name = plain(posix.basename(file).split('.')[0] ?? '');
        const isItsOwn =
          testOfSnapshot(file) === edit.path || plain(file).includes(plain(stemOf(edit.path)));
        const line =
          (isItsOwn ? lastAdded((text) => COMPARES.test(text)) : undefined) ??
          lastAdded((text) => name !== '' && plain(text).includes(name));
        const message = `This test wrote ${oneLine(file)}, which the change does not commit, so it may compare the output with itself.`;
        if (line) return { code: 'expected_file_missing', path: edit.path, line, message };
      }
      return [];
    });
}
