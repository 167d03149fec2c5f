// Would the tests notice a bug in a changed line? Each mutant carries its statement's mark, so a run
// says something about a mutant only if the mutant was built and ran.
//
// A mutant is caught if a test fails with it, fails with it again, and passes without it under the
// same narrowing; or if it hangs where the unmutated code does not. It survives if every test that
// could notice it passes.
import { allEnded, groupBy } from '../../../lib/collections.js';
import { idsOf, type TestResult } from '../../../model/test-report.js';
import { type Mutation, mutationsOf } from '../../../syntax/mutants.js';
import { contains } from '../../../syntax/nodes.js';
import { scopeOf } from '../../../syntax/statements.js';
import type { ExperimentResult, Session, WithSession } from '../session.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { writeMarks } from './marks.js';
import type { ChangedSource, MarkedStatement } from './sources.js';
import { marksIn } from './trace.js';

export interface Mutant extends Mutation {
  readonly source: ChangedSource;
  readonly statement: MarkedStatement;
  /** The file and function that it is in. */
  readonly scope: string;
}

/** `invalid`: it did not build or run, or its tests do not pass without it either. */
export type MutantOutcome = 'caught' | 'survived' | 'invalid' | 'untried';

/** Tests that mutants are tried against, and what is known of them. */
interface Panel {
  readonly tests: readonly TestResult[];
  /** The ids that fail with no mutant, once that has been tried. Null if the run did not end. */
  control?: Promise<ReadonlySet<string> | null | 'untried'>;
  /** How long its last whole run took. */
  durationMs: number;
}

const QUICK_SUITE_MS = 5000;
const HANG_FACTOR = 2;
const HANG_MARGIN_MS = 3000;
/** So many tests failing at once is not put down to chance. */
const BEYOND_CHANCE = 3;
/** Under these, test files share no state, so only the tests in files that ran a mark can depend on it. */
const ISOLATING_RUNNERS = ['jest', 'vitest', 'node:test'];

