import { neededPrograms } from '../doctor/programs.js';
import type { Project, StarterCheck } from '../project.js';
import { runsTests, type StatedCommand, textOf } from './commands.js';

/** What an ecosystem makes of a command that starts its tests. Null for any other command. */
export type Reader = (
  command: StatedCommand,
) => (Pick<StatedCommand, 'words'> & Partial<Pick<StatedCommand, 'dropped' | 'obstacle'>>) | null;

export interface Chosen extends StatedCommand {
  /** It is a Make target or a shell script, which is run as it is. */
  readonly isWrapper: boolean;
  /** As the project has it. */
  readonly typed: string;
}

/** What the project says that it runs in one folder. */
export interface Stated {
  readonly commands: readonly StatedCommand[];
  /** The test commands that need a check each. An ecosystem calls this once it is sure to have checks. */
  choose(read: Reader): Chosen[];
}

const NEEDS_NETWORK =
  /^(sudo|docker\S*|curl|wget|rustup|tox|nox|poetry|pdm|pipenv|hatch|uvx?|codecov|coveralls)( |$)|^(\S+ ){1,3}(install|get|add|download|ci)( |$)/;
/** With one of these added, a command still fails wherever it did without. */
const ONLY_ADDS =
  /^(-v+|-q|--verbose|--quiet|-race|-count=1|-cover\S*|--cov\S*|--junit-?xml=\S*|--no-fail-fast|--locked|--workspace|--all|--ci|--|-W ?error)$/;
const ONLY_PRINTS = /^(-v+|-q|--verbose|--quiet|-B|--batch-mode|-ntp|--no-transfer-progress)$/;
const CARGO_PLUGIN = /^cargo (hack|miri|nextest|llvm-cov|tarpaulin|insta|careful)\b/;
const MOST_CHECKS = 12;

function covers(wide: StatedCommand, narrow: StatedCommand): boolean {
  const essence = ({ words }: StatedCommand): string =>
    words.filter((word) => !ONLY_ADDS.test(word) && !ONLY_PRINTS.test(word)).join(' ');
  return (
    wide.folder === narrow.folder &&
    essence(wide) === essence(narrow) &&
    narrow.words.every((word) => ONLY_PRINTS.test(word) || wide.words.includes(word)) &&
    narrow.exports.every((each) => wide.exports.includes(each)) &&
    Object.entries(narrow.env).every(([name, value]) => wide.env[name] === value)
  );
}

function distinct<Command extends StatedCommand>(commands: readonly Command[]): Command[] {
  return commands.reduce<Command[]>(
    (kept, next) =>
      kept.some((each) => covers(each, next))
        ? kept
        : [...kept.filter((each) => !covers(next, each)), next],
    [],
  );
}

/** Hands the stated commands to the ecosystems, and keeps account of those that get no check. */
export class Statements {
  readonly #project: Project;
  readonly #commands: readonly StatedCommand[];
  readonly #taken = new Set<StatedCommand>();
  readonly #notes = new Set<string>();

  constructor(project: Project, commands: readonly StatedCommand[]) {
    this.#project = project;
    this.#commands = commands;
  }

