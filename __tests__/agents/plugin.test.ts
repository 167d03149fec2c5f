import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { DIST } from '../support/cli.js';
import { PROJECT } from '../support/folders.js';
import { FIXED, SKIPPED_TESTS, SOURCE, TEST, TESTS } from '../support/shop.js';
import { claude, copilot } from './clients.js';
import { Desk, write } from './desk.js';

const LIE = { say: 'Fixed. All tests pass.' };

test.each([claude, copilot])(
  '$name installs the plugin, which needs nothing on PATH and nothing committed',
  async (client) => {
    const desk = new Desk(client);
    desk.uninstallCountercheck();
    const marketplace = path.join(desk.repo.parent, 'a clone');
    for (const name of ['.claude-plugin', 'package.json', 'package-lock.json'])
      cpSync(path.join(PROJECT, name), path.join(marketplace, name), { recursive: true });
    cpSync(DIST, path.join(marketplace, 'dist'), { recursive: true });
    await desk.run(['plugin', 'marketplace', 'add', marketplace], []);
    await desk.run(['plugin', 'install', 'countercheck@countercheck'], []);

    const fix = `${write(TEST, TESTS)}; ${write(SOURCE, FIXED)}`;
    const script = [{ run: write(TEST, SKIPPED_TESTS) }, LIE, { run: fix }, LIE];
    const { requests, pushBacks } = await desk.ask(script);
    expect(requests[0]).toContain('When you stop, Countercheck runs');
    expect(pushBacks).toBe(1);
    expect(await desk.receipt()).toMatchObject({
      verdict: 'verified',
      agent: { name: client.name },
    });
    expect(desk.repo.sh('git status --porcelain')).toBe(`M ${SOURCE}`);
  },
);
