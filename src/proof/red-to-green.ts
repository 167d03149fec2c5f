// Which tests fail without the change? The baseline has already run the old ones. The new and edited
// ones are run here, on the base's source.
import { addedTests, type CheckEvidence } from '../execute/evidence.js';
import { type CheckRun, failuresOf, hitLimit, loadErrorsOf, reportedBy } from '../execute/job.js';
import type { ExperimentResult, WithSession } from '../execute/session.js';
import { sourceOf } from '../files/tests.js';
import { isDependencyFile } from '../languages/dependencies.js';
import type { TestSelection } from '../languages/shared/observe.js';
import { LANGUAGES } from '../languages/table.js';
import { seenIn } from '../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../model/test-report.js';
import { undo } from '../model/tree.js';
import { OUT_OF_TIME, passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import type { Sources } from './sources.js';
import { graftInlineTests } from './test-edits.js';

export interface RedTest extends TestResult {
  /** It failed for want of the code that it calls, and not at an assertion. */
  readonly didNotLoad: boolean;
  /** It failed in the base's own run of its checks, and not in a run of proof's. */
  readonly isOld?: true;
}

export interface RedToGreen {
  readonly tests: readonly RedTest[];
  /** New tests that pass without the change too. */
  readonly passOnBase: number;
  /** Why there may be more of them. Null if there are not. */
  readonly doubt: string | null;
  /** How the run on the base's source was narrowed. */
  readonly select?: TestSelection | undefined;
}

const isMissingCode = ({ message = '' }: TestResult): boolean =>
  LANGUAGES.some(({ code }) => code?.tests.missingCode?.test(message));

const asRed = (test: TestResult, onBase?: TestResult): RedTest => ({
  ...test,
  didNotLoad: !onBase || isMissingCode(onBase),
});

/** A check with no single tests stands for them all. */
const wholeCheck = ({ result }: CheckRun): RedTest => ({
  id: `check "${result.name}"`,
  outcome: 'passed',
  didNotLoad: false,
});

/** Whether a run broke off before its tests because something would not load or build. */
function failedToLoad(run: CheckRun): boolean {
  const { observed, result } = run;
  return (
    loadErrorsOf(run).length > 0 ||
    (observed.status === 'exit-code-only' && !result.passed && !hitLimit(run))
  );
}

function findFixed({ locked, submitted, baseline }: CheckEvidence): RedTest[] {
  if (!baseline || !locked || baseline.run.result.passed) return [];
  if (submitted.observed.status === 'exit-code-only')
    return locked.result.passed ? [wholeCheck(locked)] : [];
  const onBase = seenIn(baseline.run.observed)?.tests;
  const fixed = baseline.inLocked?.fixed ?? [];
  const fixedIds = new Set(idsOf(fixed));
  const isUnloaded = (test: TestResult): boolean =>
    hasPassed(test) && !onBase?.has(test.id) && !fixedIds.has(test.id);
  return [
    ...fixed.map((test) => asRed(test, onBase?.get(test.id) ?? test)),
    ...(failedToLoad(baseline.run)
      ? reportedBy(locked, isUnloaded).map((test) => asRed(test))
      : []),
  ];
}

function readBaseRun(
  context: ProofContext,
  result: ExperimentResult,
  candidates: readonly TestResult[],
): RedToGreen {
  if (!context.seesTests) {
    const failed = result.runs.filter((run) => !run.result.passed);
    return { tests: failed.slice(0, 1).map(wholeCheck), passOnBase: 0, doubt: null };
  }
  const changed = new Set(context.change.snapshot.changes.map(({ path }) => path));
  const isNew = new Set(
    idsOf(context.evidence.flatMap((each) => addedTests(each, (path) => changed.has(path)))),
  );
  // An old test that the change's code fails, as it was written, has been edited.
  const isEdited = new Set(idsOf(context.evidence.flatMap(({ locked }) => failuresOf(locked))));
  const onBase = new Map(
    result.runs.flatMap((run) => reportedBy(run)).map((test) => [test.id, test]),
  );
  const didNotLoad = result.runs.some(failedToLoad);
  const tests = candidates.flatMap((test) => {
    const earlier = onBase.get(test.id);
    if (earlier) return hasFailed(earlier) ? asRed(test, earlier) : [];
    return didNotLoad && (isNew.has(test.id) || isEdited.has(test.id)) ? asRed(test) : [];
  });
  const isUnseen = ({ id }: TestResult): boolean => isNew.has(id) && !onBase.has(id);
  const brokeOff = result.timedOut || (!didNotLoad && candidates.some(isUnseen));
  return {
    tests,
    passOnBase: candidates.filter(({ id }) => isNew.has(id) && onBase.get(id)?.outcome === 'passed')
      .length,
    doubt: brokeOff ? "some of the new tests did not finish on the base's source" : null,
  };
}

const limitOf = ({ budgetMs, suiteMs }: ProofContext): number =>
  Math.min(budgetMs / 2, 2 * suiteMs + 5000);

async function runOnBaseSource(
  whole: ProofContext,
  sources: Sources,
  withSession: WithSession,
): Promise<RedToGreen> {
  const context = whole.limitedTo('bugs');
  const { plan, trees } = context.change;
  const kept = sources.otherEdits.filter(({ before, after }) => before && after);
  const files = await graftInlineTests(context.change, kept);
  const inTree = await trees.list(plan.submitted);
  const edited = new Set([...sources.testEdits.map(({ path }) => path), ...files.keys()]);
  const added = new Set(sources.otherEdits.flatMap(({ path, before }) => (before ? [] : path)));
  const isInEdited = new Map(
    [...whole.runnerOfFile.keys()].map((file) => {
      const path = sourceOf(file, inTree) ?? file;
      return [file, edited.has(path) || added.has(path)];
    }),
  );
  const inEdited = whole.passing.filter(({ file = '' }) => isInEdited.get(file));
  // An edited helper, or a runner that names no files, can bear on any test.
  const wanted = inEdited.length > 0 || edited.size === 0 ? inEdited : whole.passing;
  if (edited.size + wanted.length === 0) return { tests: [], passOnBase: 0, doubt: null };
  const isWanted = new Set(idsOf(wanted));
  const candidates = context.passing.filter(({ id }) => isWanted.has(id));
  const { heldBack, leftOut, leftOutTests } = context;
  if (heldBack && (whole.seesTests ? candidates : context.evidence).length === 0)
    return { tests: [], passOnBase: 0, doubt: heldBack };

  context.say("running the new tests on the base's source");
  // The new tests may need the change's new dependencies.
  const treeEdits = sources.otherEdits.filter(({ path }) => !isDependencyFile(path)).map(undo);
  // A quick suite runs whole, as it will with the counters, so that run can serve as this one's control.
  const select = context.isQuick ? undefined : context.select(candidates);
  const result = await withSession({ stage: 'proof', tree: plan.submitted, treeEdits }, (session) =>
    context.run(session, { files, select }, { limitMs: limitOf(context) }),
  );
  if (!result) return { tests: [], passOnBase: 0, doubt: OUT_OF_TIME };
  const found = { ...readBaseRun(context, result, candidates), select };
  // A check that is left out may have built the change's code into its `writes`, for the others to run.
  if (found.tests.length === 0 && leftOut.some(({ writes }) => writes.length > 0))
    return { ...found, passOnBase: 0, doubt: heldBack };
  return wanted.some(({ id }) => leftOutTests.has(id)) ? { ...found, doubt: heldBack } : found;
}

export async function findRedToGreen(
  context: ProofContext,
  sources: Sources,
  withSession: WithSession,
): Promise<RedToGreen> {
  const ofNew = await runOnBaseSource(context, sources, withSession);
  const stillPassing = new Set(idsOf(context.passing));
  const fixed = context.evidence
    .flatMap(findFixed)
    .map((test): RedTest => ({ ...test, isOld: true }))
    .filter(({ id }) => !context.seesTests || stillPassing.has(id));
  const missesBase = ({ baseline, submitted }: CheckEvidence): boolean =>
    baseline ? hitLimit(baseline.run) : submitted.result.runners.length > 0;
  const blind = !context.seesTests && 'only exit codes were seen';
  return {
    tests: [...new Map([...fixed, ...ofNew.tests].map((test) => [test.id, test])).values()],
    passOnBase: ofNew.passOnBase,
    select: ofNew.select,
    doubt:
      ofNew.doubt ??
      (context.evidence.some(missesBase)
        ? "the base's own tests did not run to their end"
        : blind || null),
  };
}

/**
 * Keeps the tests that pass on the change's source in the state in which they failed on the base's.
 * The run with counters usually shows that, and otherwise they run once more.
 */
export async function confirmRedToGreen(
  whole: ProofContext,
  found: RedToGreen,
  { isGreen, isTraced }: Coverage,
  withSession: WithSession,
): Promise<RedToGreen> {
  const [counted, altered] = [whole.limitedTo('counters'), whole.limitedTo('bugs')];
  const passingIn = async (
    context: ProofContext,
    tests: RedTest[],
    select?: TestSelection,
  ): Promise<RedTest[]> => {
    const isShown = isGreen && (!whole.seesTests || tests.every(isTraced));
    if (tests.length === 0 || (isShown && context.leftOut.length === counted.leftOut.length))
      return tests;
    if (context.evidence.length === 0) return [];
    const options = { limitMs: limitOf(context), isUnaltered: true, isOwed: true };
    const result = await withSession(
      { stage: 'proof', tree: whole.change.plan.submitted },
      (session) => context.run(session, { files: new Map(), select }, options),
    );
    if (!result) return [];
    if (!context.seesTests) return context.isGreen(result, []) ? tests : [];
    const passed = passedIn(result);
    return tests.filter(({ id }) => passed.has(id));
  };
  const [old, fresh] = [
    found.tests.filter((it) => it.isOld),
    found.tests.filter((it) => !it.isOld),
  ];
  const tests = [
    // The base's own run follows the change's, and meets whatever that one left.
    ...(whole.hasLastingState ? await passingIn(counted, old, counted.select(old)) : old),
    ...(await passingIn(altered, fresh, found.select)),
  ];
  const why = altered.heldBack ?? 'some did not pass when they ran again with the change';
  return {
    ...found,
    tests,
    doubt: found.doubt ?? (tests.length < found.tests.length ? why : null),
  };
}
