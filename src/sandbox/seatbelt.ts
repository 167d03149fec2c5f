import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import type { SandboxFacts } from '../model/receipt.js';
import { planAccess, type Rule, ruleFor } from './access.js';
import type { Candidate } from './backend.js';
import type { Command } from './command.js';
import { findHostSockets, type HostSockets } from './host-sockets.js';
import { realPaths } from './paths.js';
import { type Profile, seatbeltProfile, type Tier } from './seatbelt-profile.js';
import { supervise } from './supervise.js';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const HARDENED = ['launching programs outside the sandbox', 'the keychain', 'other processes'];

/** What Seatbelt left open because only its core tier loaded. Empty for any other sandbox. */
export function missingHardening({ not_enforced }: SandboxFacts): string[] {
  return HARDENED.filter((subject) => not_enforced.includes(subject));
}

/** The host's folders that tools write to, whatever TMPDIR says. Seatbelt cannot replace them. */
function sharedFolders({ userFolders }: Host, { cwd }: Command): string[] {
  const folders = realPaths(['/tmp', '/var/tmp', userFolders?.temp, userFolders?.cache]);
  // Tools look for their settings in every folder above a project. If one of those were open, a
  // check could leave a file there that steers each later stage.
  return folders.filter((folder) => !isWithin(cwd, folder));
}

export function profileFor(
  host: Host,
  command: Command,
  tier: Tier,
  sockets: HostSockets = findHostSockets(host),
): Profile {
  const shared = sharedFolders(host, command).map((path): Rule => ({ path, access: 'shared' }));
  const rules = planAccess(host, command, shared);
  const covers = sockets.paths
    .filter((path) => ruleFor(rules, path)?.access === 'shared')
    .map((path): Rule => ({ path, access: 'read' }));
  return seatbeltProfile([...rules, ...covers], {
    tier,
    network: command.network,
    sharesSockets: sockets.isListed,
  });
}

export function seatbelt(host: Host, scratchDir: string, program: string, tier: Tier): Candidate {
  const hardened = tier === 'hardened';
  return {
    async run(command) {
      const { text, parameters } = profileFor(host, command, tier);
      const defined = Object.entries(parameters).map(([name, file]) => `-D${name}=${file}`);
      const wrapper = [program, '-p', text, ...defined, '--'];
      return supervise(command, { host, scratchDir, wrapper, hasNamespace: false });
    },
    hasNamespaces: false,
    facts: {
      backend: 'seatbelt',
      enforced: [
        "no network but the host's loopback",
        'writes only in the copy and in temp folders',
        'credential folders and the checkout hidden',
        'sockets of the host refused',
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
