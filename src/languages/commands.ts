// What the words of a command mean. A command may mix the tools of several languages, so each pattern
// joins every language's words to those of the shell, and of tools that have no folder here.
import { posix } from 'node:path';
import type { PathTest } from '../lib/globs.js';
import { flagValues, wordsOf } from '../lib/shell.js';
import type { BaseFiles, CommandWords } from './project-rules.js';
import { anyOf, LANGUAGES } from './table.js';

const known = (kind: keyof CommandWords, usual: RegExp): string =>
  anyOf(({ project }) => project.words?.[kind], usual);
const anyWord = (kind: keyof CommandWords, usual: RegExp): RegExp =>
  new RegExp(`^${known(kind, usual)}$`);

const PREFIXES =
  /^(\w+=.*|exec|env|time|nice|command|if|then|else|do|!|\{|xvfb-run|timeout|\d+[smh]?|-.*)$/;
const LAUNCHERS = anyWord('launchers', /(ba|z|da)?sh|source|\.|run/);
const STARTS_NOTHING = /^(echo|printf|grep|which|type|cat|sed)\s|\s(install|add)(\s|$)/;

/** Whether a command only prints, searches or installs, whatever programs it names. */
export function startsNothing(command: string): boolean {
  return command.length >= 4000 || STARTS_NOTHING.test(command);
}

/** The program or script that a command executes, past variables, launchers and interpreters. */
export function executedWord(command: string): string | undefined {
  return wordsOf(command).find(
    (word) => !PREFIXES.test(word) && !LAUNCHERS.test(word.replace(/^.*bin\//, '')),
  );
}

const INTERPRETERS = known('interpreters', /(ba)?sh|perl/);
const OTHER_TEST_COMMANDS =
  /(swift|mix|deno|dart|flutter|zig build|bazel\w*|sbt|lein|stack|cabal|meson|just|task) test\b|(bats|prove)( |$)|docker.* (run|exec) .*test/;

/** A script or a Make target with tests in its name, unless a benchmark, or a tool's own command for them. */
export const TEST_COMMANDS = [
  new RegExp(
    String.raw`^(${INTERPRETERS} +|(?=\S*/))(?!\S*\bbench)\S*(\b|_)(run)?tests?(\b|_)\S*( |$)`,
  ),
  /^g?make (\S+ )*(\S*\btests?\b\S*|check)( |$)/,
  new RegExp(`^${known('testCommands', OTHER_TEST_COMMANDS)}`),
];
export const NOT_TESTS =
  /^(echo|printf|git|mkdir|cp|mv|rm|ls|cat|chmod|which|command|grep|for|case|\[+) |--version|\b(install|add|require|lint|format|fmt|clean|download|upload|set-?up|generate|prepare|seed)\b/;
export const BUILD_COMMAND = new RegExp(`^${known('buildCommands', /make( build| all)?$/)}`);
export const PREPARES_TESTS = new RegExp(
  known(
    'preparations',
    /\b(migrat(e|ions?)|seed|generate|codegen|db[:-]\w+|(db|database|schema)[ :](create|setup|push|load|update|upgrade))\b|^create(db|user) |^(psql|mysql) (.* )?(-[cfe]|--(command|file|execute)|<)[ =]/,
  ),
);
export const REPEATS_COMMAND = new RegExp(
  String.raw`\b${known('repeaters', /xargs|find|parallel|foreach|recursive/)}\b`,
);

/** A name with a dot, but for those that are reserved for one's own machine and for examples. */
const REMOTE_HOST = String.raw`(?!127\.|0\.0\.0\.0|[\w.-]*\b(example(\.\w+)?|test|invalid|local(host)?|docker\.internal)(?![\w.-]))[\w-]+\.\w`;
/** The address of a database on another machine: in a URL, a connection string, a variable or a flag. */
export const REMOTE_DATABASE = new RegExp(
  String.raw`(${[
    /\b(postg|pgsql|mysql|mariadb|mssql|sqlserver|redis|valkey|mongodb|libsql)[\w+]*:\/\/(\S*@)?(?![^\s/]*@)/,
    /[=;"' ](server|host)=(?=[^;\s]*(;| (dbname|port|user)=))(tcp:)?/,
    /(\bPG|(DB|DATABASE|POSTGRES|MYSQL|REDIS|MONGO)_)HOST(NAME)?=/,
    /\b(psql|mysql|createdb|dropdb|redis-cli) (.* )?(-h ?|--host[ =])/,
  ]
    .map(({ source }) => source)
    .join('|')})["']?${REMOTE_HOST}`,
  'i',
);
const REMOTE_PROGRAMS = [
  /ssh|scp|sftp|kubectl|aws|az|gcloud|gsutil|heroku|fly(ctl)?|railway|gh|gh-pages|semantic-release/,
  /(git|gem|supabase db) push|twine upload|rsync .* \S+:\S*|vercel .*--prod|wrangler .*--remote/,
  /(helm|terraform|tofu|pulumi|cdk) (\S+ )*(apply|destroy|install|uninstall|up|upgrade)/,
  /(vercel|netlify|firebase|wrangler|serverless|sls|sst|cdk|sam|kamal|cap) (\S+ )*deploy/,
  /(npm|pnpm|yarn( npm)?|bun|lerna|changeset|cargo|poetry|uv|hatch) (-\S+ )*publish(?!.* --dry-run)/,
  /(turbo|nx|rake|just|task) (.*[ ,])?(deploy|publish|release)([:,]\S+)?/,
  /(?!\S*test)(\S*\/)?(deploy|publish)\.\w+/,
].map(({ source }) => source);
const ACTS_REMOTELY = new RegExp(
  String.raw`(^|\$\(|\x60)((sudo|npx|bunx|node|tsx|python3?|(ba)?sh|\w+ (exec|dlx)|pnpm|yarn) (-\S+ )*)?(${REMOTE_PROGRAMS.join('|')})(@\S+)?( |$)|${anyOf(({ project }) => project.words?.deploys)}`,
);

/** Whether a simple command deploys, publishes, or works on another machine. No check may hold one. */
export function actsRemotely(command: string): boolean {
  const text = command.slice(0, 4000);
  return !/^(echo|printf) /.test(text) && (ACTS_REMOTELY.test(text) || REMOTE_DATABASE.test(text));
}

const DOWNLOADERS = known('needNetwork', /sudo|docker\S*|curl|wget|codecov|coveralls/);
export const NEEDS_NETWORK = new RegExp(
  String.raw`^(${DOWNLOADERS}|(\S+ ){1,3}(install|get|add|download|ci))( |$)`,
);
export const NEEDS_OWN_SETUP = new RegExp(
  String.raw`(^|[\s/])${anyOf(({ project }) => project.words?.needSetup)}(\s|$)`,
);

export const TAKES_VALUE = anyWord(
  'valueFlags',
  /-[ckmnopCDEFLPRWj]|--(filter|group|config(uration)?|test)/,
);
export const ONLY_ADDS = anyWord('addingFlags', /-v+|-q|--(verbose|quiet|cov\S*|all|ci|)/);
export const ONLY_PRINTS = anyWord('printingFlags', /-v+|-q|--verbose|--quiet/);
export const CHECKER_FLAGS = anyWord(
  'checkerFlags',
  /-p|--(ignore-path|config-path|configuration|project)/,
);

export const MACHINE_VARIABLE = anyWord(
  'machineVariables',
  /PATH|HOME|TMPDIR|\w+_HOME|\w*CACHE\w*|\w+_COLORS?|\d\w*|\w*\W[^]*/,
);
/** Other variables that a matrix sets, such as labels for uploads, would only multiply the checks. */
export const STEERS_TESTS = new RegExp(
  `FLAGS|OPT(ION)?S|ARGS|TAGS|FEATURES|WARNINGS|SETTINGS|DEBUG|^${known('steeringVariables', /TZ/)}$`,
);

const CONFIG_FLAGS = anyWord('configFlags', /-c|--config(-file|uration)?/);
const PRELOAD_FLAGS = anyWord('preloadFlags', /-r|--require/);
const SET_UP = LANGUAGES.flatMap(({ project }) => project.setUp ?? []);
const SET_UP_NAME = /test|spec|setup|config|helper|hook|register|mock|report|env|preload/i;
const SET_UP_CONFIG = new RegExp(anyOf(({ project }) => project.setUp?.configs, /config/));
const SET_UP_KEYS = new RegExp(
  String.raw`\b${anyOf(({ project }) => project.setUp?.keys)}['"]?\s*[:=]\s*(?<value>\[[^\]]{0,2000}\]|\S+)`,
  'g',
);
const MOST_CONFIG_FILES = 20;

/** For each file of settings or set-up that a runner's command names, the paths that it may have. */
export function settingsNamedBy(command: string): string[][] {
  const preloaded = flagValues(command, PRELOAD_FLAGS).filter((name) => SET_UP_NAME.test(name));
  const endings = ['', ...SET_UP.flatMap(({ extensions = [] }) => extensions.slice(0, 1))];
  const names = [...flagValues(command, CONFIG_FLAGS), ...preloaded];
  return names.map((name) => endings.map((end) => name + end));
}

/** The files to load before the tests that are named in the `given` ones, or in a runner's config. */
export async function findSetUpFiles(
  given: readonly string[],
  isConfig: PathTest,
  base: BaseFiles,
): Promise<string[]> {
  const usual = base.paths.filter((path) => SET_UP_CONFIG.test(path) && isConfig(path));
  const configs = [...SET_UP.flatMap(({ manifests = [] }) => manifests), ...given, ...usual];
  const endings = ['', ...SET_UP.flatMap(({ extensions = [] }) => extensions)];
  const found = configs.slice(0, MOST_CONFIG_FILES).map(async (config) => {
    const settings = [...(await base.read(config)).matchAll(SET_UP_KEYS)];
    const text = settings.map(({ groups }) => groups?.value).join(' ');
    return (text.replaceAll('<rootDir>', '.').match(/[\w./-]+/g) ?? [])
      .filter((name) => SET_UP_NAME.test(name))
      .flatMap((name) => endings.map((end) => posix.join(posix.dirname(config), name + end)))
      .filter((path) => base.has(path));
  });
  return (await Promise.all(found)).flat();
}
