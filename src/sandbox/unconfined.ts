import { rmSync, symlinkSync } from 'node:fs';
import type { Host } from '../lib/host.js';
import type { Command, CommandResult, Sandbox } from './command.js';
import { supervise } from './supervise.js';
import { createShortFolder, leavesRoomForSockets } from './temp-folder.js';

/** No sandbox: only the time limit, the masking and the process clean-up remain. */
export function unconfined(host: Host, scratchDir: string, unavailable: string | null): Sandbox {
  const launch = { host, scratchDir, wrapper: [], hasNamespace: false };
  const run = async (command: Command): Promise<CommandResult> => {
    const short = leavesRoomForSockets(command.tempDir) ? undefined : tryShortFolder();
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

function tryShortFolder(): string | undefined {
  try {
    return createShortFolder();
  } catch {
    // Inside another sandbox, /tmp may be unwritable. The long path works for everything but
    // sockets.
    return undefined;
  }
}
