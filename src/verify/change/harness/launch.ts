import { posix } from 'node:path';
import {
  executedWord,
  REPEATS_COMMAND,
  settingsNamedBy,
  startsNothing,
} from '../../../languages/commands.js';
import type { BaseFiles, ScriptRules } from '../../../languages/project-rules.js';
import type { HarnessRules } from '../../../languages/shared/harness-rules.js';
import { matchAny } from '../../../lib/globs.js';
import { includedMakefiles, MAKEFILES, recipesFor } from '../../../lib/makefile.js';
import { flagValues, isShellScript, possibleCommands, wordsOf } from '../../../lib/shell.js';
import { SCRIPT_RULES } from './base-files.js';

/** All that stands between a check's command and its test runners. */
export interface Launch {
  readonly runners: Set<HarnessRules>;
  /** Wrapper scripts, Makefiles, and the settings files that they name. */
  readonly files: Set<string>;
  /** The package scripts on the way, each with the name of its manifest. */
  readonly scripts: { readonly manifest: string; readonly name: string }[];
  /** The folders that runners start in. */
  readonly folders: Set<string>;
  /** The simple commands that it comes down to, in order. */
  readonly steps: Step[];
}

interface Step {
  readonly command: string;
  readonly startsRunner: boolean;
  /** It is part of a chain, recipe or script that ends at the first failure. */
  readonly isChained: boolean;
}

const TEST_NAME = /test|spec|check|\bci\b|verify|e2e/i;
const STOPS_AT_FAILURE = /&&|\|\| *exit|\bset +-\w*e|^#!.* -\w*e|errexit/m;
/** Follows a command through package scripts, Makefiles and wrapper scripts, as the base has them. */
class Tracer {
  readonly launch: Launch = {
    runners: new Set(),
    files: new Set(),
    scripts: [],
    folders: new Set(),
    steps: [],
  };
  readonly #seen = new Map<string, boolean>();
  readonly #base: BaseFiles;
  readonly #runners: readonly HarnessRules[];

  constructor(base: BaseFiles, runners: readonly HarnessRules[]) {
    this.#base = base;
    this.#runners = runners;
  }

