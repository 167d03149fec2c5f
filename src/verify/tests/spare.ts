// The base's tests can fail a run in which every one of their assertions holds: a test that was
// expected to fail now passes, or they do not cover the change's new code. The run as submitted answers
// for both, so the locked run is spared them.
import { withTests } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import {
  byCheck,
  type CheckEvidence,
  type Compared,
  type SuiteRuns,
} from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  hasStopped,
  hitLimit,
  outcomeOf,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { fileRulesOf } from '../../files/paths.js';
import { readFiles } from '../../files/trees.js';
import { showsError } from '../../languages/dependencies.js';
import { allEnded, groupBy } from '../../lib/collections.js';
import { seenIn } from '../../model/run-result.js';
import {
  hasFailed,
  hasPassed,
  idsOf,
  isSkipped,
  type TestResult,
} from '../../model/test-report.js';
import { textsOfTest } from '../change/edited.js';
import {
  keepsThreshold,
  mayMissSilently,
  missesThreshold,
  withoutThresholds,
} from './thresholds.js';

/** Those that their declaration in `tree` expects to fail. Some runners report such a test as passing. */
async function findMarked(
  change: Change,
  tree: string,
  tests: readonly TestResult[],
): Promise<TestResult[]> {
  const testsIn = groupBy(tests, ({ file = '' }) => file);
  const marked: TestResult[] = [];
  for (const [file, text] of await readFiles(change.trees, tree, [...testsIn.keys()])) {
    const mark = fileRulesOf(file)?.failureMark;
    if (!mark?.test(text)) continue;
    for (const test of testsIn.get(file) ?? []) {
      const texts = await textsOfTest(change, file, text, test.id);
      if (texts.some((each) => mark.test(each))) marked.push(test);
    }
  }
  return marked;
}

/** Code under test can print a runner's words, so the base must show that the test had the mark. */
async function findFixed(
  change: Change,
  run: CheckRun,
  onBase: CheckRun | undefined,
): Promise<TestResult[]> {
  const saysSo = ({ message = '' }: Pick<TestResult, 'message'> = {}): boolean =>
    showsError(message, 'unexpectedPass');
  const said = reportedBy(run, (test) => hasFailed(test) && saysSo(test));
  const marked = await findMarked(change, change.plan.locked, said);
  return said
    .filter((test) => {
      const old = seenIn(onBase?.observed)?.tests.get(test.id);
      return marked.includes(test) || (old && (isSkipped(old) || saysSo(old)));
    })
    .map(({ id, file }) => ({ id, file, outcome: 'passed' }));
}

async function spareLocked(
  change: Change,
  { check, locked, submitted, baseline }: CheckEvidence,
  execute: Run,
): Promise<CheckRun | undefined> {
  if (!locked || locked.result.passed || hitLimit(locked)) return undefined;
  const { plan } = change;
  const fixed = await findFixed(change, locked, baseline?.run);
  const isSilent = await mayMissSilently(change, locked);
  const isUncovered = (missesThreshold(locked) || isSilent) && submitted.result.passed;
  if (fixed.length === 0 && !isUncovered) return undefined;

  let run = locked;
  // A runner that fails outside any test is reported as a failure under its own name.
  const failures = failuresOf(locked).filter(({ id }) => !locked.result.runners.includes(id));
  if ((hasStopped(locked) || isSilent) && failures.length === fixed.length) {
    // The failure may have kept later tests or steps from running.
    const { runs } = await execute({
      stage: 'locked',
      tree: plan.locked,
      checks: withPrerequisites(plan.checks, new Set([check.name])),
      dependencies: 'change',
      keepGoing: true,
      ...(isUncovered && (await withoutThresholds(change, plan.locked, submitted, baseline?.run))),
    });
    const further = runs.get(check.name) ?? locked;
    run = { ...further, rewritten: [...locked.rewritten, ...further.rewritten] };
  }
  const allFixed = await findFixed(change, run, baseline?.run);
  const spared = withTests(run, allFixed);
  // Behind a bare exit code, a failed assertion lowers the coverage too.
  const seesTests = reportedBy(run).length > 0;
  const isExplained =
    run.result.exit_code === 0 ||
    (missesThreshold(run) && seesTests) ||
    (allFixed.length > 0 && !hasStopped(run));
  const isSpared =
    isExplained &&
    !hitLimit(run) &&
    failuresOf(spared).length + run.shortcomings.length === 0 &&
    (!(isUncovered || missesThreshold(run)) || (await keepsThreshold(change, run, submitted)));
  if (!isSpared) return fixed.length > 0 ? withTests(locked, fixed) : undefined;
  const result = { ...run.result, passed: true };
  return { ...spared, result, spared: { fixed: idsOf(allFixed), isUncovered } };
}

/** A test that fails as the base wrote it, and that the change marks as failing, does not pass. */
async function withHidden(
  change: Change,
  { locked, submitted }: SuiteRuns,
): Promise<CheckRun | undefined> {
  const turned = reportedBy(
    submitted,
    (it) => hasPassed(it) && outcomeOf(locked, it.id) === 'failed',
  );
  const markedBefore = await findMarked(change, change.plan.locked, turned);
  const marked = await findMarked(change, change.plan.submitted, turned);
  const hidden = marked.filter((test) => !markedBefore.includes(test));
  const skipped = hidden.map((test): TestResult => ({ ...test, outcome: 'skipped' }));
  return hidden.length > 0 ? withTests(submitted, skipped) : undefined;
}

/** The suite with marks and thresholds accounted for. Undefined if there were none. */
export async function spareSuite(
  change: Change,
  compared: Pick<Compared, 'suite' | 'baselines'>,
  run: Run,
): Promise<SuiteRuns[] | undefined> {
  const revised = await allEnded(
    byCheck(compared).map(async (each) =>
      each.isOneRun ? [] : [await spareLocked(change, each, run), await withHidden(change, each)],
    ),
  );
  if (!revised.flat().some(Boolean)) return undefined;
  return compared.suite.map((runs, at) => {
    const [locked = runs.locked, submitted = runs.submitted] = revised[at] ?? [];
    return { ...runs, locked, submitted };
  });
}

/** Tests that still fail as the base wrote them, as it expects, and that pass as the change has them. */
export async function findUnmarked(
  change: Change,
  { locked, submitted, isOneRun }: SuiteRuns,
): Promise<TestResult[]> {
  const turned = reportedBy(
    locked,
    (it) => isSkipped(it) && outcomeOf(submitted, it.id) === 'passed',
  );
  return isOneRun ? [] : findMarked(change, change.plan.locked, turned);
}
