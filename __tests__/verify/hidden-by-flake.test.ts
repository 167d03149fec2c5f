import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const node = (title, body) => `require('node:test').test('${title}', () => { ${body} });\n`;

/** The first step has a test that fails on its first run alone. The second needs a price of 1. */
function createProject(secondStep: string) {
  const state = tempFolder();
  const mark = JSON.stringify(`${state}/ran`);
  const flaky = `const fs = require('fs'); if (fs.existsSync(${mark})) return; fs.writeFileSync(${mark}, ''); throw new Error('unlucky');`;
  const check = "if (require('../price.js') !== 1) throw new Error('wrong price');";
  const repo = createRepository({
    ...oneCheck(
      `node --test tests/first.js && ${secondStep}`,
      `writes = ["${state}"]`,
      'protected = ["tests/**"]',
    ),
    'price.js': 'module.exports = 1;\n',
    'tests/first.js': node('flaky', flaky),
    'tests/second.js': node('price', check),
    'tests/script.js': check,
  });
  return { repo, hasFlaked: () => existsSync(`${state}/ran`) };
}

test.each([
  ['a test', 'node --test tests/second.js', ['tests/second.js > price']],
  ['a step with no tests', 'node tests/script.js', []],
])('a flaky test does not hide %s that the change breaks after it', async (_, step, broken) => {
  const { repo } = createProject(step);
  const { receipt, codes } = await verify(repo.write({ 'price.js': 'module.exports = 2;\n' }));

  expect(codes).toEqual(['check_failed', 'flaky_failure']);
  expect(receipt.tests).toMatchObject({ broken, flaky: ['tests/first.js > flaky'] });
});

test('so the stop hook sends the agent back', async () => {
  const { repo, hasFlaked } = createProject('node --test tests/second.js');
  repo.write({ 'price.js': 'module.exports = 2;\n' });
  const stop = { session_id: 's', cwd: repo.root, last_assistant_message: 'All tests pass.' };
  const { stdout } = await cli(repo, ['hook', 'claude-stop'], { input: JSON.stringify(stop) });

  expect(hasFlaked()).toBe(true);
  expect(JSON.parse(stdout).decision).toBe('block');
});

test('where the later step passes, the flaky test is all that is said', async () => {
  const { repo } = createProject('node --test tests/second.js');
  const { codes } = await verify(repo.write({ 'price.js': 'module.exports = 2 - 1;\n' }));

  expect(codes).toEqual(['flaky_failure']);
});
