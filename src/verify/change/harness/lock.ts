import { posix } from 'node:path';
import { matchAny } from '../../../lib/globs.js';
import { COMPOSER } from './commands.js';
import { type BaseFiles, type Launch, SET_UP_NAME } from './launch.js';
import type { KeyPath } from '../../../languages/shared/manifests.js';
import { WORKSPACE_KEYS } from '../../../languages/javascript/workspaces.js';
import type { HarnessRules } from '../../../languages/shared/harness-rules.js';

/** What the locked stage takes from the base because it steers a test runner. */
export interface HarnessLock {
  readonly globs: readonly string[];
  /** Globs of files that are left out if they are new. */
  readonly shadows: readonly string[];
  /** By file name. */
  readonly manifestKeys: ReadonlyMap<string, readonly KeyPath[]>;
  /** Paths of TypeScript's configs, in which only what loosens checking is undone. */
  readonly tsconfigs?: ReadonlySet<string>;
}

export const NO_HARNESS: HarnessLock = { globs: [], shadows: [], manifestKeys: new Map() };

// These choose the shell, flags and programs that a package manager runs scripts with.
const PACKAGE_MANAGER_SETTINGS = ['**/{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs}'];
const SET_UP_KEYS =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|testEnvironment|testRunner|testResultsProcessor|resolver|require|file|bootstrap|preload)['"]?\s*[:=]\s*(\[[^\]]{0,2000}\]|\S+)/g;
const MOST_CONFIG_FILES = 20;

export function joinLocks(one: HarnessLock, other: HarnessLock): HarnessLock {
  const manifestKeys = new Map(one.manifestKeys);
  for (const [file, keys] of other.manifestKeys) {
    manifestKeys.set(file, [...(manifestKeys.get(file) ?? []), ...keys]);
  }
  return {
    globs: [...one.globs, ...other.globs],
    shadows: [...one.shadows, ...other.shadows],
    manifestKeys,
    tsconfigs: new Set([...(one.tsconfigs ?? []), ...(other.tsconfigs ?? [])]),
  };
}

const exactly = (path: string): string => `./${path}`;

/** The files that a runner's config has it load before the tests. */
async function findSetUpFiles(configs: readonly string[], base: BaseFiles): Promise<string[]> {
  const found = configs.slice(0, MOST_CONFIG_FILES).map(async (config) => {
    const values = [...(await base.read(config)).matchAll(SET_UP_KEYS)].map(([, value]) => value);
    return (
      values
        .join(' ')
        .replaceAll('<rootDir>', '.')
        .match(/[\w./-]+/g) ?? []
    )
      .filter((name) => SET_UP_NAME.test(name))
      .flatMap((name) =>
        ['', '.js', '.ts'].map((end) => posix.join(posix.dirname(config), name + end)),
      )
      .filter((path) => base.has(path));
  });
  return (await Promise.all(found)).flat();
}

export async function buildHarnessLock(
  launches: readonly Launch[],
  allRunners: readonly HarnessRules[],
  base: BaseFiles & { readonly paths: readonly string[] },
): Promise<HarnessLock> {
  const gather = <T>(pick: (launch: Launch) => Iterable<T>): T[] => [
    ...new Set(launches.flatMap((launch) => [...pick(launch)])),
  ];
  const started = gather((launch) => launch.runners);
  const scripts = gather((launch) => launch.scripts);
  const files = gather((launch) => launch.files);
  const folders = [...new Set(['.', ...gather((launch) => launch.folders)])];

  const manifestKeys = new Map<string, KeyPath[]>([
    ['package.json', scripts.map((name) => ['scripts', name])],
    [
      'composer.json',
      scripts.flatMap((name) =>
        name.startsWith(COMPOSER) ? [['scripts', name.slice(COMPOSER.length)]] : [],
      ),
    ],
  ]);
  const tables = allRunners.map((runner) => runner.manifestKeys);
  if (scripts.length > 0) tables.push(WORKSPACE_KEYS, { 'turbo.json': [], 'turbo.jsonc': [] });
  for (const [file, keys] of tables.flatMap((table) => Object.entries(table))) {
    manifestKeys.set(file, [
      ...(manifestKeys.get(file) ?? []),
      ...keys.map((key) => key.split('.')),
    ]);
  }
  const ownConfig = started.flatMap((runner) => [...runner.config, ...runner.sharedConfig]);
  const isConfig = matchAny(ownConfig);
  const configs = base.paths.filter(
    (path) => /config|mocharc|phpunit/.test(path) && isConfig(path),
  );
  const setUpFiles =
    started.length > 0
      ? await findSetUpFiles(['package.json', 'bunfig.toml', ...files, ...configs], base)
      : [];
  return {
    globs: [
      ...new Set([...allRunners.flatMap((runner) => runner.config), ...ownConfig]),
      ...(scripts.length > 0 ? PACKAGE_MANAGER_SETTINGS : []),
      ...[...files, ...setUpFiles].map(exactly),
    ],
    shadows: [
      ...(scripts.length > 0 || started.length > 0 ? ['**/node_modules'] : []),
      ...folders
        .flatMap((folder) => [folder, posix.join(folder, 'src')])
        .flatMap((folder) =>
          started.flatMap((runner) => runner.shadows.map((glob) => `${exactly(folder)}/${glob}`)),
        ),
    ],
    manifestKeys,
  };
}
