import { createHash, type Hash } from 'node:crypto';
import { lstatSync, realpathSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../../lib/host.js';
import { digestOf } from '../../lib/digest.js';
import { isWithin } from '../../lib/paths.js';
import { inWholeBlocks } from '../../git/index-file.js';
import { inheritedVariables } from '../../sandbox/environment.js';
import { realPath } from '../../sandbox/paths.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import {
  findChanged,
  identify,
  keepsChangeTimes,
  SETTLING_MS,
} from '../../lib/cache/change-times.js';
import { uniqueName } from '../../lib/cache/lock.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import type { Workspace } from '../copy.js';
import type { Dependencies } from './dependencies.js';
import { entriesOf } from '../copy-files.js';

// Running the tests in the checkout rewrites these, and changes no dependency.
const CACHES = new Set(['.cache', '.vite', '.vite-temp', '.vitest', '__pycache__']);

export interface Fingerprint {
  /** Changes whenever a file in the dependency folders changes, except for the files in `caches`. */
  readonly digest: string;
  /** The digest of each folder that tools keep their caches in, by its path in the tree. */
  readonly caches: Readonly<Record<string, string>>;
  readonly bytes: number;
  /** A link leads to a folder outside the tree, whose files the digest does not cover. */
  readonly leadsOutside: boolean;
}

function isOutsideFolder(link: string, root: string): boolean {
  const real = realPath(link);
  return real !== undefined && !isWithin(real, root) && statSync(real).isDirectory();
}

function measure({ root, folders }: Dependencies): Fingerprint {
  const caches: Record<string, string> = {};
  let [bytes, leadsOutside] = [0, false];
  const add = (name: string, hash: Hash, stat: typeof statSync = lstatSync): void => {
    const stats = stat(`${root}/${name}`, { throwIfNoEntry: false });
    if (!stats) return;
    bytes += inWholeBlocks(stats.size);
    leadsOutside ||= stats.isSymbolicLink() && isOutsideFolder(`${root}/${name}`, root);
    const isFolder = stats.isDirectory();
    hash.update(`${name}\0${isFolder ? stats.mode : `${stats.ino}:${stats.ctimeMs}`}\0`);
    for (const entry of isFolder ? entriesOf(`${root}/${name}`).map((found) => found.name) : []) {
      const own = CACHES.has(entry) && hash === whole ? createHash('sha256') : undefined;
      add(`${name}/${entry}`, own ?? hash);
      if (own) caches[`${name}/${entry}`] = own.digest('hex').slice(0, 16);
    }
  };
  const whole = createHash('sha256');
  for (const folder of folders)
    add(folder, whole.update(realpathSync(path.join(root, folder))), statSync);
  return { digest: whole.digest('hex'), caches, bytes, leadsOutside };
}

/** Reuses the previous run's fingerprint if no file in the folders has been touched since. */
async function loadOrMeasure(
  dependencies: Dependencies,
  { host, scratch }: Workspace,
): Promise<Fingerprint> {
  const { root, folders, outside } = dependencies;
  const places = folders.map((folder) => realpathSync(path.join(root, folder)));
  if (!outside || !places.every(keepsChangeTimes)) return measure(dependencies);
  const file = path.join(
    cacheFolder(host.cacheDir, 'indexes'),
    digestOf([root, folders]).slice(0, 32),
  );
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

/** The fingerprints taken so far in one run, so that no set of folders is measured twice. */
export class Fingerprints {
  readonly #taken = new Map<string, Promise<Fingerprint>>();

  of(dependencies: Dependencies, workspace: Workspace): Promise<Fingerprint> {
    const key = [dependencies.root, ...dependencies.folders].join('\0');
    const fingerprint = this.#taken.get(key) ?? loadOrMeasure(dependencies, workspace);
    this.#taken.set(key, fingerprint);
    return fingerprint;
  }
}

/** Measures the dependency folders at the first call of a run, and repeats that answer later. */
export function fingerprintDependencies(
  dependencies: Dependencies,
  workspace: Workspace,
): Promise<Fingerprint> {
  return workspace.copies.fingerprints.of(dependencies, workspace);
}

/** Changes with the variables that a check gets, and when a program is installed on its PATH. */
export function fingerprintEnvironment(host: Host, passed: readonly string[]): string {
  const changedAt = (folder: string): number | null => {
    try {
      return statSync(folder).mtimeMs;
    } catch {
      return null;
    }
  };
  return digestOf({
    platform: host.platform,
    inherited: inheritedVariables(host, true),
    passed: passed.map((name) => host.env[name] ?? null),
    programs: (host.env.PATH ?? '')
      .split(':')
      .map((folder) => [folder, folder.endsWith('/shims') ? null : changedAt(folder)]),
  });
}

/**
 * The same for two machines of one kind. A toolchain that a workflow installs has its version in
 * PATH. Others may read this digest, so it holds no value of a passed variable.
 */
export function fingerprintMachine(machine: string, host: Host, passed: readonly string[]): string {
  return digestOf({
    machine,
    inherited: inheritedVariables(host, false),
    passed: passed.filter((name) => host.env[name]),
    programs: host.env.PATH ?? '',
  });
}
