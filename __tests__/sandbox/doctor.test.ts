import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { CLI, start } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { imitateMac } from '../support/mac.js';
import { describeWith } from '../support/programs.js';

function doctor(env: object = {}) {
  const cwd = tempFolder();
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } };
  return start([process.execPath, CLI, 'doctor', '--sandbox'], options).done;
}

describeWith(['sandbox'], 'doctor --sandbox', () => {
  test('prints each row, with no repository', async () => {
    const { status, stdout } = await doctor();
    expect(stdout).toMatch(/^ok +write in its copy +allowed +allowed$/m);
    expect(stdout).toMatch(/^ok +read a credential +refused +refused \(\w+\)$/m);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/All \d+ rows are as expected/)]);
  });
});

describeWith(['sandbox', 'bwrap'], 'doctor --sandbox fails', () => {
  test('for a sandbox that passes its self-test and hides no credential', async () => {
    const bin = tempFolder();
    const real = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();
    writeFiles(bin, {
      bwrap: `#!/bin/bash\nexec ${real} "\${@/%\\/home\\/.ssh/\\/home\\/tool}"\n`,
    });
    const { status, stdout } = await doctor({ PATH: `${bin}:${process.env.PATH}` });
    expect(stdout).toMatch(/^WRONG +read a credential +refused +allowed$/m);
    expect(status).toBe(1);
  });

  test('on a Mac that loads only the core tier', async () => {
    const { status, stdout } = await doctor(imitateMac('system-fcntl').env);
    expect(stdout).toMatch(/^seatbelt, a run of planted bugs/m);
    expect(stdout).toMatch(/^ok +write in the system's cache folder for the user +allowed/m);
    expect([status, stdout]).toEqual([1, expect.stringContaining('refused the hardened rules')]);
  });
});
