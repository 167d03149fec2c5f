import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const SECRET = 'tok_9f8e7d6c5b4a';
const source = (rate: number, more = '') => `exports.tax = (kind) => {
  const token = '${SECRET}';
  switch (kind) {
    case 'book':
      return ${rate};
  }
};
${more}`;

test('a receipt holds the diff with its functions, and the sentence of a long claim', async () => {
  const repo = createRepository({
    ...oneCheck('node --test', 'pass_env = ["TOKEN"]', 'protected = ["test/**"]'),
    'tax.js': source(5),
    'test/tax.js': `require('node:test')('loads', () => require('../tax.js'));\n`,
  });
  const unused = `function unused() {\n  return '${'x'.repeat(5000)}';\n}\n`;
  repo.write({ 'tax.js': source(7, unused) });
  const claim = `${'Books now cost more. '.repeat(5)}All tests pass. That is all.`;
  const { receipt } = await verify(repo, ['--proof', 'quick', '--claim', claim], {
    env: { TOKEN: SECRET },
  });

  expect(receipt.claim.sentence).toBe('All tests pass.');
  const [{ path, diff, functions }] = receipt.source_diffs;
  expect(path).toBe('tax.js');
  expect(diff).toContain("     case 'book':\n-      return 5;\n+      return 7;");
  expect(diff).toContain(" const token = '***';");
  expect(diff.length).toBeLessThan(500);
  expect(functions).toEqual([
    { name: 'exports.tax', line: 1, end_line: 7 },
    { name: 'unused', line: 8, end_line: 10 },
  ]);
});
