import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const HEAD = `import { describe, expect, test } from 'vitest';\n`;
const FILES = {
  'half.mjs': 'export default (n) => n / 3;\n',
  'test/half.test.mjs': `${HEAD}import half from '../half.mjs';
describe('half', () => {
  test('of four', () => expect(half(4)).toBe(2));
});
`,
};
const RIGHT = { 'half.mjs': 'export default (n) => n / 2;\n' };

describeWith(['npm', 'node-packages'], 'vitest', () => {
  test('is observed across projects and pools, with the configured reporter', async () => {
    const files = {
      ...FILES,
      'vitest.config.mjs': `export default { test: { reporters: ['tap-flat'], projects: [
  { test: { name: 'a', pool: 'forks', include: ['test/half.*'] } },
  { test: { name: 'b', pool: 'threads', include: ['test/kinds.*'] } },
] } };
`,
      'test/kinds.test.mjs': `${HEAD}let attempts = 0;
test('second attempt', { retry: 1 }, () => expect(++attempts).toBe(2));
test.fails('known fault', () => expect(1).toBe(2));
test('skips itself', (context) => context.skip());
test.todo('later');
`,
    };
    const { receipt } = await verify(createNodeProject('vitest', files, 'vitest').write(RIGHT));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({ runners: ['vitest'], passed: 2, skipped: 3, total: 5 });
    expect(receipt.tests.fixed).toEqual(['test/half.test.mjs > half > of four']);
    expect(receipt.checks[0].output_tail).toContain('TAP version 13');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
  });

  test('names an unhandled error that fails a run of passing tests', async () => {
    const repo = createNodeProject('vitest run', { ...FILES, ...RIGHT }, 'vitest');
    repo.write({ 'half.mjs': `Promise.reject(new Error('stray'));\n${RIGHT['half.mjs']}` });
    const { receipt } = await verify(repo);

    expect(receipt.verdict).toBe('failed');
    expect(receipt.tests.passed).toBe(1);
    expect(receipt.tests.failures).toMatchObject([{ id: 'Unhandled error', message: 'stray' }]);
  });
});
