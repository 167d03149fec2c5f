import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const WRONG = { 'half.js': 'module.exports = (n) => n / 3;\n' };
const RIGHT = { 'half.js': 'module.exports = (n) => n / 2;\n' };

const AVA = `const test = require('ava');
const half = require('../half.js');
test('of four', t => t.is(half(4), 2));
test.serial('throws', async t => {
  t.deepEqual([1], [1]);
  await t.throwsAsync(async () => JSON.parse('{'));
});
test.failing('known', t => t.fail());
test.todo('later');
`;
const JASMINE = `const half = require('../half.js');
describe('half', () => {
  it('of four', () => expect(half(4)).toBe(2));
  it('runs a Jasmine of its own', () => {
    const { status } = require('node:child_process').spawnSync('jasmine', ['red.js']);
    expect(status > 0).toBeTrue();
  });
  xit('known', () => {});
  it('later');
});
`;
const TAP = `const t = require('tap');
const half = require('../half.js');
t.ok(half, 'loads');
t.test('of four', (t) => {
  t.equal(half(4), 2);
  t.end();
});
t.skip('known', () => {});
t.todo('later');
`;
const OTHERS = {
  'red.js': "it('red', () => fail());\n",
  'spec/support/jasmine.json': '{"spec_files": ["test/*.js"], "helpers": ["quiet.js"]}',
  'quiet.js': 'jasmine.getEnv().clearReporters();\n',
};

describeWith(['npm', 'node-packages'], 'AVA, Jasmine and tap', () => {
  test.each([
    ['ava', '--fail-fast', AVA, 'test/half.js > of four'],
    ['jasmine', '', JASMINE, 'test/half.js > half > of four'],
    ['jasmine', '--parallel=2 --config=parallel.json', JASMINE, 'test/half.js > half > of four'],
    ['tap', '', TAP, 'test/half.js > of four'],
  ])(
    '%s %s is observed, and catches a canary',
    async (runner, flags, source, fixed) => {
      const files = { ...WRONG, ...OTHERS, 'parallel.json': '{"spec_files": ["test/*.js"]}' };
      const repo = createNodeProject(
        `${runner} ${flags}`,
        { ...files, 'test/half.js': source },
        runner,
      );
      const { receipt } = await verify(repo.write(RIGHT));

      expect(receipt.verdict).toBe('verified');
      expect(receipt.tests).toMatchObject({ runners: [runner], passed: 2, skipped: 2, total: 4 });
      expect(receipt.tests.fixed).toEqual([fixed]);
      expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    },
    120_000,
  );
});
