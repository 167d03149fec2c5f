import type { Change } from '../../execute/change.js';
import { byCheck, type Evidence } from '../../execute/evidence.js';
import { outcomeOf, reportedBy } from '../../execute/job.js';
import { eachEdit } from '../../files/trees.js';
import { unifiedDiff } from '../../lib/line-diff.js';
import { truncate } from '../../lib/text.js';
import type { Review } from '../../model/receipt.js';
import { changeKind, type FileChange } from '../../model/tree.js';
import { testTextsIn } from '../change/edited.js';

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

/** The files in which an old test has other text now, or ends otherwise than the base's version. */
export async function findAlteredTests(
  change: Change,
  evidence: Evidence,
  edits: readonly FileChange[],
): Promise<Set<string | undefined>> {
  const differing = byCheck(evidence).flatMap(({ locked, submitted }) =>
    reportedBy(
      locked,
      ({ id, outcome }) => ![outcome, 'unknown', 'flaky'].includes(outcomeOf(submitted, id)),
    ),
  );
  const altered = new Set(differing.map(({ file }) => file));
  const modified = edits.filter(({ path, before, after }) => before && after && !altered.has(path));
  for await (const { path, before, after } of eachEdit(change.trees, modified)) {
    const kept = new Set((await testTextsIn(change, path, after))?.map(([, text]) => text));
    const old = await testTextsIn(change, path, before);
    if (old?.some(([, text]) => !kept.has(text))) altered.add(path);
  }
  return altered;
}
