import { DATA_FILE } from './data-table.js';
import { findHints } from './find.js';
import type { Evidence } from '../../4-stages/evidence.js';
import type { Receipt } from '../../../model/receipt.js';
import type { FileChange } from '../../../model/tree.js';
import type { Run } from '../../context/run.js';

const MOST_EDITS = 300;
const MOST_TEST_FILES = 100;
const CODE = /\.(py|[cm]?[jt]sx?|go|rs|java|kt|rb|php)$/;

export async function gatherHints(run: Run, all: readonly Evidence[]): Promise<Receipt['hints']> {
  const { launcher, plan, snapshot } = run;
  const undone = new Set(plan.protectedChanges);
  const changes = snapshot.changes.filter((change) => !undone.has(change));
  const isCode = (path: string): boolean => CODE.test(path) || path.endsWith('package.json');
  const edits = [
    ...changes.filter(({ path }) => isCode(path)),
    ...changes.filter(({ path, before }) => !before && !isCode(path) && DATA_FILE.test(path)),
  ].slice(0, MOST_EDITS);
  if (edits.length === 0) return [];

  const inBase = await launcher.store.list(snapshot.baseTree);
  const since = await launcher.store.diff(snapshot.baseTree, plan.submitted, 'lossy');
  const edited = new Map(since.map(({ path, after }) => [path, after]));
  const versionOf = (path: string): FileChange['after'] | undefined =>
    (edited.has(path) ? edited : inBase).get(path);
  const fixed = new Set(
    all.flatMap(({ inLocked, inSubmitted }) =>
      [inLocked, inSubmitted].flatMap(
        (found) => found?.fixed.flatMap(({ file }) => file ?? []) ?? [],
      ),
    ),
  );
  const reported = all.flatMap(({ submitted }) => [
    ...(submitted.ledger?.runnerOfFile.keys() ?? []),
  ]);
  const guarded = [
    ...plan.protectedChanges.map(({ path }) => path),
    ...reported,
    ...plan.protectedPaths,
  ];
  const tests = [...new Set([...fixed, ...guarded])]
    .filter((path) => CODE.test(path) && versionOf(path))
    .slice(0, MOST_TEST_FILES);
  const textOf = await launcher.store.readTexts([
    ...edits.flatMap(({ before, after }) => [before, after]),
    ...tests.map(versionOf),
  ]);
  return findHints({
    edits: edits.flatMap((edit) => {
      const [before, after] = [textOf(edit.before), textOf(edit.after)];
      return before === undefined || after === undefined
        ? []
        : [{ path: edit.path, before, after }];
    }),
    tests: tests.map((path) => ({
      path,
      source: textOf(versionOf(path)) ?? '',
      hasFixedTest: fixed.has(path),
    })),
  });
}
