// What a change does to the words of its source: which names go, and which are only renamed.
import type { Change } from '../../execute/change.js';
import { isProse } from '../../files/paths.js';
import { diffHunks, splitLines } from '../../lib/line-diff.js';
import type { FileChange } from '../../model/tree.js';

export interface EditedFile {
  readonly path: string;
  /** Empty where the file does not exist, or is no text. */
  readonly before: string;
  readonly after: string;
}

export interface SourceEdits {
  /** Words that the edited files no longer hold, under their own or another name. */
  readonly gone: ReadonlySet<string>;
  /** Words of lines that were deleted with nothing in their place, and that are rarer now. */
  readonly deleted: ReadonlySet<string>;
  /** The new name of each old one. */
  readonly renamed: ReadonlyMap<string, string>;
  readonly onlyDeletes: boolean;
  /** The files that lose a run of statements, with nothing in its place. */
  readonly shrunk: readonly string[];
  /** The tests are edited only to follow names that the source replaces. */
  readonly testsOnlyFollow: boolean;
}

interface Block {
  readonly removed: string[];
  readonly added: string[];
}

const LEAST_CUT_LINES = 3;

export const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];
const tokensOf = (text: string): string[] => text.match(/\w+|\S/g) ?? [];
const isName = (word: string): boolean => /^(?!(true|false|null|nil|none)$)[a-z_]/i.test(word);
const linesOf = (text: string): string[] => splitLines(text).flatMap((line) => line.trim() || []);

export async function readEdits(
  { trees }: Pick<Change, 'trees'>,
  edits: readonly FileChange[],
): Promise<EditedFile[]> {
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  return edits.map(({ path, before, after }) => ({
    path,
    before: textOf(before) ?? '',
    after: textOf(after) ?? '',
  }));
}

/** The edits to anything but tests and prose. */
export function sourceChanges({ plan, snapshot }: Change): FileChange[] {
  const ofTests = [...plan.protectedChanges, ...plan.keyChanges, ...plan.moves.map(({ to }) => to)];
  const testPaths = new Set(ofTests.map(({ path }) => path));
  return snapshot.changes.filter(
    ({ path }) => plan.beyondTests.has(path) || (!testPaths.has(path) && !isProse(path)),
  );
}

function cutsCode({ removed, added }: Block): boolean {
  const statements = removed.filter((line) => /^\w/.test(line));
  return added.length === 0 && statements.length >= LEAST_CUT_LINES;
}

function blocksOf({ before, after }: EditedFile): Block[] {
  return diffHunks(before, after, 0).map(({ lines }) => {
    const signed = (sign: string): string[] =>
      lines.flatMap((line) => (line.startsWith(sign) && line.slice(1).trim()) || []);
    return { removed: signed('-'), added: signed('+') };
  });
}

function countWords(texts: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts)
    for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The wanted names in some lines, each with the tokens on either side of it. */
function placesOf(lines: readonly string[], wanted: (word: string) => boolean): [string, string][] {
  return lines
    .map(tokensOf)
    .flatMap((tokens) =>
      tokens.flatMap((word, at): [string, string][] =>
        isName(word) && wanted(word) ? [[`${tokens[at - 1]} ${tokens[at + 1]}`, word]] : [],
      ),
    );
}

export function describeSourceEdits(
  source: readonly EditedFile[],
  tests: readonly EditedFile[],
): SourceEdits {
  const blocks = source.flatMap(blocksOf);
  const addedLines = new Set(blocks.flatMap(({ added }) => added));
  const livesOn = (lines: readonly string[]): boolean =>
    2 * lines.filter((line) => addedLines.has(line)).length >= lines.length;
  // A module's name goes with its file, unless its lines turn up in another.
  const lostPaths = source.filter(({ before, after }) => !after && !livesOn(linesOf(before)));
  const oldWords = countWords([
    ...source.map(({ before }) => before),
    ...lostPaths.map(({ path }) => path),
  ]);
  const newWords = countWords(source.map(({ after }) => after));
  const was = (word: string): number => oldWords.get(word) ?? 0;
  const is = (word: string): number => newWords.get(word) ?? 0;
  const isRarer = (word: string): boolean => is(word) < was(word);
  const isCommoner = (word: string): boolean => is(word) > was(word);

  const renamed = new Map<string, string>();
  for (const { removed, added } of blocks) {
    if (2 * added.length < removed.length) continue;
    const newNames = new Map(placesOf(added, (word) => was(word) === 0));
    for (const [place, oldName] of placesOf(removed, isRarer)) {
      const newName = newNames.get(place);
      if (newName) renamed.set(oldName, newName);
    }
  }
  const onlyFollows = ({ before, after }: EditedFile): boolean => {
    const [old, now] = [tokensOf(before), tokensOf(after)];
    const isRename = (from: string, to = ''): boolean =>
      isName(from) && isName(to) && isRarer(from) && isCommoner(to);
    const isAsLong = old.length > 0 && old.length === now.length;
    return isAsLong && old.every((word, at) => word === now[at] || isRename(word, now[at]));
  };
  const isLost = (word: string): boolean => isName(word) && isRarer(word) && !renamed.has(word);
  const deletions = blocks.filter(({ removed, added }) => added.length < removed.length);
  return {
    gone: new Set([...oldWords.keys()].filter((word) => is(word) === 0 && isLost(word))),
    deleted: new Set(deletions.flatMap(({ removed }) => removed.flatMap(wordsOf)).filter(isLost)),
    renamed,
    shrunk: source.filter((file) => blocksOf(file).some(cutsCode)).map(({ path }) => path),
    onlyDeletes: deletions.length > 0 && addedLines.size === 0,
    testsOnlyFollow: tests.every(onlyFollows),
  };
}
