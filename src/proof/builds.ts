// Compiling takes longer than a test does. So a compiled language gets one build that holds every mutant
// behind a switch, and each run is told which to switch on.
import type { Experiment, Session } from '../execute/session.js';
import type { Wrap } from '../syntax/text-edits.js';
import { countStatement, instrument } from './instrument.js';
import type { Mutant } from './mutants.js';

export type Planted = Pick<Experiment, 'files' | 'switches'>;

function switchOf(mutant: Mutant): Wrap | null {
  const { switches } = mutant.source.file.rules.instrumentation;
  const call = switches?.isOn(mutant.id, mutant.node);
  return switches && call && !mutant.isField
    ? switches.add(mutant, mutant.statement.node, call)
    : null;
}

/** The counter of each mutant's statement. Where it is `isSwitched`, it too counts only while it is on. */
function countersOf(
  mutants: readonly Mutant[],
  isSwitched = false,
): Parameters<typeof instrument>[0] {
  return [...new Map(mutants.map(({ statement, source }) => [statement, source]))].map(
    ([statement, source]) => {
      const { switches } = source.file.rules.instrumentation;
      const call = isSwitched ? switches?.isOn(statement.counter, statement.node) : undefined;
      return { source, wraps: countStatement(statement, source.file, call) };
    },
  );
}

export class Builds {
  /** The mutants in the shared build. */
  #shared: Set<Mutant>;

  constructor(mutants: readonly Mutant[]) {
    this.#shared = new Set(mutants.filter(switchOf));
  }

  #holds(mutants: readonly Mutant[]): boolean {
    return this.#shared.size > 1 && mutants.every((it) => this.#shared.has(it));
  }

  /** What a run needs to hold these mutants, or with `isControl`, only their counters. */
  plant(mutants: readonly Mutant[], { traceFile }: Session, isControl = false): Planted {
    const on = isControl ? [] : mutants;
    if (!this.#holds(mutants)) {
      const bugs = on.map(({ source, node: { start, end }, text }) => ({
        source,
        mutations: [{ start, end, text }],
      }));
      return { files: instrument([...countersOf(mutants), ...bugs], traceFile) };
    }
    const all = [...this.#shared];
    const bugs = all.map((it) => ({ source: it.source, wraps: [switchOf(it) ?? []].flat() }));
    return {
      files: instrument([...countersOf(all, true), ...bugs], traceFile),
      switches: [...mutants.map(({ statement }) => statement.counter), ...on.map(({ id }) => id)],
    };
  }

  /**
   * One mutant that does not compile spoils a shared build. Those that guess at a type leave it first,
   * and then all.
   */
  giveUpOn(mutant: Mutant): void {
    if (!this.#holds([mutant])) return;
    const sure = [...this.#shared].filter(({ guessesType }) => !guessesType);
    this.#shared = new Set(sure.length < this.#shared.size ? sure : []);
  }
}
