// A shortcut for `narrow = true`. The change always runs whole. Of the base's tests, only the files
// that the change edits, and those with a failure on either side, run again in `locked`.
// It assumes that a test in a process of its own does not pass thanks to another file's edit.
import { counts } from '../../findings/finding.js';
import { listSome } from '../../lib/text.js';
import { seenIn } from '../../model/run-result.js';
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
  type Run,
  withPrerequisites,
} from '../job.js';
import {
  findAffected,
  findTestFiles,
  keepsApart,
  MOST_FILES,
  whyNotNarrowable,
} from './narrow-edits.js';
import type { Shortcut } from './settle.js';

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
  const wanted = job.checks.filter(({ name }) => files.length > 0 || !names.includes(name));
  const narrowed: Job = {
    ...job,
    select: { ...NO_TESTS, runners, files },
    narrowed: new Set(names),
    reason:
      files.length > 0
        ? `only these of the base's test files were needed: ${listSome(files)}`
        : "the change only adds test files, and the base's ran with them",
  };
  const checks = withPrerequisites(job.checks, new Set(wanted.map(({ name }) => name)));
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
