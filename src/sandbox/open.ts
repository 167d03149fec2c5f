import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { CountercheckError, orUndefined } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { bubblewrap, findBubblewrap } from './bubblewrap.js';
import type { Command, CommandResult, Sandbox, SandboxMode } from './command.js';
import { createShortFolder } from './paths.js';
import { SANDBOX_EXEC, seatbelt } from './seatbelt.js';
import { selfTest } from './self-test.js';
import { supervise } from './supervise.js';

/** A socket's path holds 104 bytes on macOS, and tools add about 50 of their own to the folder's. */
const LONGEST_TEMP_PATH = 48;

const INSTALL = '  sudo apt-get update && sudo apt-get install -y bubblewrap';
const APPARMOR = '  sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0';
const CONTAINERS =
  'Docker blocks it by default: start the container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.';

/** How to get a working sandbox on Linux, given the text of /etc/os-release. */
export function linuxRemedy(osRelease: string, isInstalled: boolean): string {
  const install = isInstalled
    ? 'It needs unprivileged user namespaces: see the user.max_user_namespaces sysctl.'
    : `Install it (the package has the same name for dnf, pacman and apk):\n${INSTALL}`;
  const first = /^ID(_LIKE)?=.*\bubuntu\b/m.test(osRelease)
    ? `On Ubuntu, set it up with these two lines (the second lifts AppArmor's limit on user namespaces for the whole machine):\n${INSTALL}`
    : `${install}\nWhere AppArmor limits user namespaces, as on Ubuntu:`;
  return [first, APPARMOR, CONTAINERS].join('\n');
}

function remedy(host: Host, fault: string): string {
  if (host.platform === 'linux') {
    const osRelease = orUndefined(() => readFileSync('/etc/os-release', 'utf8')) ?? '';
    return linuxRemedy(osRelease, findBubblewrap(host) !== undefined);
  }
  if (host.platform !== 'darwin') return 'Run Countercheck on macOS or Linux to get one.';
  return /sandbox_apply|self-test hung/.test(fault)
    ? "Seatbelt cannot start inside another sandbox, such as a coding agent's: run Countercheck from an ordinary terminal, or let the agent run it outside its sandbox."
    : "Countercheck's Seatbelt profile may not suit this version of macOS: please report this message with the output of `sw_vers`. Until it is mended, run Countercheck on Linux.";
}

/** No sandbox: only the time limit, the masking and the process clean-up remain. */
export function unconfined(host: Host, scratchDir: string, unavailable: string | null): Sandbox {
  const launch = { host, scratchDir, wrapper: [] };
  const run = async (command: Command): Promise<CommandResult> => {
    // Inside another sandbox, /tmp may be unwritable. The long path fails only for sockets.
    const isLong = Buffer.byteLength(command.tempDir) > LONGEST_TEMP_PATH;
    const short = isLong && orUndefined(createShortFolder);
    if (!short) return supervise(command, launch);
    try {
      symlinkSync(command.tempDir, `${short}/t`);
      const env = { ...command.env };
      for (const name of ['TMPDIR', 'TMP', 'TEMP']) {
        if (env[name] === command.tempDir) env[name] = `${short}/t`;
      }
      return await supervise({ ...command, env }, launch);
    } finally {
      rmSync(short, { recursive: true, force: true });
    }
  };
  const not_enforced = [
    'network',
    'writes outside the copy',
    'reads of credentials and the checkout',
    'sockets of the host',
    'process clean-up (best effort)',
  ];
  return { facts: { backend: 'none', enforced: [], not_enforced, unavailable }, run };
}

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
function candidates(host: Host, scratchDir: string, sandboxExec: string): Sandbox[] {
  if (host.platform === 'darwin') {
    const tiers = ['hardened', 'core'] as const;
    return tiers.map((tier) => seatbelt(host, scratchDir, sandboxExec, tier));
  }
  const program = host.platform === 'linux' && findBubblewrap(host);
  return program ? [bubblewrap(host, scratchDir, program)] : [];
}
