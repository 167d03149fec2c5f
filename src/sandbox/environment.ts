import type { Host } from '../lib/host.js';
import { isBelow } from '../lib/paths.js';
import type { SandboxFacts } from '../model/receipt.js';
import { realPath } from './paths.js';
import { mayHoldCredentials, preparePrivateHome, writeGitSettings } from './private-home.js';
import { type Machine, matchNames, prepareTools, userOf, type Variables } from './toolchains.js';

export interface EnvironmentOptions extends Machine {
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
  const home = preparePrivateHome(options, tempDir, writes);
  writeGitSettings(home, { isConfined: backend !== 'none' });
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
  // A relative entry would let the change supply any program, the shell included.
  const entries = (host.env.PATH ?? '').split(':').filter((entry) => entry.startsWith('/'));
  return [...new Set(entries.map(resolve))].join(':') || '/usr/local/bin:/usr/bin:/bin';
}
