// Which tests fail without the change? The baseline has already run the old ones. The new and edited
// ones are run here, on the base's source.
import { seenIn } from '../../../model/run-result.js';
import { hasFailed, hasPassed, idsOf, type TestResult } from '../../../model/test-report.js';
import { undo } from '../../../model/tree.js';
import { withInlineTestsOf } from '../../../syntax/inline-tests.js';
import { parse } from '../../../syntax/parse.js';
import { isDependencyFile } from '../../../workspace/dependencies/manifests.js';
import { addedTests, type CheckEvidence } from '../evidence.js';
import { type CheckRun, failuresOf, hitLimit, loadErrorsOf, reportedBy } from '../job.js';
import type { ExperimentResult, WithSession } from '../session.js';
import { sourceOf } from '../test-files.js';
import { OUT_OF_TIME, type ProofContext } from './context.js';
import type { Sources } from './sources.js';

export interface RedTest extends TestResult {
  /** It failed for want of the code that it calls, and not at an assertion. */
  readonly didNotLoad: boolean;
}

export interface RedToGreen {
  readonly tests: readonly RedTest[];
  /** New tests that pass without the change too. */
  readonly passOnBase: number;
  /** Why there may be more of them. Null if there are not. */
  readonly doubt: string | null;
}

const MISSING_CODE =
  /\b(ImportError|ModuleNotFoundError|module '[^']*' has no attribute|is not a (function|constructor)|Cannot find module)\b/;

const asRed = (test: TestResult, onBase?: TestResult): RedTest => ({
  ...test,
  didNotLoad: !onBase || MISSING_CODE.test(onBase.message ?? ''),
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

/** The base's Rust files, with the change's inline tests in place of their own. */
async function graftInlineTests(
  { change }: ProofContext,
  { otherEdits }: Sources,
): Promise<Map<string, string>> {
  const edits = otherEdits.filter(
    ({ path, before, after }) => path.endsWith('.rs') && before && after,
  );
  const textOf = await change.trees.readTexts(
    edits.flatMap(({ before, after }) => [before, after]),
  );
  const grafted = new Map<string, string>();
  for (const { path, before, after } of edits) {
    const [code, tests] = [
      await parse(path, textOf(before) ?? ''),
      await parse(path, textOf(after) ?? ''),
    ];
    const text = code && tests && withInlineTestsOf(code, tests);
    if (text) grafted.set(path, text);
  }
  return grafted;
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

async function runOnBaseSource(
  context: ProofContext,
  sources: Sources,
  withSession: WithSession,
): Promise<RedToGreen> {
  const { plan, trees } = context.change;
  const files = await graftInlineTests(context, sources);
  const inTree = await trees.list(plan.submitted);
  const edited = new Set([...sources.testEdits.map(({ path }) => path), ...files.keys()]);
  const added = new Set(sources.otherEdits.flatMap(({ path, before }) => (before ? [] : path)));
  const isInEdited = new Map(
    [...context.runnerOfFile.keys()].map((file) => {
      const path = sourceOf(file, inTree) ?? file;
      return [file, edited.has(path) || added.has(path)];
    }),
  );
  const inEdited = context.passing.filter(({ file = '' }) => isInEdited.get(file));
  // An edited helper, or a runner that names no files, can bear on any test.
  const candidates = inEdited.length > 0 || edited.size === 0 ? inEdited : context.passing;
  if (edited.size + candidates.length === 0) return { tests: [], passOnBase: 0, doubt: null };

  context.say("running the new tests on the base's source");
  // The new tests may need the change's new dependencies.
  const treeEdits = sources.otherEdits.filter(({ path }) => !isDependencyFile(path)).map(undo);
  const limitMs = Math.min(context.budgetMs / 2, 2 * context.suiteMs + 5000);
  const result = await withSession({ stage: 'proof', tree: plan.submitted, treeEdits }, (session) =>
    context.run(session, { files, select: context.select(candidates) }, limitMs),
  );
  return result
    ? readBaseRun(context, result, candidates)
    : { tests: [], passOnBase: 0, doubt: OUT_OF_TIME };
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
    .filter(({ id }) => !context.seesTests || stillPassing.has(id));
  const missesBase = ({ baseline, submitted }: CheckEvidence): boolean =>
    baseline ? hitLimit(baseline.run) : submitted.result.runners.length > 0;
  const blind = !context.seesTests && 'only exit codes were seen';
  return {
    tests: [...new Map([...fixed, ...ofNew.tests].map((test) => [test.id, test])).values()],
    passOnBase: ofNew.passOnBase,
    doubt:
      ofNew.doubt ??
      (context.evidence.some(missesBase)
        ? "the base's own tests did not run to their end"
        : blind || null),
  };
}
