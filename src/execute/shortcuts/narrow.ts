// A shortcut for `narrow = true`. The change always runs whole. Of the base's tests, only the files
// that the change edits, and those with a failure on either side, run again in `locked`.
// It assumes that a test in a process of its own does not pass thanks to another file's edit.
import { stemOf } from '../../files/paths.js';
import { sourceOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { counts } from '../../findings/finding.js';
import { languageOf } from '../../languages/parse.js';
import { isolateFiles } from '../../languages/table.js';
import { listSome } from '../../lib/text.js';
import { finishedIn, seenIn } from '../../model/run-result.js';
import type { TestResult } from '../../model/test-report.js';
import { type TestResults, testsOf } from '../../model/test-results.js';
import type { Change } from '../change.js';
import type { Sides } from '../evidence.js';
import {
  type CheckRun,
  failuresOf,
  isFirstWholeRun,
  type Job,
  type JobResult,
  NO_TESTS,
  reportedBy,
  reportsFrom,
  type Run,
  withPrerequisites,
} from '../job.js';
import type { Shortcut } from './settle.js';

// Some runners take the files on their command line, whose length is limited.
const MOST_FILES = 100;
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
function keepsApart(run: CheckRun | undefined, edited: readonly string[]): boolean {
  const results = finishedIn(run?.observed);
  // An id begins with the file that its process started from, which a Rust module is not.
  const sharesProcess = ({ id, file }: TestResult): boolean =>
    file === undefined || edited.some((path) => id.startsWith(path) !== (file === path));
  return (
    results !== undefined &&
    isolateFiles(results.runners) &&
    !results.traits.includes('shares-process') &&
    testsOf(results, sharesProcess).length === 0
  );
}

/** The files that these runs reported tests from, each with its path in the tree. */
async function findTestFiles(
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
async function findAffected(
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

type Runs = ReadonlyMap<string, CheckRun>;

/** Completes a narrowed run, if there was one, with the other files' results as submitted. */
function complete(
  run: CheckRun | undefined,
  submitted: CheckRun,
  isAffected: (file: string) => boolean,
): CheckRun {
  const [own, whole] = [seenIn(run?.observed), seenIn(submitted.observed)];
  const ran = new Set(testsOf(own).map(({ file }) => file));
  const isLeftOut = ({ file = '' }: Pick<TestResult, 'file'>): boolean =>
    !ran.has(file) && !isAffected(file);
  const taken = testsOf(whole, isLeftOut);
  if (!whole) return run ?? submitted;
  const tests: TestResults = {
    ...whole,
    tests: new Map([...taken, ...testsOf(own)].map((test) => [test.id, test])),
    errors: [],
    deselected: [...whole.deselected.filter(isLeftOut), ...(own?.deselected ?? [])],
    runnerOfFile: new Map([
      ...[...whole.runnerOfFile].filter(([file]) => isLeftOut({ file })),
      ...(own?.runnerOfFile ?? []),
    ]),
  };
  const passing = { ...submitted.result, stage: 'locked', passed: true, exit_code: 0, attempts: 1 };
  return {
    ...(run ?? { shortcomings: [], rewritten: [], wasNotRun: true }),
    result: {
      ...(run?.result ?? passing),
      runners: [...tests.runners],
      tests_not_rerun: taken.length,
    },
    observed: { status: 'complete', tests },
  };
}

/** The checks whose tests are each known by a file that has a process of its own, on both sides. */
function findNarrowable({ plan }: Change, job: Job, submitted: Runs, base: Runs): string[] {
  const edited = plan.protectedChanges.map(({ path }) => path);
  const isNarrowable = (run: CheckRun | undefined): boolean =>
    keepsApart(run, edited) && (run?.result.passed === true || failuresOf(run).length > 0);
  return job.checks
    .filter(({ golden, budget }) => !golden && !budget)
    .map(({ name }) => name)
    .filter((name) => isNarrowable(submitted.get(name)) && isNarrowable(base.get(name)));
}

/** Runs the `locked` job narrowed, or says why it must run whole. */
async function runNarrowed(
  change: Change,
  job: Job,
  { submitted, base }: Sides,
  execute: Run,
): Promise<JobResult | string> {
  const { plan } = change;
  const names = findNarrowable(change, job, submitted, base);
  if (names.length === 0) return 'no check ran all of its test files in processes of their own';
  const oldFiles = await findTestFiles(change, plan.locked, base.values());
  const newFiles = await findTestFiles(change, plan.submitted, submitted.values());
  const [had, has] = [new Set(oldFiles.values()), new Set(newFiles.values())];
  const helper = plan.protectedChanges.find(
    ({ path, before, after }) => (before && !had.has(path)) || (after && !has.has(path)),
  );
  if (helper) return `no test was reported from ${helper.path}`;
  const affected = await findAffected(change, had);
  if (typeof affected === 'string') return affected;

  const pathOf = (file: string): string => oldFiles.get(file) ?? newFiles.get(file) ?? file;
  const red = names.flatMap((name) => [base, submitted].flatMap((it) => failuresOf(it.get(name))));
  if (red.some(({ file }) => file === undefined)) return 'a failure belongs to no test file';
  for (const { file = '' } of red) affected.add(pathOf(file));
  const isAffected = (file: string): boolean => affected.has(pathOf(file));
  const inLocked = await change.trees.list(plan.locked);
  const files = [...new Set([...oldFiles.keys(), ...red.map(({ file = '' }) => file)])].filter(
    (file) => isAffected(file) && (oldFiles.has(file) || inLocked.has(pathOf(file))),
  );
  if (files.length > MOST_FILES) return `over ${MOST_FILES} test files are affected`;

  const runners = [...new Set(names.flatMap((name) => submitted.get(name)?.result.runners ?? []))];
  const wanted = job.checks.filter(
    ({ name }) =>
      !names.includes(name) || [base, submitted].some((it) => reportsFrom(it.get(name), files)),
  );
  const narrowed: Job = {
    ...job,
    select: { ...NO_TESTS, runners, files },
    narrowed: new Set(names),
    reason:
      files.length > 0
        ? `only these of the base's test files were needed: ${listSome(files)}`
        : "the change only adds test files, and the base's ran with them",
  };
  const checks = wanted.every(({ standalone }) => standalone)
    ? wanted
    : withPrerequisites(job.checks, new Set(wanted.map(({ name }) => name)));
  const runs = new Map(checks.length > 0 ? (await execute({ ...narrowed, checks })).runs : []);
  for (const [name, whole] of submitted) {
    if (!names.includes(name)) continue;
    const run = runs.get(name);
    const isEmpty = !run || (run.result.passed && !seenIn(run.observed));
    if (!isEmpty && run.observed.status !== 'complete') return `"${name}" broke off`;
    runs.set(name, complete(run, whole, isAffected));
  }
  return { job: narrowed, runs, hasBaseDependencies: false };
}

export function narrowing(change: Change, runSides: (run: Run) => Promise<Sides>): Shortcut {
  const { plan, rules } = change;
  const isOn = rules.file.narrow && plan.locked !== plan.submitted;
  return {
    appliesTo: (job) =>
      isOn && job.stage === 'locked' && job.tree === plan.locked && isFirstWholeRun(job),
    async answer(job, run) {
      const done =
        whyNotNarrowable(change) ?? (await runNarrowed(change, job, await runSides(run), run));
      return typeof done === 'string' ? `not narrowed, since ${done}` : done;
    },
    // Narrowing may not accuse. It stands only if all is well, or if the change fails as submitted.
    whyNot(_, found) {
      const stands =
        !found.some(counts) || found.some((it) => it.verdict === 'failed' && !it.isObjection);
      return Promise.resolve(
        stands ? undefined : 'not narrowed, since the narrowed run left a doubt',
      );
    },
  };
}
