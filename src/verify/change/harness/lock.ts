import { posix } from 'node:path';
import { findSetUpFiles } from '../../../languages/commands.js';
import type { KeyPath } from '../../../languages/manifests.js';
import type { BaseFiles, MixedFile } from '../../../languages/project-rules.js';
import type { HarnessRules } from '../../../languages/shared/harness-rules.js';
import { groupBy } from '../../../lib/collections.js';
import { matchAny } from '../../../lib/globs.js';
import { SCRIPT_RULES } from './base-files.js';
import type { Launch } from './launch.js';

/** What the locked stage takes from the base because it steers a test runner. */
export interface HarnessLock {
  readonly globs: readonly string[];
  /** Globs of files that are left out if they are new. */
  readonly shadows: readonly string[];
  /** By file name. */
  readonly manifestKeys: ReadonlyMap<string, readonly KeyPath[]>;
  readonly mixedFiles: readonly MixedFile[];
}

export const NO_HARNESS: HarnessLock = {
  globs: [],
  shadows: [],
  manifestKeys: new Map(),
  mixedFiles: [],
};

function byFile(
  keys: readonly (readonly [string, readonly KeyPath[]])[],
): HarnessLock['manifestKeys'] {
  const groups = [...groupBy(keys, ([file]) => file)];
  return new Map(groups.map(([file, entries]) => [file, entries.flatMap(([, paths]) => paths)]));
}

export function joinLocks(one: HarnessLock, other: HarnessLock): HarnessLock {
  return {
    globs: [...one.globs, ...other.globs],
    shadows: [...one.shadows, ...other.shadows],
    manifestKeys: byFile([...one.manifestKeys, ...other.manifestKeys]),
    mixedFiles: [...one.mixedFiles, ...other.mixedFiles],
  };
}

const exactly = (path: string): string => `./${path}`;

export async function buildHarnessLock(
  launches: readonly Launch[],
  allRunners: readonly HarnessRules[],
  base: BaseFiles,
): Promise<HarnessLock> {
  const gather = <T>(pick: (launch: Launch) => Iterable<T>): T[] => [
    ...new Set(launches.flatMap((launch) => [...pick(launch)])),
  ];
  const started = gather((launch) => launch.runners);
  const scripts = gather((launch) => launch.scripts);
  const files = gather((launch) => launch.files);
  const folders = [...new Set(['.', ...gather((launch) => launch.folders)])];

  const steering = scripts.length > 0 ? SCRIPT_RULES.flatMap((rules) => rules.steering ?? []) : [];
  const scriptKeys = SCRIPT_RULES.map(({ manifest }): [string, KeyPath[]] => [
    manifest,
    scripts.filter((script) => script.manifest === manifest).map(({ name }) => ['scripts', name]),
  ]);
  const settingKeys = [...allRunners, ...steering]
    .flatMap(({ manifestKeys }) => Object.entries(manifestKeys))
    .map(([file, keys]): [string, KeyPath[]] => [file, keys.map((key) => key.split('.'))]);
  const ownConfig = started.flatMap((runner) => [...runner.config, ...runner.sharedConfig]);
  const setUpFiles =
    started.length > 0 ? await findSetUpFiles(files, matchAny(ownConfig), base) : [];
  return {
    globs: [
      ...new Set([...allRunners.flatMap(({ config }) => config), ...ownConfig]),
      ...steering.flatMap(({ config }) => config),
      ...[...files, ...setUpFiles].map(exactly),
    ],
    shadows: [
      ...(scripts.length > 0 || started.length > 0
        ? SCRIPT_RULES.flatMap((rules) => rules.shadows ?? [])
        : []),
      ...folders
        .flatMap((folder) => [folder, posix.join(folder, 'src')])
        .flatMap((folder) =>
          started.flatMap((runner) => runner.shadows.map((glob) => `${exactly(folder)}/${glob}`)),
        ),
    ],
    manifestKeys: byFile([...scriptKeys, ...settingKeys]),
    mixedFiles: steering.map(({ mixedFile }) => mixedFile),
  };
}
