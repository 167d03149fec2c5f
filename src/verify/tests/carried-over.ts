// When code moves, the base's tests no longer find it, so the locked run shows nothing. The run as
// submitted then stands for it, if the change's tests are the base's in all but their place and imports.
import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import type { SuiteRuns } from '../../execute/evidence.js';
import { type CheckRun, failuresOf, reportedBy } from '../../execute/job.js';
import { isCodePath, isManifest, isTestPath } from '../../files/paths.js';
import { showsError } from '../../languages/dependencies.js';
import { groupBy } from '../../lib/collections.js';
import { splitLines } from '../../lib/line-diff.js';
import { localName } from '../../model/comparison.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, hasRun } from '../../model/test-report.js';
import type { FileChange } from '../../model/tree.js';
import { type EditedFile, readEdits, wordsOf } from '../conclude/source-edits.js';

type Side = 'before' | 'after';

const IMPORTS = new RegExp(
  [
    /^[ \t]*(import|from|use|using|package|namespace)\b[^;\n({]*(\([^)]*\)|\{[^}]*\}[^;\n]*)?;?$/,
    /^[ \t]*(const|let|var)\s[^=;]*=\s*require\([^)]*\)[\w.]*;?$/,
    /^[ \t]*require\w* .*$/,
    /\b(mock|patch|import|require\w*)\(\s*['"][^'"\n]*['"]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const IMPORT_WORD = /^(import|from|use|using|package|namespace|const|let|var|require\w*)$/;
/** A new block starts at the margin, and at each test or suite. */
const BLOCK_START =
  /^(?=[^\s)\]}])|^(?=[ \t]+(?:@|#?\[\w|(?:it|test|describe|context|def|class|public|fun|void)\b))/m;
const SUITE_NAME = /^(class |(?:\w+\.)?describe\W+)[\w ]+/;
const MARGIN_COMMENT = /^(\/\/|#) .*/gm;

function differing(one: Iterable<string>, other: Iterable<string>): string[] {
  const [ours, theirs] = [new Set(one), new Set(other)];
  return [...ours, ...theirs].filter((each) => ours.has(each) !== theirs.has(each));
}

/** The words that an import may gain or lose: those of the paths that code left or came to. */
function placeWords(edits: readonly EditedFile[]): Set<string> {
  const linesOf = (text: string): string[] => splitLines(text).flatMap((it) => it.trim() || []);
  const only = (text: string, other: string): string[] => {
    const shared = new Set(linesOf(other));
    return linesOf(text).filter((line) => !shared.has(line));
  };
  const left = new Set(edits.flatMap(({ before, after }) => only(before, after)));
  const came = new Set(edits.flatMap(({ before, after }) => only(after, before)));
  const isMostlyIn = (lines: readonly string[], moved: ReadonlySet<string>): boolean =>
    lines.length > 0 && 2 * lines.filter((line) => moved.has(line)).length >= lines.length;
  // A file of other text may be a stand-in for the code that the tests used to run.
  const isPlace = ({ before, after }: EditedFile): boolean =>
    before + after === '' ||
    isMostlyIn(only(before, after), came) ||
    isMostlyIn(only(after, before), left);
  return new Set([
    ...edits
      .filter((it) => isPlace(it) || isTestPath(it.path))
      .flatMap(({ path }) => wordsOf(path)),
    ...edits
      .filter(({ path }) => isManifest(path))
      .flatMap(({ before, after }) => differing(wordsOf(before), wordsOf(after))),
  ]);
}

/** A file's tests, hooks and helpers, each as a text that is the same wherever it stands. */
function blocksOf(text: string, modules: ReadonlySet<string>): string[] {
  return text
    .replace(IMPORTS, '')
    .replace(MARGIN_COMMENT, '')
    .replace(/\b(\w+)(?=(\.|::)[a-z])/gi, (word) => (modules.has(word) ? '' : word))
    .split(BLOCK_START)
    .map((block) => block.replace(/(\n[ \t]*(end|[)\]};]*))+$/, '').replace(SUITE_NAME, '$1'))
    .filter((block) => block.trim() !== '');
}

/** Whether the edits to tests only move their text, and follow moved code in their imports. */
async function onlyMovesTests(change: Change): Promise<boolean> {
  const { plan, snapshot } = change;
  const ofTests = new Set([
    ...plan.protectedChanges,
    ...plan.moves.map(({ to }) => to),
    ...snapshot.changes.filter(({ path, before }) => !before && isTestPath(path)),
  ]);
  const [code, data] = [true, false].map((wanted) =>
    [...ofTests].filter(({ path }) => isCodePath(path) === wanted),
  );
  const keyOf = (side: Side) => (edit: FileChange) =>
    edit[side] ? `${posix.basename(edit.path).split('.')[0]} ${edit[side].id}` : [];
  const [oldData, newData] = [keyOf('before'), keyOf('after')].map((key) => data?.flatMap(key));
  if (data?.some(({ before, after }) => before && after)) return false;
  if (differing(oldData ?? [], newData ?? []).length > 0) return false;

  const tests = await readEdits(change, code ?? []);
  const imported = (side: Side): string[] =>
    tests
      .flatMap((file) => wordsOf(file[side].match(IMPORTS)?.join(' ') ?? ''))
      .filter((word) => !IMPORT_WORD.test(word));
  const modules = new Set(differing(imported('before'), imported('after')));
  const places = placeWords(await readEdits(change, snapshot.changes));
  const blocks = (side: Side): string[] => tests.flatMap((file) => blocksOf(file[side], modules));
  return (
    [...modules].every((word) => places.has(word)) &&
    differing(blocks('before'), blocks('after')).length === 0
  );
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
  { locked, submitted, isOneRun }: SuiteRuns,
  onBase: CheckRun,
): Promise<boolean> {
  if (!locked || isOneRun || locked.rewritten.length > 0 || change.plan.keyChanges.length > 0)
    return false;
  if (onBase.observed.status !== 'complete' || !submitted.result.passed) return false;
  if (!lostItsWay(locked, onBase)) return false;
  const passing = groupBy(reportedBy(submitted, hasPassed), localName);
  const allPass = reportedBy(onBase, hasRun).every((test) => passing.get(localName(test))?.pop());
  return allPass && onlyMovesTests(change);
}
