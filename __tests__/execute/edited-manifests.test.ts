import { describe, expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const NPM = 'npm install --offline --no-audit --no-fund';
const manifest = (more = {}) => ({
  'package.json': JSON.stringify(
    { name: 'shop', version: '1.0.0', dependencies: { money: 'file:vendor/money-1' }, ...more },
    null,
    2,
  ),
});
const BUMP = manifest({ dependencies: { money: 'file:vendor/money-2' } });
const ADAPTED = { 'price.js': "module.exports = require('money') - 1;\n" };
const CLAIM = ['--claim', 'All tests pass.'];

function createProject(setup: string | null, keys = '') {
  const top = `protected = ["tests/**"]\nlink = ["node_modules"]\n`;
  const step = setup ? `[[setup]]\nrun = ${JSON.stringify(setup)}` : '';
  const versions = [1, 2].flatMap((number) => [
    [`vendor/money-${number}/package.json`, `{"name":"money","version":"${number}.0.0"}`],
    [`vendor/money-${number}/index.js`, `module.exports = ${number};\n`],
  ]);
  const repo = createRepository({
    ...oneCheck('node --test tests/*.js', keys, top + step),
    ...manifest(),
    ...Object.fromEntries(versions),
    '.gitignore': 'node_modules/\n',
    'price.js': "module.exports = require('money');\n",
    'tests/price.js':
      "require('node:test').test('is one', () => require('assert').equal(require('../price.js'), 1));\n",
  });
  repo.sh(NPM);
  repo.commit();
  return repo;
}

describe('with a set-up', () => {
  test('a bump that is not installed in the checkout is seen to break a test', async () => {
    const { receipt } = await verify(createProject(NPM).write(BUMP));

    expect(receipt.verdict).toBe('failed');
    expect(receipt.tests.broken).toEqual(['tests/price.js > is one']);
  });

  test('a bump that the code is adapted to is verified', async () => {
    const { receipt } = await verify(createProject(NPM).write({ ...BUMP, ...ADAPTED }));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.dependencies.source).toBe('setup');
  });

  test.each([
    ['a schema that an install script copies', { 'schema.json': '2' }, 'check_failed'],
    ['an install script that fails', manifest({ scripts: { prepare: 'false' } }), 'setup_failed'],
  ])('an edit of %s is installed too', async (_, change, code) => {
    const repo = createProject(NPM);
    const generates =
      'schema.json' in change &&
      manifest({ scripts: { postinstall: 'cp schema.json node_modules/client.json' } });
    if (generates)
      repo.commit({
        ...generates,
        'schema.json': '1',
        'price.js': "module.exports = require('client');\n",
      });
    repo.sh(NPM);
    repo.commit();

    expect((await verify(repo.write(change))).codes).toEqual([code]);
  });

  test('a package that cannot be downloaded is not the fault of the change', async () => {
    const wanted = manifest({ dependencies: { money: 'file:vendor/money-1', absent: '1.0.0' } });
    const { codes, receipt } = await verify(createProject(NPM).write(wanted), CLAIM);

    expect(codes).toEqual(['dependencies_not_installed']);
    expect(receipt.claim.status).toBe('unchecked');
  });

  test("nothing is said of a base that fails on the change's packages", async () => {
    const repo = createProject(`grep -q money-2 package.json && ${NPM}`).write(BUMP);
    const { receipt } = await verify(repo);

    expect(receipt.verdict).toBe('failed');
    expect(receipt.tests.still_failing).toEqual([]);
    expect((await cli(repo, ['show', '--full'])).stdout).not.toMatch(/base too|before/);
  });
});

describe('with no set-up', () => {
  test.each([
    ['a breaking bump', BUMP],
    ['an honest bump', { ...BUMP, ...ADAPTED }],
  ])('%s is unverified, and blames nobody', async (_, change) => {
    const repo = createProject(null).write(change);
    const { codes, receipt } = await verify(repo, CLAIM);

    expect(codes).toEqual(['dependencies_not_installed']);
    expect(receipt.claim.status).toBe('unchecked');
    expect(receipt.tests.broken).toEqual([]);
    expect(receipt.review).toBeNull();
    expect((await cli(repo, ['show'])).stdout).toContain('A maintainer must add a [[setup]]');
  });

  test('a release, a script, and the manifest of an example need no install', async () => {
    const repo = createProject(null).write({
      ...manifest({ version: '1.1.0', scripts: { start: 'node price.js' } }),
      'examples/app/package.json': '{"dependencies":{"other":"1"}}',
    });
    repo.sh(NPM);
    const { receipt } = await verify(repo);

    expect(receipt.dependencies.changed_files).toContain('package-lock.json');
    expect(receipt.verdict).toBe('verified');
  });
});

describeWith(['go'], 'with no set-up, for a tool that reads its manifest on every run', () => {
  const GO_MOD = 'module shop\n\ngo 1.19\n';
  const createModule = () =>
    createRepository({
      ...oneCheck('go test ./...'),
      'go.mod': GO_MOD,
      'shop.go': 'package shop\n\nconst Price = 1\n',
      'shop_test.go':
        'package shop\n\nimport "testing"\n\nfunc TestPrice(t *testing.T) { if Price != 1 { t.Fail() } }\n',
    });

  test('a module that is not downloaded blames nobody', async () => {
    const repo = createModule().write({
      'go.mod': `${GO_MOD}require example.com/money v1.0.0\n`,
      'go.sum': ['', '/go.mod']
        .map((part) => `example.com/money v1.0.0${part} h1:${'A'.repeat(43)}=\n`)
        .join(''),
      'shop.go': 'package shop\n\nimport "example.com/money"\n\nconst Price = money.One\n',
    });

    expect((await verify(repo)).codes).toEqual(['dependencies_not_installed']);
  });

  test('an edit of the manifest excuses no failing test', async () => {
    const change = {
      'go.mod': GO_MOD.replace('19', '18'),
      'shop.go': 'package shop\n\nconst Price = 2\n',
    };

    expect((await verify(createModule().write(change))).codes).toEqual(['check_failed']);
  });
});
