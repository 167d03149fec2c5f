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
import { hasFailed, hasPassed, hasRun, idsOf, type TestResult } from '../model/test-report.js';
import { undo } from '../model/tree.js';
import { OUT_OF_TIME, passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { hasSymptom, lendNewNames, usingNames } from './missing-names.js';
import type { Sources } from './sources.js';
import { graftInlineTests } from './test-edits.js';

export interface RedTest extends TestResult {
  /** It failed for want of the code that it calls, and not at an assertion. */
  readonly didNotLoad: boolean;
  /**
   * Why it shows no fix: it passes on the base once the new names are lent to that, or it cannot be
   * made to load there with the old code alone.
   */
  readonly lacks?: 'names' | 'load';
  /** It failed in the base's own run of its checks, and not in a run of proof's. */
  readonly isOld?: true;
}

export interface RedToGreen {
  readonly tests: readonly RedTest[];
  /** New tests that pass without the change too. */
  readonly passOnBase: number;
  /** Why there may be more of them. Null if there are not. */
  readonly doubt: string | null;
  /** The base, or its source under the new tests, broke off before any test. That turns none red. */
  readonly cannotStart?: boolean;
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

/** A shell exits with these where it cannot find or start a command. */
const NOT_STARTED = [126, 127];

function baseCannotStart({ submitted, baseline }: CheckEvidence): boolean {
  if (!baseline || baseline.run.result.passed) return false;
  if (baseline.run.unserved) return true;
  if (submitted.observed.status === 'exit-code-only')
    return NOT_STARTED.includes(baseline.run.result.exit_code ?? 0);
  return failedToLoad(baseline.run) && reportedBy(baseline.run, hasRun).length === 0;
}

function findFixed(evidence: CheckEvidence): RedTest[] {
  const { locked, submitted, baseline } = evidence;
  if (!baseline || !locked || baseline.run.result.passed || baseCannotStart(evidence)) return [];
  if (submitted.observed.status === 'exit-code-only')
    return locked.result.passed ? [wholeCheck(locked)] : [];
  const onBase = seenIn(baseline.run.observed)?.tests;
  const fixed = baseline.inLocked?.fixed ?? [];
  const fixedIds = new Set(idsOf(fixed));
  // Other tests that the base did not report may only have been cut off.
  const errors = loadErrorsOf(baseline.run);
  const isUnloaded = (test: TestResult): boolean =>
    hasPassed(test) &&
    !onBase?.has(test.id) &&
    !fixedIds.has(test.id) &&
    errors.some(({ id, file }) => (file ? file === test.file : test.id.startsWith(id)));
  return [
    ...fixed.map((test) => asRed(test, onBase?.get(test.id) ?? test)),
    ...reportedBy(locked, isUnloaded).map((test) => asRed(test)),
  ];
}

const reportedIn = (result: ExperimentResult | null): Map<string, TestResult> =>
  new Map(result?.runs.flatMap((run) => reportedBy(run)).map((test) => [test.id, test]));

/** Runs those of the tests that may have wanted a new name again, with such names lent to the base. */
type RunWithNames = (
  unseen: readonly TestResult[],
  failures: readonly TestResult[],
) => Promise<{ reported: Map<string, TestResult>; mayHoldFix: boolean } | null>;

async function readBaseRun(
  context: ProofContext,
  result: ExperimentResult,
  candidates: readonly TestResult[],
  runWithNames: RunWithNames,
): Promise<RedToGreen> {
  if (!context.seesTests) {
    const failed = result.runs.filter((run) => !run.result.passed);
    const cannotStart = failed.some((run) => NOT_STARTED.includes(run.result.exit_code ?? 0));
    const tests = cannotStart ? [] : failed.slice(0, 1).map(wholeCheck);
    return { tests, passOnBase: 0, doubt: null, cannotStart };
  }
  const changed = new Set(context.change.snapshot.changes.map(({ path }) => path));
  const isNew = new Set(
    idsOf(context.evidence.flatMap((each) => addedTests(each, (path) => changed.has(path)))),
  );
  // An old test that the change's code fails, as it was written, has been edited.
  const isEdited = new Set(idsOf(context.evidence.flatMap(({ locked }) => failuresOf(locked))));
  const onBase = reportedIn(result);
  const didNotLoad = result.runs.some(failedToLoad);
  const hasStarted =
    onBase.size > 0 ||
    (result.runs.some((run) => loadErrorsOf(run).length > 0) &&
      !context.evidence.some(baseCannotStart));
  const lent = result.timedOut
    ? null
    : await runWithNames(
        candidates.filter(({ id }) => !onBase.has(id)),
        candidates.flatMap(({ id }) => onBase.get(id) ?? []).filter(hasFailed),
      );
  const withNames = lent?.reported ?? reportedIn(null);
  const tests = candidates.flatMap((test): RedTest | [] => {
    const [earlier, again] = [onBase.get(test.id), withNames.get(test.id)];
    if (again && hasFailed(again)) return asRed(test, again);
    if (earlier ? !hasFailed(earlier) : !isNew.has(test.id) && !isEdited.has(test.id)) return [];
    if (again && hasPassed(again))
      return { ...asRed(test), lacks: lent?.mayHoldFix ? 'load' : 'names' };
    if (earlier) return asRed(test, earlier);
    return didNotLoad && hasStarted ? { ...asRed(test), lacks: 'load' } : [];
  });
  const hasUnseen = candidates.some(
    ({ id }) => isNew.has(id) && !onBase.has(id) && !withNames.has(id),
  );
  const brokeOff = result.timedOut || (!didNotLoad && hasUnseen);
  return {
    tests,
    passOnBase: candidates.filter(({ id }) => isNew.has(id) && onBase.get(id)?.outcome === 'passed')
      .length,
    doubt: brokeOff ? "some of the new tests did not finish on the base's source" : null,
    cannotStart: didNotLoad && !hasStarted && withNames.size === 0,
  };
}

export const limitOf = ({ suiteMs }: ProofContext): number => 2 * suiteMs + 5000;

async function runOnBaseSource(
  whole: ProofContext,
  sources: Sources,
  withSession: WithSession,
): Promise<RedToGreen> {
  const context = whole.limitedTo('bugs');
  const { plan, trees } = context.change;
  const kept = sources.mixedEdits.filter(({ before, after }) => before && after);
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
  // This is the cheapest question and the most telling, so it is answered whatever the budget.
  const limits = { limitMs: limitOf(context), isOwed: true };
  const job = { stage: 'proof', tree: plan.submitted, treeEdits } as const;
  const found = await withSession(job, async (session) => {
    const runWithNames: RunWithNames = async (unseen, failures) => {
      const suspects = failures.filter(hasSymptom);
      if (unseen.length + suspects.length === 0) return null;
      const loan = await lendNewNames(context, sources, files);
      const again = [...unseen, ...(await usingNames(context, sources, suspects, loan))];
      if (loan.files.size === 0 || again.length === 0) return null;
      context.say("running them again with the change's new names");
      const lent = { files: new Map([...files, ...loan.files]), select: context.select(again) };
      const all = reportedIn(await context.run(session, lent, limits));
      const own = again.flatMap(({ id }) => all.get(id) ?? []);
      return { reported: new Map(own.map((it) => [it.id, it])), mayHoldFix: loan.mayHoldFix };
    };
    const result = await context.run(session, { files, select }, limits);
    return result && { ...(await readBaseRun(context, result, candidates, runWithNames)), select };
  });
  if (!found) return { tests: [], passOnBase: 0, doubt: OUT_OF_TIME };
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
  const isFixed = new Set(idsOf(fixed));
  const missesBase = ({ baseline, submitted }: CheckEvidence): boolean =>
    baseline ? hitLimit(baseline.run) : submitted.result.runners.length > 0;
  const blind = !context.seesTests && 'only exit codes were seen';
  return {
    tests: [
      ...new Map(
        [...fixed, ...ofNew.tests.filter(({ id, lacks }) => !lacks || !isFixed.has(id))].map(
          (test) => [test.id, test],
        ),
      ).values(),
    ],
    cannotStart: ofNew.cannotStart === true || context.evidence.some(baseCannotStart),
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
