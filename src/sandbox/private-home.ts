import {
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { isBelow } from '../lib/paths.js';
import { decodeText } from '../lib/text.js';
import { makeRealFolder, realPaths, vacate } from './paths.js';
import type { Machine } from './toolchains.js';

const GIT_CONFIG = '.gitconfig';
const IDENTITY = '[user]\nname = Countercheck\nemail = countercheck@example.com\n';
const ANY_OWNER = '[safe]\ndirectory = *\n';

/**
 * Gives the private home a git identity, since tests that commit rely on the developer's. It goes
 * in a file because GIT_AUTHOR_NAME and the like would override an identity that a test configures.
 */
export function writeGitSettings(home: string, { isConfined }: { isConfined: boolean }): void {
  // An earlier check may have added to the file with `git config --global`.
  if (existsSync(path.join(home, GIT_CONFIG))) return;
  // Some mounts give new files another owner, and git then refuses the repository. Without a
  // sandbox that refusal stays, because it keeps another user's /tmp/.git from running programs.
  writeFileSync(vacate(home, GIT_CONFIG), IDENTITY + (isConfined ? ANY_OWNER : ''), { flag: 'wx' });
}

/** In a URL, a password comes before an `@`, and a token may be in the query. */
export function mayHoldCredentials(address: string): boolean {
  return /[@?]/.test(address);
}

/** Gives the private home the user's package mirrors, without the tokens that are kept beside them. */
function copyMirrorSettings({ host, toolchains }: Machine, home: string): void {
  for (const { name, header, setting } of toolchains.flatMap((it) => it.mirrorFiles ?? [])) {
    const kept = new Map<string, string>();
    for (const line of readLines(path.join(host.home, name))) {
      const key = setting.exec(line)?.[0];
      if (key && !mayHoldCredentials(line.slice(key.length))) kept.set(key, `${line}\n`);
    }
    // An existing file is kept, since an earlier check may have written it with `npm config set`.
    if (kept.size === 0 || existsSync(path.join(home, name))) continue;
    writeFileSync(vacate(home, name), header + [...kept.values()].join(''), { flag: 'wx' });
  }
}

function readLines(file: string): string[] {
  try {
    return decodeText(readFileSync(file)).split(/\r?\n/);
  } catch {
    return [];
  }
}

/** Makes or repairs the home folder in `tempDir`. An earlier check may have left anything there. */
export function preparePrivateHome(
  machine: Machine,
  tempDir: string,
  writes: readonly string[],
): string {
  const { host, toolchains } = machine;
  const home = makeRealFolder(tempDir, 'home');
  copyMirrorSettings(machine, home);
  const links = new Map<string, string>();
  for (const name of toolchains.flatMap((tools) => tools.sharedFromHome ?? [])) {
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
