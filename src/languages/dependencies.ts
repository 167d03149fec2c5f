// Questions about dependencies and tools' errors, each put to every toolchain.
import { posix } from 'node:path';
import { matchAny, type PathTest } from '../lib/globs.js';
import { splitNames } from '../sandbox/toolchains.js';
import { TOOLCHAINS } from './table.js';
import type { Consumers, ErrorKind } from './toolchain.js';

export const MANIFESTS = TOOLCHAINS.flatMap(({ manifests }) =>
  manifests ? { ...manifests, includes: matchAny(manifests.globs) } : [],
);

export const PACKAGE_FOLDERS = TOOLCHAINS.flatMap(({ packageFolders = [] }) => packageFolders);
export const USUAL_DEPENDENCY_FOLDERS = MANIFESTS.flatMap(({ installedIn = [] }) => installedIn);

/** Manifests, lock files and registry settings: what decides which packages get installed. */
export const isDependencyFile: PathTest = (path) =>
  MANIFESTS.some(({ includes }) => includes(path));

export const statesOwnVersion: PathTest = (path) =>
  MANIFESTS.some(({ stateVersion }) => stateVersion?.includes(posix.basename(path)));

/** The keys that an installer reads in this file. Empty if it reads the whole file. */
export function installerKeysOf(path: string, hasSetup: boolean): string[][] {
  const tables = MANIFESTS.flatMap((it) => [it.installerKeys, hasSetup ? it.setupKeys : undefined]);
  return splitNames(tables.map((keys) => keys?.[posix.basename(path)])).map((key) =>
    key.split('.'),
  );
}

/** Whether checks would use packages that were installed before this file's edit, and not notice. */
export function canBeStale(path: string, consumers: Consumers): boolean {
  const installs = (command: string): boolean => MANIFESTS.some((it) => it.installs?.test(command));
  return (
    !consumers.commands.some(installs) &&
    MANIFESTS.some((it) => it.includes(path) && it.canBeStale?.(consumers))
  );
}

const patternsOf = (kind: ErrorKind): RegExp[] =>
  TOOLCHAINS.flatMap(({ errors }) => errors?.[kind] ?? []);

/** Whether some tool's words for one of these errors are in the output. */
export function showsError(output: string, ...kinds: ErrorKind[]): boolean {
  return kinds.flatMap(patternsOf).some((pattern) => pattern.test(output));
}

/** What an error of this kind in the output says is missing. */
export function namedInError(output: string, kind: ErrorKind): string | undefined {
  return patternsOf(kind)
    .map((pattern) => pattern.exec(output)?.[1])
    .find(Boolean);
}
