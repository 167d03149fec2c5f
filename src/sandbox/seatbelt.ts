import { type Dirent, readdirSync } from 'node:fs';
import path from 'node:path';
import { orUndefined } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import type { SandboxFacts } from '../model/receipt.js';
import { accessTo, planAccess, rulesFor } from './access.js';
import type { Command, Sandbox } from './command.js';
import { findHostPorts, findHostSockets, type HostSockets } from './host-sockets.js';
import { OWN_PREFIX, realPaths } from './paths.js';
import { DEBUGGER_NAMES } from './credentials.js';
import { type Profile, seatbeltProfile, type Tier } from './seatbelt-profile.js';
import { supervise } from './supervise.js';

// Seatbelt shares the host's temp folders with a command, so what lies there is guarded by name.

/** Every command waits for the search, so it gives up on a large folder. */
const MOST_SEARCHED = 500;
// A compiled profile holds 64 KiB of paths, and each costs a few bytes more than its name.
const MOST_FIFOS = 50;
const ROOM_FOR_NAMES = 32_768;
const COST_OF_A_NAME = 10;

const listFolder = (folder: string): Dirent[] | undefined =>
  orUndefined(() => readdirSync(folder, { withFileTypes: true }));

interface Fifos {
  readonly paths: readonly string[];
  /** Folders that could not be searched, where no FIFO at all may be opened. */
  readonly unsearched: readonly string[];
}

function searchTree(root: string): Fifos {
  const [folders, paths] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    const entries = listFolder(folder);
    seen += entries?.length ?? Infinity;
    if (!entries || seen > MOST_SEARCHED) return { paths: [], unsearched: [root] };
    for (const entry of entries) {
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      if (entry.isFIFO()) paths.push(path.join(folder, entry.name));
    }
  }
  return { paths, unsearched: [] };
}

/** The FIFOs in a shared folder. The kernel lists only open ones, and a waiting one is not open. */
function findFifos(folder: string): Fifos {
  const entries = listFolder(folder);
  const found = (entries ?? []).flatMap((entry): Fifos | [] => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return searchTree(file);
    // Those have a rule of their own, and a crashed process leaves them behind.
    const isNamed = new RegExp(`^${DEBUGGER_NAMES}`).test(entry.name);
    return entry.isFIFO() && !isNamed ? { paths: [file], unsearched: [] } : [];
  });
  const paths = found.flatMap((each) => each.paths);
  if (!entries || paths.length > MOST_FIFOS) return { paths: [], unsearched: [folder] };
  return { paths, unsearched: found.flatMap((each) => each.unsearched) };
}

/** All that lies in the folders now. A folder stands for itself if its entries cannot be named. */
function findExisting(folders: readonly string[]): string[] {
  let room = ROOM_FOR_NAMES;
  return folders.flatMap((folder) => {
    const names = listFolder(folder)
      ?.map(({ name }) => name)
      .filter((name) => !name.startsWith(OWN_PREFIX));
    const cost = names?.reduce((sum, name) => sum + name.length + COST_OF_A_NAME, 0) ?? Infinity;
    if (!names || cost > room) return folder;
    room -= cost;
    return names.map((name) => path.join(folder, name));
  });
}

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const HARDENED = ['launching programs outside the sandbox', 'the keychain', 'other processes'];

/** What Seatbelt left open because only its core tier loaded. Empty for any other sandbox. */
export function missingHardening({ not_enforced }: SandboxFacts): string[] {
  return HARDENED.filter((subject) => not_enforced.includes(subject));
}

export function profileFor(
  host: Host,
  command: Command,
  tier: Tier,
  sockets: HostSockets = findHostSockets(host),
  findPorts: () => readonly number[] | null = findHostPorts,
): Profile {
  const { cwd, network, isQuarantined, isConfined, ports = [], shutPorts = [] } = command;
  // Tools write to these whatever TMPDIR says, and Seatbelt cannot replace them.
  const temp = realPaths(['/tmp', '/var/tmp', host.userFolders?.temp, host.userFolders?.cache]);
  // Tools look for their settings in every folder above a project. If one of those were open, a
  // check could leave a file there that steers each later stage.
  const others = temp.filter((folder) => !isWithin(cwd, folder));
  const shared = isConfined ? [] : others;
  // Apple's `git` and `cc` look up in this table which program to start, and no command can write it.
  const tables = others.map((folder) => path.join(folder, 'xcrun_db'));
  const system = isConfined
    ? [...rulesFor(others, 'hidden'), ...rulesFor(tables, 'read')]
    : rulesFor(shared, 'shared');
  const rules = planAccess(host, command, system);
  const isShared = (file: string): boolean => accessTo(rules, file) === 'shared';
  const fifos = shared.map(findFifos);
  const covers = [
    ...rulesFor(sockets.paths.filter(isShared), 'read'),
    ...rulesFor(fifos.flatMap(({ paths }) => paths).filter(isShared), 'hidden'),
  ];
  const served = isConfined ? null : isQuarantined ? findPorts() : [];
  return seatbeltProfile([...rules, ...covers], {
    tier,
    network,
    sharesSockets: sockets.isListed,
    withoutFifos: fifos.flatMap(({ unsearched }) => unsearched),
    kept: isQuarantined ? findExisting(shared) : [],
    shutPorts: served ? [...shutPorts, ...served.filter((port) => !ports.includes(port))] : 'all',
  });
}

export function seatbelt(host: Host, scratchDir: string, program: string, tier: Tier): Sandbox {
  const hardened = tier === 'hardened';
  return {
    async run(command) {
      const { text, parameters } = profileFor(host, command, tier);
      const defined = Object.entries(parameters).map(([name, file]) => `-D${name}=${file}`);
      const wrapper = [program, '-p', text, ...defined, '--'];
      return supervise(command, { host, scratchDir, wrapper });
    },
    facts: {
      backend: 'seatbelt',
      enforced: [
        "no network but the host's loopback",
        'writes only in the copy and in temp folders',
        'credential folders and the checkout hidden',
        'sockets of the host refused, and its FIFOs in temp folders',
        ...(hardened ? [`rules loaded, not probed, against: ${HARDENED.join(', ')}`] : []),
      ],
      not_enforced: [
        "services on the host's loopback",
        "/tmp and the user's temp and cache folders, which all stages share with the host",
        'reads of other files',
        'memory, CPU and disk use',
        'process clean-up (best effort)',
        ...(hardened ? ["the keychain's TLS service, for a command with the network"] : HARDENED),
      ],
      unavailable: null,
    },
  };
}
