// Which changed statements does no test run? A statement is called "not run" only if every test ran
// and passed with the counters in place, and its file's counters are known to work.
import type { ExperimentResult, Session } from '../execute/session.js';
import { NEARNESS, nearnessTo } from '../files/tests.js';
import { readFiles } from '../files/trees.js';
import type { Proof } from '../model/proof.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { OUT_OF_TIME, type ProofContext } from './context.js';
import {
  hasLoadCounter,
  countStatement,
  countBranch,
  withLoadCheck,
  instrument,
} from './instrument.js';
import type { ChangedSource, Sources } from './sources.js';
import { type Reach, readTrace } from './trace.js';

export interface Coverage {
  /** By counter. A counter that did not run has no entry. */
  readonly reaches: ReadonlyMap<number, Reach>;
  /** The tests that ran all passed with the counters in place. */
  readonly isGreen: boolean;
  /** Every test had its chance to reach the counters. */
  readonly isWhole: boolean;
  /** Conditions were counted too, so one whose counter did not run never had that value. */
  readonly countsBranches: boolean;
  /** The tests that ran and passed with the counters in place. */
  readonly isTraced: (test: TestResult) => boolean;
  /** Tests that are likely to run the change, if the counters were all reached without them. */
  readonly spared: readonly TestResult[];
  /** Files in which a counter that did not run shows nothing, with the reason. */
  readonly notMeasured: Proof['not_measured'];
}

export const NO_COVERAGE: Coverage = {
  reaches: new Map(),
  isGreen: false,
  isWhole: false,
  countsBranches: false,
  isTraced: () => false,
  spared: [],
  notMeasured: [],
};

const MOST_FILES_READ = 500;
const BROKEN_BY_COUNTERS = 'the checks do not pass with coverage counters in the source';

/** The tests most likely to run the change: edited ones, fixed ones, and those that name its files. */
async function findRelated(
  context: ProofContext,
  sources: Sources,
  known: readonly TestResult[],
): Promise<TestResult[]> {
  const { plan, trees } = context.change;
  const nearness = nearnessTo({
    sources: sources.changed.map(({ file }) => file.path),
    edited: [...sources.testEdits, ...sources.otherEdits].map(({ path }) => path),
    fixed: known.map(({ file = '' }) => file),
  });
  const testFiles = [...context.runnerOfFile.keys()];
  const related = new Set(['', ...testFiles].filter((file) => nearness(file) >= NEARNESS.sameName));
  if (!testFiles.some((file) => related.has(file))) {
    const texts = await readFiles(trees, plan.submitted, testFiles.slice(0, MOST_FILES_READ));
    for (const [file, text] of texts) if (nearness(file, text) > 0) related.add(file);
  }
  return context.passing.filter(({ file = '' }) => related.has(file));
}

/** A file whose counters never ran is either not loaded, or loaded where they cannot write. A load check tells which. */
async function doubtUnloaded(
  context: ProofContext,
  session: Session,
  unloaded: readonly ChangedSource[],
  mayRunElsewhere: boolean,
): Promise<string | null> {
  if (mayRunElsewhere) return 'the tests may run a built copy of it';
  // A load check is a planted bug.
  const { heldBack } = context.limitedTo('bugs');
  if (heldBack) return heldBack;
  const files = new Map(unloaded.map(withLoadCheck));
  const result = await context.run(session, { files, select: undefined });
  if (!result) return OUT_OF_TIME;
  return context.isGreen(result, context.passing)
    ? null
    : 'it runs where coverage counters cannot be used';
}

function withAllCounters(
  changed: readonly ChangedSource[],
  { traceFile }: Session,
  countsBranches: boolean,
): Map<string, string> {
  const plans = changed.map((source) => {
    const { file } = source;
    const decisions = countsBranches ? source.statements.flatMap((each) => each.decisions) : [];
    const wraps = [
      ...source.statements.flatMap((statement) => countStatement(statement, file)),
      ...decisions.map((decision) => countBranch(decision, file)),
    ];
    return { source, wraps };
  });
  return instrument(plans, traceFile);
}

