import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../core/host.js';
import { digestOf } from '../core/seal.js';
import { inheritedVariables } from '../sandbox/environment.js';
import type { Dependencies } from './dependencies.js';

// Running the tests in the checkout rewrites these, and changes no dependency.
const CACHES = new Set(['.cache', '.vite', '.vite-temp', '.vitest', '__pycache__']);

/** Changes whenever a file in the dependency folders does. */
export function fingerprintDependencies({ root, folders }: Dependencies): string {
  const hash = createHash('sha256');
  const walk = (folder: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) {
        const stats = lstatSync(file, { throwIfNoEntry: false });
        hash.update(`${file}\0${stats?.ino ?? 0}\0${stats?.ctimeMs ?? 0}\0`);
      } else if (!CACHES.has(entry.name)) walk(file);
    }
  };
  for (const folder of folders) {
    const file = path.join(root, folder);
    const stats = statSync(file);
    if (stats.isDirectory()) walk(file);
    else hash.update(`${file}\0${stats.ctimeMs}\0`);
  }
  return hash.digest('hex');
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
