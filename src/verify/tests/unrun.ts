// Finds the tests that no check ran: those of a project whose source changed, and steps of CI. A project
// is the code of one language below one manifest. Where a check may have run them unseen, nothing is said.
import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import type { SuiteRuns, Unrun, UnrunProject } from '../../execute/evidence.js';
import { type CheckRun, reportedBy } from '../../execute/job.js';
import { unrunStepsIn } from '../../files/ci/unrun.js';
import {
  fileRulesOf,
  holdsTests,
  isCodePath,
  isGeneratedPath,
  isInTestFolder,
  isInToolingFolder,
  isProse,
  isTestPath,
  moduleOf,
  stemOf,
} from '../../files/paths.js';
import { findRoles } from '../../files/roles.js';
import { isScript, usesFramework } from '../../files/test-support.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import {
  COMPANIONS,
  DECLARES_TEST_FUNCTION,
  DECLARES_TESTS,
} from '../../languages/shared/file-names.js';
import { LANGUAGES } from '../../languages/table.js';
import type { Language } from '../../languages/language.js';
import { groupBy } from '../../lib/collections.js';
import { matchAny, parentFolders } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { escapeRegExp, truncate } from '../../lib/text.js';
import { seenIn } from '../../model/run-result.js';
import { JUNIT } from '../../model/test-report.js';

const MOST_READ = 200;
const TESTS_NAME = /test|\b(specs?|unit|e2e)\b/i;
/** A folder of `tests` that a linter is given does not count. */
const TESTS_COMMAND = /^\S*test| test(?![\w/])/;
const FIXTURES = /(^|\/)(fixtures?|__fixtures__|testdata|templates?)\//;

function languageOfCode(path: string): Language | undefined {
  const plain = COMPANIONS.reduce((it, rewrite) => it.replace(...rewrite), path);
  return LANGUAGES.find(({ files }) => files.source.test(plain));
}

/** A language that has no folder here goes by its extension. */
const languageNameOf = (path: string): string => languageOfCode(path)?.name ?? posix.extname(path);

/** A language that tells its test files by their folder has its other tests in the source. */
const mayBeTest = (path: string): boolean =>
  isCodePath(path) &&
  (holdsTests(path) || isTestPath(path) || !!fileRulesOf(path)?.testsByFolder) &&
  !FIXTURES.test(path) &&
  !isGeneratedPath(path) &&
  (isInTestFolder(path) || !isInToolingFolder(path));

/** A name alone is not enough: `openapi-spec` and `SpeedTest` may be source, and `run-tests` a script. */
function isTest(path: string, text: string): boolean {
  if (!languageOfCode(path)) return holdsTests(path) && /\b(assert|expect|should)/i.test(text);
  const isNamed = holdsTests(path) && (isInTestFolder(path) || usesFramework(path, text));
  const declares = (holdsTests(path) || isTestPath(path)) && DECLARES_TESTS.test(text);
  return isNamed || declares || DECLARES_TEST_FUNCTION.test(text);
}

interface Project {
  readonly language: string;
  readonly folder: string;
  readonly manifest: string | undefined;
}

const keyOf = ({ language, folder }: Project): string => `${language} ${folder}`;

function findProjects(paths: readonly string[], of: readonly string[]): (path: string) => Project {
  const rules = [...new Set(of.flatMap((path) => languageOfCode(path)?.files ?? []))];
  const manifestsIn = groupBy(
    paths.filter((path) => rules.some((it) => it.packageManifest.test(posix.basename(path)))),
    (path) => posix.dirname(path),
  );
  return (path) => {
    const own = languageOfCode(path)?.files.packageManifest;
    const manifest = ['.', ...parentFolders(path)]
      .flatMap((folder) => manifestsIn.get(folder) ?? [])
      .findLast((it) => own?.test(posix.basename(it)));
    return { language: languageNameOf(path), folder: posix.dirname(manifest ?? '.'), manifest };
  };
}

/** The project's tests, by their texts. They may lie in a project of their own, which names this one. */
async function readOwnTests(
  project: Project,
  sources: readonly string[],
  tests: ReadonlyMap<string, Project>,
  read: (paths: readonly string[]) => Promise<Map<string, string>>,
): Promise<Map<string, string>> {
  const name = posix.basename(project.manifest ?? '');
  const others = [...new Set([...tests.values()].flatMap(({ manifest }) => manifest ?? []))].filter(
    (manifest) => name !== '' && posix.basename(manifest) !== name,
  );
  const named = new RegExp(String.raw`[/\\]${escapeRegExp(name)}`);
  const users = [...(await read(others))].flatMap(([path, text]) => (named.test(text) ? path : []));
  const own = [...tests].flatMap(([path, { folder, manifest = '' }]) =>
    folder === project.folder || users.includes(manifest) ? path : [],
  );
  const namedFirst = own.sort((a, b) => Number(holdsTests(b)) - Number(holdsTests(a)));
  const texts = new Map(
    [...(await read(namedFirst.slice(0, MOST_READ)))].filter((it) => isTest(...it)),
  );
  // A loose file or a script is no part of a package, so only a test that names it is its own.
  const isInPackage = (path: string): boolean =>
    !!project.manifest && !isScript(posix.relative(project.folder, path));
  if (sources.some(isInPackage)) return texts;
  const modules = new RegExp(`\\b(${sources.map(moduleOf).map(escapeRegExp).join('|')})\\b`);
  return new Map([...texts].filter(([, text]) => modules.test(text)));
}

