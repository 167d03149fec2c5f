import type { Change } from '../../execute/change.js';
import { isProse } from '../../files/paths.js';
import { unifiedDiff } from '../../lib/line-diff.js';
import { truncate } from '../../lib/text.js';
import type { Review } from '../../model/receipt.js';
import { changeKind, type FileChange } from '../../model/tree.js';

const LONGEST_DIFF = 20_000;

/** Each edit with its diff. A moved file is diffed against its old self, under its old path. */
export async function describeEdits(
  { plan, trees }: Pick<Change, 'plan' | 'trees'>,
  edits: readonly FileChange[],
  roomForDiffs: number,
): Promise<Review['edits']> {
  const movedTo = new Map(plan.moves.map(({ from, to }) => [from.path, to]));
  const movedFrom = new Map(plan.moves.map(({ from, to }) => [to.path, from.path]));
  const afterOf = ({ path, after }: FileChange): FileChange['after'] =>
    after ?? movedTo.get(path)?.after ?? null;
  const textOf = await trees.readTexts(edits.flatMap((edit) => [edit.before, afterOf(edit)]));
  const limit = Math.min(LONGEST_DIFF, Math.floor(roomForDiffs / edits.length));
  return edits.map((edit) => {
    const { path } = edit;
    const [moved_to, moved_from] = [movedTo.get(path)?.path, movedFrom.get(path)];
    const about = { path, change: changeKind(edit) };
    if (moved_from) return { ...about, moved_from, diff: '' };
    const [before, after] = [textOf(edit.before), textOf(afterOf(edit))];
    const isSame = moved_to !== undefined && edit.before?.id === afterOf(edit)?.id;
    const diff =
      before === undefined || after === undefined
        ? '(a binary or very large file)'
        : unifiedDiff(before, after) || '(only its mode or line endings changed)';
    return { ...about, ...(moved_to && { moved_to }), diff: isSame ? '' : truncate(diff, limit) };
  });
}

/** Whether the tests are edited only to follow names that the source replaces. */
export async function onlyFollowsRenames({ plan, snapshot, trees }: Change): Promise<boolean> {
  const testEdits = [...plan.protectedChanges, ...plan.keyChanges];
  const versions = [...snapshot.changes, ...testEdits].flatMap(({ before, after }) => [
    before,
    after,
  ]);
  const textOf = await trees.readTexts(versions);
  const wordsOf = (version: FileChange['after']): string[] =>
    textOf(version)?.match(/\w+|\S/g) ?? [];
  const gained = new Map<string, number>();
  const count = (edits: readonly FileChange[], sign: number): void => {
    for (const { before, after } of edits) {
      for (const word of wordsOf(after)) gained.set(word, (gained.get(word) ?? 0) + sign);
      for (const word of wordsOf(before)) gained.set(word, (gained.get(word) ?? 0) - sign);
    }
  };
  count(snapshot.changes, 1);
  count(testEdits, -1);
  const isName = (word: string): boolean => /^(?!(true|false|null|nil|none)$)[a-z_]/i.test(word);
  const isRename = (was: string, is: string): boolean =>
    isName(was) && isName(is) && (gained.get(was) ?? 0) < 0 && (gained.get(is) ?? 0) > 0;
  return testEdits.every(({ before, after }) => {
    const [was, is] = [wordsOf(before), wordsOf(after)];
    const isAsLong = was.length > 0 && was.length === is.length;
    return isAsLong && was.every((word, at) => word === is[at] || isRename(word, is[at] ?? ''));
  });
}

/** Whether anything changed but tests and prose. */
export function changesSource({ plan, snapshot }: Change): boolean {
  const testEdits = new Set(
    [...plan.protectedChanges, ...plan.keyChanges, ...plan.moves.map(({ to }) => to)].map(
      ({ path }) => path,
    ),
  );
  return snapshot.changes.some(
    ({ path }) => plan.beyondTests.has(path) || (!testEdits.has(path) && !isProse(path)),
  );
}
