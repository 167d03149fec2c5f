// Which tests ran the functions that an edit lies in. Where every test loads the whole application,
// these are far fewer than those that load its file. An edit that is in any doubt goes by its file.
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import { reportedBy } from '../../execute/job.js';
import { readEdits } from '../../files/trees.js';
import { syntaxOf } from '../../languages/parse.js';
import { ANYTHING, EVERY_TEST } from '../../languages/runner.js';
import { type Calls, testsRunning } from '../../languages/shared/calls.js';
import { isolateFiles } from '../../languages/table.js';
import { digestOf } from '../../lib/digest.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, idsOf, type TestResult } from '../../model/test-report.js';
import { type FileChange, isSameVersion } from '../../model/tree.js';
import { findEditedFunctions, wordOf } from '../../syntax/edited-functions.js';
import type { Binding } from '../../syntax/rules.js';
import { Callers } from './callers.js';
import type { Part } from './partial-runs.js';
import { findBuildUsers, findReach, isBuiltFrom, type Reach, testFilesOf } from './reach.js';
import { type Known, MOST_EDITS } from './record.js';

/** What an edit that is confined to functions reaches. */
interface Confined {
  /** Tests, or whole test files. */
  readonly tests: ReadonlySet<string>;
  /** An import comes or goes, which may keep any module from loading. */
  readonly editsImports: boolean;
}

/** Whether the record was made with a version of the file that has passed against today's base. */
function isSettled({ snapshot }: Change, known: Known, { path, before }: FileChange): boolean {
  const edit = snapshot.changes.find((each) => each.path === path);
  return (
    !edit ||
    isSameVersion(edit.before, before) ||
    known.settled.includes(digestOf({ ...edit, after: before }))
  );
}

/** By the path of each such edit. */
async function findConfined(
  change: Change,
  known: Known,
  edits: readonly FileChange[],
  callers: Callers,
): Promise<Map<string, Confined>> {
  const versions = [];
  for (const { path, before, after } of await readEdits(change, edits)) {
    const was = await callers.functionsOf(path, known.texts.get(path) ?? before);
    const is = await callers.functionsOf(path, after);
    if (was && is) versions.push({ path, was, is });
  }
  const all = versions.flatMap(({ was, is }) => [was, is]);
  const confined = new Map<string, Confined>();
  for (const { path, was, is } of versions) {
    const found = findEditedFunctions(was, is);
    if (!found) continue;
    const unpaired = [...found.gone, ...found.added];
    // A name that no edit uses is there for a framework to find.
    const isUsed = ({ name, origin }: Binding): boolean =>
      (origin ? [was, is] : all).some((each) => each.uses(wordOf(name)));
    const removed = found.gone.filter(({ origin }) => !origin).map(({ name }) => wordOf(name));
    const stillNamed = await Promise.all(removed.map((word) => callers.filesNaming(word)));
    const editsImports = unpaired.some(({ origin }) => origin);
    // Only where the test files share a process is it cheap to load them all.
    const mayNotLoad = editsImports && isolateFiles(known.run.result.runners);
    if (!unpaired.every(isUsed) || stillNamed.flat().length > 0 || mayNotLoad) continue;
    const tests = await callers.testsBehind(path, found.edited);
    if (tests) confined.set(path, { tests, editsImports });
  }
  return confined;
}

/** Only a run can show that a file still loads, and no test has yet run a function that is new. */
function findLoader(calls: Calls, path: string): string[] {
  const keys = [...calls.ranBy.keys()].filter((key) => key.startsWith(`${path}:`));
  return keys
    .flatMap((key) => testsRunning(calls, key).find((test) => test !== EVERY_TEST) ?? [])
    .slice(0, 1);
}

/** What these edits reach: by function where that can be told, and otherwise by file. */
export async function findReached(
  change: Change,
  check: Check,
  known: Known,
  edits: readonly FileChange[],
): Promise<Pick<Part, 'spared' | 'loadsAll'> & { files: Reach }> {
  const { calls, files: read } = known.reads;
  const testFiles = testFilesOf(check, known);
  const code = edits.filter(({ path }) => syntaxOf(path)?.functions);
  const blind = testsRunning(calls, ANYTHING);
  const keepsModules = seenIn(known.run.observed)?.traits.includes('shares-process');
  const isUnknown = !!keepsModules || calls.tests.length === 0 || blind.includes(EVERY_TEST);
  if (!testFiles || isUnknown || code.length > MOST_EDITS)
    return { files: findReach(check, known, edits) };

  const isPlain = (edit: FileChange): boolean =>
    read.has(edit.path) && !isBuiltFrom(check, known, edit.path) && isSettled(change, known, edit);
  const looked = code.filter((edit) => !edit.before || isPlain(edit));
  const confined = await findConfined(change, known, looked, new Callers(change, known, testFiles));
  const [tests, traced] = [reportedBy(known.run), new Set(calls.tests)];
  const untraced = tests.filter(({ id, file = '' }) => !traced.has(id) && !traced.has(file));
  const [reached, loaded, byFile] = [new Set<string>(), new Set<string>(), new Set(edits)];
  for (const edit of edits) {
    const own = edit.before && confined.get(edit.path);
    if (!own) continue;
    const isTest = testFiles.includes(edit.path);
    const ran = own.tests.size > 0 || isTest ? [...own.tests] : findLoader(calls, edit.path);
    if (ran.length === 0 && !isTest) continue;
    const near = findReach(check, { ...known, red: [] }, [edit]);
    const users = new Set(near === 'all' ? testFiles : near);
    const unseen = isTest ? [] : [...blind, ...findBuildUsers(known, testFiles)];
    const unsure = idsOf(untraced.filter(({ file = '' }) => users.has(file)));
    for (const test of [...ran, ...unseen, ...unsure]) reached.add(test);
    // A new test may be inherited by the classes of other files.
    for (const file of isTest ? users : []) loaded.add(file);
    byFile.delete(edit);
  }
  const whole = findReach(check, known, [...byFile]);
  if (whole === 'all') return { files: whole };

  for (const file of whole) reached.add(file);
  const isReached = ({ id, file = '' }: TestResult): boolean =>
    reached.has(id) || reached.has(file);
  const partly = tests.filter(isReached).flatMap(({ file }) => file ?? []);
  const files = new Set([...whole, ...loaded, ...partly]);
  const spared = tests.filter(
    (test) =>
      files.has(test.file ?? '') && traced.has(test.id) && !hasFailed(test) && !isReached(test),
  );
  const isAll = spared.length === 0 && testFiles.every((file) => files.has(file));
  return {
    files: isAll ? 'all' : [...files],
    spared: new Set(idsOf(spared)),
    loadsAll: [...confined].some(([path, it]) => it.editsImports && !testFiles.includes(path)),
  };
}
