import type { Host } from '../lib/host.js';
import { planAccess } from './access.js';
import type { Candidate } from './backend.js';
import { seatbeltProfile, type Tier } from './seatbelt-profile.js';
import { supervise } from './supervise.js';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

const HARDENED = ['launching programs outside the sandbox', 'the keychain', 'other processes'];

export function seatbelt(host: Host, scratchDir: string, program: string, tier: Tier): Candidate {
  const hardened = tier === 'hardened';
  return {
    async run(command) {
      const { text, parameters } = seatbeltProfile(
        planAccess(host, command),
        command.network,
        tier,
      );
      const defined = Object.entries(parameters).map(([name, file]) => `-D${name}=${file}`);
      const wrapper = [program, '-p', text, ...defined, '--'];
      return supervise(command, { host, scratchDir, wrapper, hasNamespace: false });
    },
    hasNamespaces: false,
    facts: {
      backend: 'seatbelt',
      enforced: [
        "no network but the host's loopback",
        'writes only in the copy and its temp folder',
        'credential folders and the checkout hidden',
        'sockets of the host refused',
        ...(hardened ? [`rules loaded, not probed, against: ${HARDENED.join(', ')}`] : []),
      ],
      not_enforced: [
        "services on the host's loopback",
        'reads of other files',
        'memory, CPU and disk use',
        'process clean-up (best effort)',
        ...(hardened ? [] : HARDENED),
      ],
      unavailable: null,
    },
  };
}
