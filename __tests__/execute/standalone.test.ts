import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const testOf = (body: string) =>
  `const assert = require('node:assert'), price = require('../price.js');
require('node:test').test('it', () => { ${body} });\n`;
const NET = 'exports.net = (n) => n - 1;\n';

function createWorkspace(standalone: boolean) {
  const check = (name: string) =>
    `[[check]]\nname = "${name}"\nrun = "node --test ${name}/*.test.js"\nstandalone = ${standalone}\n`;
  const repo = createRepository({
    [CHECK_FILE]: `protected = ["*/*.test.js"]\nnarrow = true\n${check('web')}${check('api')}`,
    'price.js': NET,
    'web/a.test.js': testOf('assert.equal(price.net(2), 1);'),
    'api/b.test.js': testOf('assert.equal(price.net(3), 2);'),
  });
  return repo.write({
    'price.js': `${NET}exports.gross = (n) => n + 1;\nexports.half = (n) => n / 2;\n`,
    'api/b.test.js': testOf('assert.equal(price.gross(price.net(3)), 3); price.half(2);'),
  });
}

test('a standalone check runs again without the earlier ones, to the same result', async () => {
  const together = await verify(createWorkspace(false), ['--proof', 'full']);
  const alone = await verify(createWorkspace(true), ['--proof', 'full']);

  expect(together.stderr).toContain(`running "web" with the base's tests`);
  expect(alone.stderr).not.toContain(`running "web" with the base's tests`);
  expect(alone.receipt.verdict).toBe('verified');
  expect(alone.receipt.proof.gaps).toMatchObject([{ code: 'mutant_survived', line: 3 }]);
  expect(alone.receipt.proof.gaps).toEqual(together.receipt.proof.gaps);
  expect(alone.receipt.proof.mutants).toEqual(together.receipt.proof.mutants);
});

test('a check that is wrongly called standalone still gets its canary and its proof', async () => {
  const repo = createRepository({
    [CHECK_FILE]: `protected = ["api/**"]\nnarrow = true
[[check]]\nname = "build"\nrun = "echo > built.js"
[[check]]\nname = "api"\nrun = "node --test api/*.test.js"\nstandalone = true\n`,
    '.gitignore': 'built.js\n',
    'price.js': `require('./built.js');\n${NET}`,
    'api/a.test.js': testOf('assert.equal(price.net(2), 1);'),
  });
  repo.write({
    'price.js': `${repo.read('price.js')}exports.gross = (n) => n + 1;\n`,
    'api/b.test.js': testOf('assert.equal(price.gross(2), 3);'),
  });
  const { receipt } = await verify(repo, ['--proof', 'full']);

  expect([receipt.verdict, receipt.proof.status]).toEqual(['verified', 'proven']);
  expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
});
