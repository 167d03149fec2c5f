import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const FILES = {
  'half.js': 'module.exports = (n) => n / 3;\n',
  'test/half.js': `const assert = require('node:assert');
describe('half', () => {
  it('of four', () => assert.strictEqual(require('../half.js')(4), 2));
});
`,
};
const RIGHT = { 'half.js': 'module.exports = (n) => n / 2;\n' };
const KINDS = `let attempts = 0;
it('second attempt', function () {
  this.retries(1);
  if (++attempts < 2) throw new Error('first');
});
it('later');
it('runs a failing Mocha of its own', (done) => {
  const { Runner, Suite, Test } = require('mocha');
  const suite = new Suite('inner').addTest(new Test('red', (fail) => fail(new Error('red'))));
  new Runner(suite).run((failures) => done(failures === 1 ? undefined : new Error('green')));
});
`;

describeWith(['npm', 'node-packages'], 'mocha', () => {
  test.each(['--no-warnings --exit', '--parallel --jobs 2'])(
    'is observed with %s',
    async (flags) => {
      const files = { ...FILES, 'test/kinds.js': KINDS };
      const repo = createNodeProject(`mocha --reporter tap ${flags}`, files, 'mocha');
      const { receipt } = await verify(repo.write(RIGHT));

      expect(receipt.verdict).toBe('verified');
      expect(receipt.tests).toMatchObject({ runners: ['mocha'], passed: 3, skipped: 1, total: 4 });
      expect(receipt.tests.fixed).toEqual(['test/half.js > half > of four']);
      expect(receipt.checks[0].output_tail).toContain('# pass 3');
      expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    },
  );

  test('takes a dry run for no pass', async () => {
    const { receipt } = await verify(
      createNodeProject('mocha --dry-run', FILES, 'mocha').write(RIGHT),
    );

    expect(receipt.tests).toMatchObject({ passed: 0, skipped: 1 });
    expect(receipt.verdict).not.toBe('verified');
  });
});
