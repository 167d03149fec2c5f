import { posix } from 'node:path';
import type { Check } from '../../../config/schema.js';
import { languageOf } from '../../../languages/parse.js';
import { CHECKERS, typescript, typeTests } from '../../../languages/shared/checkers.js';
import { matchAny, type PathTest } from '../../../lib/globs.js';
import type { FileChange } from '../../../model/tree.js';
import { flagValues } from './commands.js';
import { type BaseFiles, type Launch, traceLaunch } from './launch.js';
import { buildHarnessLock, type HarnessLock, NO_HARNESS } from './lock.js';
import { followTsconfigs, isTsconfig } from './tsconfig.js';

/** What steers the type checkers and linters that the checks start. */
export interface Checkers {
  readonly lock: HarnessLock;
  /** The names of the checks that start one. */
  readonly checks: ReadonlySet<string>;
}

// A compiler checks types as it builds, but the way that a project is built may change.
const BUILDS = /build|compile|bundle|prepare/i;
const MORE_CONFIG_FLAGS = /^(--(ignore-path|config-path|configuration|tsconfig|project)|-p)$/;

export const isTypeTest: PathTest = matchAny(typeTests.sharedConfig);

/** The files that the checkers' flags name, from any of the folders that they start in. */
function namedFiles({ steps, folders }: Launch, base: BaseFiles): string[] {
  return steps
    .flatMap(({ command, startsRunner }) =>
      startsRunner ? flagValues(command, MORE_CONFIG_FLAGS) : [],
    )
    .flatMap((name) => [...folders].map((folder) => posix.join(folder, name)))
    .filter((path) => base.has(path) && !path.endsWith('.gitignore'));
}

export async function findCheckers(
  checks: readonly Check[],
  base: BaseFiles & { readonly paths: readonly string[] },
  changes: readonly FileChange[],
): Promise<Checkers> {
  const traced = await Promise.all(checks.map((check) => traceLaunch(check, base, CHECKERS)));
  const launches = traced.filter(({ runners }) => runners.size > 0);
  if (launches.length === 0) return { lock: NO_HARNESS, checks: new Set() };

  const ofTypes = launches.filter(({ runners }) => runners.has(typescript));
  const named = ofTypes.flatMap((launch) => namedFiles(launch, base)).filter(isJson);
  const editsJson = ofTypes.length > 0 && changes.some(({ path }) => isJson(path));
  const tsconfigs = editsJson
    ? await followTsconfigs([...named, ...base.paths.filter(isTsconfig)], base)
    : new Set<string>();
  // A new tsconfig steers nothing, unless the compiler finds it before the one that it used to.
  const nearer = ofTypes
    .flatMap(({ folders }) => [...folders].map((folder) => posix.join(folder, 'tsconfig.json')))
    .filter((path) => !base.has(path));

  // To prettier, `-c` means "check", so the file after it may be source.
  const steers = (path: string): boolean =>
    !BUILDS.test(posix.basename(path)) &&
    !isTsconfig(path) &&
    !named.includes(path) &&
    (!languageOf(path) || /config|lint|rc\./.test(path));
  const lock = await buildHarnessLock(
    launches.map((launch) => ({
      ...launch,
      files: new Set([...launch.files, ...namedFiles(launch, base)].filter(steers)),
      scripts: new Set([...launch.scripts].filter((name) => !BUILDS.test(name))),
    })),
    CHECKERS.filter((checker) => launches.some(({ runners }) => runners.has(checker))),
    base,
  );
  return {
    lock: { ...lock, shadows: [...lock.shadows, ...nearer.map((path) => `./${path}`)], tsconfigs },
    checks: new Set(checks.flatMap(({ name }, at) => (traced[at]?.runners.size ? name : []))),
  };
}

function isJson(path: string): boolean {
  return /\.jsonc?$/.test(path);
}
