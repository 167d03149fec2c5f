// With `narrow = true`, `submitted` runs only the new and edited test files. Every other test has
// just run in `locked`, on the same code, so its result is taken from there. Any doubt, before or
// after the narrowed run, leads to a full one.
import { listSome } from '../../../lib/text.js';
import { type Ledger, testsOf } from '../../../model/ledger.js';
import { seenIn } from '../../../model/run-result.js';
import { hasFailed } from '../../../model/test-report.js';
import type { FileChange, FileVersion } from '../../../model/tree.js';
import { isolateFiles } from '../../../runners/table.js';
import { languageOf, parse } from '../../../syntax/parse.js';
import { staysInItsFile } from '../../../syntax/test-isolation.js';
import { outlineTests } from '../../../syntax/test-outline.js';
import type { Change } from '../../3-plan/change.js';
import { type CheckRun, type Execute, failuresOf, type Job, type JobResult } from '../job.js';
import { sourceOf, stemOf, TYPE_TEST } from '../test-files.js';

type Runs = ReadonlyMap<string, CheckRun>;

// Some runners take the files on their command line, whose length is limited.
const MOST_FILES = 100;
const MOST_FILES_SEARCHED = 10_000;

/** Whether another protected file names one of these, and so may use it as a helper. */
async function isUsedElsewhere({ plan, trees }: Change, edits: FileChange[]): Promise<boolean> {
  if (edits.length === 0) return false;
  const languages = new Set(edits.map(({ path }) => languageOf(path)));
  const edited = new Set(plan.protectedChanges.map(({ path }) => path));
  const others = plan.protectedPaths.filter(
    (path) => languages.has(languageOf(path)) && !edited.has(path),
  );
  if (others.length > MOST_FILES_SEARCHED) return true;
  const files = await trees.list(plan.submitted);
  const textOf = await trees.readTexts(others.map((path) => files.get(path)));
  const stems = edits.map(({ path }) => stemOf(path));
  return others.some((path) => stems.some((stem) => textOf(files.get(path))?.includes(stem)));
}

/** Whether the two trees differ only in files that hold tests, and that no other file depends on. */
export async function mayNarrow(change: Change): Promise<boolean> {
  const { plan, rules, trees } = change;
  const edits = plan.protectedChanges;
  if (!rules.file.narrow || plan.keyChanges.length > 0 || edits.length > MOST_FILES) return false;
  const textOf = await trees.readTexts(edits.map(({ after }) => after));
  for (const { path, after } of edits) {
    const outline =
      after && !TYPE_TEST.test(path) && (await outlineTests(path, textOf(after) ?? ''));
    if (!outline || outline.tests.length === 0) return false;
  }
  return !(await isUsedElsewhere(
    change,
    edits.filter(({ before }) => before),
  ));
}

/** For a runner that loads all files into one process. */
async function editsStayInTheirFiles({ plan, trees }: Change): Promise<boolean> {
  const edits = plan.protectedChanges.filter(({ path }) => languageOf(path) !== 'rust');
  const textOf = await trees.readTexts(edits.flatMap(({ before, after }) => [before, after]));
  for (const { path, before, after } of edits) {
    const was = before && (await parse(path, textOf(before) ?? ''));
    const is = await parse(path, textOf(after) ?? '');
    if (!is || (before && !was) || !staysInItsFile(was, is)) return false;
  }
  return true;
}

/** Whether a run ended with every failure named, and with none unless `mayFail`. */
function isSettled(run: CheckRun, mayFail: boolean): boolean {
  const hasFailures = failuresOf(run).length > 0;
  if (run.observed.status === 'partial' || run.rewritten.length > 0) return false;
  return run.result.passed ? !hasFailures : hasFailures && mayFail;
}

/** The ledgers of the checks that can be narrowed: each of their tests is known by its file. */
function findNarrowable({ checks }: Job, locked: Runs): Map<string, Ledger> {
  const ledgers = new Map<string, Ledger>();
  for (const { name, tree, golden, budget } of checks) {
    const ledger = seenIn(locked.get(name)?.observed);
    if (!ledger || tree !== 'both' || golden || budget) continue;
    if (testsOf(ledger).every(({ file }) => file !== undefined)) ledgers.set(name, ledger);
  }
  return ledgers;
}

