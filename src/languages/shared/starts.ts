// Tells from a command line whether it starts a known runner on tests. A wrong yes would hold up
// honest work, so the runner must be the program that is executed, and not just a word.
import { RUNNERS } from '../table.js';

const words = (text: string): string => text.replace(/\s+/g, '|');

const PROGRAMS = words(String.raw`env exec time nice sudo timeout cross-env xvfb-run npx pnpx bunx
  npm pnpm yarn bun bundle uv poetry pipenv pdm hatch run coverage c8 nyc (ba|z|da)?sh python[\d.]*
  pypy\d? node tsx php[\d.]* ruby`);
const FLAG_WITH_VALUE = String.raw`(-[uWXrd]|--(import|require|loader|unset|with))\s+[^\s-]\S*`;
/** Variables, launchers, interpreters and their flags. The bound keeps the search short. */
const LAUNCHERS = String.raw`^((\w+=\S*|${FLAG_WITH_VALUE}|-\S*|\d+[smh]?|\$[^\s/]+|([^\s=$-][^\s=]*/)?(${PROGRAMS}))\s+){0,16}`;
/** After such a flag, a word may be its value. */
const NOT_A_VALUE = String.raw`(?<!(^|\s)(--(?!permission|experimental|ignore-env)\w[\w-]*|-[cepwF])\s+)`;

const LISTING_FLAGS =
  words(String.raw`h (?<!(ctest|mvn).*)V help version list\S* show-?([cC]onfig|only) init co
  clear-?[cC]ache collect-?(only|[tT]ests) fixtures\S* markers setup-(only|plan) cache-show no-run
  merge-?[rR]eports dry-run bench fuzz print-labels (check|atleast)-version warm-coverage-cache
  (generate|migrate)-configuration`);
const LISTING_COMMANDS = words(String.raw`list bench init doctor complete reset-cache examples
  enumerate help versions? report build config plugin repl replay -v`);
const RUNS_NO_TESTS = [
  new RegExp(String.raw`[\s=]--?(${LISTING_FLAGS})([\s=]|$)`),
  new RegExp(
    String.raw`(^|[\s/])(vitest|jest|ava|jasmine|tap|rspec)(\.m?js)?\s+(${LISTING_COMMANDS})(\s|$)`,
  ),
  /\b(go\s+test(\s.*)?\s-[cn]|ctest(\s.*)?\s-N|((ba|z|da)?sh|make)\s+-n|(node|ruby|php)\s+(--check|-[cl]))(\s|$)/,
];

export function runsNoTests(command: string): boolean {
  return RUNS_NO_TESTS.some((pattern) => pattern.test(command));
}

/** A command from its program on. */
export function withoutLaunchers(command: string): string {
  return command.replace(new RegExp(LAUNCHERS), '');
}

const STARTS = RUNNERS.map(({ name, starts }) => ({
  name,
  starts,
  pattern: new RegExp(String.raw`${LAUNCHERS}${NOT_A_VALUE}([^\s=]*/)?(${starts.source})(\s|$)`),
}));

/** The name of the runner that one simple command starts, if only to list its tests. */
export function runnerIn(command: string): string | undefined {
  // A whole pattern is slow to compile, so the short one goes first.
  return STARTS.find(({ starts, pattern }) => starts.test(command) && pattern.test(command))?.name;
}

/** The name of the runner that one simple command starts on tests. */
export function runnerStartedBy(command: string): string | undefined {
  return runsNoTests(command) ? undefined : runnerIn(command);
}

/** Whether a runner is among those that reported. */
export function isAmong(name: string, seen: readonly string[]): boolean {
  const names = RUNNERS.find((runner) => runner.name === name)?.reportsAs ?? [name];
  return names.some((each) => seen.includes(each));
}

/** Stands for whichever runners a check's scripts lead to. */
export const ANY_RUNNER = '*';
const TASK_RUNNER =
  /(^|[\s/])(npm|pnpm|yarn|turbo|nx|lerna|make|rake|tox|nox|composer|\S+\.sh)(\s|$)/;

/** The runner behind a command that left no report: see observer/README.md. */
export function runnerMissedIn(command: string): string | undefined {
  const hidesTasks =
    command.startsWith('env ') && TASK_RUNNER.test(command) && !runsNoTests(command);
  const inner = command.replace(/ (\S*\/)?(ba|z|da)?sh -c /, ' ').replace(/ cd \S+ && /, ' ');
  return runnerStartedBy(inner) ?? (hidesTasks ? ANY_RUNNER : undefined);
}
