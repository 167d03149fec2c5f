// What a change does to the names in its source: which go, and which are only renamed. A change can be
// of any size, so its files are read a few at a time, once for each question.
import { remember } from '../lib/collections.js';
import { diffHunks, splitLines } from '../lib/line-diff.js';
import type { FileChange } from '../model/tree.js';
import { type EditedFile, eachEdit, type TreeReader } from './trees.js';

export interface SourceEdits {
  /** Names that the edited files no longer hold, and that were not renamed. */
  readonly gone: ReadonlySet<string>;
  /** Names in lines that were deleted with nothing in their place, and that are rarer now. */
  readonly deleted: ReadonlySet<string>;
  /** The new name of each old one. */
  readonly renamed: ReadonlyMap<string, string>;
  /** Those of the renames that leave no use of the old name. */
  readonly replaced: ReadonlyMap<string, string>;
  readonly onlyDeletes: boolean;
  /** The files that lose a run of statements, with nothing in its place. */
  readonly shrunk: readonly string[];
  /** Whether a test file is edited only to follow names that the source replaces. */
  onlyFollows(test: EditedFile): boolean;
}

/** How many uses a name gains, and whether the edited files held it before and hold it after. */
interface Usage {
  gain: number;
  before?: true;
  after?: true;
}

const LEAST_CUT_LINES = 3;
const MOST_NAMES = 500_000;
/** A deleted file is looked for in other files by this many of its lines. */
const SAMPLED_LINES = 50;

export const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];
const tokensOf = (text: string): string[] => text.match(/\w+|\S/g) ?? [];
const isName = (word: string): boolean => /^(?!(true|false|null|nil|none)$)[a-z_]/i.test(word);
const linesOf = (text: string): string[] => splitLines(text).flatMap((line) => line.trim() || []);
/** A slice of a string keeps the whole of that string in memory, and a copy does not. */
const copyOf = (slice: string): string => Buffer.from(slice).toString();

/** The trimmed lines of `text` that `other` lacks. */
export function linesOnlyIn(text: string, other: string): string[] {
  const shared = new Set(linesOf(other));
  return linesOf(text).filter((line) => !shared.has(line));
}

/** The words that a file holds more or less often now. An edit of its layout has none. */
export function gainsOf({ before, after }: EditedFile): [word: string, gain: number][] {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  if (old.length === now.length && old.every((word, at) => word === now[at])) return [];
  const gains = new Map<string, number>();
  for (const word of old) gains.set(word, (gains.get(word) ?? 0) - 1);
  for (const word of now) gains.set(word, (gains.get(word) ?? 0) + 1);
  return [...gains].filter(([, gain]) => gain !== 0);
}

/** The usage of each name that some file gains or loses, and the files that lose a word. */
async function countNames(
  trees: TreeReader,
  edits: readonly FileChange[],
): Promise<{ names: Map<string, Usage>; losing: Set<string> }> {
  const [names, losing] = [new Map<string, Usage>(), new Set<string>()];
  const add = (word: string, gain: number): void => {
    if (!names.has(word) && (names.size >= MOST_NAMES || !isName(word))) return;
    remember(names, copyOf(word), () => ({ gain: 0 })).gain += gain;
  };
  const samples = new Map<string, string[]>();
  // New files come last, so that their names do not crowd out those that go.
  const ordered = edits.toSorted((a, b) => Number(!a.before) - Number(!b.before));
  for await (const file of eachEdit(trees, ordered)) {
    for (const [word, gain] of gainsOf(file)) {
      add(word, gain);
      if (gain < 0) losing.add(file.path);
    }
    if (file.after) continue;
    const lines = linesOf(file.before);
    const step = Math.ceil(lines.length / SAMPLED_LINES);
    samples.set(file.path, lines.filter((_, at) => at % step === 0).map(copyOf));
    for (const word of wordsOf(file.path)) add(word, 0);
  }
  const unseen = new Set([...samples.values()].flat());
  for await (const file of eachEdit(trees, edits)) {
    for (const side of ['before', 'after'] as const)
      for (const word of wordsOf(file[side])) {
        const usage = names.get(word);
        if (usage) usage[side] = true;
      }
    if (unseen.size > 0) for (const it of linesOnlyIn(file.after, file.before)) unseen.delete(it);
  }
  // A module's name goes with its file, unless its lines turn up in another.
  for (const [path, lines] of samples) {
    if (2 * lines.filter((line) => unseen.has(line)).length <= lines.length) continue;
    for (const usage of wordsOf(path).flatMap((word) => names.get(word) ?? []))
      Object.assign(usage, { gain: usage.gain - 1, before: true });
  }
  return { names, losing };
}

/** The wanted names in some lines, each with the tokens on either side of it. */
function placesOf(lines: readonly string[], wanted: (word: string) => boolean): [string, string][] {
  return lines
    .map(tokensOf)
    .flatMap((tokens) =>
      tokens.flatMap((word, at): [string, string][] =>
        wanted(word) ? [[`${tokens[at - 1]} ${tokens[at + 1]}`, word]] : [],
      ),
    );
}

export async function describeSourceEdits(
  trees: TreeReader,
  edits: readonly FileChange[],
): Promise<SourceEdits> {
  const { names, losing } = await countNames(trees, edits);
  const gainOf = (word = ''): number => names.get(word)?.gain ?? 0;
  const isRarer = (word: string): boolean => gainOf(word) < 0;
  const isNew = (word: string): boolean => gainOf(word) > 0 && !names.get(word)?.before;
  const renamed = new Map<string, string>();
  const [cut, shrunk] = [new Set<string>(), new Set<string>()];
  let addsLines = false;
  const mayTell = edits.filter(({ path }) => losing.has(path));
  for await (const { path, before, after } of eachEdit(trees, mayTell)) {
    for (const { lines } of diffHunks(before, after, 0)) {
      const [removed = [], added = []] = ['-', '+'].map((sign) =>
        lines.flatMap((line) => (line.startsWith(sign) && line.slice(1).trim()) || []),
      );
      addsLines ||= added.length > 0;
      const statements = removed.filter((line) => /^\w/.test(line));
      if (added.length === 0 && statements.length >= LEAST_CUT_LINES) shrunk.add(path);
      const newNames = new Map(2 * added.length < removed.length ? [] : placesOf(added, isNew));
      for (const [place, oldName] of placesOf(removed, isRarer)) {
        const newName = newNames.get(place);
        if (newName) renamed.set(copyOf(oldName), copyOf(newName));
        if (added.length < removed.length) cut.add(copyOf(oldName));
      }
    }
  }
  const others = edits.filter(({ path }) => !losing.has(path));
  for await (const { before, after } of eachEdit(trees, others)) {
    addsLines ||= linesOnlyIn(after, before).length > 0;
    if (addsLines) break;
  }
  const isLost = (word: string): boolean => isRarer(word) && !renamed.has(word);
  const isAbsent = (word: string): boolean => !names.get(word)?.after;
  return {
    gone: new Set([...names.keys()].filter((word) => isAbsent(word) && isLost(word))),
    deleted: new Set([...cut].filter(isLost)),
    renamed,
    replaced: new Map([...renamed].filter(([old]) => isAbsent(old))),
    shrunk: [...shrunk],
    onlyDeletes: losing.size > 0 && !addsLines,
    onlyFollows({ before, after }) {
      const [old, now] = [tokensOf(before), tokensOf(after)];
      const follows = (word: string, at: number): boolean =>
        word === now[at] || (isRarer(word) && gainOf(now[at]) > 0);
      return old.length > 0 && old.length === now.length && old.every(follows);
    },
  };
}
