import { expect, test } from '@jest/globals';
import { lockManifest } from '../../src/verify/3-plan/harness/manifests.js';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';

const project = (script: string) => ({
  'package.json': JSON.stringify({
    name: 'root',
    packageManager: 'npm@10.0.0',
    workspaces: ['packages/*'],
    scripts: { test: script },
  }),
  '.gitignore': 'node_modules/\n.turbo/\n',
  // The source is no input, so a cached run would hide any change to it.
  'turbo.json': '{"tasks": {"test": {"inputs": ["test/**"]}}}',
  'packages/half/package.json': '{"name": "half", "scripts": {"test": "node --test"}}',
  'packages/half/index.js': 'module.exports = (n) => n / 3;\n',
  'packages/half/test/half.js': `const { test } = require('node:test');
const assert = require('node:assert');
test('of four', () => assert.equal(require('..')(4), 2));
`,
});

describeWith(['npm', 'node-packages'], 'Turborepo', () => {
  test('is seen through, whatever its flags say of the environment and the cache', async () => {
    const script = 'turbo run test --env-mode strict --cache=local:rw';
    const repo = createNodeProject(script, project(script), 'turbo');
    const { receipt } = await verify(
      repo.write({ 'packages/half/index.js': 'module.exports = (n) => n / 2;\n' }),
    );

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests.fixed).toEqual(['packages/half/test/half.js > of four']);
    expect(receipt.checks[0].output_tail).toContain('cache bypass');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
  });
});

test.each([
  ['[a]', '[a, b]', false],
  ['[./p/a, p/b]', '[p/*]', false],
  ['[p/*, "!p/a"]', '[p/*]', false],
  ['[a, b]', '[a]', true],
  ['[p/*]', '[p/*, "!p/a"]', true],
  ['[p/**]', '[p/*]', true],
])('a workspace list that goes from %s to %s is put back: %s', (before, after, isPutBack) => {
  const texts = { before: `packages: ${before}\n`, after: `packages: ${after}\ncatalog: {}\n` };

  expect(lockManifest('pnpm-workspace.yaml', texts, [['packages']]) !== null).toBe(isPutBack);
});
