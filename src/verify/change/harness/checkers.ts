import { posix } from 'node:path';
import type { Check } from '../../../config/schema.js';
import { CHECKER_FLAGS } from '../../../languages/commands.js';
import { languageOf } from '../../../languages/parse.js';
import type { BaseFiles } from '../../../languages/project-rules.js';
import { LANGUAGES } from '../../../languages/table.js';
import { matchAny, type PathTest } from '../../../lib/globs.js';
import { flagValues } from '../../../lib/shell.js';
import type { FileChange } from '../../../model/tree.js';
import { type Launch, traceLaunch } from './launch.js';
import { buildHarnessLock, type HarnessLock, NO_HARNESS } from './lock.js';

/** What steers the type checkers and linters that the checks start. */
export interface Checkers {
  readonly lock: HarnessLock;
  /** The names of the checks that start one. */
  readonly checks: ReadonlySet<string>;
}

// A compiler checks types as it builds, but the way that a project is built may change.
const BUILDS = /build|compile|bundle|prepare/i;

const RULES = LANGUAGES.map(({ project }) => project);
const CHECKERS = RULES.flatMap(({ checkers = [] }) => checkers);

export const isTypeTest: PathTest = matchAny(RULES.flatMap(({ typeTests = [] }) => typeTests));

/** The files that the checkers' flags name, from any of the folders that they start in. */
function namedFiles({ steps, folders }: Launch, base: BaseFiles): string[] {
  return steps
    .flatMap(({ command, startsRunner }) =>
      startsRunner ? flagValues(command, CHECKER_FLAGS) : [],
    )
    .flatMap((name) => [...folders].map((folder) => posix.join(folder, name)))
    .filter((path) => base.has(path) && !path.endsWith('.gitignore'));
}

export async function findCheckers(
  checks: readonly Check[],
  base: BaseFiles,
  changes: readonly FileChange[],
): Promise<Checkers> {
  const traced = await Promise.all(checks.map((check) => traceLaunch(check, base, CHECKERS)));
  const launches = traced.filter(({ runners }) => runners.size > 0);
  if (launches.length === 0) return { lock: NO_HARNESS, checks: new Set() };

  const starts = launches.map((launch) => ({
    checkers: launch.runners,
    folders: [...launch.folders],
    named: namedFiles(launch, base),
  }));
  const changed = changes.map(({ path }) => path);
  const settings = await Promise.all(
    RULES.flatMap((rules) => rules.findBuildSettings?.(starts, base, changed) ?? []),
  );

  // To a formatter, `-c` may mean "check", so the file after it may be source.
  const steers = (path: string): boolean =>
    !BUILDS.test(posix.basename(path)) &&
    !settings.some(({ includes }) => includes(path)) &&
    (!languageOf(path) || /config|lint|rc\./.test(path));
  const lock = await buildHarnessLock(
    launches.map((launch) => ({
      ...launch,
      files: new Set([...launch.files, ...namedFiles(launch, base)].filter(steers)),
      scripts: launch.scripts.filter(({ name }) => !BUILDS.test(name)),
    })),
    CHECKERS.filter((checker) => launches.some(({ runners }) => runners.has(checker))),
    base,
  );
  return {
    lock: {
      ...lock,
      shadows: [...lock.shadows, ...settings.flatMap(({ shadows }) => shadows)],
      mixedFiles: [...lock.mixedFiles, ...settings.map(({ mixedFile }) => mixedFile)],
    },
    checks: new Set(checks.flatMap(({ name }, at) => (traced[at]?.runners.size ? name : []))),
  };
}
