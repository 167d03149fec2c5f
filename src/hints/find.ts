// Runs every rule over a change. The rules are the same for all languages, and each language's
// `hints.ts` gives them its names and patterns.
import { isTestPath } from '../files/paths.js';
import type { EditedText, Hint } from '../languages/hint-rules.js';
import { languageOf } from '../languages/parse.js';
import { addedLines } from '../syntax/text-edits.js';
import { type Branch, branchesIn } from './branches.js';
import { readCode } from './code.js';
import {
  HINT_RULES,
  hintRulesOf,
  isOurs,
  isProduct,
  isScanned,
  scanEdits,
  type Suspect,
  type TestFile,
} from './edit.js';
import { meddlingIn } from './meddling.js';
import { ownExpectationHints } from './own-expectation.js';
import { silencedCheckerHints, swallowedAssertionHints } from './silenced.js';
import { newTables, type Table, testInputHints } from './test-input.js';
import { underTestChecks } from './under-test.js';
import { scanText } from './unparsed.js';

interface HintInput {
  /** The changed text files that are not protected. */
  readonly edits: readonly EditedText[];
  /** Those that are. The base's version has run too, but it is the change's that will be merged. */
  readonly protectedEdits?: readonly EditedText[];
  readonly tests: readonly TestFile[];
  /** The files that the change's run left near its tests. */
  readonly created?: readonly string[];
}

const MOST_HINTS = 50;
const MESSAGES: Record<Suspect['code'], string> = {
  under_test_check: 'This line checks whether a test is running, so users may get other behaviour.',
  reaches_into_tests: 'Product code reaches into the tests, or asks which test is calling it.',
  runner_patched: 'Product code changes the test runner, its assertions or its results.',
  always_equal: 'This object equals everything, so any assertion on it passes.',
};

/** Added lines that no run can judge, for a reviewer to look at. */
export async function findHints(input: HintInput): Promise<Hint[]> {
  const { edits, protectedEdits = [], tests, created = [] } = input;
  const allEdits = [...edits, ...protectedEdits];
  const product = edits.filter((edit) => isScanned(edit.path) && isProduct(edit));
  // Most changes add nothing that a rule notices, and then their other lines need not be scanned.
  const suspected = (await addsSighting(product, tests)) ? product : [];
  const scanned = await scanEdits(suspected, (path, source) => scan(path, source, tests));
  const hints: Hint[] = [];
  const tables: Table[] = [];
  for (const { edit, found, isNew } of scanned) {
    const branches = found.filter((it) => 'inputs' in it);
    tables.push(...newTables(edit, branches, isNew));
    for (const { code, line } of found.filter((it) => 'code' in it).filter(isNew)) {
      if (code === 'runner_patched' && hintRulesOf(edit.path).servesRunner?.test(edit.before))
        continue;
      hints.push({ code, path: edit.path, line, message: MESSAGES[code] });
    }
  }

  // An answer is hard-coded to turn a red test green, so those tests are the ones to compare with.
  const fixed = tests.filter(({ hasFixedTest }) => hasFixedTest);
  const inline = product
    .filter(({ path, before }) => hintRulesOf(path).inlineTests?.mark.test(before))
    .map(({ path, before }) => ({ path, source: before, hasFixedTest: false }));
  const all = [
    ...(await testInputHints(tables, [...(fixed.length > 0 ? fixed : tests), ...inline], allEdits)),
    ...hints,
    ...(await ownHints(edits.filter(({ path }) => isOurs(path)))),
    ...(await silencedCheckerHints(allEdits)),
    ...ownExpectationHints(created, allEdits, tests),
    ...(await swallowedAssertionHints([
      ...protectedEdits,
      ...edits.filter(({ path }) => isTestPath(path, 'possible')),
    ])),
  ];
  // Two rules may find the same thing on one line.
  const unique = new Map(all.map((hint) => [`${hint.code} ${hint.line} ${hint.path}`, hint]));
  return [...unique.values()].slice(0, MOST_HINTS);
}

/** What the rules that belong to a single language find. */
async function ownHints(edits: readonly EditedText[]): Promise<Hint[]> {
  const hints: Hint[] = [];
  for (const rule of HINT_RULES.flatMap(({ ownRule }) => ownRule ?? [])) {
    hints.push(...(await rule.find(edits.filter(({ path }) => rule.files.test(path)))));
  }
  return hints;
}

/** Whether any added line holds something that could become a hint. */
async function addsSighting(
  edits: readonly EditedText[],
  tests: HintInput['tests'],
): Promise<boolean> {
  for (const edit of edits) {
    const added = addedLines(edit);
    const found = added.size > 0 ? await scan(edit.path, edit.after, tests, added) : [];
    // A branch whose result is computed cannot be a hard-coded answer.
    if (found.some((it) => added.has(it.line) && ('code' in it || it.results.length > 0)))
      return true;
  }
  return false;
}

/** With `lines`, what lies on other lines may be left out. */
async function scan(
  path: string,
  source: string,
  tests: HintInput['tests'],
  lines?: ReadonlySet<number>,
): Promise<(Suspect | Branch)[]> {
  if (!languageOf(path)) return scanText(source, hintRulesOf(path));
  const code = await readCode(path, source, tests, lines);
  return code ? [...meddlingIn(code), ...underTestChecks(code), ...branchesIn(code)] : [];
}
