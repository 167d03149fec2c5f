import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { oneCheck } from '../support/shop.js';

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

describeWith(['npm', 'node-packages'], 'under a coverage threshold', () => {
  const testOf = (name, check) =>
    `const assert = require('node:assert');\nit('${name}', () => { console.log('ran the ' + '${name}'); ${check} });\n`;
  const half = "assert.strictEqual(require('../sums.js').half(4), 2);";
  const double = "assert.strictEqual(require('../twice.js').double(4), 8);";
  const sums = (divisor) => `exports.half = (n) => {\n  return n / ${divisor};\n};\n`;

  test.concurrent.each([
    ['c8 --100 mocha --timeout 60000', ['c8', 'mocha']],
    ['nyc --check-coverage --lines 100 mocha --timeout 60000', ['nyc', 'mocha']],
    [
      `jest --testTimeout 60000 --coverage --coverageThreshold '{"global":{"lines":100}}'`,
      ['jest'],
    ],
    [
      'vitest run --globals --testTimeout 60000 --coverage --coverage.thresholds.lines 100',
      ['vitest', '@vitest/coverage-v8'],
    ],
  ])('%s narrows the canary, and still holds an edited test to it', async (script, packages) => {
    const top = 'protected = ["test/**"]\nlink = ["node_modules"]\nnarrow = true';
    const repo = createNodeProject(
      script,
      {
        ...oneCheck('npm test', '', top),
        'sums.js': sums(3),
        'twice.js': 'exports.double = (n) => {\n  return n * 2;\n};\n',
        'test/half.test.js': testOf('half', half),
        'test/double.test.js': testOf('double', double),
      },
      ...packages,
    );
    const { receipt } = await verify(repo.write({ 'sums.js': sums(2) }));
    const { output_tail } = receipt.checks.find(({ stage }) => stage === 'canary');

    expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
    expect(output_tail).not.toContain('ran the double');
    expect(output_tail).not.toMatch(/threshold.*100%|100%.*threshold/i);
    const weakened = await verify(
      repo.write({ 'test/double.test.js': testOf('double', "require('../twice.js');") }),
    );
    expect(weakened.codes).toEqual(['check_failed']);
  });
});
