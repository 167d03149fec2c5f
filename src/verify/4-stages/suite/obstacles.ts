import { posix } from 'node:path';
import type { Check } from '../../../config/schema.js';
import { isWithin } from '../../../lib/paths.js';
import { printable, truncate } from '../../../lib/text.js';

/** What a check is given, as far as it explains why the check could not run. */
export interface Surroundings {
  readonly home: string;
  readonly isSandboxed: boolean;
  /** Dependency folders that the checkout has and the check doesn't get, or that are not installed. */
  readonly unlinked: readonly string[];
  readonly uninstalled: readonly string[];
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
const REFUSED_WRITE = /read-only file system|operation not permitted/i;
const ABSOLUTE_PATH = /(?<=^|[\s'"‘`(])\/[^\s'"’`:,)]+/g;

function dependencyRemedy({ unlinked, uninstalled }: Surroundings): string | undefined {
  if (unlinked.length > 0)
    return `add link = ${JSON.stringify(unlinked)} at the top of the check file`;
  return uninstalled.length > 0
    ? `install ${uninstalled.join(' and ')}, or add a [[setup]] that does`
    : undefined;
}

function refusedWrite(text: string, { home }: Surroundings): Obstacle | undefined {
  const line = text.split('\n').findLast((each) => REFUSED_WRITE.test(each));
  const file = line?.slice(0, 1000).match(ABSOLUTE_PATH)?.at(-1);
  if (!line || !file) return undefined;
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
  check: Check,
  surroundings: Surroundings,
): Obstacle | undefined {
  const text = printable(output);
  const install = dependencyRemedy(surroundings);
  const program = MISSING_PROGRAM.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  if (program) {
    const remedy =
      install ??
      'install it on this machine, or add a [[setup]] that installs it in a "link" folder';
    return { cause: `the program ${truncate(program, 80)} is missing`, remedy };
  }
  // With no dependency folder to blame, a missing module may be the very work that was asked for.
  const [, nodePackage, pythonPackage] = MISSING_PACKAGE.exec(text) ?? [];
  const missing = nodePackage ?? pythonPackage;
  if (missing && install)
    return { cause: `the package ${truncate(missing, 80)} is missing`, remedy: install };
  if (!check.network && NO_DOWNLOADS.test(text)) {
    return {
      cause: 'it needs to download packages',
      remedy: 'add a [[setup]] that downloads them, or network = true to the check',
    };
  }
  if (!surroundings.isSandboxed) return undefined;
  if (!check.network && (BLOCKED_CONNECTION.test(text) || REFUSED_CONNECTION.test(text))) {
    return { cause: 'a connection was blocked', remedy: 'add network = true to the check' };
  }
  return refusedWrite(text, surroundings);
}
