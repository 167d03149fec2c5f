import { existsSync, readFileSync } from 'node:fs';
import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Candidate } from './backend.js';
import { bubblewrap, findBubblewrap } from './bubblewrap.js';
import type { Sandbox, SandboxMode } from './command.js';
import { linuxRemedy, macRemedy, OTHER_REMEDY } from './remedy.js';
import { SANDBOX_EXEC, seatbelt } from './seatbelt.js';
import { selfTest } from './self-test.js';
import { unconfined } from './unconfined.js';

/** This platform's sandbox, once its self-test has passed. `scratchDir` must outlive it. */
export async function openSandbox(
  mode: SandboxMode,
  host: Host,
  scratchDir: string,
  { sandboxExec = SANDBOX_EXEC } = {},
): Promise<Sandbox> {
  if (mode === 'none') return unconfined(host, scratchDir, null);

  let cause =
    host.platform === 'linux' ? 'bubblewrap is not installed' : `${host.platform} has none`;
  for (const candidate of candidates(host, scratchDir, sandboxExec)) {
    const fault = await selfTest(candidate, scratchDir);
    if (fault === null) return candidate;
    cause = `${candidate.facts.backend} does not work here (${fault})`;
  }

  const unavailable = `No sandbox is available: ${cause}. ${remedy(host, cause)}`;
  const none = unconfined(host, scratchDir, unavailable);
  return mode === 'required' ? requireSandbox(none) : none;
}

export function requireSandbox(sandbox: Sandbox): Sandbox {
  const { unavailable } = sandbox.facts;
  if (unavailable === null) return sandbox;
  throw new CountercheckError('sandbox_unavailable', unavailable);
}

/** The sandboxes to try on this platform, strongest first. */
function candidates(host: Host, scratchDir: string, sandboxExec: string): Candidate[] {
  if (host.platform === 'darwin') {
    const tiers = ['hardened', 'core'] as const;
    return tiers.map((tier) => seatbelt(host, scratchDir, sandboxExec, tier));
  }
  const program = host.platform === 'linux' && findBubblewrap(host);
  return program ? [bubblewrap(host, scratchDir, program)] : [];
}

function remedy(host: Host, cause: string): string {
  if (host.platform === 'darwin') return macRemedy(cause);
  if (host.platform !== 'linux') return OTHER_REMEDY;
  const osRelease = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return linuxRemedy(osRelease, findBubblewrap(host) !== undefined);
}
