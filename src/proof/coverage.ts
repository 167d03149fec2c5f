// Which changed statements does no test run? A statement is called "not run" only if every test ran
// and passed with the counters in place, and its file's counters are known to work.
import type { ExperimentResult, Session } from '../execute/session.js';
import { searchImporters } from '../files/importers.js';
import { NEARNESS, nearnessTo } from '../files/tests.js';
import { readFiles } from '../files/trees.js';
import { languageOf } from '../languages/parse.js';
import type { Proof } from '../model/proof.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { drivesBrowser, mayRunInBrowser, RUNS_IN_BROWSER } from './browser.js';
import { OUT_OF_TIME, passedIn, type ProofContext, type RunOptions } from './context.js';
import { countBranch, countStatement, instrument } from './instrument.js';
import type { ChangedSource, CountedStatement, Sources } from './sources.js';
import { type Reach, readTrace } from './trace.js';
import {
  doubtAll,
  type Doubts,
  doubtUncalled,
  doubtUnloaded,
  findExcused,
  hasRun,
} from './unreached.js';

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
  /** The ids of those of them that failed on the old code, at an assertion. */
  readonly red: readonly string[];
  /** How long the run took. */
  readonly durationMs: number;
  /** Tests that are likely to run the change, if the counters were all reached without them. */
  readonly spared: readonly TestResult[];
  /** Tests that fail with counters in the source. What is said here is said of the others. */
  readonly setAside: readonly TestResult[];
  /** The counters that did not run and show nothing by that, and their files, with the reasons. */
  readonly doubts: ReadonlyMap<number, string>;
  readonly notMeasured: Proof['not_measured'];
}

export const NO_COVERAGE: Coverage = {
  reaches: new Map(),
  isGreen: false,
  isWhole: false,
  countsBranches: false,
  isTraced: () => false,
  red: [],
  durationMs: 0,
  spared: [],
  setAside: [],
  doubts: new Map(),
  notMeasured: [],
};

const QUICK_RUN_MS = 2000;
const MOST_FILES_READ = 500;
const MOST_FILES_SEARCHED = 5000;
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