  /** Each of these methods answers whether a runner is reached. */
  async script(text: string, start: string, inChain = false): Promise<boolean> {
    const { steps } = this.launch;
    const isChained = inChain || STOPS_AT_FAILURE.test(text);
    let folder = start;
    let reached = false;
    for (const command of possibleCommands(text)) {
      const [first, target = '$'] = wordsOf(command);
      if (first === 'cd' && !target.includes('$')) folder = posix.join(folder, target);
      const [known, isInert] = [steps.length, startsNothing(command)];
      const startsRunner = !isInert && this.#runner(command, folder);
      const followed: boolean[] = [];
      if (!isInert) {
        for (const rules of SCRIPT_RULES) followed.push(await this.#packageScripts(command, rules));
        followed.push(await this.#make(command, folder));
        followed.push(await this.#wrapper(command, [folder, start], isChained));
      }
      if (steps.length === known) steps.push({ command, startsRunner, isChained });
      reached ||= startsRunner || followed.includes(true);
    }
    return reached;
  }

  async #once(key: string, follow: () => Promise<boolean>): Promise<boolean> {
    if (!this.#seen.has(key)) this.#seen.set(key, false).set(key, await follow());
    return this.#seen.get(key) ?? false;
  }

  #locate(word: string, folders: readonly string[]): string | undefined {
    const relative = word.replace(/^\$[^/]*\//, '');
    return [...folders, '.']
      .map((folder) => posix.join(folder, relative))
      .find((path) => this.#base.has(path));
  }

  #runner(command: string, folder: string): boolean {
    const started = this.#runners.filter((runner) => runner.command.test(command));
    if (started.length === 0) return false;
    for (const runner of started) this.launch.runners.add(runner);
    this.launch.folders.add(folder);
    for (const names of settingsNamedBy(command)) {
      const file = names.map((name) => this.#locate(name, [folder])).find(Boolean);
      if (file) this.launch.files.add(file);
    }
    return true;
  }

  async #packageScripts(command: string, rules: ScriptRules): Promise<boolean> {
    const patterns = rules.calledBy(command);
    if (patterns.length === 0) return false;
    const isNamed = matchAny(patterns);
    let reached = false;
    for (const [folder, scripts] of await this.#base.scripts(rules)) {
      for (const name of [...scripts.keys()].filter((each) => isNamed(each))) {
        const names = rules.withHooks(name);
        const whole = names.map((each) => scripts.get(each) ?? '').join('\n');
        const leads = await this.#once(`script ${rules.manifest} ${folder} ${name}`, () =>
          this.script(whole, folder, true),
        );
        if (leads || TEST_NAME.test(name))
          this.launch.scripts.push(
            ...names.map((each) => ({ manifest: rules.manifest, name: each })),
          );
        reached ||= leads;
      }
    }
    return reached;
  }

  async #make(command: string, start: string): Promise<boolean> {
    if (!/^g?make$/.test(executedWord(command) ?? '')) return false;
    const folder = posix.join(start, ...flagValues(command, /^(-C|--directory)$/));
    const [named] = flagValues(command, /^(-f|--file)$/);
    const candidates = (named ? [named] : MAKEFILES).map((name) => posix.join(folder, name));
    const makefile = candidates.find((path) => this.#base.has(path));
    if (!makefile) return false;
    const values = flagValues(command, /^(-[Cfj]|--directory|--file)$/).filter(
      (value) => !TEST_NAME.test(value),
    );
    const words = wordsOf(command);
    const targets = words
      .slice(words.findIndex((word) => word.endsWith('make')) + 1)
      .filter((word) => /^[a-z][\w./-]*$/i.test(word) && !values.includes(word));
    return this.#once(`make ${makefile} ${targets.join()}`, async () => {
      const text = await this.#base.read(makefile);
      const included = includedMakefiles(text).flatMap(
        (name) => this.#locate(name, [folder]) ?? [],
      );
      const texts = await Promise.all(included.map((file) => this.#base.read(file)));
      const reached = await this.script(
        recipesFor([text, ...texts].join('\n'), targets),
        folder,
        true,
      );
      // All three names: make prefers a new GNUmakefile to the Makefile that is there.
      if (reached) for (const file of [...candidates, ...included]) this.launch.files.add(file);
      return reached;
    });
  }

  async #wrapper(
    command: string,
    folders: readonly [string, ...string[]],
    inChain: boolean,
  ): Promise<boolean> {
    const word = executedWord(command);
    const scriptFolders = [...this.#seen.keys()]
      .filter((key) => key.startsWith('file '))
      .map((key) => posix.dirname(key.slice(5)));
    const file = word && this.#locate(word, [...folders, ...scriptFolders]);
    if (!file) return false;
    return this.#once(`file ${file}`, async () => {
      const text = await this.#base.read(file);
      const reached = isShellScript(file, text)
        ? await this.script(text, folders[0], inChain)
        : this.#api(file, text, folders[0]);
      if (reached) this.launch.files.add(file);
      return reached;
    });
  }

  /** By its name too, because the program under test may well hold tests of its own. */
  #api(file: string, text: string, folder: string): boolean {
    const used = this.#runners.filter((runner) => runner.api?.test(text));
    if (
      used.length === 0 ||
      !/(^|[\W_]|run)(tests?|specs?|ci)([\W_]|$)/i.test(posix.basename(file))
    )
      return false;
    for (const runner of used) this.launch.runners.add(runner);
    this.launch.folders.add(folder).add(posix.dirname(file));
    return true;
  }
}

/** Whether a failure of the tests leaves none of the command unrun. When unsure, it does not. */
export function endsWithTests({ steps }: Launch, hasReport: boolean): boolean {
  const knowsRunner = steps.some(({ startsRunner }) => startsRunner);
  if (!knowsRunner && !hasReport) return false;
  // Nothing says which step writes a report, so it is taken to be one whose words speak of tests.
  const isTests = (step: Step): boolean =>
    knowsRunner ? step.startsRunner : TEST_NAME.test(step.command);
  const [last] = steps.slice(-1);
  if (!last || REPEATS_COMMAND.test(last.command)) return false;
  if (!knowsRunner && (steps.length === 1 || !steps.some(({ isChained }) => isChained)))
    return true;
  return isTests(last) && !steps.slice(0, -1).some(isTests);
}

export async function traceLaunch(
  command: { readonly run: string; readonly cwd: string },
  base: BaseFiles,
  runners: readonly HarnessRules[],
): Promise<Launch> {
  const tracer = new Tracer(base, runners);
  // A closing `|| { … }` runs because of a failure, so it is no step that a failure leaves unrun.
  const [, main = command.run, fallback = ''] =
    /^([^]*)\|\| *\{([^{}]*)\}\s*$/.exec(command.run) ?? [];
  await tracer.script(main, command.cwd);
  const steps = [...tracer.launch.steps];
  await tracer.script(fallback, command.cwd);
  return { ...tracer.launch, steps };
}
