import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../lib/host.js';
import { makeRealFolder, vacate } from './paths.js';
import { hostPackageCaches, PRIVATE_CACHES } from './toolchains.js';

/**
 * uv installs Pythons in the one folder where it also looks for them. A command that may download
 * has such a folder of its own, so the user's Pythons are linked there and not fetched again.
 */
export function lendUvPythons(host: Host, downloads: string): void {
  const installed = hostPackageCaches(host).uv;
  if (!existsSync(`${installed}/.`)) return;
  const pythons = readdirSync(installed, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.'),
  );
  for (const { name } of pythons) {
    const own = path.join(PRIVATE_CACHES.uv, name);
    if (existsSync(path.join(downloads, own))) continue;
    // uv ignores a Python whose own folder is a link.
    makeRealFolder(downloads, own);
    for (const part of readdirSync(path.join(installed, name))) {
      symlinkSync(path.join(installed, name, part), vacate(downloads, path.join(own, part)));
    }
  }
}