/** The tests whose files import the change, directly or through others, as far as a short search finds. */
async function findImporting(context: ProofContext, { changed }: Sources): Promise<TestResult[]> {
  const { plan, trees } = context.change;
  const languages = new Set<string | null>(changed.map(({ file }) => file.language));
  const paths = [...(await trees.list(plan.submitted)).keys()].filter((path) =>
    languages.has(languageOf(path)),
  );
  if (paths.length > MOST_FILES_SEARCHED) return [];
  const deadline = performance.now() + context.suiteMs / 10;
  const importersOf = searchImporters(await readFiles(trees, plan.submitted, paths), () => true);
  const found = new Set<string>();
  for await (const path of importersOf(changed.map(({ file }) => file.path))) {
    found.add(path);
    if (performance.now() > deadline) break;
  }
  return context.passing.filter(({ file = '' }) => found.has(file));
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

/** One entry for each file and reason. */
function describeDoubts(changed: readonly ChangedSource[], doubts: Doubts): Proof['not_measured'] {
  return changed.flatMap(({ file: { path }, statements }) => {
    const reasons = new Set(statements.flatMap(({ counter }) => doubts.get(counter) ?? []));
    return [...reasons].map((reason) => ({ path, reason }));
  });
}

/** The tests that failed with counters, if all the others passed. Otherwise the counters broke the build. */
function findBroken(
  context: ProofContext,
  result: ExperimentResult | null,
  expected: readonly TestResult[],
): TestResult[] {
  if (!result) return [];
  const known = new Set(idsOf(context.passing));
  const failed = context.newFailuresIn(result).filter(({ id }) => known.has(id));
  return context.without(failed).isGreen(result, expected) ? failed : [];
}

interface CountedRun {
  readonly tests: readonly TestResult[];
  readonly result: ExperimentResult | null;
  readonly reaches: Map<number, Reach>;
  readonly countsBranches: boolean;
  readonly setAside: readonly TestResult[];
  /** Every test passed, but for those that are set aside. */
  readonly isGreen: boolean;
}

/** A slow suite starts with the few tests that often reach every counter, and widens only if they don't. */
async function runWidening(
  context: ProofContext,
  session: Session,
  sources: Sources,
  selections: readonly (readonly TestResult[])[],
  { first, hasBrowser }: { first: RunOptions; hasBrowser: boolean },
): Promise<CountedRun> {
  const { changed } = sources;
  const run = async (
    tests: readonly TestResult[],
    countsBranches: boolean,
    options: RunOptions = {},
  ): Promise<CountedRun> => {
    const files = withAllCounters(changed, session, countsBranches);
    const experiment = { files, select: context.select(tests) };
    const ran = await context.run(session, experiment, { ...options, isUnaltered: true });
    const result = ran?.timedOut && context.timeLeftMs <= 0 ? null : ran;
    const reaches = readTrace(result?.trace ?? '', context.passing);
    const setAside = findBroken(context, result, tests);
    const isGreen = result?.trace != null && context.without(setAside).isGreen(result, tests);
    return { tests, result, reaches, countsBranches, setAside, isGreen };
  };
  const decisions = changed.flatMap((it) => it.statements).flatMap((each) => each.decisions);
  let last = await run(selections[0] ?? context.passing, decisions.length > 0, first);
  // A branch counter can hide from a compiler what its condition says about types.
  const hasFailure = !last.isGreen || last.setAside.length > 0;
  if (last.countsBranches && hasFailure && last.result && !last.result.timedOut) {
    const plain = await run(last.tests, false);
    if (!last.isGreen || (plain.isGreen && plain.setAside.length < last.setAside.length))
      last = plain;
  }

  const isOpen = ({ reaches, countsBranches, isGreen }: CountedRun): boolean => {
    const excused = findExcused(changed, reaches);
    const wanted = changed
      .filter((it) => !hasBrowser || hasRun(it, reaches) || !mayRunInBrowser(it, reaches))
      .flatMap((it) => it.statements)
      .filter(({ counter }) => !excused.has(counter));
    const all = wanted.flatMap((each) => [each, ...(countsBranches ? each.decisions : [])]);
    return isGreen && all.some(({ counter }) => !reaches.has(counter));
  };
  // A run of more than half of the tests would save too little if a whole run had to follow it.
  const importing = async (): Promise<TestResult[]> => {
    const found = context.isQuick ? [] : await findImporting(context, sources);
    const tests = [...new Set([...last.tests, ...found])];
    return 2 * tests.length <= context.passing.length && context.select(tests) ? tests : [];
  };
  for (const next of [...selections.slice(1), importing, context.passing]) {
    if (last.tests.length === context.passing.length || !isOpen(last)) break;
    if (context.timeLeftMs <= 0) break;
    const wider = typeof next === 'function' ? await next() : next;
    if (wider.length <= last.tests.length || !context.hasTimeFor(wider)) continue;
    const further = await run(wider, last.countsBranches);
    if (further.result) last = further;
  }
  return last;
}

/**
 * A test that is set aside may have stopped short of a line if it ran the change. It may also have
 * tripped over that line's own counter, in which case it passes without the counters that did not run.
 */
async function mayHaveStoppedShort(
  context: ProofContext,
  session: Session,
  { changed }: Sources,
  { setAside, reaches }: CountedRun,
): Promise<boolean> {
  if (setAside.length === 0) return false;
  const reached = changed.map((source) => ({
    ...source,
    statements: source.statements.filter(({ counter }) => reaches.has(counter)),
  }));
  const reaching = reached
    .flatMap((source) => source.statements)
    .flatMap(({ counter }) => idsOf([...(reaches.get(counter)?.tests ?? [])]));
  if (setAside.some(({ id }) => reaching.includes(id))) return true;
  const files = withAllCounters(reached, session, false);
  const select = context.select(setAside);
  const result = await context.run(session, { files, select }, { isUnaltered: true });
  return !result || setAside.some(({ id }) => passedIn(result).has(id));
}

interface Earlier {
  readonly redToGreen: readonly (TestResult & { readonly isOld?: true; didNotLoad?: boolean })[];
  readonly embedsProject: boolean;
}

export async function measureCoverage(
  unlimited: ProofContext,
  session: Session,
  sources: Sources,
  { redToGreen, embedsProject }: Earlier,
): Promise<Coverage> {
  const context = unlimited.limitedTo('counters');
  const { changed } = sources;
  const statements = changed.flatMap((source) => source.statements);
  if (context.heldBack && context.evidence.length === 0) {
    const doubts = doubtAll(statements, context.heldBack);
    return { ...NO_COVERAGE, doubts, notMeasured: describeDoubts(changed, doubts) };
  }

  context.say('finding the changed lines that tests run');
  const related = context.isQuick ? [] : await findRelated(context, sources, redToGreen);
  // Where the related tests are quick, a start for the red ones alone would cost more than it saves.
  const isRed = new Set(context.timeFor(related) < QUICK_RUN_MS ? [] : idsOf(redToGreen));
  const selections = [related.filter(({ id }) => isRed.has(id)), related].filter(
    (selection) => selection.length > 0 && context.select(selection),
  );
  // New red tests must be seen to pass whatever the budget, so they may as well do it with counters.
  const isOwed = selections.length > 0 && redToGreen.some(({ isOld }) => !isOld);
  const limitMs = Math.max(context.timeLeftMs, 2 * context.suiteMs);
  const first = isOwed ? { isOwed, limitMs } : {};
  const hasBrowser = await drivesBrowser(context, changed);
  const run = await runWidening(context, session, sources, selections, { first, hasBrowser });
  const { tests, result, reaches, setAside, isGreen } = run;
  const isWhole = isGreen && tests.length === context.passing.length;

  const doubts = findExcused(changed, reaches);
  const add = (more: Doubts): void => {
    for (const [counter, reason] of more) if (!doubts.has(counter)) doubts.set(counter, reason);
  };
  const isUnexplained = ({ counter }: CountedStatement): boolean =>
    !reaches.has(counter) && !doubts.has(counter);
  const inBrowser = changed.filter((source) => hasBrowser && mayRunInBrowser(source, reaches));
  for (const { counter } of inBrowser.flatMap((it) => it.statements)) {
    const reach = reaches.get(counter);
    // Any test may run it in the browser too.
    if (reach) reaches.set(counter, { ...reach, isShared: true });
    else add(new Map([[counter, RUNS_IN_BROWSER]]));
  }
  const isBroken =
    (result && !isGreen) ||
    (statements.some(isUnexplained) && (await mayHaveStoppedShort(context, session, sources, run)));
  const doubt = context.heldBack ?? (isBroken ? BROKEN_BY_COUNTERS : isWhole ? null : OUT_OF_TIME);
  if (doubt) add(doubtAll(statements.filter(isUnexplained), doubt));
  const open = changed.filter((source) => source.statements.some(isUnexplained));
  const loaded = open.filter((source) => hasRun(source, reaches));
  const silent = open.filter((source) => !loaded.includes(source));
  add(await doubtUnloaded(context, session, silent, embedsProject || sources.editsGenerated));
  const nearby = { reaches, known: doubts, tests: related.length > 0 ? related : tests };
  add(await doubtUncalled(context.without(setAside), session, loaded, nearby));

  const failed = new Set(result && context.newFailuresIn(result).map(({ id }) => id));
  const traced = new Set(isGreen || reaches.size > 0 ? tests.map(({ id }) => id) : []);
  return {
    reaches,
    isGreen,
    isWhole,
    countsBranches: run.countsBranches && isGreen && inBrowser.length === 0,
    spared: related.length > tests.length ? related : [],
    setAside,
    isTraced: ({ id }) => traced.has(id) && !failed.has(id),
    red: idsOf(
      redToGreen.filter((it) => !it.didNotLoad && traced.has(it.id) && !failed.has(it.id)),
    ),
    durationMs: result?.durationMs ?? 0,
    doubts,
    notMeasured: describeDoubts(changed, doubts),
  };
}
