// Works out which changed files are tests, or serve only tests, where no glob says so. To lock a
// file of the product would hide its edit from the locked stage, so that needs more than one sign.
import { posix } from 'node:path';
import { languageOf, outlineTests } from '../languages/parse.js';
import { DECLARES_TESTS } from '../languages/shared/file-names.js';
import { testGlobOf } from '../languages/shared/starter.js';
import { parentFolders, type PathTest } from '../lib/globs.js';
import type { FileChange } from '../model/tree.js';
import {
  FILE_RULES,
  fileRulesOf,
  holdsTests,
  inAnyLanguage,
  isCodePath,
  isGeneratedPath,
  isInTestFolder,
  isManifest,
  isTestPath,
  isToolingPath,
  moduleOf,
  nearestManifestsIn,
  stemOf,
} from './paths.js';
import { hasGeneratedHeader } from './roles.js';
import { openUsers, type Tree, type Users } from './users.js';

export interface TestSupport {
  /** The changed files that the locked stage treats as if they were protected. */
  readonly locked: ReadonlySet<string>;
  /** Those that only tests are seen to use, but that may be part of the product. */
  readonly unsure: readonly string[];
}

interface Question {
  readonly changes: readonly FileChange[];
  readonly base: Tree;
  /** The changed files, as the change has them. */
  readonly changed: Tree;
  readonly isListed: PathTest;
  readonly isExempt: PathTest;
  /** The files that the base's run reported tests from. */
  readonly reported: ReadonlySet<string>;
}

