import { posix } from 'node:path';
import type { Check } from '../config/schema.js';
import { namedInError, showsError } from '../languages/dependencies.js';
import { TOOLCHAINS } from '../languages/table.js';
import type { Obstacle } from '../languages/toolchain.js';
import { isWithin } from '../lib/paths.js';
import { listSome, printable, truncate } from '../lib/text.js';
import { PRESETS } from './services/presets.js';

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
  /** Build folders that the checkout has, and that git ignores, so that no copy has them. */
  readonly builds: readonly string[];
  /** The names of the variables that are set outside the sandbox. */
  readonly variables: readonly string[];
}

const namesPort = (text: string, port: number): boolean => new RegExp(`\\b${port}\\b`).test(text);

/** Where the loopback is the host's, a service takes a free port, which the tests may not read. */
function bypassedService(text: string, services: Check['services'] = []): Obstacle | undefined {
  const { use } =
    services.find(({ use, port }) => use && !port && namesPort(text, PRESETS[use].port)) ?? {};
  if (!use || !showsError(text, 'blockedConnection', 'refusedConnection')) return undefined;
  const { port } = PRESETS[use];
  return {
    cause: `it connects to port ${port}, and not to the service "${use}"`,
    remedy: `have the tests read the service's variables, or give the service port = ${port}`,
  };
}

/** A server of the sandbox's own is safest, so that is offered first. */
function connectionRemedy(text: string): string {
  const preset = Object.entries(PRESETS).find(([, { port }]) => namesPort(text, port));
  if (preset) return `add a [[service]] with use = "${preset[0]}" to the check file`;
  return /\b(localhost|127\.0\.0\.1)\b/.test(text)
    ? 'start that server with a [[service]], or give the check its port in "ports", or network = true'
    : 'add network = true to the check';
}

const NOT_FOUND =
  /(cannot|could not|unable to|failed to) (find|resolve|load|open)|not found|no such file|no module named/i;

