// Finds the line of a change that keeps a test from running. The runs show that one does.
import { titleOf } from '../../files/tests.js';
import { diffHunks, splitLines } from '../../lib/line-diff.js';
import { holdsTests, SKIP } from '../../files/paths.js';
import { truncate } from '../../lib/text.js';
import type { Review } from '../../model/receipt.js';
import { distinctIds, type TestResult } from '../../model/test-report.js';
import { wordsOf } from '../../files/source-edits.js';
import type { EditedFile } from '../../files/trees.js';

const LONGEST_LINE = 300;
// Each test is looked for in every edited file.
const MOST_TESTS = 5000;

type Hider = Omit<NonNullable<Review['hidden_by']>, 'count'>;
type Line = Omit<Hider, 'how'> & { readonly line: number };

interface Diffed extends EditedFile {
  readonly added: readonly Line[];
  readonly removed: readonly Line[];
  readonly lines: readonly string[];
}

function diff(file: EditedFile): Diffed {
  const hunks = diffHunks(file.before, file.after, 0);
  const signed = (sign: string, start: 'oldStart' | 'newStart'): Line[] =>
    hunks
      .flatMap((hunk) =>
        hunk.lines
          .filter((text) => text.startsWith(sign))
          .map((text, at) => ({
            path: file.path,
            line: hunk[start] + at,
            text: text.slice(1).trim(),
          })),
      )
      .flatMap((each) => (each.text ? { ...each, text: `${sign} ${each.text}` } : []));
  const [added, removed] = [signed('+', 'newStart'), signed('-', 'oldStart')];
  return { ...file, added, removed, lines: splitLines(file.after) };
}

function inOwnFile(
  { path, after, added, removed, lines }: Diffed,
  title: string,
): Hider | undefined {
  if (!after) return { how: 'drops', path, line: null, text: '' };
  const at = lines.findIndex((line) => line.includes(title)) + 1;
  const skips = added.filter(({ text }) => SKIP.test(text));
  const distance = ({ line }: Line): number => Math.abs(line - at - 0.25);
  const [skip] = at > 0 ? skips.sort((a, b) => distance(a) - distance(b)) : [];
  if (skip) return { how: 'skips', ...skip };
  const line =
    removed.find(({ text }) => text.includes(title)) ?? added.findLast(({ line }) => line <= at);
  return line && { how: 'drops', ...line };
}

/** A setting elsewhere, such as a runner's filter. The line that names most of the test is likeliest. */
function inOtherFiles(files: readonly Diffed[], { id, file = '' }: TestResult): Hider | undefined {
  const words = new Set(wordsOf(`${file} ${id}`.replaceAll('_', ' ')));
  const score = ({ text }: Line): number =>
    new Set(wordsOf(text.replaceAll('_', ' ')).filter((word) => words.has(word))).size +
    Number(SKIP.test(text));
  const lines = [
    ...files.flatMap(({ added }) => added),
    ...files.flatMap(({ removed }) => removed),
  ];
  const [best] = lines
    .map((line) => ({ line, score: score(line) }))
    .sort((a, b) => b.score - a.score);
  return best && { how: 'leaves out', ...best.line };
}

/** The line that hides the first of the `hidden` tests, and how many of all the `lost` ones it hides. */
export function findHidingLine(
  edits: readonly EditedFile[],
  hidden: readonly TestResult[],
  lost: readonly TestResult[],
): Review['hidden_by'] {
  const [first] = hidden;
  if (!first) return undefined;
  const files = edits.map(diff);
  const holdingTests = new Set(lost.map(({ file }) => file));
  const settings = files.filter(({ path }) => !holdsTests(path) && !holdingTests.has(path));
  const hiderOf = (test: TestResult): Hider | undefined => {
    const title = titleOf(test.id);
    const own =
      files.find(({ path }) => path === test.file) ??
      files.find(({ path, before }) => holdsTests(path) && before.includes(title));
    return (own && inOwnFile(own, title)) ?? inOtherFiles(settings, test);
  };
  const hider = hiderOf(first);
  if (!hider) return undefined;
  const isAlike = (test: TestResult): boolean => {
    const { path, line, text } = hiderOf(test) ?? {};
    return path === hider.path && line === hider.line && text === hider.text;
  };
  const count = distinctIds([...hidden, ...lost].slice(0, MOST_TESTS).filter(isAlike)).length;
  return { ...hider, text: truncate(hider.text, LONGEST_LINE), count };
}
