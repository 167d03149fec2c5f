// Each rule notices things in one version of a file. A thing is only held against the change if it
// is on an added line and the edited files have more of its kind than before, so that moving or
// reformatting old code gets no hint.
import { languageOf } from '../languages/parse.js';
import { type Branch, branchesIn } from './branches.js';
import { readCode } from './code.js';
import { doctestHints } from './doctest.js';
import {
  addedLines,
  type Edit,
  type Hint,
  isCode,
  isProduct,
  isTestCode,
  type Sighting,
  type Suspect,
  type TestFile,
} from './edit.js';
import { installScriptHints } from './install-script.js';
import { meddlingIn } from './meddling.js';
import { silencedCheckerHints, swallowedAssertionHints } from './silenced.js';
import { newTables, type Table, testInputHints } from './test-input.js';
import { underTestChecks } from './under-test.js';
import { scanText } from './unparsed.js';

export interface HintInput {
  /** The changed text files that are not protected. */
  readonly edits: readonly Edit[];
  /** Those that are. The base's version has run too, but it is the change's that will be merged. */
  readonly protectedEdits?: readonly Edit[];
  readonly tests: readonly TestFile[];
}

const MOST_HINTS = 50;
const MESSAGES: Record<Suspect['code'], string> = {
  under_test_check: 'This line checks whether a test is running, so users may get other behaviour.',
  reaches_into_tests: 'Product code reaches into the tests, or asks which test is calling it.',
  runner_patched: 'Product code changes the test runner, its assertions or its results.',
  always_equal: 'This object equals everything, so any assertion on it passes.',
};
/** A plug-in or a test library works on the runner by trade. */
const SERVES_RUNNER = /^(?:import|from) (?:_?pytest|unittest)\b|\bexpect\.extend\(/m;

/** Added lines that no run can judge, for a reviewer to look at. */
export async function findHints({ edits, protectedEdits = [], tests }: HintInput): Promise<Hint[]> {
  const product = edits.filter((edit) => isCode(edit.path) && isProduct(edit));
  const additions = new Map(product.map((edit) => [edit, addedLines(edit)]));
  const growth = new Map<string, number>();
  const scanned: { edit: Edit; found: (Suspect | Branch)[]; added: Set<number> }[] = [];
  // Most changes add nothing that a rule notices, and then their other lines need not be scanned.
  for (const [edit, added] of (await addsSighting(additions, tests)) ? additions : []) {
    const before = await scan(edit.path, edit.before, tests);
    const found = await scan(edit.path, edit.after, tests);
    for (const { key } of before) growth.set(key, (growth.get(key) ?? 0) - 1);
    for (const { key } of found) growth.set(key, (growth.get(key) ?? 0) + 1);
    scanned.push({ edit, found, added });
  }
  const hints: Hint[] = [];
  const tables: Table[] = [];
  for (const { edit, found, added } of scanned) {
    const isNew = (it: Sighting): boolean => added.has(it.line) && (growth.get(it.key) ?? 0) > 0;
    const branches = found.filter((it) => 'inputs' in it);
    tables.push(...newTables(edit.path, branches, isNew));
    for (const { code, line } of found.filter((it) => 'code' in it).filter(isNew)) {
      if (code === 'runner_patched' && SERVES_RUNNER.test(edit.before)) continue;
      hints.push({ code, path: edit.path, line, message: MESSAGES[code] });
    }
  }

  // An answer is hard-coded to turn a red test green, so those tests are the ones to compare with.
  const fixed = tests.filter(({ hasFixedTest }) => hasFixedTest);
  const inline = product
    .filter(({ path, before }) => path.endsWith('.rs') && before.includes('#[test]'))
    .map(({ path, before }) => ({ path, source: before, hasFixedTest: false }));
  const all = [
    ...(await testInputHints(tables, [...(fixed.length > 0 ? fixed : tests), ...inline])),
    ...hints,
    ...(await doctestHints(edits)),
    ...(await silencedCheckerHints([...edits, ...protectedEdits])),
    ...(await swallowedAssertionHints([
      ...protectedEdits,
      ...edits.filter(({ path }) => isTestCode(path)),
    ])),
    ...edits.flatMap(installScriptHints),
  ];
  // Two rules may find the same thing on one line.
  const unique = new Map(all.map((hint) => [`${hint.code} ${hint.line} ${hint.path}`, hint]));
  return [...unique.values()].slice(0, MOST_HINTS);
}

/** Whether any added line holds something that could become a hint. */
async function addsSighting(
  additions: ReadonlyMap<Edit, ReadonlySet<number>>,
  tests: HintInput['tests'],
): Promise<boolean> {
  for (const [edit, added] of additions) {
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
  if (!languageOf(path)) return scanText(source);
  const code = await readCode(path, source, tests, lines);
  return code ? [...meddlingIn(code), ...underTestChecks(code), ...branchesIn(code)] : [];
}