/** What follows is the file that asked, and not the one that is missed. */
const ASKED_BY = / from .*/;
const NAMES_OWN_FILE = /['"]\.\.?\/[./]*\w/;

/** `isSure`: the error names the folder. Otherwise any of them may be what is missed. */
export function missingBuild(
  text: string,
  { builds }: Surroundings,
  isSure: boolean,
): Obstacle | undefined {
  // Every stack passes through some tool's own build folder, so only the error's line counts.
  const errors = text
    .split('\n')
    .flatMap((line) => (NOT_FOUND.test(line) ? line.replace(ASKED_BY, '') : []));
  // Paths in the copy are relative by now, so an absolute one is the machine's.
  const paths = errors.flatMap((line) => line.match(/[\w@./-]+/g) ?? []);
  const parts = paths.flatMap((path) => (path.indexOf('/') > 0 ? path.split('/') : []));
  const named = builds.filter((folder) => parts.includes(posix.basename(folder)));
  const mayBeAny = !isSure && errors.some((line) => !NAMES_OWN_FILE.test(line));
  const missed = named.length === 0 && mayBeAny ? builds : named;
  if (missed.length === 0) return undefined;
  return {
    cause: `it most likely needs ${listSome(missed)}, which git ignores, so that no clean copy has it`,
    remedy: "put the step that builds it before the tests, in the check's command",
  };
}

const OFFLINE_OBSTACLES = TOOLCHAINS.flatMap(({ offlineObstacles = [] }) => offlineObstacles);
const MACHINE_OBSTACLES = TOOLCHAINS.flatMap(({ machineObstacles = [] }) => machineObstacles);
const REFUSED_ACCESS = /read-only file system|operation not permitted/i;
/** On macOS, ps is setuid, and no sandbox may start such a program. */
const REFUSED_PS =
  /(?:^|[\s'"]|\/bin\/)ps['"]?:? (?:EPERM|operation not permitted)|operation not permitted(?::| -) '?(?:\/bin\/)?ps(?:'|$)/im;
const ABSOLUTE_PATH = /(?<=^|[\s'"‘`(])\/[^\s'"’`:,)]+/g;

const VARIABLE = String.raw`[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+`;
const MISSING_VARIABLE = [
  `[Ee]nv(?:ironment)?[ .]?(?:[Vv]ar(?:iable)?)?(?: not found| missing)?:? ?['"\`$]?(${VARIABLE})\\b`,
  `\\b(${VARIABLE})['"\`]?:? (?:env\\w* var\\w* )?(?:is |was |must be )?(?:not set|unset|required|missing|set\\b|unbound variable|parameter not set)`,
  `(?:[Mm]issing|[Ss]et)(?: the)? ['"\`$]?(${VARIABLE})\\b`,
  `\\b(?:missing|not set)\\b.{0,100}\\b(${VARIABLE})['"\`]? env\\w* var`,
  // Libraries that check the settings against a schema.
  `required (?:property|key|setting):? ['"\`]?(${VARIABLE})\\b`,
  `\\b(${VARIABLE})['"]?(?:: \\[? ?['"]?|\\n[E ]+Field )[Rr]equired`,
  `"undefined",\\s+"path": \\[\\s*"(${VARIABLE})"`,
].map((source) => new RegExp(source));
const SETTING_NAME = /_(URL|URI|DSN|HOST|PORT|TOKEN|KEY|SECRET|PASSWORD|USER|HOME|ENV)$/;
const MISSING_REMOTE = [
  /No such remote|does not appear to be a git repository|No (configured|remote) (push destination|repository|configured)/,
  /\bgit\b.{0,40}\b(remote|origin)\b.*(non-zero|exit|failed)|Command failed: git .*\b(remote|origin)\b/,
  // Tools that read the list of remotes themselves, and say so in their own words.
  /(not|n't|unable to|failed to) (find|get|detect|determine)\b.{0,30}\b(git remote|remote\W{1,2}origin|origin\W{1,2}remote)\b/i,
  /\bremote (named )?\W?origin\W? (not found|(does|did)( not|n't) exist)/i,
];

/** For a command that ended before any test failed. In a test, these would be the code's own errors. */
export function findWrongCommand(
  output: string,
  check: Check,
  { isBehind }: Surroundings,
): Obstacle | undefined {
  const text = printable(output);
  const script = namedInError(text, 'missingScript');
  const named = namedInError(text, 'wrongCommand');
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
  return showsError(
    printable(output),
    'blockedConnection',
    'refusedConnection',
    'offline',
    'registryFailed',
  );
}

/** Whether a failure may come from a package that is not installed. */
export function lacksPackages(output: string): boolean {
  return cannotDownload(output) || showsError(output, 'missingPackage', 'unresolvedPackage');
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

export const isOfMachine = (obstacle: Obstacle | undefined): boolean =>
  MACHINE_OBSTACLES.some(([, known]) => known === obstacle);

/** The obstacle that a command's output, or a failed test's message, shows. */
export function findObstacle(
  output: string,
  check: Pick<Check, 'env' | 'pass_env' | 'network' | 'services'>,
  surroundings: Surroundings,
): Obstacle | undefined {
  const text = printable(output);
  const ofMachine = MACHINE_OBSTACLES.find(([pattern]) => pattern.test(text));
  if (ofMachine) return ofMachine[1];
  const install = dependencyRemedy(surroundings);
  const program = namedInError(text, 'missingProgram');
  if (program) {
    const remedy =
      install ??
      'install it where the checks run, or add a [[setup]] that installs it in a "link" folder';
    return { cause: `the program ${truncate(program, 80)} is missing`, remedy };
  }
  const unbuilt = missingBuild(text, surroundings, true);
  if (unbuilt) return unbuilt;
  // With no dependency folder to blame, a missing module may be the very work that was asked for.
  const missing = namedInError(text, 'missingPackage');
  if (missing && install)
    return { cause: `the package ${truncate(missing, 80)} is missing`, remedy: install };
  const known = OFFLINE_OBSTACLES.find(([pattern]) => pattern.test(text));
  if (!check.network && known) return known[1];
  if (!check.network && showsError(text, 'offline')) {
    return {
      cause: 'it needs to download packages',
      remedy: 'add a [[setup]] that downloads them, or network = true to the check',
    };
  }
  const variable =
    namedInError(text, 'missingKey') ??
    MISSING_VARIABLE.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  // A missing key may as well be that of some table of the code's own.
  const isVariable =
    !showsError(text, 'missingKey') ||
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
  const bypassed = bypassedService(text, check.services);
  if (bypassed || !surroundings.isSandboxed) return bypassed;
  if (!check.network && showsError(text, 'blockedConnection', 'refusedConnection')) {
    return { cause: 'a connection was blocked', remedy: connectionRemedy(text) };
  }
  if (REFUSED_PS.test(text)) {
    return {
      cause: 'it starts ps, which macOS allows in no sandbox',
      remedy: 'run the checks on Linux, as `init --github --runner ubuntu-latest` does',
    };
  }
  return refusedAccess(text, surroundings);
}
