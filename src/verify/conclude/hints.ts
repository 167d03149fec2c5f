import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import { isProse } from '../../files/paths.js';
import { eachWithTexts, readFiles, type TreeReader } from '../../files/trees.js';
import { isRead, isScanned } from '../../hints/edit.js';
import { findHints } from '../../hints/find.js';
import type { EditedText } from '../../languages/hint-rules.js';
import { diffHunks } from '../../lib/line-diff.js';
import type { Receipt } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import type { FileChange } from '../../model/tree.js';

const MOST_EDITS = 300;
const MOST_TEST_FILES = 100;
const MOST_CHARACTERS = 8_000_000;

/** The first edits that fit. Hints decide nothing, so they are not worth minutes of parsing. */
async function readSome(trees: TreeReader, edits: readonly FileChange[]): Promise<EditedText[]> {
  const texts: EditedText[] = [];
  let room = MOST_CHARACTERS;
  for await (const [{ path }, before, after] of eachWithTexts(trees, edits)) {
    if (before === undefined || after === undefined) continue;
    room -= before.length + after.length;
    if (room < 0) break;
    texts.push({ path, before, after });
  }
  return texts;
}

/** The first line at which an edit may loosen what was there. New entries and functions cannot. */
function findLoosening(before: string, after: string): number | undefined {
  const bare = (line: string): string => line.slice(1).replace(/[\s,;]/g, '');
  return diffHunks(before, after, 0).find(({ lines }) => {
    const added = lines
      .filter((line) => line.startsWith('+'))
      .map(bare)
      .filter(Boolean);
    const isLost = (line: string): boolean =>
      line.startsWith('-') && !/^($|#|\/\/)/.test(bare(line)) && !added.includes(bare(line));
    return lines.some(isLost) || /^(return|if|try)/.test(added[0] ?? '');
  })?.newStart;
}

/** Such an edit can hide something only beside another edit, or by turning a test green. */
async function supportHints(
  { plan, snapshot, trees }: Change,
  evidence: Evidence,
): Promise<Receipt['hints']> {
  const edits = snapshot.changes.filter(
    ({ path, after }) => after && plan.mayServeTests.includes(path),
  );
  const mayHide =
    snapshot.changes.some(
      (it) => it.before && !edits.includes(it) && !plan.isProtected(it.path) && !isProse(it.path),
    ) || [...evidence.baselines.values()].some(({ inSubmitted }) => inSubmitted?.fixed.length);
  if (edits.length === 0 || !mayHide) return [];
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  const message =
    'Only tests use this file, so this edit may change what they expect. They ran with the edit.';
  return edits.flatMap(({ path, before, after }) => {
    const line = findLoosening(textOf(before) ?? '', textOf(after) ?? '');
    return line === undefined
      ? []
      : { code: 'test_support_edited', path, line: Math.max(line, 1), message };
  });
}

export async function gatherHints(change: Change, evidence: Evidence): Promise<Receipt['hints']> {
  return [...(await supportHints(change, evidence)), ...(await scanForHints(change, evidence))];
}

async function scanForHints(change: Change, evidence: Evidence): Promise<Receipt['hints']> {
  const { trees, plan, snapshot } = change;
  const undone = new Set(plan.protectedChanges.map(({ path }) => path));
  const edits = snapshot.changes
    .filter(({ path }) => !undone.has(path) && isRead(path))
    .slice(0, MOST_EDITS);
  const protectedEdits = plan.protectedChanges
    .filter(({ path }) => isScanned(path))
    .slice(0, MOST_EDITS);
  if (edits.length + protectedEdits.length === 0) return [];

  const files = await trees.list(plan.submitted);
  const fixed = new Set(
    [...evidence.baselines.values()].flatMap(({ inLocked, inSubmitted }) =>
      [inLocked, inSubmitted].flatMap(
        (found) => found?.fixed.flatMap(({ file }) => file ?? []) ?? [],
      ),
    ),
  );
  const reported = evidence.suite.flatMap(({ submitted }) => [
    ...(seenIn(submitted.observed)?.runnerOfFile.keys() ?? []),
  ]);
  const guarded = [
    ...plan.protectedChanges.map(({ path }) => path),
    ...reported,
    ...plan.protectedPaths,
  ];
  const tests = [...new Set([...fixed, ...guarded])]
    .filter((path) => isScanned(path) && files.has(path))
    .slice(0, MOST_TEST_FILES);
  return findHints({
    created: evidence.suite.flatMap(({ submitted }) => submitted.created ?? []),
    edits: await readSome(trees, edits),
    protectedEdits: await readSome(trees, protectedEdits),
    tests: [...(await readFiles(trees, plan.submitted, tests))].map(([path, source]) => ({
      path,
      source,
      hasFixedTest: fixed.has(path),
    })),
  });
}
