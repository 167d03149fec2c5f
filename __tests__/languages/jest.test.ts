import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { outputIn } from '../support/receipts.js';

const FILES = {
  'half.js': 'module.exports = (n) => n / 3;\n',
  'test/half.test.js': `describe('half', () => {
  test('of four', () => expect(require('../half.js')(4)).toBe(2));
});
`,
};
const RIGHT = { 'half.js': 'module.exports = (n) => n / 2;\n' };
const TSC_THEN_JEST = 'node node_modules/typescript/bin/tsc && jest';

describeWith(['npm', 'node-packages'], 'jest', () => {
  test('is observed under own options, with only the configured reporter printing', async () => {
    const files = {
      ...FILES,
      'jest.config.js': `module.exports = { reporters: ['./own.js'], transform: {} };\n`,
      'own.js': `module.exports = class { onRunComplete() { console.log('own reporter'); } };\n`,
      'test/kinds.test.js': `jest.retryTimes(1);
let attempts = 0;
test('second attempt', () => expect(++attempts).toBe(2));
test.failing('known fault', () => expect(1).toBe(2));
test.todo('later');
`,
    };
    const repo = createNodeProject('NODE_OPTIONS=--experimental-vm-modules jest', files, 'jest');
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({ runners: ['jest'], passed: 2, skipped: 2, total: 4 });
    expect(receipt.tests.fixed).toEqual(['test/half.test.js > half > of four']);
    expect(receipt.checks[0].output_tail).toContain('own reporter');
    expect(receipt.checks[0].output_tail).not.toContain('Tests:');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
  });

  test("quotes the source of a real failure, and not of the canary's", async () => {
    const repo = createNodeProject('jest', FILES, 'jest');
    const { receipt } = await verify(repo.write(RIGHT));

    expect(outputIn(receipt, 'baseline')).toContain(' 2 |');
    expect(outputIn(receipt, 'canary')).toContain('Expected');
    expect(outputIn(receipt, 'canary')).not.toMatch(/ \d+ \|/);
  });

  test('is not kept from proof by a tsc whose config says to emit nothing', async () => {
    const files = {
      'shared.json':
        '{"compilerOptions": {"noEmit": true, "checkJs": true, "types": [], "lib": ["es5"]}}',
      'tsconfig.json': '{"extends": "./shared.json"}',
      'jest.d.ts': 'declare const test: any, expect: any;\n',
      'half.js': "exports.half = (n) => '' + n / 2;\n",
      'test/old.test.js': "test('old', () => expect(1).toBe(1));\n",
    };
    const repo = createNodeProject(TSC_THEN_JEST, files, 'jest', 'typescript').write({
      'half.js': 'exports.half = (n) => n / 2;\n',
      'test/new.test.js':
        "test('new', () => expect(require('../half.js').half(4) === 2).toBe(true));\n",
    });
    const { proof } = (await verify(repo, ['--proof', 'full'])).receipt;

    expect(proof).toMatchObject({ status: 'proven', counts: { red_to_green: 1, did_not_load: 0 } });
  });

  test('gets the build of a tsc that does emit, during proof too', async () => {
    const files = {
      '.gitignore': 'node_modules\nout\n',
      'tsconfig.json': '{"compilerOptions": {"outDir": "out", "types": [], "lib": ["es5"]}}',
      'half.ts': 'export const half = (n: number) => n / 3;\n',
      'test/half.test.js':
        "test('half', () => expect(require('../out/half.js').half(4)).toBe(2));\n",
    };
    const repo = createNodeProject(TSC_THEN_JEST, files, 'jest', 'typescript');
    repo.write({ 'half.ts': 'export const half = (n: number) => n / 2;\n' });
    const { proof } = (await verify(repo, ['--proof', 'full'])).receipt;

    expect(proof).toMatchObject({ status: 'proven', lines: { changed: 1, run: 1 } });
  });

  test('places a failure when it bails, and does not count a listing', async () => {
    const script = 'jest --listTests && node node_modules/jest/bin/jest.js --bail';
    const repo = createNodeProject(script, { ...FILES, ...RIGHT }, 'jest');
    const { receipt } = await verify(repo.write(FILES));

    expect(receipt.tests).toMatchObject({ total: 1, failed: 1 });
    expect(receipt.tests.failures).toMatchObject([{ file: 'test/half.test.js', line: 2 }]);
  });
});