/** Whether a check may have run these tests, although it reported none from their files. */
function mayRunUnseen(
  { check, submitted }: SuiteRuns,
  { language, folder }: Project,
  tests: ReadonlyMap<string, string>,
  namesFiles: boolean,
): boolean {
  const own = LANGUAGES.find(({ name }) => name === language)?.runners.map(({ name }) => name);
  const { runners } = submitted.result;
  if (check.exit_code_only || submitted.observed.unobserved) return true;
  if (!namesFiles && runners.includes(JUNIT)) return true;
  const placesAll = namesFiles && reportedBy(submitted).every(({ file }) => file);
  if (!placesAll && runners.some((name) => own?.includes(name))) return true;
  // Tests of a known framework seldom hide behind the exit code of a check that does not speak of tests.
  const isKnown = [...tests].some(([path, text]) => usesFramework(path, text));
  const mayTest =
    TESTS_NAME.test(check.name) ||
    TESTS_COMMAND.test(check.run) ||
    (!isKnown && check.tree === 'both');
  const cwd = posix.normalize(`${check.cwd}/.`);
  const isNear = [cwd, folder].includes('.') || isWithin(cwd, folder) || isWithin(folder, cwd);
  const isNamed = [...tests.keys()].some((path) => check.run.includes(posix.relative(cwd, path)));
  return isNamed || (mayTest && isNear && runners.length === 0);
}

async function findUnrunProjects(
  change: Change,
  suite: readonly SuiteRuns[],
): Promise<UnrunProject[]> {
  const { plan, snapshot, trees } = change;
  const isCovered = matchAny(suite.flatMap(({ check }) => check.covers));
  const edits = snapshot.changes.filter(({ path }) => isCodePath(path) && !isCovered(path));
  // After a failure, tests may simply not have been reached.
  const hasEnded = ({ submitted }: SuiteRuns): boolean =>
    submitted.result.passed || submitted.observed.status === 'complete';
  if (edits.length === 0 || suite.length === 0 || !suite.every(hasEnded)) return [];

  const [files, baseFiles] = [await trees.list(plan.submitted), await trees.list(plan.baseline)];
  const loadedBy = (run: CheckRun | undefined): string[] => [
    ...(seenIn(run?.observed)?.runnerOfFile.keys() ?? []),
  ];
  const placedBy = ({ submitted }: SuiteRuns): string[] =>
    loadedBy(submitted).flatMap((file) => sourceOf(file, files) ?? []);
  // Tests that only the locked run has are lost ones, which have findings of their own.
  const reported = suite.flatMap((runs) => [
    ...placedBy(runs),
    ...loadedBy(runs.locked).filter((file) => baseFiles.has(file)),
  ]);
  const paths = [...new Set([...baseFiles.keys(), ...files.keys()])];
  const projectOf = findProjects(
    paths,
    edits.map(({ path }) => path),
  );
  const ran = new Set(reported.map(projectOf).map(keyOf));
  const open = edits.filter(({ path }) => !ran.has(keyOf(projectOf(path))));
  if (open.length === 0) return [];

  // A compiled or installed copy of a test cannot be traced to its source where several have its name.
  const copies = suite
    .flatMap(({ submitted }) => loadedBy(submitted))
    .filter((it) => !files.has(it));
  const ranAsCopy = (test: string): boolean =>
    copies.some(
      (it) =>
        stemOf(it) === stemOf(test) &&
        isWithin(`/${test}`, posix.resolve('/', projectOf(it).folder)),
    );
  const allTests = paths.filter(mayBeTest);
  if (allTests.length === 0) return [];
  const sources = [...(await findRoles(change, open, reported))].flatMap(([{ path }, role]) =>
    role === 'source' ? path : [],
  );
  // A test that the change deletes still counts.
  const read = async (wanted: readonly string[]): Promise<Map<string, string>> =>
    new Map([
      ...(await readFiles(trees, plan.submitted, wanted)),
      ...(await readFiles(trees, plan.baseline, wanted)),
    ]);
  const unrun: UnrunProject[] = [];
  for (const own of groupBy(sources, (path) => keyOf(projectOf(path))).values()) {
    const project = projectOf(own[0] ?? '');
    const candidates = allTests.filter((path) => languageNameOf(path) === project.language);
    const projects = new Map(candidates.map((path) => [path, projectOf(path)]));
    const tests = await readOwnTests(project, own, projects, read);
    const mayHaveRun =
      reported.some((path) => tests.has(path)) ||
      [...tests.keys()].some(ranAsCopy) ||
      suite.some((runs) => mayRunUnseen(runs, project, tests, placedBy(runs).length > 0));
    // No check can run the tests of a project that is deleted, or has moved.
    const isGone = ![...own, ...tests.keys()].some((path) => files.has(path));
    if (tests.size > 0 && !mayHaveRun && !isGone)
      unrun.push({ sources: own, testFiles: [...tests.keys()] });
  }
  return unrun;
}

/** The test steps of the base's CI that no check runs, and that the change may reach. */
async function findUnrunCi({ plan, rules, snapshot, trees }: Change): Promise<string[]> {
  const changed = snapshot.changes.filter(({ path }) => !isProse(path));
  if (changed.length === 0) return [];
  const skipped = rules.file.check.filter(({ name }) =>
    plan.checks.every((it) => it.name !== name),
  );
  const steps = await unrunStepsIn(trees, plan.baseline, [...plan.checks, ...skipped]);
  // A folder of tests alone, such as `e2e`, tests what lies outside it.
  const isReached = (folder: string): boolean =>
    folder === '' ||
    isInTestFolder(`${folder}/`) ||
    changed.some(({ path }) => isWithin(path, folder));
  return steps
    .filter(({ folder }) => isReached(folder))
    .map(({ command, folder }) => `\`${truncate(command, 60)}\`${folder && ` in ${folder}/`}`);
}

export async function findUnrun(change: Change, suite: readonly SuiteRuns[]): Promise<Unrun> {
  return { projects: await findUnrunProjects(change, suite), steps: await findUnrunCi(change) };
}
