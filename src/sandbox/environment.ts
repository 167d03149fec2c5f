import { existsSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { orUndefined } from '../lib/errors.js';
import { type Host, pathFolders } from '../lib/host.js';
import { isBelow } from '../lib/paths.js';
import { decodeText } from '../lib/text.js';
import type { SandboxFacts } from '../model/receipt.js';
import { makeRealFolder, realPath, realPaths, vacate } from './paths.js';
import { type Machine, matchNames, prepareTools, userOf, type Variables } from './toolchains.js';

// Tests that commit rely on the developer's identity. Ours goes in a file, because GIT_AUTHOR_NAME
// and the like would override an identity that a test configures.
const GIT_IDENTITY = '[user]\nname = Countercheck\nemail = countercheck@example.com\n';
// Some mounts give new files another owner, and git then refuses the repository. Without a sandbox
// that refusal stays, because it keeps another user's /tmp/.git from running programs.
const ANY_OWNER = '[safe]\ndirectory = *\n';

/** An existing file is kept, since an earlier check may have written it, as `git config` does. */
function writeSettings(home: string, name: string, text: string): void {
  if (!existsSync(path.join(home, name))) writeFileSync(vacate(home, name), text, { flag: 'wx' });
}

/** In a URL, a password comes before an `@`, and a token may be in the query. */
function mayHoldCredentials(address: string): boolean {
  return /[@?]/.test(address);
}

/** Gives the private home the user's package mirrors, without the tokens that are kept beside them. */
function copyMirrorSettings({ host, toolchains }: Machine, home: string): void {
  for (const { name, header, setting } of toolchains.flatMap((it) => it.mirrorFiles ?? [])) {
    const kept = new Map<string, string>();
    const text = orUndefined(() => decodeText(readFileSync(path.join(host.home, name))));
    for (const line of text?.split(/\r?\n/) ?? []) {
      const key = setting.exec(line)?.[0];
      if (key && !mayHoldCredentials(line.slice(key.length))) kept.set(key, `${line}\n`);
    }
    if (kept.size > 0) writeSettings(home, name, header + [...kept.values()].join(''));
  }
}

/** Makes or repairs the home folder in `tempDir`. An earlier check may have left anything there. */
function preparePrivateHome(options: EnvironmentOptions): string {
  const { host, toolchains, sandbox, tempDir, writes } = options;
  const home = makeRealFolder(tempDir, 'home');
  copyMirrorSettings(options, home);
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
  writeSettings(home, '.gitconfig', GIT_IDENTITY + (sandbox.backend === 'none' ? '' : ANY_OWNER));
  return home;
}

function link(home: string, name: string, target: string): void {
  const file = path.join(makeRealFolder(home, path.dirname(name)), path.basename(name));
  if (orUndefined(() => readlinkSync(file)) !== target) symlinkSync(target, vacate(home, name));
}

interface EnvironmentOptions extends Machine {
  readonly sandbox: SandboxFacts;
  readonly tempDir: string;
  readonly network: boolean;
  readonly writes: readonly string[];
  /**
   * Where package managers download to, and look first; by default the private home.
   * The caller makes it writable for a command with the network, and readable for the others.
   */
  readonly packageCaches?: string | undefined;
  /** A writable folder for a compiler's builds; by default in the private home. */
  readonly buildCache?: string | undefined;
}

/** Builds the whole environment of a check, and creates its private home folder. */
export function checkEnvironment(options: EnvironmentOptions): Variables {
  const { host, toolchains, tempDir, network, writes } = options;
  const { backend } = options.sandbox;
  const home = preparePrivateHome(options);
  const downloads = options.packageCaches ?? home;
  const buildCache = options.buildCache ?? `${home}/.build-cache`;
  const temp = backend === 'bubblewrap' ? '/tmp' : tempDir;
  const site = { user: userOf(host), backend, home, temp, downloads, buildCache, network, writes };
  return {
    ...inheritedVariables(options, network),
    ...Object.fromEntries(toolchains.flatMap((tools) => Object.entries(prepareTools(tools, site)))),
    ...(network && { COUNTERCHECK_DOWNLOADS: downloads }),
    PATH: searchPath(host),
    CI: 'true',
    HOME: home,
    USER: host.user,
    LOGNAME: host.user,
    // Under "dumb", readline and prompt libraries turn off editing, and their tests fail.
    TERM: 'xterm',
    TMPDIR: temp,
    TMP: temp,
    TEMP: temp,
  };
}

export function inheritedVariables({ host, toolchains }: Machine, network: boolean): Variables {
  const allowed = matchNames(toolchains.flatMap((tools) => [tools.settings, tools.pathVariables]));
  const registries = toolchains.map((tools) => tools.registryVariables);
  const addresses = matchNames(registries, 'i');
  const passed: Variables = {};
  for (const [name, value] of Object.entries(host.env)) {
    if (value === undefined) continue;
    const isSafeAddress = network && addresses.test(name) && !mayHoldCredentials(value);
    if (isSafeAddress || allowed.test(name)) passed[name] = value;
  }
  return passed;
}

function searchPath(host: Host): string {
  // A sandbox has its own /tmp and /run, without the links that fnm and NixOS keep there.
  const resolve = (entry: string): string =>
    ['/tmp', '/var/tmp', '/run'].some((folder) => isBelow(entry, folder))
      ? (realPath(entry) ?? entry)
      : entry;
  return (
    [...new Set(pathFolders(host.env).map(resolve))].join(':') || '/usr/local/bin:/usr/bin:/bin'
  );
}