/** One mutant for each changed line that ran: every function's first, then every function's second. */
export function planMutants(changed: readonly ChangedSource[], { reaches }: Coverage): Mutant[] {
  const all = changed.flatMap((source) => {
    const { path, language } = source.file;
    const inFile = source.statements
      .filter(({ mark }) => reaches.has(mark))
      .flatMap((statement) => {
        const scope = `${path} ${scopeOf(statement)}`;
        return mutationsOf(statement, language).map((each) => ({
          ...each,
          source,
          statement,
          scope,
        }));
      });
    return [...groupBy(inFile, ({ node }) => String(node.line)).values()].flatMap((line) =>
      line.slice(0, 1),
    );
  });
  return [...groupBy(all, ({ scope }) => scope).values()]
    .flatMap((mutants) => mutants.map((mutant, turn) => ({ mutant, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ mutant }) => mutant);
}

/** The files that hold these mutants, or with `isControl`, only their marks. */
function filesWith(
  mutants: readonly Mutant[],
  { traceFile }: Session,
  isControl = false,
): Map<string, string> {
  const markings = [...groupBy(mutants, ({ source }) => source.file.path).values()].flatMap((own) =>
    own.slice(0, 1).map(({ source }) => ({
      source,
      statements: source.statements.filter(({ mark }) =>
        own.some((each) => each.statement.mark === mark),
      ),
      mutations: isControl
        ? []
        : own.map(({ node: { start, end }, text }) => ({ start, end, text })),
    })),
  );
  return writeMarks(markings, traceFile);
}

class Trials {
  readonly #context: ProofContext;
  readonly #coverage: Coverage;
  readonly #panels = new Map<string, Panel>();
  readonly #everyTest: Panel;
  /** Tests that have failed twice over with a mutant. */
  readonly #steady = new Set<string>();

  constructor(context: ProofContext, coverage: Coverage, mutants: readonly Mutant[]) {
    this.#context = context;
    this.#coverage = coverage;
    this.#everyTest = { tests: context.passing, durationMs: context.suiteMs };
    // Each panel costs a control run, so mutants that lie together share one.
    for (const [key, own] of groupBy(mutants, (mutant) => this.#keyOf(mutant))) {
      const reaching = new Set(
        own.flatMap(({ statement }) => [...(coverage.reaches.get(statement.mark)?.tests ?? [])]),
      );
      const files = new Set([...reaching].map(({ file }) => file));
      const isWholeFiles = this.#isolatesFiles() && context.suiteMs < QUICK_SUITE_MS;
      const tests = isWholeFiles
        ? context.passing.filter(({ file }) => files.has(file))
        : [...reaching];
      const isNarrowed = tests.length > 0 && context.select(tests) !== undefined;
      this.#panels.set(key, isNarrowed ? { tests, durationMs: context.suiteMs } : this.#everyTest);
    }
  }

  #keyOf({ source, scope }: Mutant): string {
    return this.#context.suiteMs < QUICK_SUITE_MS ? source.file.path : scope;
  }

  #isolatesFiles(): boolean {
    return [...this.#context.runnerOfFile.values()].every((name) =>
      ISOLATING_RUNNERS.includes(name),
    );
  }

  #panelOf(mutant: Mutant): Panel {
    return this.#panels.get(this.#keyOf(mutant)) ?? this.#everyTest;
  }

  async #run(
    session: Session,
    files: Map<string, string>,
    panel: Panel,
  ): Promise<ExperimentResult | null> {
    const context = this.#context;
    // A whole run that cannot end in time would only use up what is left.
    if (panel === this.#everyTest && panel.durationMs > context.timeLeftMs) return null;
    const limitMs = HANG_FACTOR * panel.durationMs + HANG_MARGIN_MS;
    const result = await context.run(
      session,
      { files, select: context.select(panel.tests) },
      limitMs,
    );
    if (result && context.isGreen(result, panel.tests)) panel.durationMs = result.durationMs;
    return result;
  }

  async #control(
    session: Session,
    mutant: Mutant,
    panel: Panel,
  ): Promise<Awaited<Panel['control']>> {
    panel.control ??= this.#run(session, filesWith([mutant], session, true), panel).then(
      (result) => {
        if (!result) return 'untried';
        const failures = idsOf(this.#context.newFailuresIn(result));
        const hasEnded = failures.length > 0 || this.#context.isGreen(result, panel.tests);
        return hasEnded && !result.timedOut ? new Set(failures) : null;
      },
    );
    return panel.control;
  }

  async try(
    session: Session,
    mutant: Mutant,
    panel = this.#panelOf(mutant),
  ): Promise<MutantOutcome> {
    const context = this.#context;
    const files = filesWith([mutant], session);
    const first = await this.#run(session, files, panel);
    if (!first) return 'untried';
    if (!marksIn(first.trace).has(mutant.statement.mark)) return 'invalid';
    if (context.isGreen(first, panel.tests)) return 'survived';

    let failing = idsOf(context.newFailuresIn(first));
    const isSure = failing.length >= BEYOND_CHANCE || failing.some((id) => this.#steady.has(id));
    if (!first.timedOut && !isSure) {
      const second = await this.#run(session, files, panel);
      if (!second) return 'untried';
      if (context.isGreen(second, panel.tests)) return 'survived';
      const again = new Set(idsOf(context.newFailuresIn(second)));
      if (failing.length > 0 && !failing.some((id) => again.has(id))) return 'invalid';
      failing = failing.filter((id) => again.has(id));
    }
    const unmutated = await this.#control(session, mutant, panel);
    if (!unmutated || unmutated === 'untried') return unmutated ?? 'invalid';
    const witnesses = failing.filter((id) => !unmutated.has(id));
    for (const id of witnesses) this.#steady.add(id);
    // With no failing test to name, the mutant hung or brought the runner down.
    return witnesses.length > 0 || failing.length === 0 ? 'caught' : 'invalid';
  }

  /**
   * A test outside the panel may still notice a survivor, through a cache or a shared fixture. So the
   * survivors meet every test: all at once, and one by one only if that fails.
   */
  async confirm(
    session: Session,
    survivors: readonly Mutant[],
  ): Promise<Map<Mutant, MutantOutcome>> {
    const { isWhole, reaches } = this.#coverage;
    const isReachKnown = ({ statement }: Mutant): boolean =>
      isWhole && !reaches.get(statement.mark)?.isShared;
    const isSettled = (mutant: Mutant): boolean =>
      this.#panelOf(mutant) === this.#everyTest ||
      (isReachKnown(mutant) && this.#isolatesFiles() && this.#context.suiteMs < QUICK_SUITE_MS);
    const open = survivors.filter((mutant) => !isSettled(mutant));
    const encloses = (a: Mutant, b: Mutant): boolean =>
      a !== b && a.source === b.source && contains(a.node, b.node);
    const together = open.filter((a) => !open.some((b) => encloses(a, b)));
    const joint =
      together.length > 1
        ? await this.#run(session, filesWith(together, session), this.#everyTest)
        : null;
    const ran = marksIn(
      joint && this.#context.isGreen(joint, this.#everyTest.tests) ? joint.trace : null,
    );
    const outcomes = new Map<Mutant, MutantOutcome>();
    for (const mutant of open) {
      if (together.includes(mutant) && ran.has(mutant.statement.mark)) continue;
      const outcome = await this.try(session, mutant, this.#everyTest);
      outcomes.set(mutant, outcome === 'untried' && isReachKnown(mutant) ? 'survived' : outcome);
    }
    return outcomes;
  }
}

/** Tries the mutants in order, in `session` and in as many more copies as `--jobs` allows. */
export async function tryMutants(
  context: ProofContext,
  coverage: Coverage,
  mutants: readonly Mutant[],
  { session, withSession }: { session: Session; withSession: WithSession },
): Promise<MutantOutcome[]> {
  const { request, plan } = context.change;
  const trials = new Trials(context, coverage, mutants);
  const outcomes = mutants.map((): MutantOutcome => 'untried');
  // Survivors need one whole run at the end.
  const reserveMs = (): number =>
    outcomes.includes('survived') ? Math.min(1.3 * context.suiteMs, context.budgetMs / 2) : 0;
  const queue = mutants.entries();
  const work = async (own: Session): Promise<void> => {
    for (const [at, mutant] of queue) {
      if (context.timeLeftMs <= reserveMs()) return;
      context.say(`planting bug ${at + 1} of ${mutants.length}`);
      outcomes[at] = await trials.try(own, mutant);
    }
  };
  const extra = Array.from({ length: Math.min(request.jobs ?? 1, mutants.length) - 1 }, () =>
    withSession({ stage: 'proof', tree: plan.submitted }, work),
  );
  await allEnded([work(session), ...extra]);
  const confirmed = await trials.confirm(
    session,
    mutants.filter((_, at) => outcomes[at] === 'survived'),
  );
  return mutants.map((mutant, at) => confirmed.get(mutant) ?? outcomes[at] ?? 'untried');
}
