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
  /** These tests noticed, and have yet to pass again in the same copy. */
  readonly unsettled?: readonly string[];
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
  /** The whole suite has passed in this copy, so any later run can show that the copy is still sound. */
  readonly #mayWait: boolean;
  /** The tests that have passed since the last edit was undone. */
  readonly #passed = new Set<string>();
  /** Later work found that kept builds break the tests, which may be all that they noticed. */
  #wasSpoilt = false;

  constructor(
    context: ProofContext,
    session: Session,
    names: ReadonlySet<string>,
    { red, isWhole }: { red: readonly TestResult[]; isWhole: boolean },
  ) {
    this.#mayWait = isWhole && !context.hasLastingState;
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
    if (files.size > 0) this.#passed.clear();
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
    if (this.#mayWait && failed.length > 0 && tests === context.passing) {
      for (const id of failed) this.#steady.add(id);
      return { ...attempt('noticed'), unsettled: failed };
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

  /** The same copy, for other work whose runs may spare a control. */
  get watched(): Session {
    return {
      traceFile: this.#session.traceFile,
      run: async (experiment) => {
        const result = await this.#session.run(experiment);
        this.#wasSpoilt ||= !experiment.keepsBuilds;
        for (const id of passedIn(result)) this.#passed.add(id);
        return result;
      },
    };
  }

  /** Whether any of an attempt's `unsettled` tests passes again. */
  async upholds(ids: readonly string[]): Promise<boolean> {
    if (this.#wasSpoilt) return false;
    if (ids.some((id) => this.#passed.has(id))) return true;
    const control = await this.#control(this.#context.passing);
    return !!control && ids.some((id) => passedIn(control).has(id));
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
