import { minimatch } from 'minimatch';
import type { StarterCheck } from './project.js';

export type Manager = 'npm' | 'pnpm' | 'yarn' | 'bun';
export type Scripts = ReadonlyMap<string, string>;

const EXEC = { npm: 'npx --no --', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' };
const TEST_SCRIPTS = ['test', 'test:ci', 'test:run', 'test:once', 'test:unit', 'tests', 'unit'];
const PLACEHOLDER = /no test specified|^\s*(echo\s[^&;|]*(&&\s*)?)?(exit \d|true)?\s*$/i;
const WATCHING =
  /\s(--watch(All)?(=true)?|--ui)(?=\s|$)|(?<=\bvitest)\s(watch|dev)\b|(?<=\b(vitest|mocha))\s-w\b/g;
const SCRIPT_CALL =
  /^(?!bun test)(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)(?: -s| --silent)?$/;
const RUN_ALL_FLAG =
  /^(-[clnps]+|--(parallel|serial|sequential|silent|print-(label|name)|continue-on-error|aggregate-output))$/;
const LINT_NAME =
  /(^|[:_-])((es|style)?lint|type-?check|check-?types|types|tsc|prettier|format|fmt)($|[:_-])/;
const LINT_COMMAND =
  /^((eslint|oxlint|stylelint|xo|standard|biome|prettier|tsd)(\s|$)|(vue-)?tsc\s.*--noEmit)/;

export function runProgram(manager: Manager, command: string): string {
  return /^(node|npm|npx|pnpm|yarn|bun|bunx|sh|bash|rm|mkdir|cp)\s|^\S*\//.test(command)
    ? command
    : `${EXEC[manager]} ${command}`;
}

/** The script that a command calls, if that is all that it does. */
export function scriptCalledBy(command: string): string | undefined {
  return SCRIPT_CALL.exec(command)?.[1];
}

function withoutWatching(command: string): string {
  return command.replace(WATCHING, '');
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

/** A script and its hooks as single commands. Null if the shell does more than chain them. */
function stepsOf(name: string, scripts: Scripts, manager: Manager): string[] | null {
  const steps = [`pre${name}`, name, `post${name}`]
    .flatMap((script) => scripts.get(script)?.split('&&') ?? [])
    .map((step) => step.trim())
    .flatMap(
      (step) => scriptsRunBy(step, scripts)?.map((script) => `${manager} run ${script}`) ?? step,
    );
  return steps.some((step) => /[;|&$`]|^(\w+=|cd\s|export\s)/.test(step)) ? null : steps;
}

/** Turns the test script into checks: the tests without watch mode, and lint steps separately. */
export function checksFromScripts(
  scripts: Scripts,
  manager: Manager,
  alsoTests: readonly string[] = [],
): StarterCheck[] {
  const real = [...TEST_SCRIPTS, ...alsoTests].filter(
    (name) => !PLACEHOLDER.test(scripts.get(name) ?? ''),
  );
  const ends = (name: string): boolean => (scripts.get(name) ?? '').search(WATCHING) === -1;
  const name = real.find(ends) ?? real[0];
  if (name === undefined) return [];

  const steps = stepsOf(name, scripts, manager);
  const lints = steps?.filter((step) => isLint(step, scripts)) ?? [];
  const tests = steps?.filter((step) => !lints.includes(step)) ?? [];
  const chain = (commands: string[]): string =>
    commands.map((command) => runProgram(manager, withoutWatching(command))).join(' && ');
  if (!steps && !ends(name)) {
    const body = withoutWatching(scripts.get(name) ?? '');
    return [{ name: 'tests', run: `PATH="$PWD/node_modules/.bin:$PATH"; ${body}` }];
  }
  if (lints.length === 0 && ends(name)) {
    // `bun test` starts Bun's own runner, and not the script.
    const hasShortForm = name === 'test' && manager !== 'bun';
    return [{ name: 'tests', run: hasShortForm ? `${manager} test` : `${manager} run ${name}` }];
  }
  const checks: StarterCheck[] = [
    { name: 'tests', run: chain(tests) },
    { name: 'lint', run: chain(lints), tree: 'submitted' },
  ];
  return checks.filter(({ run }) => run !== '');
}