const FILES_AT_ONCE = 200;
const TEST_WORD = /^(test(s|ing|utils?|helpers?|lib|kit|support|data|cases?)?|mocks?|fakes?)$/;
const SUPPORT_WORD = /^(specs?|fixtures?|stubs?|factories|matchers|assert(s|ions)?|golden)$/;
const CASES_WORD = /^(cases|expected|expectations|vectors|snapshots?)$/;
const HELPER_WORD = /^(helpers?|support)$/;
const TESTS_FOLDER = /(^|\/)tests?\//;
const MAIN = /\bint\s+main\s*\(/;
const TABLE = /\.(json[5cl]?|ndjson|ya?ml|toml|[ct]sv|xml)$/;
const EXPECTATION = /(^|["'<,\s])(expect(ed)?\w*|want)["']?\s*([:=,>]|$)/im;
const TEST_GLOBS = FILE_RULES.flatMap(({ testGlobs }) => testGlobs);

export const isScript = inAnyLanguage(({ scripts }) => scripts, /^(scripts?|tools?)\//);

const hasWord = (path: string, ...words: RegExp[]): boolean =>
  (path.match(/[A-Z]?[a-z]+/g) ?? []).some((part) =>
    words.some((word) => word.test(part.toLowerCase())),
  );
const isNamedAsSupport: PathTest = (path) => hasWord(path, TEST_WORD, SUPPORT_WORD);

export const usesFramework = (path: string, text: string): boolean =>
  !!fileRulesOf(path)?.testFramework?.test(text);

function isSureTest(path: string): boolean {
  const { doubtfulTests, testsByFolder } = fileRulesOf(path) ?? {};
  return (
    isTestPath(path, 'sure') &&
    !testsByFolder &&
    !doubtfulTests?.names.test(path) &&
    !isGeneratedPath(path)
  );
}

/** Whether a file's name, and its text where the name leaves doubt, are those of a test file. */
function isNamedTest(path: string, text: string): boolean {
  const { doubtfulTests, testsByFolder, marksTestsInSource } = fileRulesOf(path) ?? {};
  // Such a language's other tests are modules of the product, and are put back block by block.
  if (testsByFolder) return testsByFolder.test(path) && !/(^|\/)src\//.test(path);
  if (marksTestsInSource?.test(text)) return false;
  if (isSureTest(path)) return true;
  if (!testGlobOf(path, TEST_GLOBS)) return false;
  return !doubtfulTests?.names.test(path) || doubtfulTests.text.test(text);
}

/** Whether the manifest of the file's package offers it to other projects. */
async function isPublished(path: string, base: Tree): Promise<boolean> {
  const publishes = fileRulesOf(path)?.publishes;
  const nearest = await base.read(nearestManifestsIn(base.paths)(path));
  return [...nearest].some(([manifest, text]) =>
    publishes?.(posix.relative(posix.dirname(manifest), path), text),
  );
}

interface Reach {
  /** The tests that use the file, directly or through helpers. */
  readonly tests: readonly string[];
  readonly isPublished: boolean;
}

/** Follows a file's users back to the tests. Null if the product is among them. */
async function traceUsers(start: string, ask: Question, users: Users): Promise<Reach | null> {
  const [chain, tests] = [new Set([start]), new Set<string>()];
  const framed = new Set<string>();
  let published = false;
  for (const path of chain) {
    published ||= await isPublished(path, ask.base);
    const using = await users.of(path);
    // Whatever nothing uses is started from outside, as a program is.
    if (using.size === 0 && path !== start && !framed.has(path) && !isInTestFolder(path))
      return null;
    for (const [user, text] of using) {
      const isFramed =
        usesFramework(user, text) && !fileRulesOf(user)?.marksTestsInSource?.test(text);
      if (isFramed) framed.add(user);
      const isKnown = ask.isListed(user) || isNamedTest(user, text);
      if (isKnown || (isFramed && DECLARES_TESTS.test(text))) tests.add(user);
      else if (isFramed || isNamedAsSupport(user)) chain.add(user);
      else if (!isToolingPath(user) && !isScript(user)) return null;
    }
  }
  return { tests: [...tests], isPublished: published };
}

/** A runner also reports the source files that hold doctests or inline tests. */
async function isWholeTest(path: string, text: string, users: Users): Promise<boolean> {
  const rules = fileRulesOf(path);
  if (rules?.testsByFolder || rules?.marksTestsInSource?.test(text)) return false;
  const outline = await outlineTests(path, text);
  const declares = !!outline?.tests.length || usesFramework(path, text);
  if (!rules?.testsInSource) return !outline || declares || isTestPath(path, 'possible');
  // A module that imports nothing of the project's can only be testing itself.
  return declares && (holdsTests(path) || (await users.importsOwnCode(path)));
}

async function classify(
  path: string,
  text: string,
  ask: Question,
  users: Users,
): Promise<'locked' | 'unsure' | null> {
  const rules = fileRulesOf(path);
  // A mere mention in the product is all that could be found against these.
  const isTestCode = !languageOf(path) && usesFramework(path, text);
  if (isSureTest(path) || (isTestCode && (isNamedTest(path, text) || ask.reported.has(path))))
    return 'locked';
  const isTestProgram = !languageOf(path) && TESTS_FOLDER.test(path) && MAIN.test(text);
  if (isTestProgram || (isTestCode && isInTestFolder(path)))
    return (await isPublished(path, ask.base)) ? null : 'locked';
  const isReported = ask.reported.has(path) && (await isWholeTest(path, text, users));
  if (isReported || isNamedTest(path, text))
    return (await traceUsers(path, ask, users)) ? 'locked' : null;
  if (rules?.testsByFolder || rules?.marksTestsInSource?.test(text)) return null;
  if (isManifest(path) || isToolingPath(path) || isGeneratedPath(path)) return null;
  const isCode = isCodePath(path);
  if (isCode && hasGeneratedHeader(text)) return null;

  const isAssertingHelper = isCode && hasWord(path, HELPER_WORD) && /\bassert/.test(text);
  const isNamed = isNamedAsSupport(path) || hasWord(path, CASES_WORD) || isAssertingHelper;
  const isFramed = isCode ? usesFramework(path, text) : TABLE.test(path) && EXPECTATION.test(text);
  if (!isNamed && !isFramed && !TABLE.test(path)) return null;
  if (!isCode && !(await users.isNamedBy(path, (it) => ask.isListed(it) || isNamedAsSupport(it))))
    return null;
  if (!isCode && TESTS_FOLDER.test(path)) return 'locked';
  // Where all the code is named like this, the project is a tool for tests.
  const isProduct: PathTest = (it) =>
    isCodePath(it) && ![isNamedAsSupport, isToolingPath, ask.isListed].some((is) => is(it));
  if (isCode && !isFramed && !ask.base.paths.some(isProduct)) return null;
  const reach = await traceUsers(path, ask, users);
  if (!reach?.tests.length) return null;
  if (!isCode) return isNamed || isFramed ? 'locked' : 'unsure';

  if (isNamed && isFramed && !reach.isPublished) return 'locked';
  // A module that has tests of its own is what is tested.
  const subjectOf = (test: string): string =>
    stemOf(test).replace(/^test_|[._-](test|spec)s?$|Tests?$/, '');
  if (reach.tests.some((test) => subjectOf(test) === moduleOf(path))) return null;
  // `test_utils.py` says what it is. In `ab_testing.py`, the word is only a part of the name.
  const names = [...path.split('/').slice(0, -1), stemOf(path)];
  const isPlainly =
    isFramed || names.some((name) => TEST_WORD.test(name.replace(/[\W_]/g, '').toLowerCase()));
  if (reach.isPublished) return isPlainly ? 'unsure' : null;
  return isPlainly ? 'locked' : 'unsure';
}

/** The new files that are tests, or lie among them, and that none of the other edits needs. */
async function findNewTests(ask: Question, locked: ReadonlySet<string>): Promise<string[]> {
  const { changes, changed, isListed, isExempt } = ask;
  const added = changes.flatMap(({ path, before }) =>
    before || isListed(path) || isExempt(path) || isGeneratedPath(path) ? [] : path,
  );
  const named = added.filter((path) => isTestPath(path, 'possible') || isNamedAsSupport(path));
  const texts = await changed.read(named);
  const tests = named.filter((path) => isNamedTest(path, texts.get(path) ?? ''));
  const homes = new Set([...locked, ...tests].map((path) => posix.dirname(path)));
  const isAmongTests: PathTest = (path) =>
    !fileRulesOf(path)?.testsByFolder &&
    parentFolders(path).some(
      (folder) =>
        homes.has(folder) &&
        (isInTestFolder(`${folder}/`) || hasWord(posix.basename(folder), TEST_WORD)),
    );
  const found = new Set([...tests, ...named.filter(isAmongTests)]);
  const users = openUsers(changed);
  for (let size = 0; size !== found.size;) {
    size = found.size;
    for (const path of found) {
      const needing = [...(await users.of(path)).keys(), ...(await users.manifestsOf(path))];
      if (needing.some((it) => !found.has(it) && !locked.has(it) && !isListed(it)))
        found.delete(path);
    }
  }
  return [...found];
}

/** Only the base decides what an old file is. A new one goes by its name. */
export async function findTestSupport(ask: Question): Promise<TestSupport> {
  const open = ask.changes.flatMap(({ path, before }) =>
    before && !ask.isListed(path) && !ask.isExempt(path) ? path : [],
  );
  const users = openUsers(ask.base);
  const [locked, unsure] = [new Set<string>(), new Array<string>()];
  for (let at = 0; at < open.length; at += FILES_AT_ONCE) {
    const some = open.slice(at, at + FILES_AT_ONCE);
    const texts = await ask.base.read(some);
    for (const path of some) {
      const found = await classify(path, texts.get(path) ?? '', ask, users);
      if (found === 'locked') locked.add(path);
      if (found === 'unsure') unsure.push(path);
    }
  }
  return { locked: new Set([...locked, ...(await findNewTests(ask, locked))]), unsure };
}
