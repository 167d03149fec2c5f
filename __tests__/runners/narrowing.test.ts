import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const TESTS = `const assert = require('node:assert');
const { half, wait } = require('../half.js');
describe('half', () => {
  it('of (4)', () => { console.log('ran the ' + 'fixed'); assert.strictEqual(half(4), 2); });
});
it('is slow', async () => { console.log('ran the ' + 'slow'); await new Promise((done) => setTimeout(done, wait)); });
`;
const source = (divisor, wait) => ({
  'half.js': `exports.half = (n) => n / ${divisor};\nexports.wait = ${wait};\n`,
});

describeWith(
  ['npm', 'node-packages'],
  "a slow suite's canary runs only the planted and the fixed tests",
  () => {
    test.concurrent.each([
      [
        'node --test test/half.test.js',
        undefined,
        "const { describe, it } = require('node:test');\n",
      ],
      ['jest --testTimeout 60000', 'jest', ''],
      ['vitest run --globals --testTimeout 60000', 'vitest', ''],
      ['mocha --timeout 60000', 'mocha', ''],
    ] as const)('%s', async (script, runner, header) => {
      const repo = createNodeProject(
        script,
        { ...source(3, 0), 'test/half.test.js': header + TESTS },
        runner,
      );
      const { receipt } = await verify(repo.write(source(2, 5000)));
      expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
      const ran = (stage) =>
        receipt.checks
          .find((check) => check.stage === stage)
          .output_tail.match(/ran the \w+/g)
          .sort();
      expect([ran('locked'), ran('canary')]).toEqual([
        ['ran the fixed', 'ran the slow'],
        ['ran the fixed'],
      ]);
    });
  },
);
