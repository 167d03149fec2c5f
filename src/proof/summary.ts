import { groupBy } from '../lib/collections.js';
import { plural, truncate } from '../lib/text.js';
import type { Proof, ProofDepth, ProofGap, ProofLine } from '../model/proof.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { RUNS_IN_BROWSER } from './browser.js';
import { OUT_OF_TIME } from './context.js';
import { type EditAnswers, NOT_TOLD_APART, weighEdits } from './edit-evidence.js';
import type { Mutant, MutantOutcome } from './mutants.js';
import type { RedTest, RedToGreen } from './red-to-green.js';
import { foldInto } from './repeats.js';
import { describeSetAside } from './set-aside.js';
import type { ChangedSource } from './sources.js';
import { gapOfSurvivor, gapsOfSurvivors } from './survivors.js';
import { findUnrunLines } from './unrun-lines.js';
import { judgeFix } from './unshown-fix.js';

/** The answers to the four questions. */
export interface Answers extends EditAnswers {
  readonly depth: ProofDepth;
  readonly claimsFix: boolean;
  readonly redToGreen: RedToGreen;
  readonly testGaps: readonly ProofGap[];
  readonly budgetMs: number;
  /** How long one whole run of the tests took. */
  readonly suiteMs: number;
}

const MOST_IDS = 200;
const MOST_GAPS = 5000;
const MOST_LINES = 2000;
const LONGEST_TEXT = 200;

export function notMeasured(depth: ProofDepth, reason: string): Proof {
  return {
    status: 'not_measured',
    depth,
    red_to_green: [],
    did_not_load: [],
    counts: { red_to_green: 0, did_not_load: 0, pass_on_base: 0 },
    lines: { changed: 0, run: 0 },
    edits: { tried: 0, noticed: 0, untried: 0 },
    mutants: { tried: 0, caught: 0, untried: 0 },
    gaps: [],
    not_measured: [{ path: null, reason }],
    files: [],
    duration_ms: 0,
  };
}

/** Where instrumented source changed, a test that never runs it failed on the base for some other reason. */
function countedTests({ redToGreen, sources, coverage }: Answers): RedTest[] {
  const reaches = sources.changed.flatMap(({ statements }) =>
    statements.flatMap(({ counter }) => coverage.reaches.get(counter) ?? []),
  );
  const isUnknowable =
    sources.changed.length === 0 ||
    sources.hasUncountedChange ||
    coverage.notMeasured.some(({ reason }) => reason === RUNS_IN_BROWSER) ||
    reaches.some(({ isShared }) => isShared);
  const reaching = new Set(reaches.flatMap(({ tests }) => idsOf([...tests])));
  const isInDoubt = (test: TestResult): boolean =>
    coverage.notMeasured.length > 0 && (coverage.isWhole || !coverage.isTraced(test));
  return redToGreen.tests.filter(
    (test) => isUnknowable || reaching.has(test.id) || isInDoubt(test),
  );
}

function describeLines({ file, statements }: ChangedSource, answers: Answers): ProofLine[] {
  const { coverage, mutants } = answers;
  const outcomeAt = new Map(
    mutants.flatMap(({ mutant, outcome }) =>
      mutant.source.file.path === file.path ? [[mutant.line, outcome]] : [],
    ),
  );
  const texts = file.source.split(/\r?\n/);
  const onLines = statements.flatMap(({ lines: [first, ...rest], counter }) =>
    [first, ...rest.filter((line) => outcomeAt.has(line))].map((line) => ({ line, counter })),
  );
  return [...groupBy(onLines, ({ line }) => String(line)).values()]
    .map((own): ProofLine => {
      const line = own[0]?.line ?? 0;
      const outcome = outcomeAt.get(line);
      const ranState = outcome === 'caught' ? 'held' : outcome === 'survived' ? 'survived' : 'run';
      const hasRun = own.some(({ counter }) => coverage.reaches.has(counter));
      const isInDoubt = own.every(({ counter }) => coverage.doubts.has(counter));
      const state = hasRun ? ranState : isInDoubt ? 'not_measured' : 'not_run';
      return { line, state, text: truncate(texts[line - 1] ?? '', LONGEST_TEXT) };
    })
    .sort((a, b) => a.line - b.line);
}

function statusOf(proof: Omit<Proof, 'status'>, needsProof: boolean): Proof['status'] {
  const { gaps, counts, edits, mutants, not_measured } = proof;
  const isShown = counts.red_to_green + (edits?.noticed ?? 0) + mutants.caught > 0;
  if (gaps.length > 0) return isShown ? 'partial' : 'unproven';
  if (!needsProof) return 'nothing_to_prove';
  if (!isShown) return 'not_measured';
  return not_measured.length > 0 ? 'partial' : 'proven';
}

/** The one sentence for all that the budget cut short, with a budget that should be enough. */
function describeOutOfTime({ budgetMs, suiteMs }: Answers, left: string, runs: number): string {
  const neededMs = Math.max(2 * budgetMs, budgetMs + (runs + 2) * suiteMs);
  const seconds = Math.ceil(neededMs / 30_000) * 30;
  return `the time ran out${left && `, with ${left} left untried`}: set "budget_secs = ${seconds}" under [proof]`;
}

/**
 * If no test fails without the change, none notices an edit being undone. If no new test runs at all,
 * the lines that they were written for do not run either.
 */
function withoutRepeats(
  { redToGreen: { tests, passOnBase, doubt }, testGaps }: Answers,
  ofFix: readonly ProofGap[],
  ofEdits: readonly ProofGap[],
  ofLines: readonly ProofGap[],
): ProofGap[] {
  if (tests.length > 0 || doubt) return [...ofFix, ...testGaps, ...ofEdits, ...ofLines];
  const idle = testGaps.filter(({ code }) => code === 'new_test_not_run' && passOnBase === 0);
  const [fix, edits] = foldInto(ofFix, ofEdits, 'so none notices the edit at');
  const [unrun, lines] = foldInto(idle, ofLines, 'no other test runs the code at');
  return [...fix, ...unrun, ...testGaps.filter((it) => !idle.includes(it)), ...edits, ...lines];
}

