// What the text of a change's test edits says about running only those files.
import type { FileChange } from '../../../model/tree.js';
import { languageOf, parse } from '../../../syntax/parse.js';
import { staysInItsFile } from '../../../syntax/test-isolation.js';
import { outlineTests } from '../../../syntax/test-outline.js';
import type { Change } from '../../3-plan/change.js';
import { stemOf, TYPE_TEST } from '../test-files.js';

// Some runners take the files on their command line, whose length is limited.
const MOST_FILES = 100;
const MOST_FILES_SEARCHED = 10_000;

/** Another protected file that names one of these may use it as a helper. */
async function whyShared(
  { plan, trees }: Change,
  edits: FileChange[],
): Promise<string | undefined> {
  if (edits.length === 0) return undefined;
  const languages = new Set(edits.map(({ path }) => languageOf(path)));
  const edited = new Set(plan.protectedChanges.map(({ path }) => path));
  const others = plan.protectedPaths.filter(
    (path) => languages.has(languageOf(path)) && !edited.has(path),
  );
  if (others.length > MOST_FILES_SEARCHED) return 'too many files might use an edited test file';
  const files = await trees.list(plan.submitted);
  const textOf = await trees.readTexts(others.map((path) => files.get(path)));
  const stems = edits.map(({ path }) => stemOf(path));
  const user = others.find((path) => stems.some((stem) => textOf(files.get(path))?.includes(stem)));
  return user && `${user} names an edited test file`;
}

/** Undefined if the two trees differ only in files that hold tests, and that no other file depends on. */
export async function whyNotNarrowable(change: Change): Promise<string | undefined> {
  const { protectedChanges: edits, keyChanges } = change.plan;
  if (keyChanges[0]) return `the test settings in ${keyChanges[0].path} differ`;
  if (edits.length > MOST_FILES) return `over ${MOST_FILES} protected files differ`;
  const textOf = await change.trees.readTexts(edits.map(({ after }) => after));
  for (const { path, after } of edits) {
    if (!after) return `${path} is deleted`;
    const outline = !TYPE_TEST.test(path) && (await outlineTests(path, textOf(after) ?? ''));
    if (!outline || outline.tests.length === 0) return `${path} is not known to be a file of tests`;
  }
  return whyShared(
    change,
    edits.filter(({ before }) => before),
  );
}

/** For a runner that loads all files into one process: a file whose edit may reach the others. */
export async function findSpreadingEdit({ plan, trees }: Change): Promise<string | undefined> {
  const edits = plan.protectedChanges.filter(({ path }) => languageOf(path) !== 'rust');
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  for (const { path, before, after } of edits) {
    const was = before && (await parse(path, textOf(before) ?? ''));
    const is = await parse(path, textOf(after) ?? '');
    if (!is || (before && !was) || !staysInItsFile(was, is)) return path;
  }
  return undefined;
}
