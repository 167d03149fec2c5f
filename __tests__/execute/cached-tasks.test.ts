import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { findUnreached } from '../../src/execute/shortcuts/cached-tasks.js';
import { cli, verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeInLongRun, describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

test.each([
  ['p/leaf/a.js', 'p/core p/site p/docs'],
  ['p/core/a.js', 'p/docs'],
  ['p/config/base.json', 'p/docs'],
  ['README.md', 'p/core p/leaf p/site'],
  ['CHANGELOG.md', 'p/core p/leaf p/site p/docs'],
  ['turbo.json', 'no task is skipped, since any may use turbo.json'],
  ['p/unused/a.js', 'no task is skipped, since any may use p/unused/a.js'],
])('an edit of %s leaves unreached: %s', (path, unreached) => {
  const uses = {
    'p/config': [],
    'p/core': ['p/config'],
    'p/leaf': ['p/core'],
    'p/site': ['p/core/lib/index'],
    'p/docs': ['README.md'],
    'p/unused': [],
  };
  const folders = ['.', 'p/core', 'p/leaf', 'p/site', 'p/docs'];
  const tasks: any = folders.map((folder) => ({ folder, entry: 'e' }));
  const found = findUnreached({ tasks, uses }, [path]);

  expect(typeof found === 'string' ? found : found.map(({ folder }) => folder).join(' ')).toBe(
    unreached,
  );
});

test('a package uses what it names, in any of the usual ways', () => {
  const { root } = createRepository({
    'p/core/package.json': '{"name": "@shop/core"}',
    'p/declared/package.json': '{"dependencies": {"@shop/core": "workspace:*"}}',
    'p/imported/package.json': '{}',
    'p/imported/src/a.js': "import '@shop/core/lib'; import '../own.js';",
    'p/joined/package.json': '{}',
    'p/joined/a.js': "join(__dirname, '..', 'core'); read(top, 'README.md');",
    'p/lone/package.json': '{}',
    'p/lone/README.md': "Unlike '@shop/core'.",
  });

  // Observers are CommonJS, which these tests cannot import.
  const script = `const { findUses, listPackages } = require('./src/languages/javascript/observer/package-uses.cts');
console.log(JSON.stringify(findUses(process.argv[1], listPackages(process.argv[1]))));`;
  const printed = execFileSync(process.execPath, ['-r', 'tsx/cjs', '-e', script, root]);

  expect(JSON.parse(printed.toString())).toEqual({
    'p/core': [],
    'p/declared': ['p/core'],
    'p/imported': ['p/core', 'p/own.js'],
    'p/joined': ['p/core', 'README.md'],
    'p/lone': [],
  });
});

const testOf = (name: string, body: string) =>
  `const assert = require('node:assert');\nrequire('node:test').test('${name}', () => ${body});\n`;

// `leaf` needs what `core` builds. `lone` uses `core` by a path, and declares nothing.
const PACKAGES = {
  'p/core/package.json': JSON.stringify({
    name: 'core',
    version: '1.0.0',
    scripts: { build: 'mkdir -p dist && cp index.js dist', test: 'node --test' },
  }),
  'p/core/index.js': 'exports.two = 2;\n',
  'p/core/test/core.js': testOf('is positive', "assert.ok(require('..').two > 0)"),
  'p/leaf/package.json':
    '{"name": "leaf", "dependencies": {"core": "*"}, "scripts": {"test": "node --test"}}',
  'p/leaf/index.js': "exports.twice = (n) => n * require('../core/dist').two;\n",
  'p/leaf/test/leaf.js': testOf('doubles', "assert.equal(require('..').twice(0), 0)"),
  'p/lone/package.json': '{"name": "lone", "scripts": {"test": "node --test"}}',
  'p/lone/test/lone.js': testOf('is two', "assert.equal(require('../../core').two, 2)"),
};

const TOOLS = {
  turbo: {
    script: 'turbo run test',
    off: '--force',
    'turbo.json':
      '{"tasks": {"build": {"outputs": ["dist/**"]}, "test": {"dependsOn": ["^build"], "inputs": ["test/**"]}}}',
  },
  nx: {
    script: 'nx run-many -t test',
    off: '--skip-nx-cache',
    'nx.json': JSON.stringify({
      targetDefaults: {
        build: { cache: true, outputs: ['{projectRoot}/dist'] },
        test: { cache: true, dependsOn: ['^build'], inputs: ['{projectRoot}/test/**'] },
      },
    }),
  },
};

function createWorkspace(tool: keyof typeof TOOLS, isOff = false) {
  const { script, off, ...config } = TOOLS[tool];
  const scripts = { test: isOff ? `${script} ${off}` : script };
  const manifest = { name: 'root', packageManager: 'npm@10.0.0', workspaces: ['p/*'], scripts };
  const files = {
    ...PACKAGES,
    ...config,
    'package.json': JSON.stringify(manifest),
    '.gitignore': 'node_modules/\n.turbo/\n.nx/\ndist/\n',
  };
  return createNodeProject('', files, tool);
}

const LEAF_EDIT = { 'p/leaf/index.js': `${PACKAGES['p/leaf/index.js']}exports.one = 1;\n` };
const runIn = ({ checks }, stage: string) => checks.find((run) => run.stage === stage);

function skipsPackages(tool: keyof typeof TOOLS) {
  test('skips the packages that are as on the base, and again after a commit', async () => {
    const repo = createWorkspace(tool).write(LEAF_EDIT);
    const { receipt } = await verify(repo);

    expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
    expect(receipt.tests).toMatchObject({ total: 1, not_run: [] });
    const packages = { ran: ['p/leaf'], skipped: ['p/core', 'p/lone'], tests_left_out: 2 };
    expect(runIn(receipt, 'locked').packages).toEqual(packages);

    repo.commit();
    const next = await cli(repo.write({ 'NOTES.md': 'Hello.\n' }), ['verify']);
    expect(next.stdout).toContain('The checks pass with no package run (3 are as on the base)');
    expect(next.stderr).not.toContain('on the base:');
  });
}

function isNeverGreener(tool: keyof typeof TOOLS) {
  test('says how many packages ran, and proves the change in them', async () => {
    const repo = createWorkspace(tool).write({
      ...LEAF_EDIT,
      'p/leaf/test/one.js': testOf('is one', "assert.equal(require('..').one, 1)"),
    });
    const { stdout } = await cli(repo, ['verify']);

    expect(stdout.replace(/\s+/g, ' ')).toContain(
      'pass in the 1 package that ran (2 more are as on the base), and they hold this change.',
    );
  });

  test('runs a task whose hash leaves out the edit that breaks it', async () => {
    const repo = createWorkspace(tool).write({ 'p/core/index.js': 'exports.two = 3;\n' });
    const { receipt } = await verify(repo);

    expect(receipt.verdict).toBe('failed');
    expect(receipt.tests.broken).toEqual(['p/lone/test/lone.js > is two']);
  });

  test('skips nothing where the project turns the cache off', async () => {
    const { receipt } = await verify(createWorkspace(tool, true).write(LEAF_EDIT));

    expect(receipt).toMatchObject({ verdict: 'verified', tests: { total: 3 } });
  });
}

describeWith(['sandbox', 'npm', 'node-packages'], 'Turborepo', () => skipsPackages('turbo'));
describeInLongRun(['sandbox', 'npm', 'node-packages'], 'Turborepo', () => isNeverGreener('turbo'));
describeInLongRun(['sandbox', 'npm', 'node-packages'], 'Nx', () => {
  skipsPackages('nx');
  isNeverGreener('nx');
});