export function summariseProof(answers: Answers, durationMs: number): Proof {
  const { depth, sources, redToGreen, coverage, mutants, heldBack } = answers;
  const counted = countedTests(answers);
  const files = sources.changed.map((source) => ({
    source,
    lines: describeLines(source, answers),
  }));
  const known = files.flatMap(({ lines }) => lines).filter(({ state }) => state !== 'not_measured');
  const having = (wanted: MutantOutcome): Mutant[] =>
    mutants.flatMap(({ mutant, outcome }) => (outcome === wanted ? mutant : []));
  const [caught, survived, untried] = [having('caught'), having('survived'), having('untried')];
  const unrun = findUnrunLines(files);
  const edits = weighEdits(answers, counted, [...unrun.each, ...survived.map(gapOfSurvivor)]);
  const fix = judgeFix(answers, counted);
  const gaps = [
    ...withoutRepeats(answers, fix.gaps, edits.gaps, unrun.told),
    ...gapsOfSurvivors(survived, edits),
  ];
  const isBlind = !answers.seesTests && untried.length > 0;
  const [editsLeft, bugsLeft] = [edits.untried, isBlind ? 0 : untried.length];
  const left = [editsLeft > 0 && plural(editsLeft, 'edit'), bugsLeft > 0 && plural(bugsLeft, 'bug')]
    .filter(Boolean)
    .join(' and ');
  // Bugs are tried many to a run, and each edit takes its own.
  const runsLeft = 2 * editsLeft + bugsLeft / 2;
  const outOfTime = describeOutOfTime(answers, depth === 'quick' ? '' : left, runsLeft);
  const [withheld, unsteady] = [having('held_back'), having('unsteady')];
  const isOneCause = withheld.length > 0 && redToGreen.doubt === heldBack;
  const isAllInvalid = mutants.length > 0 && having('invalid').length === mutants.length;
  const needsProof = edits.needsProof || sources.changed.length + sources.notMeasured.length > 0;
  const open = [
    withheld.length > 0 &&
      `${plural(withheld.length, 'bug')} left untried${isOneCause ? ", and new tests were not run on the base's source" : ''}: ${heldBack ?? ''}`,
    redToGreen.doubt &&
      !isOneCause &&
      (redToGreen.doubt === OUT_OF_TIME
        ? OUT_OF_TIME
        : `which tests fail without the change is not known: ${redToGreen.doubt}`),
    unsteady.length > 0 &&
      'some planted bugs show nothing: their tests also fail without them, when run again',
    isBlind &&
      `${plural(untried.length, 'bug')} left untried: only exit codes were seen, which cannot tell a test from a lint step`,
    left && (depth === 'quick' ? `${left} left untried: this is a quick proof` : OUT_OF_TIME),
    isAllInvalid &&
      'no planted bug could be built and run, or the tests cannot run twice in one copy',
  ].flatMap((reason) => (reason && needsProof ? { path: null, reason } : []));
  const reasons = [
    ...fix.open,
    ...open,
    ...edits.open,
    ...coverage.notMeasured,
    ...sources.notMeasured,
  ];
  const isShown = counted.some((it) => !it.didNotLoad) || edits.counts.noticed + caught.length > 0;
  if (needsProof && !isShown && gaps.length + reasons.length === 0) {
    const reason =
      counted.length > 0
        ? 'the tests fail on the old code only for want of a name'
        : NOT_TOLD_APART;
    reasons.push({ path: null, reason });
  }
  const someIds = (tests: readonly RedTest[]): string[] =>
    idsOf(tests.slice(0, MOST_IDS)).map((id) => truncate(id, LONGEST_TEXT));
  const unloaded = counted.filter(({ didNotLoad }) => didNotLoad);
  let room = MOST_LINES;
  const proof = {
    depth,
    red_to_green: someIds(counted),
    did_not_load: someIds(unloaded),
    counts: {
      red_to_green: counted.length,
      did_not_load: unloaded.length,
      pass_on_base: redToGreen.passOnBase,
    },
    lines: { changed: known.length, run: known.filter(({ state }) => state !== 'not_run').length },
    edits: edits.counts,
    mutants: {
      tried: caught.length + survived.length,
      caught: caught.length,
      untried: untried.length + withheld.length + unsteady.length,
    },
    gaps: gaps
      .slice(0, MOST_GAPS)
      .map((gap) => ({ ...gap, message: truncate(gap.message, 2 * LONGEST_TEXT) })),
    not_measured: [...new Map(reasons.map((it) => [`${it.path ?? ''} ${it.reason}`, it])).values()]
      .slice(0, MOST_IDS)
      .map((it) => (it.reason === OUT_OF_TIME ? { ...it, reason: outOfTime } : it)),
    files: files.flatMap(({ source, lines }) => {
      const isUnnoticed = ({ line, state }: ProofLine): boolean =>
        state === 'held' &&
        edits.gaps.some((gap) => gap.path === source.file.path && gap.line === line);
      const shown = lines
        .slice(0, room)
        .map((it): ProofLine => (isUnnoticed(it) ? { ...it, state: 'survived' } : it));
      room -= shown.length;
      return shown.length > 0 ? { path: source.file.path, lines: shown } : [];
    }),
    duration_ms: Math.round(durationMs),
  };
  const status = statusOf(proof, needsProof);
  return { status, ...proof, not_measured: [...describeSetAside(coverage), ...proof.not_measured] };
}
