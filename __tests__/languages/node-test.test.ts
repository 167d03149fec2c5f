import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const HEAD = `const assert = require('node:assert');
const { describe, test } = require('node:test');
`;
const WRONG = { 'half.js': 'module.exports = (n) => n / 3;\n' };
const RIGHT = { 'half.js': 'module.exports = (n) => n / 2;\n' };
const HALF = `${HEAD}describe('half', () => {
  test('of four', () => assert.strictEqual(require('../half.js')(4), 2));
});
`;

describeWith(['npm'], 'node:test', () => {
  test('counts tests and subtests only, under own options and an own reporter', async () => {
    const script = 'NODE_OPTIONS=--no-warnings node --test --test-reporter=spec test/*.js';
    const repo = createNodeProject(script, {
      ...WRONG,
      'test/half.js': HALF,
      'test/kinds.js': `${HEAD}
test('parent', (t) => t.test('child', () => {}));
test('todo', { todo: true }, () => assert.fail());
test.skip('skipped', () => {});
test('starts a runner that fails', () => {
  assert.strictEqual(process.env.NODE_OPTIONS, '--no-warnings');
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const run = require('node:child_process').spawnSync('node', ['--test', 'red.js'], { env });
  assert.strictEqual(run.status, 1);
});
`,
      'test/no-tests.js': 'process.exit(0);\n',
      'red.js': `${HEAD}test('red', () => assert.fail());\n`,
    });
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({
      runners: ['node:test'],
      passed: 4,
      skipped: 2,
      total: 6,
    });
    expect(receipt.tests.fixed).toEqual(['test/half.js > half > of four']);
    expect(receipt.checks[0].output_tail).toContain('✔ of four');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
  });

  test('places the failure of a file that is run directly in a sub-folder', async () => {
    const files = { 'a b/half.js': RIGHT['half.js'], 'a b/test/half.js': HALF };
    const repo = createNodeProject('cd "a b" && node test/half.js', files);
    const { receipt } = await verify(repo.write({ 'a b/half.js': WRONG['half.js'] }));

    expect(receipt.tests.broken).toEqual(['a b/test/half.js > half > of four']);
    expect(receipt.tests.failures).toMatchObject([{ file: 'a b/test/half.js', line: 4 }]);
  });

  test('stays out of the coverage table', async () => {
    const script =
      'node --experimental-test-coverage test/half.js && node --test --experimental-test-coverage';
    const repo = createNodeProject(script, { ...WRONG, 'test/half.js': HALF });
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.checks[0].output_tail).toContain('all files');
    expect(receipt.checks[0].output_tail).not.toContain('.cjs');
  });

  test('takes the files for the tests in a project of plain scripts', async () => {
    const plain = `require('node:assert').strictEqual(require('../half.js')(4), 2);\n`;
    const repo = createNodeProject('node --test', { ...WRONG, 'test/half.js': plain });
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests.passed).toBe(1);
  });
});
