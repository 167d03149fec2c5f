// Runs the tests on code with an edit undone. A test notices if it fails twice with that code, for
// another reason than a missing name, and passes without it in the same copy.
import { reportedBy } from '../execute/job.js';
import type { ExperimentResult, Session } from '../execute/session.js';
import { showsError } from '../languages/dependencies.js';
import { hasFailed, idsOf, type TestResult } from '../model/test-report.js';
import { namesIn } from '../syntax/edit.js';
import { passedIn, type ProofContext } from './context.js';

/** `unbuilt`: the code did not build or load, or only an exit code says that something failed. */
export type Answer = 'noticed' | 'unnoticed' | 'unbuilt' | 'unsteady' | 'untried';

export interface Attempt {
  readonly answer: Answer;
  readonly trace: string | null;
}

/** So many tests failing at once is not put down to chance. */
const BEYOND_CHANCE = 3;
const MISMATCH =
  /is not defined|before initialization|undefined local variable|(unexpected keyword|positional) argument|wrong number of arguments|too few arguments/i;

export class UndoRunner {
  readonly #context: ProofContext;
  readonly #session: Session;
  /** The names that the change brings or takes away, and those of what it edits. */
  readonly #names: ReadonlySet<string>;
  /** Tests whose failure on the old code has been seen before. */
  readonly #steady: Set<string>;
  readonly #controls = new Map<string, ExperimentResult>();

  constructor(
    context: ProofContext,
    session: Session,
    names: ReadonlySet<string>,
    red: readonly TestResult[],
  ) {
    this.#context = context;
    this.#session = session;
    this.#names = names;
    this.#steady = new Set(idsOf(red));
  }

  #run(
    files: Map<string, string>,
    tests: readonly TestResult[],
    isOwed = false,
  ): Promise<ExperimentResult | null> {
    const context = this.#context;
    const options = { limitMs: 2 * context.suiteMs + 5000, isOwed };
    return context.run(this.#session, { files, select: context.select(tests) }, options);
  }

  /** The tests that failed for what the code did, and not for a name that only the other version has. */
  #failedIn(result: ExperimentResult): string[] {
    const isNew = new Set(idsOf(this.#context.newFailuresIn(result)));
    const lacksCode = ({ message = '' }: TestResult): boolean =>
      /wrong number of arguments/.test(message) ||
      ((showsError(message, 'missingCode') || MISMATCH.test(message)) &&
        !/\bfor nil\b/.test(message) &&
        [...namesIn(message)].some((name) => this.#names.has(name)));
    const failed = result.runs.flatMap((run) => reportedBy(run, hasFailed));
    const passing = new Set(idsOf(this.#context.passing));
    return idsOf(failed.filter((it) => isNew.has(it.id) && passing.has(it.id) && !lacksCode(it)));
  }

  async #control(tests: readonly TestResult[]): Promise<ExperimentResult | null> {
    const key = idsOf(tests).join('\n');
    const kept = this.#context.hasLastingState ? undefined : this.#controls.get(key);
    const control = kept ?? (await this.#run(new Map(), tests, true));
    if (control) this.#controls.set(key, control);
    return control;
  }

  async #against(files: Map<string, string>, tests: readonly TestResult[]): Promise<Attempt> {
    const context = this.#context;
    const first = await this.#run(files, tests);
    const attempt = (answer: Answer): Attempt => ({ answer, trace: first?.trace ?? null });
    if (!first) return attempt('untried');
    if (context.isGreen(first, tests)) return attempt('unnoticed');
    let failed = this.#failedIn(first);
    let hangs = first.timedOut && context.seesTests;
    if (failed.length === 0 && !hangs) return attempt('unbuilt');
    const isSure = failed.length >= BEYOND_CHANCE || failed.some((id) => this.#steady.has(id));
    if (!isSure || context.hasLastingState) {
      const second = await this.#run(files, tests);
      if (!second) return attempt('untried');
      if (context.isGreen(second, tests)) return attempt('unnoticed');
      const again = new Set(this.#failedIn(second));
      failed = failed.filter((id) => again.has(id));
      hangs &&= second.timedOut && second.overrun !== 'unattributed';
    }
    const control = await this.#control(tests);
    if (!control) return attempt('untried');
    const passed = passedIn(control);
    const upheld = failed.filter((id) => passed.has(id));
    for (const id of upheld) this.#steady.add(id);
    return attempt(
      upheld.length > 0 || (hangs && context.isGreen(control, tests)) ? 'noticed' : 'unsteady',
    );
  }

  /** A slow suite starts with the `likely` tests. It takes all of them to show that none notices. */
  async try(files: Map<string, string>, likely: readonly TestResult[]): Promise<Attempt> {
    const context = this.#context;
    if (!context.isQuick && likely.length > 0 && context.select(likely)) {
      const attempt = await this.#against(files, likely);
      if (attempt.answer !== 'unnoticed' && attempt.answer !== 'unsteady') return attempt;
    }
    if (context.suiteMs > context.timeLeftMs) return { answer: 'untried', trace: null };
    return this.#against(files, context.passing);
  }

  /** Whether any test fails with nonsense in the place of a file. Null if the budget ends first. */
  async dependsOn(path: string): Promise<boolean | null> {
    const { passing } = this.#context;
    const result = await this.#run(new Map([[path, ')]}\n\t: "<% {{ (\n']]), passing);
    return result && !this.#context.isGreen(result, passing);
  }
}
