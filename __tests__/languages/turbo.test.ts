import { expect, test } from '@jest/globals';
import { lockManifest } from '../../src/languages/manifests.js';
import { lockTurboConfig } from '../../src/languages/javascript/workspaces.js';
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

  test.each([
    ['hides a variable that is not declared', '', '{}', 'failed'],
    ['passes on one that is', '', '{"env": ["PARTS"]}', 'verified'],
    ['keeps the loose mode that the project chose', '--env-mode=loose', '{}', 'verified'],
  ])('%s', async (_, flags, task, verdict) => {
    const script = `PARTS=2 turbo run test ${flags}`;
    const files = { ...project(script), 'turbo.json': '{"tasks": {"test": {}}}' };
    const { receipt } = await verify(
      createNodeProject(script, files, 'turbo').write({
        'turbo.json': `{"tasks": {"test": ${task}}}`,
        'packages/half/index.js': 'module.exports = (n) => n / process.env.PARTS;\n',
      }),
    );

    expect(receipt.verdict).toBe(verdict);
    expect(receipt.tests).toMatchObject({ runners: ['node:test'], total: 1 });
  });

  test("gives a task the sandbox's folders and settings, and none of the check's variables", async () => {
    const script = 'env > outer; turbo run test';
    const repo = createNodeProject(
      script,
      {
        ...project(script),
        '.countercheck/checks.toml': `link = ["node_modules"]
[[check]]
name = "tests"
run = "npm test"
env = { PYTHONPATH = "mine", REGION = "eu" }
`,
        'packages/half/package.json': '{"name": "half", "scripts": {"test": "node lost.js"}}',
        'packages/half/lost.js': `const outer = require('fs').readFileSync('../../outer', 'utf8');
const lost = outer.match(/^\\w+(?==)/gm).filter((name) => !(name in process.env));
console.log('lost', lost.sort().join(), process.env.PYTHONPATH.includes('mine'));
`,
      },
      'turbo',
    );
    // The user's own variables are for Turborepo to pass or hide.
    const unset = Object.keys(process.env).filter((name) => !['PATH', 'HOME'].includes(name));
    const env = Object.fromEntries(unset.map((name) => [name, undefined]));
    const { receipt } = await verify(repo.write({ 'new.txt': '' }), [], { env });

    expect(receipt.checks[0].output_tail).toContain('lost LOGNAME,REGION false');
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

test("of a turbo.json, only the declared variables are the change's", () => {
  const before = '{"tasks": {"test": {"dependsOn": ["unit"]}, "unit": {}}} // Comment.';
  const after = '{"globalEnv": ["A"], "tasks": {"test": {"env": ["B"]}}}';

  expect(JSON.parse(lockTurboConfig({ before, after })?.merged ?? '')).toEqual({
    globalEnv: ['A'],
    tasks: { test: { dependsOn: ['unit'], env: ['B'] }, unit: {} },
  });
});
