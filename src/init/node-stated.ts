import { splitCommands } from '../verify/change/harness/commands.js';
import {
  checksFromScript,
  findTestScript,
  type Manager,
  reachOf,
  runProgram,
  type Scripts,
} from './node-scripts.js';
import type { StarterCheck } from './project.js';
import { MAKEFILES, startsRunner, textOf } from './stated/commands.js';
import { sift } from './stated/shell-words.js';
import { checkFor, type Reader, type Stated } from './stated/stated.js';

const SCRIPT_CALL =
  /^(?!bun test)(npm|pnpm|yarn|bun|node --run)(?: run(?:-script)?)?(?: -s| --silent)? (\w[\w:.-]*)(?: -s| --silent| --if-present)*(?: --)?(?: ([^]*))?$/;
const EXEC = /^(npx( --no| -y| --yes)?|(npm|pnpm|yarn) exec|bunx|pnpm|yarn)( --)? (?!-)/;
const RUNNER = /^(\S*\/)?(node|tsx|bun|jest|vitest|mocha|ava|tap|jasmine|c8|nyc|cross-env) /;
const IN_WORKSPACES = /^(npm|pnpm|yarn|bun|turbo|nx|lerna) (.* )?test(:\S+)?( |$)/;
const NEEDS_BROWSER = /\b(playwright test|cypress run|wdio|karma start)\b/;
/** A command with one of these runs a part of the tests, or other ones. */
const IS_PARTIAL =
  /e2e|integration|browser|smoke|types?\b|lint|docs?\b|examples?|size| (-t|-g|-w|--(grep|filter|project|workspace))[ =]/i;

function scriptIn(text: string, scripts: Scripts): { name: string; args: string } | undefined {
  const [, manager, given = '', args = ''] = SCRIPT_CALL.exec(text) ?? [];
  const name = manager === 'npm' && given === 't' ? 'test' : given;
  // Before a `--`, npm takes flags for its own, as pnpm and Yarn do not.
  const isPlain = manager !== 'npm' || args === '' || text.endsWith(` -- ${args}`);
  return scripts.has(name) && isPlain && !/^npm (ci|install)/.test(text)
    ? { name, args }
    : undefined;
}

function readerFor(scripts: Scripts, manager: Manager): Reader {
  const usual = findTestScript(scripts);
  return (command) => {
    // The shards together are the whole suite.
    const { words, dropped } = sift(command.words, null, /^--(test-)?shard$/);
    const text = textOf({ words }).replace(/ --$/, '');
    const script = scriptIn(text, scripts);
    if (!script) {
      const bare = text.replace(EXEC, '');
      if (RUNNER.test(`${bare} `) && startsRunner(bare))
        return { words: runProgram(manager, bare).split(' '), dropped };
      const isInWorkspaces =
        IN_WORKSPACES.test(text.replace(/^npx /, '')) && !NEEDS_BROWSER.test(text);
      return isInWorkspaces && !/^\w+ (run )?test\S*( --if-present)?$/.test(text)
        ? { words, dropped }
        : null;
    }
    const { name, args } = script;
    const reach = reachOf(name, scripts);
    const isNamed =
      /(^|[:_-])(tests?|specs?|cover(age)?|e2e)($|[:_-])/.test(name) &&
      !/build|lint|upload|report|clean|install|setup/.test(name);
    const isTests =
      (isNamed && !/no test specified/.test(reach)) || splitCommands(reach).some(startsRunner);
    if (!isTests || /^(release|publish|deploy|prepublish)/.test(name)) return null;
    const needsBrowser = name !== usual && NEEDS_BROWSER.test(reach);
    return {
      words: [manager, 'run', name, ...(args ? ['--', ...args.split(' ')] : [])],
      dropped,
      obstacle: needsBrowser ? 'it needs a browser that no set-up installs' : undefined,
    };
  };
}

/** The checks for what CI runs, and the `usual` ones too where that is only a part of the tests. */
export function statedChecks(
  scripts: Scripts,
  manager: Manager,
  stated: Stated,
  usual: StarterCheck[],
): StarterCheck[] {
  const chosen = stated.choose(readerFor(scripts, manager));
  // Without CI, the project's own test script says more than a Makefile that wraps it.
  const isOnlyMake = chosen.every(({ source }) => MAKEFILES.some((name) => source.endsWith(name)));
  if (isOnlyMake && findTestScript(scripts)) return usual;
  const checks = chosen.flatMap((command) => {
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
