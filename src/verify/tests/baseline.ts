// Runs the checks on the base, to learn which tests there were and which of them failed.
import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Baseline, Evidence, SuiteRuns } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  type Job,
  type JobResult,
  outcomeOf,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { skipped } from '../../execute/journal.js';
import { canBeIdOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { outlineTests } from '../../languages/parse.js';
import { groupBy } from '../../lib/collections.js';
import { compareResults, type Comparison, wordingOf } from '../../model/comparison.js';
import type { StageRecord } from '../../model/receipt.js';
import { seenIn } from '../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../model/test-report.js';
import { testsOf } from '../../model/test-results.js';
import { sourceEditsOf } from '../change/edited.js';
import { isCarriedOver } from './carried-over.js';
import { followUp } from './retry.js';
import { findUnexplained } from './unexplained.js';

const WRITES = /write|\bdump|\bsave|\bcreate\(|,\s*(mode=)?['"]w[bt+]?['"]/i;

/**
 * A test that failed on the base never got to its later lines. Gives the protected files that such a
 * test, now fixed, writes by its own text, and that ended with the content that they began with.
 */
async function findOwnWrites(
  { plan, snapshot, trees }: Change,
  locked: CheckRun,
  fixed: readonly TestResult[],
): Promise<string[]> {
  const restored = locked.rewritten.filter(({ isRestored }) => isRestored).map(({ path }) => path);
  if (restored.length === 0) return [];
  const fixedIn = groupBy(fixed, (test) => test.file ?? '');
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const files = [...fixedIn.keys()].filter((it) => plan.isProtected(it) || !changed.has(it));
  const bodies: string[] = [];
  for (const [file, text] of await readFiles(trees, snapshot.baseTree, files)) {
    const lines = text.split('\n');
    for (const declared of (await outlineTests(file, text))?.tests ?? []) {
      if (!fixedIn.get(file)?.some(({ id }) => canBeIdOf(id, declared))) continue;
      bodies.push(lines.slice(declared.line - 1, declared.endLine).join('\n'));
    }
  }
  const writing = bodies.filter((body) => WRITES.test(body));
  return restored.filter((path) => writing.some((body) => body.includes(posix.basename(path))));
}

type Needs = Pick<Evidence, 'setup' | 'suite'>;
type Baselines = Map<string, Baseline>;

/** When tests can be told apart, or a failure or a rewrite needs explaining. */
function needsBaseline({ check, locked, submitted }: SuiteRuns, { plan }: Change): boolean {
  if (locked && plan.testChecks.has(check.name)) return true;
  const isOfInterest = ({ observed, result, rewritten }: CheckRun): boolean =>
    observed.status !== 'exit-code-only' || !result.passed || rewritten.length > 0;
  return [locked, submitted].some((run) => run && isOfInterest(run));
}

/** Whether the verdict may come to rest on the base failing too. */
function hasExcusableFailure({ check, locked, submitted }: SuiteRuns): boolean {
  return [locked, submitted].some((run) =>
    run?.result.passed ? failuresOf(run).length > 0 : run && check.preexisting === 'allow',
  );
}

function baselineJob({ plan }: Change, wanted: ReadonlySet<string>): Job {
  const checks = withPrerequisites(plan.checks, wanted);
  return { stage: 'baseline', tree: plan.baseline, checks, dependencies: 'change' };
}

/** The job that this stage will most likely plan, which can start beside the change's. */
export function likelyBaselineJob(change: Change, setup: Evidence['setup']): Job | undefined {
  const { rules, plan } = change;
  const isOfUse = rules.file.baseline && !setup.failed && !setup.differ && plan.testChecks.size > 0;
  const job = baselineJob(change, plan.testChecks);
  // A later check may turn out to have tests, and the base would then run twice.
  const isSure = plan.checks.every((check) => check.tree !== 'both' || job.checks.includes(check));
  return isOfUse && isSure ? job : undefined;
}

/** The base's job, or why there is none. */
export function planBaseline(change: Change, { setup, suite }: Needs): Job | string {
  if (!change.rules.file.baseline) return 'the check file switches it off';
  if (setup.uninstalled.stale.length > 0) return 'its dependencies are not known';
  const wanted = suite.filter((runs) => needsBaseline(runs, change)).map(({ check }) => check.name);
  if (wanted.length === 0) return 'there is no test or failure to compare';
  // A set-up runs the change's code, so what it installed must not be what excuses the change.
  const isFound = change.rules.origin?.origin === 'found';
  const mayBeExcused = (runs: SuiteRuns): boolean =>
    hasExcusableFailure(runs) || (isFound && !runs.submitted.result.passed);
  const needsOwnInstall = setup.differ || (setup.source === 'setup' && suite.some(mayBeExcused));
  return {
    ...baselineJob(change, new Set(wanted)),
    ...(needsOwnInstall && { dependencies: 'base' }),
  };
}

/**
 * Ids that vary from run to run: new ones, in files that gave as many tests both times, and passing
 * ones that are worded like those.
 */
function findUnstable(run: CheckRun, earlier: CheckRun | undefined): Set<string> {
  const [results, before] = [seenIn(run.observed), seenIn(earlier?.observed)];
  if (!before) return new Set();
  const [was, is] = [before, results].map((each) =>
    groupBy(testsOf(each), ({ file }) => file ?? ''),
  );
  const isAsMany = (file = ''): boolean => was?.get(file)?.length === is?.get(file)?.length;
  const differing = testsOf(results, ({ id, file }) => !before.tests.has(id) && isAsMany(file));
  // Among many ids that are made of random numbers, some come up in both runs by chance.
  const wordings = new Set(differing.map(wordingOf));
  const alike = testsOf(results, (test) => hasPassed(test) && wordings.has(wordingOf(test)));
  return new Set(idsOf([...differing, ...alike]));
}

/** Makes a run's failed tests unknown, as if it had never reached them. */
function withoutFailures(run: CheckRun): CheckRun {
  const results = seenIn(run.observed);
  if (!results) return run;
  const tests = new Map([...results.tests].filter(([, test]) => !hasFailed(test)));
  const seen = { ...results, tests, errors: [] };
  return {
    ...run,
    observed: { status: 'partial', tests: seen, why: 'stopped_at_failure', problems: [] },
  };
}

async function compare(
  change: Change,
  { setup, suite }: Needs,
  execute: Run,
  done: JobResult,
  earlier?: JobResult,
): Promise<Baselines> {
  const { plan, snapshot } = change;
  const changed = new Set(snapshot.changes.map(({ path }) => path));
  const isEditable = (path: string): boolean => changed.has(path) && !plan.isProtected(path);
  const baselines: Baselines = new Map();
  for (const runs of suite) {
    const { check, locked, submitted, isOneRun } = runs;
    const ran = done.runs.get(check.name);
    if (!ran) continue;
    const isInconclusive =
      !!ran.unserved || (setup.differ && !done.hasBaseDependencies && !ran.result.passed);
    const run = isInconclusive ? withoutFailures(ran) : ran;
    const unstable = findUnstable(run, earlier?.runs.get(check.name));
    const isMoved = await isCarriedOver(change, runs, run, execute);
    // This speaks only of the tests that the base's run reached. `unexplained` covers the rest.
    const reached = isMoved ? undefined : seenIn(run.observed);
    // Tests can take their ids from names in the source.
    const missesOne = reportedBy(run).some(({ id }) => outcomeOf(locked, id) === 'absent');
    const renames = new Map(missesOne ? (await sourceEditsOf(change)).replaced : []);
    const options = { unstable, isEditable, renames };
    const compareWith = (later: CheckRun | undefined): Comparison | undefined =>
      reached && later && compareResults(reached, seenIn(later.observed), options);
    const inLocked = compareWith(locked);
    baselines.set(check.name, {
      run,
      isInconclusive,
      canExcuse: done.hasBaseDependencies && snapshot.lfsMissingFromBase.length === 0,
      unstable,
      inLocked,
      inSubmitted: isOneRun ? inLocked : compareWith(submitted),
      ownWrites: locked ? await findOwnWrites(change, locked, inLocked?.fixed ?? []) : [],
      isCarriedOver: isMoved,
      unexplained: locked ? await findUnexplained(change, locked, run) : [],
    });
  }
  return baselines;
}

/** A test is gone and another has appeared beside it, or it may have been one attempt of several. */
function idsMayVary({ inLocked }: Baseline): boolean {
  const files = new Set(inLocked?.appeared.map(({ file }) => file));
  return inLocked?.gone.some((test) => test.mayBeAttempt ?? files.has(test.file)) ?? false;
}

export async function runBaselines(
  change: Change,
  needs: Needs,
  run: Run,
  journal: StageRecord[],
): Promise<Baselines> {
  const job = planBaseline(change, needs);
  if (typeof job === 'string') {
    journal.push(skipped('baseline', job));
    return new Map();
  }
  // The tests that a failure kept the base from reaching matter once the change gets past it.
  const isPast = (runs: SuiteRuns): boolean =>
    runs.locked?.result.passed === true || hasExcusableFailure(runs);
  const needsRest = ({ name }: Check): boolean =>
    needs.suite.some((runs) => runs.check.name === name && isPast(runs));
  const first = await followUp(await run(job), run, needsRest);
  const baselines = await compare(change, needs, run, first);
  if (![...baselines.values()].some(idsMayVary)) return baselines;
  const reason = 'a second run shows whether the names of its tests vary';
  const second = await followUp(await run({ ...job, attempt: 2, reason }), run, needsRest);
  return compare(change, needs, run, second, first);
}
