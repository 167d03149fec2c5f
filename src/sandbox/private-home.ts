import { existsSync, lstatSync, readlinkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../lib/host.js';
import { isBelow } from '../lib/paths.js';
import { copyMirrorSettings } from './mirrors.js';
import { makeRealFolder, realPaths, vacate } from './paths.js';

/** Tools look for these only under HOME, so the private home links to the user's own. */
export const SHARED_FROM_HOME = [
  '.tool-versions',
  '.asdfrc',
  '.cargo/config.toml',
  '.m2/toolchains.xml',
  '.gem/ruby',
  '.local/share/gem/ruby',
  'Library/Python',
];

/** Makes or repairs the home folder in `tempDir`. An earlier check may have left anything there. */
export function preparePrivateHome(host: Host, tempDir: string, writes: readonly string[]): string {
  const home = makeRealFolder(tempDir, 'home');
  copyMirrorSettings(host, home);
  const links = new Map<string, string>();
  for (const name of SHARED_FROM_HOME) {
    const target = path.join(host.home, name);
    if (existsSync(target)) links.set(name, target);
  }
  for (const realHome of [path.resolve(host.home), ...realPaths([host.home])]) {
    for (const folder of writes.map((written) => path.resolve(written))) {
      if (isBelow(folder, realHome)) links.set(path.relative(realHome, folder), folder);
    }
  }
  for (const [name, target] of links) {
    if (![...links.keys()].some((outer) => isBelow(name, outer))) link(home, name, target);
  }
  return home;
}

function link(home: string, name: string, target: string): void {
  const file = path.join(makeRealFolder(home, path.dirname(name)), path.basename(name));
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || readlinkSync(file) !== target) symlinkSync(target, vacate(home, name));
}
