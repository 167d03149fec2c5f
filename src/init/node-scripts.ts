import { minimatch } from 'minimatch';
import { matchAny } from '../lib/globs.js';

import { scriptNames, splitCommands } from '../verify/change/harness/commands.js';
import { lintAndTests } from './lint-steps.js';
import type { StarterCheck } from './project.js';

export type Manager = 'npm' | 'pnpm' | 'yarn' | 'bun';
export type Scripts = ReadonlyMap<string, string>;

const EXEC = { npm: 'npx --no --', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' };
const TEST_SCRIPTS = ['test', 'test:ci', 'test:run', 'test:once', 'test:unit', 'tests', 'unit'];
const PLACEHOLDER = /no test specified|^\s*(echo\s[^&;|]*(&&\s*)?)?(exit \d|true)?\s*$/i;
const WATCHING =
  /\s(--watch(All)?(=true)?|--ui)(?=\s|$)|(?<=\bvitest)\s(watch|dev)\b|(?<=\b(vitest|mocha))\s-w\b/g;
const UPLOADING =
  /\s*(&&\s*(cat \S+\s*\|\s*)?|\|\s*)(npx |\S*\/)?(codecov|coveralls)\b[^&|;]*?(?=\s*(&&|$))/g;
const SCRIPT_CALL =
  /^(?!bun test)(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)(?: -s| --silent)?$/;
const RUN_ALL_FLAG =
  /^(-[clnps]+|--(parallel|serial|sequential|silent|print-(label|name)|continue-on-error|aggregate-output))$/;
const LINT_NAME =
  /(^|[:_-])((es|style)?lint|type-?check|check-?types|types|tsc|prettier|format|fmt)($|[:_-])/;
const BUILDS = /\b(build|compile|generate|codegen|tsc)\b/;
const LINT_COMMAND =
  /^((eslint|oxlint|stylelint|xo|standard|biome|prettier|tsd)(\s|$)|(vue-)?tsc\s.*--noEmit)/;

export function runProgram(manager: Manager, command: string): string {
  const [, variables = '', rest = ''] =
    /^((?:\w+=(?:'[^']*'|"[^"]*"|\S)* +)*)([^]*)/.exec(command) ?? [];
  return /^(node|npm|npx|pnpm|yarn|bun|bunx|sh|bash|rm|mkdir|cp|echo)\s|^\S*\//.test(rest)
    ? command
    : `${variables}${EXEC[manager]} ${rest}`;
}

/** The script that a command calls, if that is all that it does. */
export function scriptCalledBy(command: string): string | undefined {
  return SCRIPT_CALL.exec(command)?.[1];
}

/** A script's text, with that of its hooks and of all the scripts that it calls. */
export function reachOf(name: string, scripts: Scripts, seen = new Set<string>()): string {
  if (seen.has(name)) return '';
  seen.add(name);
  const text = withHooks(name, scripts).join('\n');
  const isCalled = matchAny(splitCommands(text).flatMap(scriptNames));
  const called = [...scripts.keys()].filter((each) => isCalled(each));
  return [text, ...called.map((each) => reachOf(each, scripts, seen))].join('\n');
}

function withHooks(name: string, scripts: Scripts): string[] {
  return [`pre${name}`, name, `post${name}`].flatMap((script) => scripts.get(script) ?? []);
}

function isLint(step: string, scripts: Scripts): boolean {
  const name = scriptCalledBy(step) ?? '';
  const body = scripts.get(name);
  if (body === undefined) return LINT_COMMAND.test(step);
  // A compiler that emits is a build, which the tests may need.
  if (/^tsc\b/.test(body) && !/--noEmit|type/i.test(body + name)) return false;
  return LINT_NAME.test(name) || (LINT_COMMAND.test(body) && !body.includes('&&'));
}

/** The scripts that an npm-run-all command runs. Null for any other command, or one that does more. */
function scriptsRunBy(step: string, scripts: Scripts): string[] | null {
  const [program = '', ...words] = step.split(/\s+/);
  if (!/^(run-[sp]|npm-run-all)$/.test(program)) return null;
  // In npm-run-all's globs, a colon separates names as a slash does in a path.
  const asPath = (name: string): string => name.replaceAll(':', '/');
  const matches = words
    .filter((word) => !RUN_ALL_FLAG.test(word))
    .map((word) => asPath(word.replace(/^(["'])(.*)\1$/, '$2')))
    .map((glob) =>
      [...scripts.keys()].filter((name) => minimatch(asPath(name), glob, { nonegate: true })),
    );
  const named = [...new Set(matches.flat())];
  const isPlain =
    matches.every((names) => names.length > 0) && named.every((name) => /^\w[\w:.-]*$/.test(name));
  return isPlain ? named : null;
}

/** A script as single commands. Null if the shell does more than chain them. */
function stepsOf(text: string, scripts: Scripts, manager: Manager): string[] | null {
  const steps = text
    .split('&&')
    .map((step) => step.trim())
    .flatMap(
      (step) => scriptsRunBy(step, scripts)?.map((script) => `${manager} run ${script}`) ?? step,
    );
  const isPlain = (step: string): boolean =>
    !/[;|&$`()]|^(cd|export)\s/.test(step) && !/['"]/.test(step.replace(/'[^']*'|"[^"]*"/g, ''));
  return steps.every(isPlain) ? steps : null;
}

/** The script that runs the tests, preferring one that ends by itself. */
export function findTestScript(scripts: Scripts): string | undefined {
  const real = TEST_SCRIPTS.filter((name) => !PLACEHOLDER.test(scripts.get(name) ?? ''));
  return real.find((name) => scripts.get(name)?.search(WATCHING) === -1) ?? real[0];
}

/** Turns a script into checks. It runs whole, unless it watches or uploads. */
export function checksFromScript(
  name: string,
  scripts: Scripts,
  manager: Manager,
  args = '',
): StarterCheck[] {
  const given = new Map(scripts).set(name, `${scripts.get(name) ?? ''} ${args}`.trim());
  const parts = withHooks(name, given);
  const typed = parts.map((part) => (part.includes(';') ? `(${part})` : part)).join(' && ');
  const text = typed.replace(WATCHING, '').replace(UPLOADING, '');
  const dropped = [WATCHING, UPLOADING].flatMap((pattern) => typed.match(pattern) ?? []);
  // `bun test` starts Bun's own runner, and not the script.
  const call = name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
  const script = args ? `${call}${manager === 'npm' ? ' --' : ''} ${args}` : call;

  const steps = stepsOf(text, scripts, manager);
  const chain = (commands: string[]): string =>
    commands.map((command) => runProgram(manager, command)).join(' && ');
  const lints = steps?.filter((step) => isLint(step, scripts)) ?? [];
  if (!steps || lints.length === 0) {
    const own = steps ? chain(steps) : `PATH="$PWD/node_modules/.bin:$PATH"; ${text}`;
    return [{ name: 'tests', run: text === typed ? script : own, dropped }];
  }
  const others = steps.filter((step) => !lints.includes(step));
  if (others.length === 0) return [{ name: 'lint', run: script, tree: 'submitted' }];
  const upToLint = steps.slice(0, steps.findLastIndex((step) => lints.includes(step)) + 1);
  const lint = chain(upToLint.filter((step) => lints.includes(step) || BUILDS.test(step)));
  const lintsFirst = upToLint.length === lints.length && !/\b(run-p|npm-run-all)\b/.test(text);
  const checks = lintAndTests(text === typed ? script : null, {
    lint,
    rest: chain(others),
    lintsFirst,
  });
  return checks.map((check) => (check.name === 'tests' ? { ...check, dropped } : check));
}
