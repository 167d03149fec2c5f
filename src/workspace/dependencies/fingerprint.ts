import { createHash, type Hash } from 'node:crypto';
import { lstatSync, realpathSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inWholeBlocks } from '../../git/index-file.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import {
  findChanged,
  identify,
  keepsChangeTimes,
  SETTLING_MS,
} from '../../lib/cache/change-times.js';
import { uniqueName } from '../../lib/cache/lock.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { remember } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { orUndefined } from '../../lib/errors.js';
import { entriesOf } from '../../lib/files.js';
import { type Host, pathFolders } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { inheritedVariables } from '../../sandbox/environment.js';
import { realPath } from '../../sandbox/paths.js';
import type { Machine } from '../../sandbox/toolchains.js';
import type { Dependencies } from './dependencies.js';

/** Raise this when `Fingerprint` changes, so that older records are simply not found. */
const FORMAT = 2;

interface Fingerprint {
  /** Changes whenever a file in the dependency folders changes, except for the files in `caches`. */
  readonly digest: string;
  /**
   * The same, but by the files' sizes and times of writing. A package manager that links files from one
   * store alters their change times whenever it installs them for another project.
   */
  readonly installed: string;
  /** The digest of each folder that tools keep their caches in, by its path in the tree. */
  readonly caches: Readonly<Record<string, string>>;
  readonly bytes: number;
  /** A link leads to a folder outside the tree, whose files the digest does not cover. */
  readonly leadsOutside: boolean;
}

export interface FingerprintedRun {
  readonly host: Host;
  readonly scratch: string;
  /** Those taken so far, so that no set of folders is measured twice. */
  readonly fingerprints: Map<string, Promise<Fingerprint>>;
}

function isOutsideFolder(link: string, root: string): boolean {
  const real = realPath(link);
  return real !== undefined && !isWithin(real, root) && statSync(real).isDirectory();
}

function measure({ root, folders, layouts }: Dependencies): Fingerprint {
  const cacheNames = new Set(layouts.flatMap(({ cacheFolders = [] }) => cacheFolders));
  const caches: Record<string, string> = {};
  const installed = createHash('sha256');
  let [bytes, leadsOutside] = [0, false];
  const add = (name: string, hash: Hash, stat: typeof statSync = lstatSync): void => {
    const stats = stat(`${root}/${name}`, { throwIfNoEntry: false });
    if (!stats) return;
    bytes += inWholeBlocks(stats.size);
    leadsOutside ||= stats.isSymbolicLink() && isOutsideFolder(`${root}/${name}`, root);
    const isFolder = stats.isDirectory();
    hash.update(`${name}\0${isFolder ? stats.mode : `${stats.ino}:${stats.ctimeMs}`}\0`);
    if (hash === whole && !isFolder) installed.update(`${name}\0${stats.size}:${stats.mtimeMs}\0`);
    for (const entry of isFolder ? entriesOf(`${root}/${name}`).map((found) => found.name) : []) {
      const own = cacheNames.has(entry) && hash === whole ? createHash('sha256') : undefined;
      add(`${name}/${entry}`, own ?? hash);
      if (own) caches[`${name}/${entry}`] = own.digest('hex').slice(0, 16);
    }
  };
  const whole = createHash('sha256');
  for (const folder of folders)
    add(folder, whole.update(realpathSync(path.join(root, folder))), statSync);
  return {
    digest: whole.digest('hex'),
    installed: installed.digest('hex'),
    caches,
    bytes,
    leadsOutside,
  };
}

/** Reuses the previous run's fingerprint if no file in the folders has been touched since. */
async function loadOrMeasure(
  dependencies: Dependencies,
  { host, scratch }: FingerprintedRun,
): Promise<Fingerprint> {
  const { root, folders, outside } = dependencies;
  const places = folders.map((folder) => realpathSync(path.join(root, folder)));
  if (!outside || !places.every(keepsChangeTimes)) return measure(dependencies);
  const name = digestOf([FORMAT, root, folders]).slice(0, 32);
  const file = path.join(cacheFolder(host.cacheDir, 'indexes'), name);
  const tops = digestOf(places.map((place) => [place, identify(place)]));
  const known = loadRecord(file) as
    { tops: string; at: number; fingerprint: Fingerprint } | undefined;
  if (known?.tops === tops && known.at <= Date.now()) {
    const [stamp, since] = [path.join(scratch, uniqueName()), new Date(known.at - SETTLING_MS)];
    writeFileSync(stamp, '');
    utimesSync(stamp, since, since);
    const changed = await findChanged(scratch, places, stamp).catch(() => null);
    if (changed?.length === 0) return known.fingerprint;
  }
  const at = Date.now();
  const fingerprint = measure(dependencies);
  saveRecord(file, { tops, at, fingerprint });
  return fingerprint;
}

/** Measures the dependency folders at the first call of a run, and repeats that answer later. */
export function fingerprintDependencies(
  dependencies: Dependencies,
  run: FingerprintedRun,
): Promise<Fingerprint> {
  const key = [dependencies.root, ...dependencies.folders].join('\0');
  return remember(run.fingerprints, key, () => loadOrMeasure(dependencies, run));
}

/** A version manager may give each shell a link of its own to one folder, and shells repeat entries. */
export function programFolders({ env }: Host): string[] {
  return [...new Set(pathFolders(env).map((folder) => realPath(folder) ?? folder))];
}

/** Changes with the variables that a check gets, and when a program is installed on its PATH. */
export function fingerprintEnvironment(machine: Machine, passed: readonly string[]): string {
  const { host } = machine;
  const changedAt = (folder: string): number | null =>
    folder.endsWith('/shims') ? null : (orUndefined(() => statSync(folder).mtimeMs) ?? null);
  return digestOf({
    platform: host.platform,
    inherited: inheritedVariables(machine, true),
    passed: passed.map((name) => host.env[name] ?? null),
    programs: programFolders(host).map((folder) => [folder, changedAt(folder)]),
  });
}

/**
 * The same for two machines of one kind. A toolchain that a workflow installs has its version in
 * PATH. Others may read this digest, so it holds no value of a passed variable.
 */
export function fingerprintMachine(
  kind: string,
  machine: Machine,
  passed: readonly string[],
): string {
  const { host } = machine;
  return digestOf({
    machine: kind,
    inherited: inheritedVariables(machine, false),
    passed: passed.filter((name) => host.env[name]),
    programs: host.env.PATH ?? '',
  });
}
