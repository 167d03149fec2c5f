import { group, info, warning } from '@actions/core';
import { exec } from '@actions/exec';
import { withScratch } from '../lib/cache/cache.js';
import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { SandboxFacts } from '../model/receipt.js';
import { findBubblewrap } from '../sandbox/bubblewrap.js';
import { openSandbox } from '../sandbox/open.js';
import { missingHardening } from '../sandbox/seatbelt.js';
import { shortMessage } from './client.js';

const PROBE = ['--unshare-all', '--ro-bind', '/', '/', 'true'];

/** Such a machine is thrown away after the job. Any other belongs to someone, and is never changed. */
function isHostedUbuntu({ env }: Host): boolean {
  return env.RUNNER_ENVIRONMENT === 'github-hosted' && /^ubuntu/.test(env.ImageOS ?? '');
}

async function works(host: Host): Promise<boolean> {
  const program = findBubblewrap(host);
  const options = { silent: true, ignoreReturnCode: true };
  return program !== undefined && (await exec(`"${program}"`, PROBE, options)) === 0;
}

/** GitHub's Ubuntu image lacks bubblewrap, and its AppArmor forbids the namespaces that it needs. */
export async function prepareHostedUbuntu(host: Host): Promise<void> {
  if (!isHostedUbuntu(host) || (await works(host))) return;
  const sudo = (...args: string[]): Promise<number> => exec('sudo', ['-n', ...args], { cwd: '/' });
  try {
    await group('Set up the sandbox', async () => {
      if (!findBubblewrap(host)) {
        // One source that is down fails the update, though bubblewrap comes from another.
        await sudo('apt-get', 'update').catch(() => undefined);
        await sudo('apt-get', 'install', '-y', 'bubblewrap');
      }
      if (await works(host)) return;
      await sudo('sysctl', '-w', 'kernel.apparmor_restrict_unprivileged_userns=0');
    });
    info(
      "On this GitHub-hosted runner, bubblewrap was installed and AppArmor's limit on user namespaces lifted, as far as either was needed.",
    );
  } catch (error) {
    warning(`The sandbox could not be set up on this runner (${shortMessage(error)}).`);
  }
}

function describeWeakness(sandbox: SandboxFacts): string | undefined {
  const open = missingHardening(sandbox);
  if (open.length === 0) return undefined;
  return `This version of macOS refused the sandbox's hardened rules, and its core tier leaves open: ${open.join(', ')}. A check could reach this job's tokens. Until that is mended, set \`runs-on: ubuntu-latest\` for changes that you do not trust.`;
}

/** The job's tokens are in this process, so a sandbox that leaves them in reach does not count. */
export async function refuseWeakSandbox(host: Host): Promise<void> {
  if (host.platform !== 'darwin') return;
  const { facts } = await withScratch(host, (scratch) => openSandbox('required', host, scratch));
  const weakness = describeWeakness(facts);
  if (!weakness) return;
  const message = `No check was run. ${weakness} For others, \`sandbox: auto\` goes on with the core tier.`;
  throw new CountercheckError('sandbox_unavailable', message);
}

export function warnOfWeakSandbox(sandbox: SandboxFacts): void {
  const weakness = describeWeakness(sandbox);
  if (weakness) warning(weakness);
}
