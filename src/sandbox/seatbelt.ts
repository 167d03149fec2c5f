import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import type { SandboxFacts } from '../model/receipt.js';
import { type Access, planAccess, type Rule, ruleFor } from './access.js';
import type { Candidate, Command } from './command.js';
import { findHostPorts, findHostSockets, type HostSockets } from './host-sockets.js';
import { realPaths } from './paths.js';
import { type Profile, seatbeltProfile, type Tier } from './seatbelt-profile.js';
import { findExisting, findFifos } from './seatbelt-shared.js';
import { supervise } from './supervise.js';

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
  const { cwd, network, isQuarantined } = command;
  // Tools write to these whatever TMPDIR says, and Seatbelt cannot replace them.
  const temp = realPaths(['/tmp', '/var/tmp', host.userFolders?.temp, host.userFolders?.cache]);
  // Tools look for their settings in every folder above a project. If one of those were open, a
  // check could leave a file there that steers each later stage.
  const shared = temp.filter((folder) => !isWithin(cwd, folder));
  const rulesFor = (paths: readonly string[], access: Access): Rule[] =>
    paths.map((path) => ({ path, access }));
  const rules = planAccess(host, command, rulesFor(shared, 'shared'));
  const accessTo = (file: string): Access => ruleFor(rules, file)?.access ?? 'read';
  const fifos = shared.map(findFifos);
  const hostSockets = sockets.paths.filter((file) => accessTo(file) === 'shared');
  const hostFifos = fifos
    .flatMap(({ paths }) => paths)
    .filter((file) => accessTo(file) === 'shared');
  const covers = [...rulesFor(hostSockets, 'read'), ...rulesFor(hostFifos, 'hidden')];
  return seatbeltProfile([...rules, ...covers], {
    tier,
    network,
    sharesSockets: sockets.isListed,
    withoutFifos: fifos.flatMap(({ unsearched }) => unsearched),
    kept: isQuarantined ? findExisting(shared) : [],
    shutPorts: isQuarantined ? (findPorts() ?? 'all') : [],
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
