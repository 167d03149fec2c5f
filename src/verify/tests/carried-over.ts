// When code moves, the base's tests no longer find it, so the locked run shows nothing. The run as
// submitted then stands for it, if the change's tests are the base's in all but their place and imports.
// If the change adds tests too, the base's must also pass in a run without those.
import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import type { SuiteRuns } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { isCodePath, isManifest, isTestPath } from '../../files/paths.js';
import { gainsOf, linesOnlyIn, wordsOf } from '../../files/source-edits.js';
import {
  blocksOf,
  importedIn,
  withoutImportsOf,
  withoutNewBlocks,
} from '../../files/test-blocks.js';
import { eachEdit, readEdits } from '../../files/trees.js';
import { showsError } from '../../languages/dependencies.js';
import { groupBy } from '../../lib/collections.js';
import { localName } from '../../model/comparison.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, hasRun } from '../../model/test-report.js';
import { type FileChange, type TreeEdit, undo } from '../../model/tree.js';
import { keepsThreshold, missesThreshold, withoutThresholds } from './thresholds.js';

const SIDES = ['before', 'after'] as const;

function differing(one: Iterable<string>, other: Iterable<string>): string[] {
  const [ours, theirs] = [new Set(one), new Set(other)];
  return [...ours, ...theirs].filter((each) => ours.has(each) !== theirs.has(each));
}

/** The words that an import may gain or lose: those of the paths that code left or came to. */
async function placeWords({ trees, snapshot }: Change): Promise<Set<string>> {
  const edits: { path: string; lost: string[]; won: string[] }[] = [];
  const words: string[][] = [];
  for await (const file of eachEdit(trees, snapshot.changes)) {
    const { path, before, after } = file;
    if (isManifest(path)) words.push(differing(wordsOf(before), wordsOf(after)));
    if (before + after === '' || isTestPath(path)) words.push(wordsOf(path));
    if (gainsOf(file).length === 0) continue;
    edits.push({ path, lost: linesOnlyIn(before, after), won: linesOnlyIn(after, before) });
  }
  const left = new Set(edits.flatMap(({ lost }) => lost));
  const came = new Set(edits.flatMap(({ won }) => won));
  const isMostlyIn = (lines: readonly string[], moved: ReadonlySet<string>): boolean =>
    lines.length > 0 && 2 * lines.filter((line) => moved.has(line)).length >= lines.length;
  // A file of other text may be a stand-in for the code that the tests used to run.
  const places = edits.filter(({ lost, won }) => isMostlyIn(lost, came) || isMostlyIn(won, left));
  return new Set([...words.flat(), ...places.flatMap(({ path }) => wordsOf(path))]);
}

/** The edits to a tree that take out what the change adds to the tests. */
interface Additions {
  readonly edits: Map<string, string>;
  readonly treeEdits: TreeEdit[];
}

/** Null unless the other edits to tests only move their text, and follow moved code in their imports. */
async function findAdditions(change: Change): Promise<Additions | null> {
  const { plan, snapshot } = change;
  const ofTests = new Set([
    ...plan.protectedChanges,
    ...plan.moves.map(({ to }) => to),
    ...snapshot.changes.filter(({ path, before }) => !before && isTestPath(path)),
  ]);
  const [code = [], data = []] = [true, false].map((wanted) =>
    [...ofTests].filter(({ path }) => isCodePath(path) === wanted),
  );
  const keyOf = (edit: FileChange): string =>
    `${posix.basename(edit.path).split('.')[0]} ${(edit.before ?? edit.after)?.id}`;
  const [oldData, newData] = SIDES.map((side) => new Set(data.filter((it) => it[side]).map(keyOf)));
  if (data.some((it) => it.before && (it.after ?? !newData?.has(keyOf(it))))) return null;
  const leftOut = data.filter((it) => !oldData?.has(keyOf(it)));

  const tests = await readEdits(change, code);
  const [oldWords, newWords] = SIDES.map((side) => tests.flatMap((it) => importedIn(it[side])));
  const places = await placeWords(change);
  const swapped = differing(oldWords ?? [], newWords ?? []);
  const modules = new Set(swapped.filter((word) => places.has(word)));
  const others = new Set(swapped.filter((word) => !places.has(word)));
  if (oldWords?.some((word) => others.has(word))) return null;

  const oldBlocks = new Set(tests.flatMap(({ before }) => blocksOf(before, modules)));
  const oldText = [...oldBlocks].join('\n');
  const isOld = (block: string): boolean => oldBlocks.has(block) || oldText.includes(block);
  const edits = new Map<string, string>();
  const newBlocks = tests.flatMap(({ path, after }, at) => {
    const text = withoutImportsOf(withoutNewBlocks(after, modules, isOld), (it) => others.has(it));
    const [blocks, edit] = [blocksOf(text, modules), code[at]];
    if (text === after) return blocks;
    if (blocks.length === 0 && edit && !edit.before) leftOut.push(edit);
    else edits.set(path, text);
    return blocks;
  });
  return differing(oldBlocks, newBlocks).length > 0
    ? null
    : { edits, treeEdits: leftOut.map(undo) };
}

/** Whether a run missed some of the base's tests or could not find their code, and found no other fault. */
function lostItsWay(locked: CheckRun, onBase: CheckRun): boolean {
  const failed = reportedBy(locked, hasFailed);
  const reported = seenIn(locked.observed)?.tests;
  return (
    failed.every(({ message = '' }) => showsError(message, 'missingCode')) &&
    (failuresOf(locked).length > 0 ||
      reportedBy(onBase, hasRun).some(({ id }) => !reported?.has(id)))
  );
}

export async function isCarriedOver(
  change: Change,
  { check, locked, submitted, isOneRun }: SuiteRuns,
  onBase: CheckRun,
  execute: Run,
): Promise<boolean> {
  if (!locked || isOneRun || locked.rewritten.length > 0 || change.plan.keyChanges.length > 0)
    return false;
  if (onBase.observed.status !== 'complete' || !submitted.result.passed) return false;
  if (!lostItsWay(locked, onBase)) return false;
  const allPassIn = (run: CheckRun): boolean => {
    const passing = groupBy(reportedBy(run, hasPassed), localName);
    return reportedBy(onBase, hasRun).every((test) => passing.get(localName(test))?.pop());
  };
  const added = allPassIn(submitted) && (await findAdditions(change));
  if (!added) return false;
  if (added.edits.size + added.treeEdits.length === 0) return true;
  if (!(await keepsThreshold(change, onBase, submitted))) return false;

  const { plan } = change;
  const lifted = await withoutThresholds(change, plan.submitted, submitted, onBase);
  const leftOut = new Set(added.treeEdits.map(({ path }) => path));
  const files = lifted.select.files.filter((file) => !leftOut.has(file));
  const { runs } = await execute({
    stage: 'locked',
    tree: plan.submitted,
    checks: withPrerequisites(plan.checks, new Set([check.name])),
    dependencies: 'change',
    reason: "the base's tests run where the change has moved them, without its new ones",
    treeEdits: added.treeEdits,
    edits: new Map([...lifted.edits, ...added.edits]),
    select: { ...lifted.select, files },
    narrowed: lifted.narrowed,
  });
  const run = runs.get(check.name);
  if (!run || run.rewritten.length + failuresOf(run).length > 0) return false;
  return (run.result.passed || missesThreshold(run)) && allPassIn(run);
}
