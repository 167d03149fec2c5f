// The base's tests can fail a run in which every one of their assertions holds: a test that was
// expected to fail now passes, or they do not cover the change's new code. The run as submitted answers
// for both, so the locked run is spared them.
import { withTests } from '../../execute/attempts.js';
import type { Change } from '../../execute/change.js';
import { byCheck, type CheckEvidence, type Compared } from '../../execute/evidence.js';
import type { SuiteRuns } from '../../execute/evidence.js';
import {
  type CheckRun,
  failuresOf,
  hasStopped,
  hitLimit,
  NO_TESTS,
  outcomeOf,
  reportedBy,
  type Run,
  withPrerequisites,
} from '../../execute/job.js';
import { fileRulesOf, isConfigName, isTestPath } from '../../files/paths.js';
import { canBeIdOf, sourceOf, testOfSnapshot, titleOf } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import { showsError } from '../../languages/dependencies.js';
import { outlineTests } from '../../languages/parse.js';
import { LANGUAGES } from '../../languages/table.js';
import { allEnded, groupBy } from '../../lib/collections.js';
import { diffHunks, splitLines } from '../../lib/line-diff.js';
import { seenIn } from '../../model/run-result.js';
import {
  hasFailed,
  hasPassed,
  idsOf,
  isSkipped,
  type TestResult,
} from '../../model/test-report.js';
import { readEdits } from '../conclude/source-edits.js';

const TEST_START = /^(?=[ \t]*(?:it|specify|example|scenario)\b)/m;
/** These runners may miss their default threshold without a word, so only a run without it tells. */
const SILENT = LANGUAGES.flatMap(({ project }) => project.threshold?.byDefaultIn ?? []);
const ABOUT_COVERAGE = /coverage|threshold|\bcov[-_]|[-_]cov\b/i;

/** Those that their declaration in `tree` expects to fail. Some runners report such a test as passing. */
async function findMarked(
  { trees }: Change,
  tree: string,
  tests: readonly TestResult[],
): Promise<TestResult[]> {
  const testsIn = groupBy(tests, ({ file = '' }) => file);
  const marked: TestResult[] = [];
  for (const [file, text] of await readFiles(trees, tree, [...testsIn.keys()])) {
    const mark = fileRulesOf(file)?.failureMark;
    if (!mark?.test(text)) continue;
    const [lines, outline] = [splitLines(text), await outlineTests(file, text)];
    const textsOf = ({ id }: TestResult): string[] =>
      outline?.tests
        .filter((test) => test.name !== null && canBeIdOf(id, test))
        .map(({ line, endLine }) => lines.slice(line - 1, endLine).join('\n')) ??
      text.split(TEST_START).filter((block) => block.split('\n')[0]?.includes(titleOf(id)));
    const own = testsIn.get(file) ?? [];
    marked.push(...own.filter((test) => textsOf(test).some((each) => mark.test(each))));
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

/** Whether the change met the base's threshold: it edits only tests, and none that `run` never got to. */
async function keepsThreshold(
  change: Change,
  run: CheckRun,
  submitted: CheckRun,
): Promise<boolean> {
  const { plan, trees } = change;
  const filesOf = async (each: CheckRun, tree: string): Promise<Set<string | undefined>> => {
    const files = await trees.list(tree);
    const loaded = [...(seenIn(each.observed)?.runnerOfFile.keys() ?? [])];
    return new Set(loaded.flatMap((file) => sourceOf(file, files) ?? []));
  };
  const [ran, runs] = [await filesOf(run, plan.locked), await filesOf(submitted, plan.submitted)];
  const edits = await readEdits(change, [...plan.protectedChanges, ...plan.keyChanges]);
  return edits.every(({ path, before, after }) => {
    if ((before ? ran : runs).has(testOfSnapshot(path) ?? path)) return true;
    const lines = diffHunks(before, after, 0).flatMap((hunk) => hunk.lines);
    const isHelper = isTestPath(path) && !isConfigName(path) && !ABOUT_COVERAGE.test(lines.join());
    return isHelper && (!before || !hasStopped(run));
  });
}

const missesThreshold = ({ result }: CheckRun): boolean =>
  result.exit_code !== 0 && showsError(result.output_tail, 'missedThreshold');

async function spareLocked(
  change: Change,
  { check, locked, submitted, baseline }: CheckEvidence,
  execute: Run,
): Promise<CheckRun | undefined> {
  if (!locked || locked.result.passed || hitLimit(locked)) return undefined;
  const { plan } = change;
  const fixed = await findFixed(change, locked, baseline?.run);
  const isSilent = locked.result.runners.some((runner) => SILENT.includes(runner));
  const isUncovered = (missesThreshold(locked) || isSilent) && submitted.result.passed;
  if (fixed.length === 0 && !isUncovered) return undefined;

  let run = locked;
  if ((hasStopped(locked) || isSilent) && failuresOf(locked).length === fixed.length) {
    // The failure may have kept later tests or steps from running. A selection lifts thresholds.
    const loaded = [baseline?.run, submitted].flatMap((each) => [
      ...(seenIn(each?.observed)?.runnerOfFile.keys() ?? []),
    ]);
    const all = { ...NO_TESTS, runners: submitted.result.runners, files: [...new Set(loaded)] };
    const { runs } = await execute({
      stage: 'locked',
      tree: plan.locked,
      checks: withPrerequisites(plan.checks, new Set([check.name])),
      dependencies: 'change',
      keepGoing: true,
      ...(isUncovered && { select: all, narrowed: new Set([check.name]) }),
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
