import type { ExperimentResult, Session } from '../execute/session.js';
import { NEARNESS, nearnessTo } from '../files/tests.js';
import { isolateFiles, LANGUAGES, RUNNERS } from '../languages/table.js';
import { groupBy } from '../lib/collections.js';
import { seenIn } from '../model/run-result.js';
import type { TestResult } from '../model/test-report.js';
import type { Planted } from './builds.js';
import { passedIn, type ProofContext } from './context.js';
import type { Coverage } from './coverage.js';

/** How a selection fares with no mutant. Null if the budget ended first. */
export type Control = { readonly isGreen: boolean; readonly passed: ReadonlySet<string> } | null;

/** Tests that mutants are tried against, and what is known of them. */
export interface Selection {
  readonly tests: readonly TestResult[];
  /** Whether its tests can pass when run as a selection. */
  control?: Promise<Control>;
  /** How long its last whole run took. */
  durationMs: number;
  /** Set where its runs leave the other test files unloaded: the same tests, with those files loaded. */
  readonly loadingAll?: Selection;
}

/** A run this short is mostly its runner's start, so narrowing it saves less than it costs. */
const INSTANT_RUN_MS = 2000;
const ENOUGH_TESTS = 25;
export const HANG_FACTOR = 2;
const HANG_MARGIN_MS = 3000;

/** Whether test files share no state, and a counter can tell which of them ran it. */
function tracesFilesApart({ runnerOfFile, evidence }: ProofContext): boolean {
  const runners = [...runnerOfFile.values()];
  const traits = evidence.flatMap(({ submitted }) => seenIn(submitted.observed)?.traits ?? []);
  if (traits.includes('shares-process')) return false;
  const known = LANGUAGES.flatMap(({ code }) => code?.instrumentation.knowsFileUnder ?? []);
  return isolateFiles(runners) && runners.every((name) => known.includes(name));
}

const canSkipFiles = (runners: readonly string[]): boolean =>
  RUNNERS.some(({ name, skipsIdleFiles }) => skipsIdleFiles && runners.includes(name));

/** Tests that passed in the coverage run need no control run, unless selecting them could make them fail. */
const ALL_PASS = { control: Promise.resolve({ isGreen: true, passed: new Set<string>() }) };

/** Chooses and runs selections. A narrowed one may cost a run without any mutant, as a control. */
export class Selections {
  readonly everyTest: Selection;
  /** Selections are whole test files, which no other file can affect. */
  readonly areWholeFiles: boolean;
  readonly #context: ProofContext;
  readonly #coverage: Coverage;
  readonly #changedPaths: ReadonlySet<string>;
  /** The sessions that have compiled the project. */
  readonly #warm = new WeakSet<Session>();

  constructor(context: ProofContext, coverage: Coverage) {
    const { passing, suiteMs, runnerOfFile, change } = context;
    this.#context = context;
    this.#coverage = coverage;
    this.#changedPaths = new Set(change.snapshot.changes.map(({ path }) => path));
    this.everyTest = { tests: passing, durationMs: suiteMs, ...(coverage.isWhole && ALL_PASS) };
    this.areWholeFiles =
      (context.isQuick || suiteMs / runnerOfFile.size < INSTANT_RUN_MS) &&
      tracesFilesApart(context);
  }

  /** Of the tests that reach a mutant, a few files' worth: the change's own files, then the busiest. */
  likeliest(reaching: Iterable<TestResult>): TestResult[] {
    const isOwn = (file: string): number => Number(this.#changedPaths.has(file));
    const files = [...groupBy(reaching, ({ file = '' }) => file)].sort(
      ([a, inA], [b, inB]) => isOwn(b) - isOwn(a) || inB.length - inA.length,
    );
    let count = 0;
    return files.flatMap(([, tests]) => {
      count += tests.length;
      return count - tests.length < ENOUGH_TESTS ? tests : [];
    });
  }

  /** For code that runs outside any test, as on import: the change's own tests, and those named after it. */
  nearTo(path: string): TestResult[] {
    const nearness = nearnessTo({ sources: [path], edited: [...this.#changedPaths] });
    return this.#context.passing.filter(({ file = '' }) => nearness(file) >= NEARNESS.sameName);
  }

  /** Where the runs bring their own control, as a batch's do, narrowing is `isFree`. */
  holding(wanted: readonly TestResult[], isFree = false): Selection {
    const { passing, suiteMs, runnerOfFile, hasLastingState } = this.#context;
    if (!isFree && !this.areWholeFiles && suiteMs < INSTANT_RUN_MS) return this.everyTest;
    const files = new Set(wanted.map(({ file }) => file));
    const areWholeFiles = this.areWholeFiles && !isFree;
    const tests = areWholeFiles
      ? passing.filter(({ file }) => files.has(file))
      : [...new Set(wanted)];
    if (tests.length === 0 || !this.#context.select(tests)) return this.everyTest;
    const { isGreen, isTraced } = this.#coverage;
    const hasPassed = areWholeFiles && isGreen && tests.every(isTraced);
    const durationMs = isGreen && tests.every(isTraced) ? this.#coverage.durationMs : suiteMs;
    const whole = { tests, durationMs, ...(hasPassed && ALL_PASS) };
    const goesAlone =
      !hasLastingState &&
      canSkipFiles([...runnerOfFile.values()]) &&
      this.#idleFilesFor(tests).length > 0;
    return goesAlone ? { tests, durationMs, loadingAll: whole } : whole;
  }

  /** A file with no test may be there for its hooks, so it is never idle. */
  #idleFilesFor(tests: readonly TestResult[]): string[] {
    const busy = new Set(tests.map(({ file }) => file));
    const files = new Set(this.#context.passing.flatMap(({ file }) => file ?? []));
    return [...files].filter((file) => !busy.has(file));
  }

  /** Null if the budget ends first. */
  async run(
    session: Session,
    planted: Planted,
    selection: Selection,
    { isOwed = false, isControl = false } = {},
  ): Promise<ExperimentResult | null> {
    const context = this.#context;
    // A whole run that cannot end in time would only use up what is left.
    if (!isOwed && selection === this.everyTest && selection.durationMs > context.timeLeftMs)
      return null;
    const mayBeSlow = isControl || !this.#warm.has(session);
    const slowestMs = Math.max(context.suiteMs, this.#coverage.durationMs);
    const usualMs = Math.max(selection.durationMs, mayBeSlow ? slowestMs : 0);
    const limitMs = HANG_FACTOR * usualMs + HANG_MARGIN_MS;
    const named = context.select(selection.tests);
    const idle = selection.loadingAll ? this.#idleFilesFor(selection.tests) : [];
    const select = named && { ...named, idle };
    const result = await context.run(session, { ...planted, select }, { limitMs, isOwed });
    if (result && !result.timedOut) this.#warm.add(session);
    if (result && context.isGreen(result, selection.tests))
      selection.durationMs = result.durationMs;
    return result;
  }

  /** `unmutated` holds counters alone. */
  async control(
    session: Session,
    unmutated: Planted,
    selection: Selection,
    isOwed = false,
  ): Promise<Control> {
    const result = await this.run(session, unmutated, selection, { isOwed, isControl: true });
    return (
      result && {
        isGreen: this.#context.isGreen(result, selection.tests),
        passed: passedIn(result),
      }
    );
  }
}
