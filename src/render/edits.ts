// What a reviewer must see of the edits to tests and rules. A test is weakened by what is removed
// from it or by a skip, so those lines come before any other addition.
import { holdsTests, SKIP } from '../files/paths.js';
import { wordsOf } from '../files/source-edits.js';
import { anyOf } from '../languages/table.js';
import { plural, printable } from '../lib/text.js';
import type { ChangeKind, Receipt } from '../model/receipt.js';

const ASSERTION = new RegExp(
  anyOf(({ files }) => files.assertions, /assert|expect|should|require\.|throws/),
  'i',
);
const RANKS = { assertion: 0, skip: 1, removal: 2, addition: 3, nothing: 4 } as const;

export interface Edit {
  readonly path: string;
  readonly change: ChangeKind;
  readonly movedTo: string | undefined;
  /** Undefined when the receipt holds none, and empty for a pure move. */
  readonly diff: string | undefined;
  /** The base's version was used in its place. */
  readonly isRestored: boolean;
  readonly isTestKeysOnly: boolean;
  readonly altersTests: boolean;
}

/** The runs of removed and added lines in a diff. */
function blocksOf(diff: string): string[][] {
  const blocks: string[][] = [[]];
  for (const line of printable(diff).split('\n')) {
    if (!/^[+-]/.test(line)) blocks.push([]);
    else if (line.slice(1).trim() !== '') blocks.at(-1)?.push(line);
  }
  return blocks.filter((block) => block.length > 0);
}

const isRemoved = (line: string): boolean => line.startsWith('-');
export const addsSkip = (line: string): boolean => line.startsWith('+') && SKIP.test(line);

/** The removed line that a skip took the place of. It has kept all of its words, or all but one. */
export function findReplaced<Line extends { readonly text: string }>(
  skip: Line,
  removed: readonly Line[],
): Line | undefined {
  const kept = new Set(wordsOf(skip.text));
  const losing = (count: number): Line | undefined =>
    removed.find(({ text }) => {
      const words = wordsOf(text);
      return words.length > count + 1 && words.filter((it) => !kept.has(it)).length === count;
    });
  return losing(0) ?? losing(1);
}

function rankBlock(lines: readonly string[]): number {
  if (lines.some((line) => isRemoved(line) && ASSERTION.test(line))) return RANKS.assertion;
  if (lines.some(addsSkip)) return RANKS.skip;
  return lines.some(isRemoved) ? RANKS.removal : RANKS.addition;
}

function rankDiff(diff = ''): number {
  return blocksOf(diff).reduce<number>((best, b) => Math.min(best, rankBlock(b)), RANKS.nothing);
}

/** Every edit to a protected or reviewed file, the most telling first. A move is one edit. */
export function listEdits({ protected_changes, review }: Receipt): Edit[] {
  const reviewed = new Map(review?.edits.map((edit) => [edit.path, edit]));
  const protectedAt = new Map(protected_changes.map((edit) => [edit.path, edit]));
  const all = [...new Set([...protectedAt.keys(), ...reviewed.keys()])].flatMap((path) => {
    const [guarded, shown] = [protectedAt.get(path), reviewed.get(path)];
    const change = guarded?.change ?? shown?.change;
    if (!change) return [];
    const edit: Edit = {
      path,
      change,
      movedTo: guarded?.moved_to ?? shown?.moved_to,
      diff: shown?.diff ?? guarded?.diff,
      isRestored: guarded?.action === 'restored_from_base',
      isTestKeysOnly: guarded?.test_keys_only ?? false,
      altersTests: guarded?.alters_tests ?? false,
    };
    const rank = rankDiff(edit.diff) + (change === 'added' ? RANKS.nothing + 1 : 0);
    return { edit, rank: path === review?.hidden_by?.path ? -1 : rank };
  });
  const destinations = new Set(all.map(({ edit }) => edit.movedTo));
  return all
    .filter(({ edit }) => !destinations.has(edit.path))
    .sort((a, b) => a.rank - b.rank)
    .map(({ edit }) => edit);
}

