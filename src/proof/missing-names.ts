// A test that fails on the base only for a missing name shows no fix. Such tests run there once more,
// with the new names lent to the base, so that they get as far as their assertions.
import { moduleOf } from '../files/paths.js';
import { canBeIdOf } from '../files/tests.js';
import { isDependencyFile } from '../languages/dependencies.js';
import { parse, syntaxOf } from '../languages/parse.js';
import type { TestResult } from '../model/test-report.js';
import {
  type Additions,
  asNewFile,
  findAdditions,
  findRemovals,
  lendNames,
  type Loan,
  topLevelNames,
  withoutLayout,
  wordsOf,
} from '../syntax/new-names.js';
import { outlineOf } from '../syntax/test-outline.js';
import type { ProofContext } from './context.js';
import type { Sources } from './sources.js';
import { readTestEdits } from './test-edits.js';

const MOST_FILES = 200;

/** `grafted` holds the base's files that have been given the change's inline tests. */
export async function lendNewNames(
  { change }: Pick<ProofContext, 'change'>,
  { testEdits, otherEdits }: Pick<Sources, 'testEdits' | 'otherEdits'>,
  grafted: ReadonlyMap<string, string>,
): Promise<Loan & { readonly mayHoldFix: boolean }> {
  const tests = testEdits.slice(0, MOST_FILES);
  const edits = otherEdits
    .filter(({ path, before }) => (before ? syntaxOf(path) : !isDependencyFile(path)))
    .slice(0, MOST_FILES);
  const textOf = await change.trees.readTexts(
    [...tests, ...edits].flatMap(({ before, after }) => [before, after]),
  );
  const users = [...tests.map(({ after }) => textOf(after) ?? ''), ...grafted.values()];
  const additions: Additions[] = [];
  const removals: string[] = [];
  for (const { path, before, after } of edits) {
    if (change.request.signal?.aborted) break;
    const [was, is] = [grafted.get(path) ?? textOf(before), textOf(after)];
    if (was === undefined || is === undefined) continue;
    const [old, file] = [before && (await parse(path, was)), after && (await parse(path, is))];
    if (old) removals.push(...findRemovals(old, file));
    if (old && file) additions.push(findAdditions(old, file));
    if (before) continue;
    const module = moduleOf(path);
    if (module) additions.push(asNewFile(path, is, [module, ...(file ? topLevelNames(file) : [])]));
    if (file?.rules.inlineTests && outlineOf(file).tests.length > 0) users.push(module);
  }
  const loan = lendNames(additions, users);
  // Code that was altered as it was moved or renamed is lent with that alteration, which may be the fix.
  const now = edits.map(({ after }) => withoutLayout(textOf(after) ?? ''));
  return { ...loan, mayHoldFix: removals.some((code) => !now.some((text) => text.includes(code))) };
}

/** The failure looks like that of a missing name. */
export function hasSymptom({ file = '', message = '' }: TestResult): boolean {
  return syntaxOf(file)?.tests.newNames.symptom?.test(message) ?? false;
}

/** Those of the tests that use a lent name themselves. Where only the old code does, adding it is a fix. */
export async function usingNames(
  context: ProofContext,
  sources: Sources,
  failures: readonly TestResult[],
  { names }: Loan,
): Promise<TestResult[]> {
  if (failures.length === 0) return [];
  const users = [...(await readTestEdits(context, sources)).values()]
    .flat()
    .filter(({ text }) => wordsOf(text).some((word) => names.has(word)));
  return failures.filter(({ id }) => users.some((test) => canBeIdOf(id, test)));
}