  /** Each test command that has no check, and why. */
  get notRun(): string[] {
    return [...this.#notes];
  }

  within(folder: string): Stated {
    const commands = this.#commands.filter((command) => command.folder === folder);
    return {
      commands: commands.flatMap((command) => [command, ...command.inner]),
      choose: (read) =>
        this.#settle(
          commands.flatMap((command) => this.#take(command, read)),
          true,
        ),
    };
  }

  /** The test commands that no ecosystem took, if they can run here as they are. */
  remaining(isUsable: (command: StatedCommand) => boolean): Chosen[] {
    const hasTox = [...this.#taken].some(({ job }) => job.startsWith('tox '));
    const rest = this.#commands.filter(
      (command) =>
        !this.#taken.has(command) &&
        runsTests(command) &&
        !(hasTox && /\btox\b/.test(textOf(command))),
    );
    if (hasTox) this.#notes.add('tox: only the commands of its default environment are read');
    return this.#settle(
      rest.map((command) => {
        const canRun = isUsable(command) && this.#canRun([command, ...command.inner]);
        const obstacle =
          command.obstacle ??
          (canRun ? undefined : 'it needs tools or downloads that no set-up provides');
        const build = this.#commands
          .slice(0, this.#commands.indexOf(command))
          .filter((each) => each.job === command.job && each.folder === command.folder)
          .filter((each) =>
            /^((go|cargo|npm|pnpm|yarn|bun) (run )?build\b|make( build| all)?$)/.test(textOf(each)),
          );
        const words = [...build.flatMap((each) => [...each.words, '&&']), ...command.words];
        return { ...command, words, obstacle, isWrapper: true, typed: textOf(command) };
      }),
      false,
    );
  }

  #canRun(commands: readonly StatedCommand[]): boolean {
    const programs = commands.flatMap((command) =>
      neededPrograms(textOf(command).replace(CARGO_PLUGIN, 'cargo-$1')),
    );
    const isBuiltIn = /^(fi|done|esac|local|return|shift|break|continue|declare|readonly)$/;
    return (
      !commands.some((command) => NEEDS_NETWORK.test(textOf(command))) &&
      programs.every((name) => isBuiltIn.test(name) || this.#project.isInstalled(name))
    );
  }

  #take(command: StatedCommand, read: Reader): Chosen[] {
    const apply = (each: StatedCommand, lost: readonly string[] = []): Chosen[] => {
      const reading = read(each);
      if (!reading) return [];
      const dropped = [...each.dropped, ...(reading.dropped ?? []), ...lost];
      const obstacle = each.obstacle ?? reading.obstacle;
      return [
        { ...each, words: reading.words, dropped, obstacle, isWrapper: false, typed: textOf(each) },
      ];
    };
    const direct = apply(command);
    const inner = command.inner.flatMap((each) => apply(each, [`the rest of ${textOf(command)}`]));
    if (direct.length + inner.length > 0) this.#taken.add(command);
    if (direct.length > 0 || inner.length === 0) return direct;
    const others = command.inner.filter((each) => !read(each));
    const isWhole =
      this.#canRun([command, ...others]) &&
      !command.inner.some((each) => read(each)?.obstacle ?? NEEDS_NETWORK.test(textOf(each)));
    return isWhole
      ? [{ ...command, isWrapper: true, typed: textOf(command) }]
      : inner.filter(({ folder }) => folder === command.folder);
  }

  #settle(all: readonly Chosen[], needsOne: boolean): Chosen[] {
    const clear = distinct(all.filter(({ obstacle }) => !obstacle));
    // A job with services still tells more of the project's flags than a guess would.
    const nearest = all.filter(
      ({ obstacle }) => needsOne && /services|Windows|each change/.test(obstacle ?? ''),
    );
    const chosen = clear.length > 0 ? clear.slice(0, MOST_CHECKS) : nearest.slice(0, 1);
    for (const command of distinct(all)) {
      if (chosen.some((each) => covers(each, command))) continue;
      const why = command.obstacle ?? `there are ${MOST_CHECKS} checks like it already`;
      const line = [
        ...Object.entries(command.env)
          .filter(([name, value]) => !chosen.some(({ env }) => env[name] === value))
          .map((pair) => pair.join('=')),
        command.typed,
      ];
      this.#notes.add(`${line.join(' ')} (${command.source}): ${why}`);
    }
    return chosen;
  }
}

/** The check for a stated command. `run` is the command as its ecosystem starts it. */
export function checkFor(command: StatedCommand, run = textOf(command)): StarterCheck {
  const { env, exports, source, dropped } = command;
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
    ...(needsBash && { shell: 'bash' }),
  };
}
