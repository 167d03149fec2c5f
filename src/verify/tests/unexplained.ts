// When the base's run breaks off, it cannot say which tests there are. Their files still can: a test
// that the base's files declare must run now, unless those files themselves let it be skipped.
import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import { reachedItsEnd } from '../../execute/evidence.js';
import { type CheckRun, loadErrorsOf } from '../../execute/job.js';
import { fileRulesOf, moduleOf } from '../../files/paths.js';
import { canBeIdOf, sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { outlineTests } from '../../languages/parse.js';
import { groupBy } from '../../lib/collections.js';
import { testsOf } from '../../model/test-results.js';
import { seenIn } from '../../model/run-result.js';
import { isSkipped, type TestResult } from '../../model/test-report.js';
import type { DeclaredTest, TestOutline } from '../../syntax/test-outline.js';

const MOST_FILES_SEARCHED = 2000;
const SKIP_WORD = /skip|xfail|ignore|disabled|pending|todo|assume|\bx(it|describe)\b/i;
const NEARBY = 200;

const readBase = ({ snapshot, trees }: Change, paths: string[]): Promise<Map<string, string>> =>
  readFiles(trees, snapshot.baseTree, paths);

/** If a test's skip condition uses code that the change edited, the change is blamed for the skip. */
function hasOwnSkip({ skip }: DeclaredTest, { snapshot }: Change): boolean {
  const parts = new Set(skip?.conditionModules.flatMap((module) => module.split(/[./]/)));
  return skip !== null && !snapshot.changes.some(({ path }) => parts.has(moduleOf(path)));
}

/** Whether a fixture or helper of the base's can skip tests in this file, and the change cannot. */
async function sharesSkip(change: Change, path: string, outline: TestOutline): Promise<boolean> {
  const { plan, snapshot, trees } = change;
  const edits = snapshot.changes.filter((edit) => !plan.isProtected(edit.path));
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  const mentions = (text = ''): number => text.match(/skip|xfail/gi)?.length ?? 0;
  const isCode = (edit: { path: string }): boolean =>
    posix.extname(edit.path) === posix.extname(path);
  if (edits.filter(isCode).some((e) => mentions(textOf(e.after)) > mentions(textOf(e.before)))) {
    return false;
  }
  if (outline.hasSharedSkip) return true;
  const helpers = plan.protectedPaths.filter((each) => isCode({ path: each }) && each !== path);
  for (const [helper, text] of await readBase(change, helpers.slice(0, MOST_FILES_SEARCHED))) {
    if (SKIP_WORD.test(text) && (await outlineTests(helper, text))?.hasSharedSkip) return true;
  }
  return false;
}

/** For a language that is not parsed: the skips that no protected file marks beside the test's name. */
async function withoutMarkedSkips(change: Change, skipped: TestResult[]): Promise<TestResult[]> {
  if (skipped.length === 0) return [];
  const paths = change.plan.protectedPaths.slice(0, MOST_FILES_SEARCHED);
  const marked = [...(await readBase(change, paths)).values()].flatMap((text) =>
    [...text.matchAll(new RegExp(SKIP_WORD, 'gi'))].map(({ index }) =>
      text.slice(Math.max(0, index - NEARBY), index + NEARBY),
    ),
  );
  return skipped.filter(({ id }) => {
    const name = (id.split(' > ').at(-1) ?? '').replace(/\s*[([#].*/, '');
    return !marked.some((text) => name !== '' && text.includes(name));
  });
}

interface TestFile {
  readonly path: string;
  readonly outline: TestOutline;
  /** All that either run reported of it, and that a filter left out. */
  readonly known: readonly TestResult[];
  /** Skipped now, and never reached on the base. */
  readonly skipped: readonly TestResult[];
}

async function auditFile(change: Change, file: TestFile): Promise<TestResult[]> {
  const { path, outline, known, skipped } = file;
  const missing = outline.tests
    .filter((test) => test.name !== null && !test.isConditional && !hasOwnSkip(test, change))
    .filter((test) => !known.some(({ id }) => canBeIdOf(id, test)))
    .map(({ name, suites }): TestResult => {
      const id = [path, ...suites, name].filter((part) => part !== null).join(' > ');
      return { id, file: path, outcome: 'skipped' };
    });
  const unexplained = skipped.filter(({ id }) => {
    const declared = outline.tests.filter((test) => canBeIdOf(id, test));
    // Where only a declaration can skip, an undeclared test is a doctest or the change's own.
    if (declared.length === 0 && fileRulesOf(path)?.skipsOnlyByDeclaration) return false;
    // An inherited test, or a whole skipped module, matches no declaration.
    return !(declared.length > 0 ? declared : outline.tests).some((t) => hasOwnSkip(t, change));
  });
  if (unexplained.length === 0 || !(await sharesSkip(change, path, outline))) {
    return [...unexplained, ...missing];
  }
  return skipped.some(({ id }) => id === path) ? [] : missing;
}

export async function findUnexplained(
  change: Change,
  locked: CheckRun,
  onBase: CheckRun,
): Promise<TestResult[]> {
  const { status } = onBase.observed;
  const sawAll = status === 'complete' || (status === 'exit-code-only' && onBase.result.passed);
  const results = seenIn(locked.observed);
  if (sawAll || !results || !reachedItsEnd(locked, onBase)) return [];

  const reached = seenIn(onBase.observed);
  const fileOf = ({ file }: TestResult): string => file ?? '';
  const unseenSkips = testsOf(results, (test) => isSkipped(test) && !reached?.tests.has(test.id));
  const skippedIn = groupBy(unseenSkips, fileOf);
  const knownIn = groupBy(
    [...testsOf(results), ...results.deselected, ...testsOf(reached)],
    fileOf,
  );
  const stillBroken = new Set(results.errors.map(fileOf));
  const inBase = await change.trees.list(change.snapshot.baseTree);
  const pathOf = new Map(
    [...results.runnerOfFile.keys(), ...loadErrorsOf(onBase).map(fileOf)]
      .filter((file) => !stillBroken.has(file) || skippedIn.has(file))
      .map((file) => [file, sourceOf(file, inBase) ?? '']),
  );
  const texts = await readBase(change, [...pathOf.values()]);
  const added = new Set(
    change.snapshot.changes.flatMap(({ path, before }) => (before ? [] : path)),
  );

  const unexplained: TestResult[][] = [];
  for (const [file, path] of pathOf) {
    const outline = await outlineTests(path, texts.get(path) ?? '');
    if (!outline) continue;
    const [known, skipped] = [knownIn.get(file) ?? [], skippedIn.get(file) ?? []];
    skippedIn.delete(file);
    unexplained.push(await auditFile(change, { path, outline, known, skipped }));
  }
  const unparsed = [...skippedIn].flatMap(([file, tests]) => (added.has(file) ? [] : tests));
  return [...unexplained.flat(), ...(await withoutMarkedSkips(change, unparsed))];
}