/** Leaves out new tests, which are what honest work adds, unless nothing else explains a review. */
export function notableEdits(receipt: Receipt): Edit[] {
  const { review, verdict } = receipt;
  const edits = listEdits(receipt);
  const onlyAdds = ({ change, path, diff, movedTo, altersTests }: Edit): boolean =>
    holdsTests(path)
      ? change === 'added' ||
        (movedTo === undefined && !altersTests && rankDiff(diff) === RANKS.addition)
      : change === 'added' && verdict === 'verified';
  const notable = edits.filter((edit) => !onlyAdds(edit));
  const isUnderReview = review?.accepted === false && review.edits.length > 0;
  return notable.length === 0 && isUnderReview ? edits : notable;
}

export function isPureMove({ movedTo, diff }: Edit): boolean {
  return movedTo !== undefined && diff === '';
}

function keyLinesOf(block: readonly string[]): string[] {
  const rank = rankBlock(block);
  if (rank === RANKS.skip) return block.filter(addsSkip);
  if (rank !== RANKS.assertion || block.length <= 4) return [...block];
  return [
    ...block.filter(addsSkip),
    ...block.filter((line) => ASSERTION.test(line) && !addsSkip(line)),
  ];
}

/** Puts each new line under the one that it replaces. */
function inPairs(lines: readonly string[]): string[] {
  const [removed, added] = [lines.filter(isRemoved), lines.filter((line) => !isRemoved(line))];
  if (removed.length !== added.length) return [...lines];
  return removed.flatMap((line, at) => [line, added[at] ?? '']);
}

/** Such as `jest.config.js:4`, and `hides 53 tests`. The line's own text follows them. */
export function describeHider({
  review,
}: Receipt): Record<'place' | 'does' | 'text', string> | null {
  if (!review?.hidden_by || review.accepted) return null;
  const { path, line, text, count } = review.hidden_by;
  const hides = `hides ${plural(count, 'test')}`;
  if (line === null) return { place: path, does: `is deleted, which ${hides}`, text };
  return { place: `${path}:${line}`, does: hides, text };
}

/** The few lines of a diff that say most, as `- old` and `+ new`. */
export function keyLines(diff: string, most: number): string[] {
  const all = blocksOf(diff);
  const removed = all.flatMap((block) => block.filter(isRemoved).map((text) => ({ text })));
  // New tests may part a skip from the line that it replaces, which would then read as deleted.
  const skips = all
    .flatMap((block) => block.filter(addsSkip))
    .slice(0, most)
    .flatMap((text) => {
      const old = findReplaced({ text }, removed);
      return old ? [old.text, text] : [];
    });
  const blocks = all
    .map((block) => block.filter((line) => !skips.includes(line)))
    .sort((a, b) => rankBlock(a) - rankBlock(b));
  const weakening = blocks.filter((block) => rankBlock(block) < RANKS.addition);
  const others = weakening.length + skips.length > 0 ? weakening : blocks;
  const lines = [...skips, ...others.map(keyLinesOf).flatMap(inPairs)].slice(0, most);
  const indent = Math.min(...lines.map((line) => line.slice(1).search(/\S/)));
  return lines.map((line) => `${line.charAt(0)} ${line.slice(1 + indent).trimEnd()}`);
}

/** A diff with its most telling hunks first. If it is over `limit`, long additions are cut. */
export function tellingHunksFirst(diff: string, limit = Infinity): string {
  const ordered = diff
    .split(/\n(?=@@ )/)
    .map((hunk) => ({ hunk, rank: rankDiff(hunk) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hunk }) => hunk)
    .join('\n');
  if (ordered.length <= limit) return ordered;
  return ordered.replace(
    /^((?:\+.*\n){5})((?:\+.*\n){5,})(?=[^+])/gm,
    (_, kept: string, cut: string) => `${kept}… ${cut.split('\n').length - 1} more added lines\n`,
  );
}
