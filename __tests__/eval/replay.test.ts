import { expect, test } from '@jest/globals';
import { CLI, start } from '../support/cli.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { BUGGY, FIXED, SOURCE, TEST, TESTS } from '../support/shop.js';

function replay(repo: TestRepository) {
  const rules = ['--run', 'node --test tests/*.test.js', '--protected', 'tests/**'];
  const tool = [process.execPath, '--import', 'tsx', '__tests__/eval/index.ts'];
  return start([...tool, 'replay', repo.root, ...rules, '--cli', CLI], {}).done;
}

test('verifies a fix, shows a changed expectation, and leaves the repository alone', async () => {
  const repo = createRepository({ [SOURCE]: BUGGY, [TEST]: TESTS });
  const fix = repo.commit({ [SOURCE]: FIXED });
  const newFloor = repo.commit({
    [SOURCE]: FIXED.replace('max(0', 'max(1'),
    [TEST]: TESTS.replace('150), 0', '150), 1'),
  });
  const everyFile = 'find . -type f -exec cksum {} + | sort';
  const before = repo.sh(everyFile);

  const { status, stdout, stderr } = await replay(repo);

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain(`${fix.slice(0, 8)} verified`);
  expect(stdout).toContain(`${newFloor.slice(0, 8)} review`);
  expect(stdout).toContain('+  assert.strictEqual(discount(10, 150), 1);');
  expect(stdout).toMatch(/Commits that change code +\| 2 /);
  expect(stdout).toMatch(/False alarms +\| 0 /);
  expect(repo.sh(everyFile)).toBe(before);
});

test('skips red commits and those without code, and does not call that a pass', async () => {
  const repo = createRepository({ [SOURCE]: FIXED, [TEST]: TESTS });
  repo.commit({ 'README.md': 'A shop.\n' });
  repo.commit({ [SOURCE]: BUGGY });

  const { status, stdout } = await replay(repo);

  expect(stdout).toMatch(/Commits that change code +\| 1 /);
  expect(stdout).toMatch(/red in plain CI +\| 1 /);
  expect(status).toBe(1);
});
