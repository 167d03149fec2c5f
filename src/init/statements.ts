import { NEEDS_NETWORK, ONLY_ADDS, ONLY_PRINTS } from '../languages/commands.js';
import { findUnrunSteps, SHARD } from '../files/ci/unrun.js';
import type { Project, StarterCheck } from '../languages/shared/starter.js';
import {
  type Chosen,
  type Reader,
  type Stated,
  type StatedCommand,
  textOf,
} from '../languages/shared/stated.js';
import { LANGUAGES } from '../languages/table.js';
import { isBelow } from '../lib/paths.js';
import { isWorkflow } from '../files/ci/workflows.js';
import { posix } from 'node:path';
import { neededPrograms } from '../lib/shell.js';
import { runsTests, startsRunner, testsBehind, withoutLauncher } from '../files/ci/commands.js';
import { DEPLOYS } from './preparation.js';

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
  /** Whether a workflow runs any tests. */
  readonly hasCi: boolean;
  readonly #project: Project;
  readonly #commands: readonly StatedCommand[];
  readonly #taken = new Set<StatedCommand>();
  readonly #notes = new Set<string>();

  constructor(project: Project, commands: readonly StatedCommand[]) {
    this.#project = project;
    this.#commands = commands;
    this.hasCi = commands.some((each) => isWorkflow(each.source) && runsTests(each));
  }

  /** Each test command that has no check, and why. */
  notRun(checks: readonly StarterCheck[]): string[] {
    const notes = [...this.#notes];
    const more = findUnrunSteps(this.#project, checks)
      .filter(({ command }) => !notes.some((note) => note.includes(command)))
      .map(({ command, workflow }) => `${command} (${workflow}): no check could be made of it`);
    return [...notes, ...more];
  }

  within(folder: string, needsOne = true): Stated {
    const commands = this.#commands.filter((command) => command.folder === folder);
    return {
      commands: commands.flatMap((command) => [command, ...command.inner]),
      hasCi: this.hasCi,
      below: (needsOneThere = false) =>
        new Map(
          this.#commands
            .filter((each) => isBelow(`/${each.folder}`, `/${folder}`))
            .map((each) => [
              posix.relative(`/${folder}`, `/${each.folder}`),
              this.within(each.folder, needsOneThere),
            ]),
        ),
      startsRunner,
      choose: (read) =>
        this.#settle(
          commands.flatMap((command) => this.#take(command, read)),
          needsOne,
        ),
    };
  }

  /** The test commands that no ecosystem took, if they can run here as they are. */
  remaining(isUsable: (command: StatedCommand) => boolean): Chosen[] {
    const tools = [...this.#taken].flatMap(({ taskRunner }) => taskRunner ?? []);
    const rest = this.#commands.filter(
      (command) =>
        !this.#taken.has(command) &&
        runsTests(command) &&
        testsBehind(this.#project, command).length > 0 &&
        !textOf(command)
          .split(/\W/)
          .some((word) => tools.includes(word)),
    );
    for (const tool of tools)
      this.#notes.add(`${tool}: only the commands of its default environment are read`);
    return this.#settle(
      rest.map((command) => {
        const canRun = isUsable(command) && this.#canRun([command, ...command.inner]);
        const obstacle =
          command.obstacle ??
          (canRun ? undefined : 'it needs tools or downloads that no set-up provides');
        return { ...command, obstacle, isWrapper: true, typed: textOf(command) };
      }),
      false,
    );
  }

  #canRun(commands: readonly StatedCommand[]): boolean {
    const programs = commands.flatMap((command) =>
      neededPrograms(
        LANGUAGES.reduce(
          (text, { project }) => project.stated?.withPlugin?.(text) ?? text,
          textOf(command),
        ),
      ),
    );
    const isBuiltIn = /^(fi|done|esac|local|return|shift|break|continue|declare|readonly)$/;
    return (
      !commands.some((command) => NEEDS_NETWORK.test(textOf(command))) &&
      programs.every((name) => isBuiltIn.test(name) || this.#project.isInstalled(name))
    );
  }

  #take(command: StatedCommand, reader: Reader): Chosen[] {
    const read = (each: StatedCommand): ReturnType<Reader> => reader(each, startsRunner);
    const apply = (each: StatedCommand, lost: readonly string[] = []): Chosen[] => {
      const reading = read(each);
      if (!reading) return [];
      const dropped = [...each.dropped, ...(reading.dropped ?? []), ...lost];
      const obstacle = each.obstacle ?? reading.obstacle;
      return [{ ...each, ...reading, dropped, obstacle, isWrapper: false, typed: textOf(each) }];
    };
    const direct = apply(command);
    const inner = command.inner.flatMap((each) => apply(each, [`the rest of ${textOf(command)}`]));
    if (direct.length + inner.length > 0) this.#taken.add(command);
    if (direct.length > 0 || inner.length === 0) return direct;
    const others = command.inner.filter((each) => !read(each));
    const isWhole =
      command.obstacle !== DEPLOYS &&
      this.#canRun([{ ...command, words: withoutLauncher(command.words) }, ...others]) &&
      !command.inner.some((each) => read(each)?.obstacle ?? NEEDS_NETWORK.test(textOf(each)));
    return isWhole
      ? [{ ...command, isWrapper: true, typed: textOf(command), suite: inner[0]?.suite }]
      : inner.filter(({ folder }) => folder === command.folder);
  }

  /** Where CI runs a suite by itself, and never starts a task runner, that one's command is spare. */
  #repeats({ taskRunner, suite }: Chosen, other: Chosen): boolean {
    if (!taskRunner || other.taskRunner || !suite || suite !== other.suite) return false;
    return !this.#commands
      .flatMap((command) => [command, ...command.inner])
      .some((command) => runsTests(command) && textOf(command).split(/\W/).includes(taskRunner));
  }

  #settle(all: readonly Chosen[], needsOne: boolean): Chosen[] {
    const usable = distinct(all.filter(({ obstacle }) => !obstacle));
    const clear = usable.filter((command) => !usable.some((each) => this.#repeats(command, each)));
    // A job with services still tells more of the project's flags than a guess would.
    const nearest = all.filter(
      ({ obstacle }) => needsOne && /services|Windows|each change/.test(obstacle ?? ''),
    );
    const chosen = clear.length > 0 ? clear.slice(0, MOST_CHECKS) : nearest.slice(0, 1);
    for (const command of distinct(all)) {
      if (chosen.some((each) => covers(each, command) || this.#repeats(command, each))) continue;
      const why = command.obstacle ?? `there are ${MOST_CHECKS} checks like it already`;
      const line = [
        ...Object.entries(command.env)
          .filter(([name, value]) => !chosen.some(({ env }) => env[name] === value))
          .map((pair) => pair.join('=')),
        command.typed.replace(SHARD, ''),
      ];
      this.#notes.add(`${line.join(' ')} (${command.source}): ${why}`);
    }
    return chosen;
  }
}