export async function measureCoverage(
  unlimited: ProofContext,
  session: Session,
  sources: Sources,
  { redToGreen, embedsProject }: { redToGreen: readonly TestResult[]; embedsProject: boolean },
): Promise<Coverage> {
  const context = unlimited.limitedTo('counters');
  const { changed } = sources;
  const inDoubt = (some: readonly ChangedSource[], reason: string): Coverage['notMeasured'] =>
    some.map(({ file }) => ({ path: file.path, reason }));
  if (context.heldBack && context.evidence.length === 0)
    return { ...NO_COVERAGE, notMeasured: inDoubt(changed, context.heldBack) };

  context.say('finding the changed lines that tests run');
  let countsBranches = changed.some(({ statements }) =>
    statements.some((it) => it.decisions.length > 0),
  );
  let files = withAllCounters(changed, session, countsBranches);
  const runCounted = (some: readonly TestResult[]): Promise<ExperimentResult | null> =>
    context.run(session, { files, select: context.select(some) }, { isUnaltered: true });
  const reachesIn = (result: ExperimentResult | null): Map<number, Reach> =>
    readTrace(result?.trace ?? '', context.passing);

  // A slow suite starts with the few tests that often reach every counter, and widens only if they don't.
  const related = context.isQuick ? [] : await findRelated(context, sources, redToGreen);
  const isRed = new Set(context.isQuick ? [] : idsOf(redToGreen));
  const selections = [related.filter(({ id }) => isRed.has(id)), related].filter(
    (selection) => selection.length > 0 && context.select(selection),
  );
  let tests: readonly TestResult[] = selections[0] ?? context.passing;
  let result = await runCounted(tests);
  // A branch counter can hide from a compiler what its condition says about types.
  if (countsBranches && result && !result.timedOut && !context.isGreen(result, tests)) {
    [countsBranches, files] = [false, withAllCounters(changed, session, false)];
    result = await runCounted(tests);
  }
  let reaches = reachesIn(result);
  const hasUnreached = ({ statements }: ChangedSource): boolean =>
    statements.some(({ counter }) => !reaches.has(counter));
  const hasOneSided = ({ statements }: ChangedSource): boolean =>
    countsBranches &&
    statements.some((it) => it.decisions.some(({ counter }) => !reaches.has(counter)));
  for (const wider of [...selections, context.passing]) {
    const isOpen = changed.some(hasUnreached) || changed.some(hasOneSided);
    if (!isOpen || !result || !context.isGreen(result, tests)) break;
    if (wider.length <= tests.length || !context.hasTimeFor(wider)) continue;
    const further = await runCounted(wider);
    if (further) [tests, result, reaches] = [wider, further, reachesIn(further)];
  }

  const isGreen = result?.trace != null && context.isGreen(result, tests);
  const isWhole = isGreen && tests.length === context.passing.length;
  const unloaded = changed.filter(
    (source) =>
      hasLoadCounter(source) &&
      !reaches.has(source.loadCounter) &&
      !source.statements.some(({ counter }) => reaches.has(counter)),
  );
  const mayRunElsewhere = embedsProject || sources.editsGenerated;
  const sawAll = isWhole && !context.heldBack;
  const doubt = sawAll
    ? unloaded.length > 0 && (await doubtUnloaded(context, session, unloaded, mayRunElsewhere))
    : (context.heldBack ?? (result && !isGreen ? BROKEN_BY_COUNTERS : OUT_OF_TIME));
  const failed = new Set(result && context.newFailuresIn(result).map(({ id }) => id));
  const traced = new Set(isGreen || reaches.size > 0 ? tests.map(({ id }) => id) : []);
  return {
    reaches,
    isGreen,
    isWhole,
    countsBranches: countsBranches && isGreen,
    spared: related.length > tests.length ? related : [],
    isTraced: ({ id }) => traced.has(id) && !failed.has(id),
    notMeasured: doubt ? inDoubt(sawAll ? unloaded : changed.filter(hasUnreached), doubt) : [],
  };
}
