// The commands that a project itself states, as `init` hands them to each ecosystem.
import type { StarterCheck } from './starter.js';
import type { Container, Sifted, StatedCommand, StatedScript } from './stated-command.js';

export type { Container, StatedCommand, StatedScript };

/** What an ecosystem makes of a command that starts its tests. Null for any other command. */
export type Reader = (
  command: StatedCommand,
  startsRunner: Stated['startsRunner'],
) => (Pick<Chosen, 'words'> & Partial<Pick<Chosen, 'dropped' | 'obstacle' | 'suite'>>) | null;

export interface Chosen extends StatedCommand {
  /** It is a Make target or a shell script, which is run as it is. */
  readonly isWrapper: boolean;
  /** As the project has it. */
  readonly typed: string;
  /** The same for commands that run the same tests, however they are spelled or measured. */
  readonly suite?: string | undefined;
}

/** What the project says that it runs in one folder. */
export interface Stated {
  readonly commands: readonly StatedCommand[];
  /** Whether CI runs any tests, here or elsewhere. */
  readonly hasCi: boolean;
  /**
   * The same for each folder below this one in which the project runs something, by its path. With
   * `needsOne`, a command that has an obstacle is chosen where there is no other.
   */
  below(needsOne?: boolean): ReadonlyMap<string, Stated>;
  /** Whether a simple command starts a runner of any language. */
  readonly startsRunner: (command: string) => boolean;
  /** The test commands that need a check each. An ecosystem calls this once it is sure to have checks. */
  choose(read: Reader): Chosen[];
}

export const textOf = ({ words }: Pick<Sifted, 'words'>): string => words.join(' ');

/** Takes out the words that match `bare`, and the flags that match `valued` with their values. */
export function sift(words: readonly string[], bare: RegExp | null, valued?: RegExp): Sifted {
  const isOut = (word: string, at: number): boolean =>
    bare?.test(word) === true ||
    valued?.test(word.replace(/=[^]*/, '')) === true ||
    (!word.startsWith('-') && valued?.test(words[at - 1] ?? '') === true);
  const out = words.filter(isOut);
  return {
    words: words.filter((word, at) => !isOut(word, at)),
    dropped: out.length > 0 ? [out.join(' ')] : [],
  };
}

/** The check for a stated command. `run` is the command as its ecosystem starts it. */
export function checkFor(command: StatedCommand, run = textOf(command)): StarterCheck {
  const { env, exports, source, dropped, before = [] } = command;
  const whole = [...exports.map((each) => `export ${each}; `), run].join('');
  // GitHub runs steps in bash, and `sh` knows neither its braces nor its `$'…'`.
  const needsBash = [...exports, ...command.words].some((word) =>
    /\{[^\s{}]*,[^\s{}]*\}|\$'/.test(word),
  );
  return {
    name: 'tests',
    run: whole,
    env,
    source: `/${source}`,
    dropped,
    stated: command,
    before,
    ...(needsBash && { shell: 'bash' }),
  };
}

/** The checks for the stated commands, after the `usual` one where none of them runs all the tests. */
export function withUsual(
  usual: StarterCheck,
  chosen: readonly Chosen[],
  runsAll: (command: Chosen) => boolean,
): StarterCheck[] {
  return [...(chosen.some(runsAll) ? [] : [usual]), ...chosen.map((command) => checkFor(command))];
}

/** Whether a step copies what a build has made, and so fails without that build. */
export const copiesBuild = (step: StatedCommand): boolean =>
  /^cp (-\S+ )*(\S*\/)?(dist|build|out)\b\S* /.test(textOf(step));
