import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { findMarkedWithPs, killMarkedProcesses } from '../../src/sandbox/processes.js';
import { describeWith } from '../support/programs.js';

describeWith(['ps'], 'the sweep that macOS uses', () => {
  test('ends the marked process and no other', async () => {
    const markers = [randomUUID(), randomUUID()];
    const [marked, other] = markers.map((MARKER) =>
      spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], {
        env: { MARKER },
        detached: true,
      }),
    );
    const ended = once(marked, 'exit');
    await killMarkedProcesses(markers[0], findMarkedWithPs);
    expect(await ended).toEqual([null, 'SIGKILL']);
    expect(await findMarkedWithPs(markers[1])).toEqual([other.pid]);
    other.kill();
  });
});
