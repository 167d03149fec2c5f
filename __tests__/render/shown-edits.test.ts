import { expect, test } from '@jest/globals';
import { keyLines } from '../../src/render/edits.js';
import { cli } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const testOf = (name: string, body: string) =>
  `require('node:test')('${name}', () => {\n  ${body};\n});\n`;
const equals = (name: string) => `require('node:assert').equal(require('../sums.js').${name}, 1)`;
const create = (sums: string, keys = '') =>
  createRepository({
    ...oneCheck('node --test', keys, 'protected = ["test/**"]'),
    'sums.js': `module.exports = ${sums};\n`,
    'test/a.js': testOf('first', equals('a')),
    'test/b.js': testOf('second', equals('b')),
  });

test('an early return is shown, although another test fails', async () => {
  const repo = create('{ a: 1, b: 1 }').write({
    'sums.js': 'module.exports = { a: 1, b: 2 };\n',
    'test/a.js': testOf('first', `return;\n  ${equals('a')}`),
  });

  expect((await cli(repo, ['verify', '--proof', 'none'])).stdout).toMatch(/a\.js.*\n +\+ return;/);
});

test('a skip below new tests is shown under the line that it replaces', () => {
  const added = [1, 2, 3].map((at) => `+it('should add ${at}', () => {\n+  assert(${at});\n+});`);
  const diff = ["-it('should round', () => {", ...added, "+it.skip('should round', () => {"];

  expect(keyLines(diff.join('\n'), 4)).toEqual([
    "- it('should round', () => {",
    "+ it.skip('should round', () => {",
  ]);
});

test('an old failure that is allowed gets one line, and is not marked as failing', async () => {
  const repo = create('{ a: 1, b: 2 }', 'preexisting = "allow"').write({ 'more.js': '// More.\n' });
  const { status, stdout } = await cli(repo, ['verify', '--proof', 'none']);

  expect(status).toBe(0);
  expect(stdout).not.toContain('[FAIL]');
  expect(stdout.match(/second/g)).toHaveLength(1);
});
