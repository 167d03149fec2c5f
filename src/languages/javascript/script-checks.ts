import { minimatch } from 'minimatch';
import { MAKEFILES } from '../../lib/makefile.js';
import { possibleCommands, splitAt, wordsOf } from '../../lib/shell.js';
import type { Scripts } from '../project-rules.js';
import { lintAndTests, type Project, type StarterCheck } from '../shared/starter.js';
import { checkFor, type Chosen, type Reader, sift, type Stated, textOf } from '../shared/stated.js';
import { packageScripts, reachOf, withHooks } from './package-scripts.js';
import { fanOutOf } from './packages.js';

export type Manager = 'npm' | 'pnpm' | 'yarn' | 'bun';

const EXEC = { npm: 'npx --no --', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' };
const TEST_SCRIPTS = ['test', 'test:ci', 'test:run', 'test:once', 'test:unit', 'tests', 'unit'];
const PLACEHOLDER = /no test specified|^\s*(echo\s[^&;|]*(&&\s*)?)?(exit \d|true)?\s*$/i;
const WATCHING =
  /\s(--watch(All)?(=true)?|--ui)(?=\s|$)|(?<=\bvitest)\s(watch|dev)\b|(?<=\b(vitest|mocha))\s-w\b/g;
const UPLOADING =
  /\s*(&&\s*(cat \S+\s*\|\s*)?|\|\s*)(npx |\S*\/)?(codecov|coveralls)\b[^&|;]*?(?=\s*(&&|$))/g;
const COVERAGE_TOOL = /^(c8|nyc)( -\S+)* /;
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
  const [program = '', ...words] = wordsOf(step);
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
  const steps = splitAt(text, '&&').flatMap(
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

const STATED_CALL =
  /^(?!bun test)(npm|pnpm|yarn|bun|node --run)(?: run(?:-script)?)?(?: -s| --silent)? (\w[\w:.-]*)(?: -s| --silent| --if-present)*(?: --)?(?: ([^]*))?$/;
const EXEC_PREFIX = /^(npx( --no| -y| --yes)?|(npm|pnpm|yarn) exec|bunx|pnpm|yarn)( --)? (?!-)/;
const RUNNER =
  /^(\S*\/)?(node|tsx|bun|jest|vitest|mocha|ava|tap|jasmine|c8|nyc|cross-env|playwright|cypress) /;
const IN_WORKSPACES = /^(npm|pnpm|yarn|bun|turbo|nx|lerna) (.* )?test(:\S+)?( |$)/;
export const NEEDS_BROWSER = /\b(playwright test|cypress run|wdio|karma start)\b/;
const STARTS_SITE = /server-(and-)?test|start-test|\b(concurrently|run-p) /;
/** A command with one of these runs a part of the tests, or other ones. */
export const IS_PARTIAL =
  /e2e|playwright|cypress|integration|browser|smoke|types?\b|lint|docs?\b|examples?|size| (-t|-g|-w|--(grep|filter|project|workspace))[ =]/i;

function scriptIn(text: string, scripts: Scripts): { name: string; args: string } | undefined {
  const [, manager, given = '', args = ''] = STATED_CALL.exec(text) ?? [];
  const name = manager === 'npm' && given === 't' ? 'test' : given;
  // Before a `--`, npm takes flags for its own, as pnpm and Yarn do not.
  const isPlain = manager !== 'npm' || args === '' || text.endsWith(` -- ${args}`);
  return scripts.has(name) && isPlain && !/^npm (ci|install)/.test(text)
    ? { name, args }
    : undefined;
}

/** Why a browser suite cannot run offline, given all the shell text behind it. */
export function browserObstacle(project: Project, text: string, env = {}): string | undefined {
  if (!NEEDS_BROWSER.test(text)) return undefined;
  const driver = /\b(playwright|cypress) (test|run)\b/.exec(text)?.[1];
  if (!driver) return 'it needs a browser that no set-up installs';
  const config = project.files
    .filter((path) => new RegExp(`(^|/)${driver}[^/]*\\.config\\.[^/]+$`).test(path))
    .map((path) => project.read(path).replace(/^\s*(\/\/|\/?\*).*/gm, ''))
    .join('\n');
  const isRemote = Object.entries(env).some((pair) =>
    /(BASE|PREVIEW)_?URL=https:/i.test(pair.join('=')),
  );
  const startsServer = /\bwebServer\b/.test(config) || STARTS_SITE.test(text);
  return isRemote || (!startsServer && /\bbaseURL\b/i.test(config))
    ? 'it needs a site that it does not start'
    : undefined;
}

/** A command with the text of the scripts that it calls, in the root and in any package. */
export function textBehind(project: Project, command: string): string {
  const scripts = packageScripts.read(project.read('package.json'));
  const reach = reachOf('', new Map(scripts).set('', command));
  const inPackages = possibleCommands(reach).flatMap((each) => {
    const { packages = [], scripts: names = [] } = fanOutOf(wordsOf(each), project) ?? {};
    return packages.flatMap((it) => names.map((name) => reachOf(name, it.scripts)));
  });
  return [reach, ...inPackages].join('\n');
}

function readerFor(project: Project, scripts: Scripts, manager: Manager): Reader {
  const usual = findTestScript(scripts);
  return (command, startsRunner) => {
    // The shards together are the whole suite.
    const { words, dropped } = sift(command.words, null, /^--(test-)?shard$/);
    const text = textOf({ words }).replace(/ --$/, '');
    const script = scriptIn(text, scripts);
    const obstacleOf = (): string | undefined =>
      browserObstacle(project, textBehind(project, text), command.env);
    if (!script) {
      const bare = text.replace(EXEC_PREFIX, '');
      if (RUNNER.test(`${bare} `) && (startsRunner(bare) || NEEDS_BROWSER.test(bare)))
        return { words: runProgram(manager, bare).split(' '), dropped, obstacle: obstacleOf() };
      const isInWorkspaces = IN_WORKSPACES.test(text.replace(/^npx /, ''));
      return isInWorkspaces && !/^\w+ (run )?test\S*( --if-present)?$/.test(text)
        ? { words, dropped, obstacle: obstacleOf() }
        : null;
    }
    const { name, args } = script;
    const reach = reachOf(name, scripts);
    const isNamed =
      /(^|[:_-])(tests?|specs?|cover(age)?|e2e)($|[:_-])/.test(name) &&
      !/build|lint|upload|report|clean|install|setup/.test(name);
    const isTests =
      (isNamed && !/no test specified/.test(reach)) || possibleCommands(reach).some(startsRunner);
    if (!isTests || /^(release|publish|deploy|prepublish)/.test(name)) return null;
    return {
      words: [manager, 'run', name, ...(args ? ['--', ...args.split(' ')] : [])],
      dropped,
      obstacle: name === usual && !/playwright|cypress/.test(reach) ? undefined : obstacleOf(),
    };
  };
}

/** The checks for what CI runs, and the `usual` ones too where that is only a part of the tests. */
export function statedChecks(
  project: Project,
  manager: Manager,
  stated: Stated,
  usual: StarterCheck[],
): StarterCheck[] {
  const scripts = packageScripts.read(project.read('package.json'));
  const chosen = stated.choose(readerFor(project, scripts, manager));
  // Without CI, the project's own test script says more than a Makefile that wraps it.
  const isOnlyMake = chosen.every(({ source }) => MAKEFILES.some((name) => source.endsWith(name)));
  if (isOnlyMake && findTestScript(scripts)) return usual;
  // A script such as `c8 npm test` runs the command that it wraps, which need not run again.
  const isWrapped = ({ typed, env }: Chosen): boolean =>
    chosen.some((other) => {
      const body = scripts.get(scriptCalledBy(textOf(other)) ?? '') ?? '';
      const hasVariables = Object.entries(env).every(([name, value]) => other.env[name] === value);
      return hasVariables && body.replace(COVERAGE_TOOL, '') === typed;
    });
  const checks = chosen.flatMap((command) => {
    if (isWrapped(command)) return [];
    const script = scriptIn(textOf(command), scripts);
    if (!script) return checkFor(command);
    return checksFromScript(script.name, scripts, manager, script.args).map((check) => {
      const placed = checkFor(command, check.run);
      return {
        ...placed,
        ...check,
        run: placed.run,
        dropped: [...command.dropped, ...(check.dropped ?? [])],
      };
    });
  });
  const hasAll =
    checks.some(({ name }) => name === 'tests') &&
    chosen.some((command) => !IS_PARTIAL.test(textOf(command)));
  const all = [...(hasAll ? [] : usual), ...checks];
  return all.filter(
    (check, at) => check.name !== 'lint' || all.findIndex(({ run }) => run === check.run) === at,
  );
}
