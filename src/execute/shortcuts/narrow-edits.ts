// Which of the base's test files must run again when a change edits tests.
import { stemOf } from '../../files/paths.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { languageOf } from '../../languages/parse.js';
import { isolateFiles } from '../../languages/table.js';
import { testsOf } from '../../model/test-results.js';
import { finishedIn } from '../../model/run-result.js';
import type { Change } from '../change.js';
import { type CheckRun, reportedBy } from '../job.js';

// Some runners take the files on their command line, whose length is limited.
export const MOST_FILES = 100;
const MOST_FILES_SEARCHED = 10_000;
const EXPORTS = /^\s*export\b(?!\s*\{\s*\})|\bexports\b\s*[.=[]/m;
const LISTS_FOLDER = /read_?dir|opendir|glob(?!al)/i;

/** Why the base's tests run whole, as far as that is known before any run. */
export function whyNotNarrowable({ plan, request, rules }: Change): string | undefined {
  const { protectedChanges, keyChanges } = plan;
  const runners = plan.checks
    .filter(({ name, tree }) => tree === 'both' && plan.testChecks.has(name))
    .map(({ name }) => plan.runnersOf.get(name) ?? []);
  if (runners.length > 0 && !runners.some(isolateFiles)) return 'its test files share a process';
  if (!rules.file.baseline) return 'the baseline is switched off';
  if (keyChanges[0]) return `the test settings in ${keyChanges[0].path} differ`;
  if (plan.checked !== plan.submitted) return "a checker's settings differ";
  // The run that gathers the shards would be left to run all of the base's tests by itself.
  const mayNeedAll = protectedChanges.some(({ before }) => before) || !runners.every(isolateFiles);
  return request.shards && mayNeedAll ? 'the shards divide the whole run' : undefined;
}

/** Whether a run reached all of its tests, and kept these files in processes of their own. */
export function keepsApart(run: CheckRun | undefined, edited: readonly string[]): boolean {
  const results = finishedIn(run?.observed);
  // An id begins with the file that its process started from, which a Rust module is not.
  const sharesProcess = ({ id, file }: { id: string; file?: string | undefined }): boolean =>
    file === undefined || edited.some((path) => id.startsWith(path) !== (file === path));
  return (
    results !== undefined &&
    isolateFiles(results.runners) &&
    !results.traits.includes('shares-process') &&
    testsOf(results, sharesProcess).length === 0
  );
}

/** The files that these runs reported tests from, each with its path in the tree. */
export async function findTestFiles(
  { trees }: Change,
  tree: string,
  runs: Iterable<CheckRun>,
): Promise<Map<string, string>> {
  const files = await trees.list(tree);
  const reported = new Set([...runs].flatMap((run) => reportedBy(run)).map(({ file }) => file));
  return new Map(
    [...reported].flatMap((file) => (file ? [[file, sourceOf(file, files) ?? file]] : [])),
  );
}

/**
 * The paths of the base's test files whose results the test edits can change: those that are edited,
 * that name an edited file, or that list a folder. A string says why all of them may be affected.
 */
export async function findAffected(
  { plan, trees }: Change,
  testFiles: ReadonlySet<string>,
): Promise<Set<string> | string> {
  const edits = plan.protectedChanges;
  const languages = new Set(edits.map(({ path }) => languageOf(path)));
  const affected = new Set(edits.map(({ path }) => path));
  const others = [...new Set([...plan.protectedPaths, ...testFiles])].filter(
    (path) => languages.has(languageOf(path)) && !affected.has(path),
  );
  if (others.length > MOST_FILES_SEARCHED) return 'too many files might use an edited test file';
  const texts = await readFiles(trees, plan.locked, others);
  const editedText = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  const shared = edits.find(({ before, after }) =>
    [before, after].some((version) => EXPORTS.test(editedText(version) ?? '')),
  );
  if (shared) return `other files may use what ${shared.path} exports`;
  const stems = edits.flatMap(({ path, before }) => (before ? stemOf(path) : []));
  const addsOrDeletes = edits.some(({ before, after }) => !before || !after);
  for (const [path, text] of texts) {
    const namesEdit = stems.some((stem) => text.includes(stem));
    if (namesEdit && !testFiles.has(path)) return `${path} names an edited test file`;
    if (namesEdit || (addsOrDeletes && LISTS_FOLDER.test(text))) affected.add(path);
  }
  return affected;
}