/** Completes a narrowed run with the tests of the files that it was right to leave out. */
function complete(run: CheckRun, earlier: CheckRun, isEdited: (file: string) => boolean): CheckRun {
  const locked = seenIn(earlier.observed);
  if (!locked) return run;
  const own = seenIn(run.observed);
  const ran = new Set(testsOf(own).map(({ file }) => file));
  const isLeftOut = (file = ''): boolean => !ran.has(file) && !isEdited(file);
  const taken = testsOf(locked, ({ id, file }) => isLeftOut(file) && !own?.tests.has(id));
  if (taken.length === 0) return run;
  const tests: Ledger = {
    runners: [...new Set([...locked.runners, ...(own?.runners ?? [])])].sort(),
    tests: new Map([...taken, ...testsOf(own)].map((test) => [test.id, test])),
    errors: [],
    deselected: [
      ...locked.deselected.filter(({ file }) => isLeftOut(file)),
      ...(own?.deselected ?? []),
    ],
    runnerOfFile: new Map([
      ...[...locked.runnerOfFile].filter(([file]) => isLeftOut(file)),
      ...(own?.runnerOfFile ?? []),
    ]),
  };
  const { passed, exit_code, output_tail, output_sha256 } =
    run.result.passed && taken.some(hasFailed) ? earlier.result : run.result;
  const result = {
    ...run.result,
    passed,
    exit_code,
    output_tail,
    output_sha256,
    runners: [...tests.runners],
    tests_not_rerun: taken.length,
  };
  return { ...run, result, observed: { status: 'complete', tests } };
}

function filesWithTests(runs: Runs, files: ReadonlyMap<string, FileVersion>): Set<string> {
  const tests = [...runs.values()].flatMap(({ observed }) => testsOf(seenIn(observed)));
  const reported = new Set(tests.flatMap(({ file }) => file ?? []));
  return new Set([...reported].flatMap((file) => sourceOf(file, files) ?? []));
}

/** Runs the `submitted` job narrowed. Undefined if it must be run in full after all. */
export async function runNarrowed(
  change: Change,
  job: Job,
  locked: Runs,
  execute: Execute,
): Promise<JobResult | undefined> {
  const ledgers = findNarrowable(job, locked);
  const { protectedChanges, checkerChecks } = change.plan;
  const runners = [...new Set([...ledgers.values()].flatMap((ledger) => ledger.runners))];
  const isIsolated = isolateFiles(runners);
  // Where files share a process, an edit of one may be what mends a test, in that file or another.
  const keepsFailures = isIsolated || protectedChanges.every(({ before }) => !before);
  const isKnown = [...locked].every(
    ([name, run]) => !ledgers.has(name) || isSettled(run, keepsFailures),
  );
  if (ledgers.size === 0 || !isKnown) return undefined;
  if (!isIsolated && !(await editsStayInTheirFiles(change))) return undefined;

  const edited = protectedChanges.map(({ path }) => path);
  const done = await execute({
    ...job,
    select: {
      runners,
      files: edited,
      wholeFiles: true,
      words: [],
      tests: [],
      keepsThresholds: true,
    },
    narrowed: {
      checks: new Set(ledgers.keys()),
      reason: `only the new and edited test files were needed: ${listSome(edited)}`,
    },
  });
  // A failure may come from the narrowing itself, unless it is a linter's or an isolated test's.
  const stands = ([name, run]: [string, CheckRun]): boolean =>
    checkerChecks.has(name) || isSettled(run, isIsolated && ledgers.has(name));
  if (![...done.runs].every(stands)) return undefined;
  const files = await change.trees.list(job.tree);
  const reported = filesWithTests(done.runs, files);
  if (!edited.every((path) => reported.has(path))) return undefined;

  const isEdited = (file: string): boolean => edited.includes(sourceOf(file, files) ?? file);
  const runs = [...done.runs].map(([name, run]): [string, CheckRun] => {
    const earlier = ledgers.has(name) && locked.get(name);
    return [name, earlier ? complete(run, earlier, isEdited) : run];
  });
  return { ...done, runs: new Map(runs) };
}
