import { posix } from 'node:path';
import type { Check } from '../config/schema.js';
import { isWithin } from '../lib/paths.js';
import { printable, truncate } from '../lib/text.js';

/** What a check is given, as far as it explains why the check could not run. */
export interface Surroundings {
  readonly home: string;
  readonly isSandboxed: boolean;
  /** The credential files and folders that the sandbox hides. */
  readonly credentials: readonly string[];
  /** The base has commits that the change lacks. */
  readonly isBehind: boolean;
  /** Dependency folders that the checkout has and the check doesn't get, or that are not installed. */
  readonly unlinked: readonly string[];
  readonly uninstalled: readonly string[];
  /** The names of the variables that are set outside the sandbox. */
  readonly variables: readonly string[];
}

/** Something outside the change that stopped a command. Two are the same if their text is. */
export interface Obstacle {
  readonly cause: string;
  readonly remedy: string;
}

const MISSING_PROGRAM = [
  /(?:^|: )([^\s:]+): (?:command )?not found$/m,
  /\b(?:env|make|bash|sh)(?:\[\d+\])?: (?:line \d+: )?['‘]?([^\s:'’]+)['’]?: (?:No such file or directory|Command not found)/,
  /\bpython[\d.]*: No module named '?([\w.]+)/,
  /\bspawn(?:Sync)? (\S+) ENOENT/,
  /exec: "([^"]+)": executable file not found/,
  /linker `([^`]+)` not found/,
  /Cannot run program "([^"]+)"/,
];
const MISSING_PACKAGE =
  /Cannot find (?:module|package) '((?:\S*node_modules\/)?[@\w][^']*)'|No module named '([\w.]+)'/;
const BLOCKED_CONNECTION =
  /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND)\b|network is unreachable|failure in name resolution|could(?: not|n't) resolve host|nodename nor servname|name or service not known|UnknownHostException|dial tcp: lookup|connect EPERM/i;
const REFUSED_CONNECTION =
  /\bECONNREFUSED\b|connection refused|(?:failed to|could(?: not|n't)) connect to/i;
const NO_DOWNLOADS = /GOPROXY=off|\boffline mode\b|but --offline was specified/;
const NO_REGISTRY =
  /\b(ENOTCACHED|ETIMEDOUT|ECONNRESET|E40[13]|E50[023])\b|NewConnectionError|ProxyError|\b(401|403|50[23]) (Unauthorized|Forbidden|Bad Gateway|Service Unavailable)/;
const UNRESOLVED =
  /Could not find (gem|\S+ in (locally|any))|Failed to resolve import|Could not resolve (all|dependencies)|no matching package named|vendor\/autoload\.php/;
const PINNED_PNPM = /\bmkdir '[^']*\/\.tools\/(@pnpm\+|pnpm\b)|Failed to switch pnpm to/;
const REFUSED_ACCESS = /read-only file system|operation not permitted/i;
/** On macOS, ps is setuid, and no sandbox may start such a program. */
const REFUSED_PS =
  /(?:^|[\s'"]|\/bin\/)ps['"]?:? (?:EPERM|operation not permitted)|operation not permitted(?::| -) '?(?:\/bin\/)?ps(?:'|$)/im;
const ABSOLUTE_PATH = /(?<=^|[\s'"‘`(])\/[^\s'"’`:,)]+/g;

const VARIABLE = String.raw`[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+`;
const MISSING_VARIABLE = [
  `KeyError: '(${VARIABLE})'`,
  `[Ee]nv(?:ironment)?[ .]?(?:[Vv]ar(?:iable)?)?(?: not found| missing)?:? ?['"\`$]?(${VARIABLE})\\b`,
  `\\b(${VARIABLE})['"\`]?:? (?:env\\w* var\\w* )?(?:is |was |must be )?(?:not set|unset|required|missing|set\\b|unbound variable|parameter not set)`,
  `(?:[Mm]issing|[Ss]et)(?: the)? ['"\`$]?(${VARIABLE})\\b`,
].map((source) => new RegExp(source));
const SETTING_NAME = /_(URL|URI|DSN|HOST|PORT|TOKEN|KEY|SECRET|PASSWORD|USER|HOME|ENV)$/;
const MISSING_REMOTE = [
  /No such remote|does not appear to be a git repository|No (configured|remote) (push destination|repository|configured)/,
  /\bgit\b.{0,40}\b(remote|origin)\b.*(non-zero|exit|failed)|Command failed: git .*\b(remote|origin)\b/,
  // Tools that read the list of remotes themselves, and say so in their own words.
  /(not|n't|unable to|failed to) (find|get|detect|determine)\b.{0,30}\b(git remote|remote\W{1,2}origin|origin\W{1,2}remote)\b/i,
  /\bremote (named )?\W?origin\W? (not found|(does|did)( not|n't) exist)/i,
];
/** How shells, interpreters and build tools say that they cannot do what their command line asks. */
const WRONG_COMMAND = [
  /\b(?:sh: \d+: (?:cannot|Can't) open|python[\d.]*: can't open file) '?([^\s:']+)/,
  /Missing script: "?([^\s"]+)/,
  /No rule to make target [`']([^']+)'\. +Stop/,
  /(?:pytest|unittest)\S*: error: unrecognized arguments: (\S+)/,
  /(?:file or directory not found|Start directory is not importable): '?([^\s']+)/,
  /^(?:node: bad option:|Could not find|error: no such command:|go \w+: unknown command) ['`]?([^\s'`]+)/m,
];

/** For a command that ended before any test failed. In a test, these would be the code's own errors. */
export function findWrongCommand(
  output: string,
  check: Check,
  { isBehind }: Surroundings,
): Obstacle | undefined {
  const text = printable(output);
  const script = /Cannot find module '([^']+)'[^]*requireStack: \[\]/.exec(text)?.[1];
  const named = WRONG_COMMAND.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const what = named ?? (script && check.run.includes(script) ? script : undefined);
  if (!what) return undefined;
  const merge = isBehind
    ? 'if the base has gained it since this branch began, merge the base in; otherwise '
    : '';
  return {
    cause: `its command names ${truncate(what, 80)}, which is not there`,
    remedy: `${merge}correct the check's "run"`,
  };
}

/** Whether an installer's output shows that it could not reach its packages. */
export function cannotDownload(output: string): boolean {
  return [BLOCKED_CONNECTION, REFUSED_CONNECTION, NO_DOWNLOADS, NO_REGISTRY].some((pattern) =>
    pattern.test(printable(output)),
  );
}

/** Whether a failure may come from a package that is not installed. */
export function lacksPackages(output: string): boolean {
  return cannotDownload(output) || MISSING_PACKAGE.test(output) || UNRESOLVED.test(output);
}

function dependencyRemedy({ unlinked, uninstalled }: Surroundings): string | undefined {
  if (unlinked.length > 0)
    return `add link = ${JSON.stringify(unlinked)} at the top of the check file`;
  return uninstalled.length > 0
    ? `install ${uninstalled.join(' and ')}, or add a [[setup]] that does`
    : undefined;
}

function refusedAccess(text: string, { home, credentials }: Surroundings): Obstacle | undefined {
  const line = text.split('\n').findLast((each) => REFUSED_ACCESS.test(each));
  const file = line?.slice(0, 1000).match(ABSOLUTE_PATH)?.at(-1);
  if (!line || !file) return undefined;
  // "writes" never opens a credential, and the refusal was most likely of a read.
  if (credentials.some((hidden) => isWithin(file, hidden))) {
    return {
      cause: `the sandbox hides ${file}, which may hold credentials`,
      remedy:
        'give the tool its settings in the repository or under "env", and keep COUNTERCHECK_CACHE_DIR outside the home folder',
    };
  }
  // The home folder itself can never be opened, so a new entry in it is named whole.
  const parent = posix.dirname(file);
  const folder = /mkdir|directory/i.test(line) || isWithin(home, parent) ? file : parent;
  const written = isWithin(folder, home) ? `{home}${folder.slice(home.length)}` : folder;
  return {
    cause: `a write in ${folder} was refused`,
    remedy: `add writes = [${JSON.stringify(written)}] to the check`,
  };
}

/** The obstacle that a command's output, or a failed test's message, shows. */
export function findObstacle(
  output: string,
  check: Pick<Check, 'env' | 'pass_env' | 'network'>,
  surroundings: Surroundings,
): Obstacle | undefined {
  const text = printable(output);
  const install = dependencyRemedy(surroundings);
  const program = MISSING_PROGRAM.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  if (program) {
    const remedy =
      install ??
      'install it where the checks run, or add a [[setup]] that installs it in a "link" folder';
    return { cause: `the program ${truncate(program, 80)} is missing`, remedy };
  }
  // With no dependency folder to blame, a missing module may be the very work that was asked for.
  const [, nodePackage, pythonPackage] = MISSING_PACKAGE.exec(text) ?? [];
  const missing = nodePackage ?? pythonPackage;
  if (missing && install)
    return { cause: `the package ${truncate(missing, 80)} is missing`, remedy: install };
  if (!check.network && PINNED_PNPM.test(text)) {
    return {
      cause: 'the version of pnpm that the project pins has not been downloaded',
      remedy: 'run `pnpm install` once in the checkout, or add network = true to the check',
    };
  }
  if (!check.network && NO_DOWNLOADS.test(text)) {
    return {
      cause: 'it needs to download packages',
      remedy: 'add a [[setup]] that downloads them, or network = true to the check',
    };
  }
  const variable = MISSING_VARIABLE.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  // A KeyError may as well be about some table of the code's own.
  const isVariable =
    !text.includes('KeyError') ||
    surroundings.variables.includes(variable ?? '') ||
    SETTING_NAME.test(variable ?? '');
  if (variable && !(variable in check.env) && !check.pass_env.includes(variable) && isVariable) {
    return {
      cause: `the variable ${truncate(variable, 80)} is not set`,
      remedy: `add pass_env = ["${truncate(variable, 80)}"] to the check, or give it a value under "env"`,
    };
  }
  if (MISSING_REMOTE.some((pattern) => pattern.test(text))) {
    return {
      cause: 'it needs a git remote, and a copy has none',
      remedy: "begin the check's command with `git remote add origin URL &&`",
    };
  }
  if (!surroundings.isSandboxed) return undefined;
  if (!check.network && (BLOCKED_CONNECTION.test(text) || REFUSED_CONNECTION.test(text))) {
    return { cause: 'a connection was blocked', remedy: 'add network = true to the check' };
  }
  if (REFUSED_PS.test(text)) {
    return {
      cause: 'it starts ps, which macOS allows in no sandbox',
      remedy: 'run the checks on Linux, as `init --github --runner ubuntu-latest` does',
    };
  }
  return refusedAccess(text, surroundings);
}
