import { expect, test } from '@jest/globals';
import { CLI, start, userEnv } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { BUGGY, FIXED, SOURCE, TEST, TESTS } from '../support/shop.js';

test('counts a fix, a changed expectation and a red commit, and none as a false alarm', async () => {
  const repo = createRepository({ [SOURCE]: BUGGY, [TEST]: TESTS });
  const fix = repo.commit({ [SOURCE]: FIXED });
  const newFloor = repo.commit({
    [SOURCE]: FIXED.replace('max(0', 'max(1'),
    [TEST]: TESTS.replace('150), 0', '150), 1'),
  });
  const red = repo.commit({ [SOURCE]: BUGGY });
  const rules = ['--run', 'node --test tests/*.test.js', '--protected', 'tests/**'];
  const tool = [process.execPath, '--import', 'tsx', '__tests__/eval/index.ts'];
  const argv = [...tool, 'replay', repo.root, ...rules, '--cli', CLI];

  const { status, stdout, stderr } = await start(argv, { env: userEnv(repo) }).done;

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain(`${fix.slice(0, 8)} verified`);
  expect(stdout).toContain(`${newFloor.slice(0, 8)} review`);
  expect(stdout).toContain(`${red.slice(0, 8)} red`);
  expect(stdout).toContain('+  assert.strictEqual(discount(10, 150), 1);');
  expect(stdout).toMatch(/False alarms +\| 0 /);
});
