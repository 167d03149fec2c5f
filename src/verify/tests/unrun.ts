// Finds the tests that no check ran: those of a project whose source changed, and steps of CI.
// Where only a check's exit code is seen, the tests are ruined to find out whether it runs them.
import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { SuiteRuns, Unrun, UnrunProject } from '../../execute/evidence.js';
import { type CheckRun, reportedBy, type Run, withPrerequisites } from '../../execute/job.js';
import type { Executor } from '../../execute/run.js';
import { type UnrunStep, unrunStepsIn } from '../../files/ci/unrun.js';
import { isWorkflow } from '../../files/ci/workflows.js';
import { isCodePath, isInTestFolder, isProse, stemOf } from '../../files/paths.js';
import {
  findProjects,
  keyOf,
  languageNameOf,
  mayBeTest,
  type Project,
  readOwnTests,
} from '../../files/projects.js';
import { findRoles } from '../../files/roles.js';
import { usesFramework } from '../../files/test-support.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { LANGUAGES } from '../../languages/table.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { groupBy } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { matchAny } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { truncate } from '../../lib/text.js';
import { VERSION } from '../../lib/version.js';
import { seenIn } from '../../model/run-result.js';
import { JUNIT } from '../../model/test-report.js';

const TESTS_NAME = /test|\b(specs?|unit|e2e)\b/i;
/** A folder of `tests` that a linter is given does not count. */
const TESTS_COMMAND = /^\S*test| test(?![\w/])/;
const NONSENSE = ') this is not a program (\n';

/**
 * Whether a check ran these tests, although it reported none from their files. It is `maybe` for one
 * that shows only its exit code, and speaks of tests.
 */
function ranUnseen(
  { check, submitted }: SuiteRuns,
  { language, folder }: Project,
  tests: ReadonlyMap<string, string>,
  { namesFiles, isOnlyProject }: Record<'namesFiles' | 'isOnlyProject', boolean>,
): 'yes' | 'maybe' | 'no' {
  const own = LANGUAGES.find(({ name }) => name === language)?.runners.map(({ name }) => name);
  const { runners } = submitted.result;
  if (check.exit_code_only || submitted.observed.unobserved) return 'yes';
  if (!namesFiles && runners.includes(JUNIT)) return 'yes';
  const placesAll = namesFiles && reportedBy(submitted).every(({ file }) => file);
  if (!placesAll && runners.some((name) => own?.includes(name))) return 'yes';
  const cwd = posix.normalize(`${check.cwd}/.`);
  if ([...tests.keys()].some((path) => check.run.includes(posix.relative(cwd, path)))) return 'yes';
  const isNear = [cwd, folder].includes('.') || isWithin(cwd, folder) || isWithin(folder, cwd);
  if (!isNear || runners.length > 0) return 'no';
  // Tests of a known framework seldom hide behind the exit code of a check that does not speak of tests.
  const isKnown = [...tests].some(([path, text]) => usesFramework(path, text));
  // A test command has nothing else to run there, so the commonest case costs no run.
  if (!isKnown && isOnlyProject && TESTS_COMMAND.test(check.run)) return 'yes';
  const mayTest =
    TESTS_NAME.test(check.name) ||
    TESTS_COMMAND.test(check.run) ||
    (!isKnown && check.tree === 'both');
  return mayTest ? 'maybe' : 'no';
}

/** Whether one of these checks fails with nonsense around the text of each file. */
export async function mindsNonsense(
  { plan }: Change,
  checks: readonly Check[],
  files: ReadonlyMap<string, string>,
  run: Run,
): Promise<boolean> {
  const { runs } = await run({
    stage: 'canary',
    tree: plan.submitted,
    // The text stays, since a script may pick its files by what they hold.
    edits: new Map([...files].map(([path, text]) => [path, `${NONSENSE}${text}\n${NONSENSE}`])),
    checks: withPrerequisites(plan.checks, new Set(checks.map(({ name }) => name))),
    dependencies: 'change',
  });
  return checks.some(({ name }) => !runs.get(name)?.result.passed);
}

async function findUnrunProjects(
  change: Change,
  suite: readonly SuiteRuns[],
  run: Run,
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
  const projectOf = findProjects(paths);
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
    const isOnlyProject = allTests.every((path) => keyOf(projectOf(path)) === keyOf(project));
    const checksThat = groupBy(suite, (runs) =>
      ranUnseen(runs, project, tests, { namesFiles: placedBy(runs).length > 0, isOnlyProject }),
    );
    const hasRun =
      reported.some((path) => tests.has(path)) ||
      [...tests.keys()].some(ranAsCopy) ||
      checksThat.has('yes');
    // No check can run the tests of a project that is deleted, or has moved.
    const isGone = ![...own, ...tests.keys()].some((path) => files.has(path));
    if (tests.size === 0 || hasRun || isGone) continue;
    const doubted = checksThat.get('maybe')?.map(({ check }) => check) ?? [];
    const kept = [...tests.keys()].filter((path) => files.has(path));
    const texts = await readFiles(trees, plan.submitted, doubted.length > 0 ? kept : []);
    if (
      doubted.length > 0 &&
      (texts.size === 0 || (await mindsNonsense(change, doubted, texts, run)))
    )
      continue;
    unrun.push({ sources: own, testFiles: [...tests.keys()] });
  }
  return unrun;
}

/** The test steps of the base's CI that no check runs, and that the change may reach. */
async function findUnrunCi(
  { plan, rules, snapshot, trees }: Change,
  cacheDir: string,
): Promise<string[]> {
  const changed = snapshot.changes.filter(({ path }) => !isProse(path));
  if (changed.length === 0) return [];
  const skipped = rules.file.check.filter(({ name }) =>
    plan.checks.every((it) => it.name !== name),
  );
  if (!snapshot.basePaths.some(isWorkflow)) return [];
  // Reading the workflows is slow, and the answer is the same for every change to this base.
  const checks = [...plan.checks, ...skipped].map(({ run, cwd }) => ({ run, cwd }));
  const key = digestOf(['ci', VERSION, plan.baseline, checks.map((it) => digestOf(it)).sort()]);
  const file = posix.join(cacheFolder(cacheDir, 'baselines'), key);
  const stored = loadRecord(file) as UnrunStep[] | undefined;
  const steps = stored ?? (await unrunStepsIn(trees, plan.baseline, checks));
  if (!stored) saveRecord(file, steps);
  // A folder of tests alone, such as `e2e`, tests what lies outside it.
  const isReached = (folder: string): boolean =>
    folder === '' ||
    isInTestFolder(`${folder}/`) ||
    changed.some(({ path }) => isWithin(path, folder));
  return steps
    .filter(({ folder }) => isReached(folder))
    .map(({ command, folder }) => `\`${truncate(command, 60)}\`${folder && ` in ${folder}/`}`);
}

export async function findUnrun(
  change: Change,
  suite: readonly SuiteRuns[],
  { run, workspace }: Executor,
): Promise<Unrun> {
  return {
    projects: await findUnrunProjects(change, suite, run),
    steps: await findUnrunCi(change, workspace.host.cacheDir),
  };
}
