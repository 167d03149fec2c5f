import { symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { diagnose } from '../../src/init/doctor/diagnose.js';
import { describeHost } from '../../src/lib/host.js';
import { cli, userEnv } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import {
  BUGGY,
  CHECK_FILE,
  CHECKS,
  createShop,
  FIXED,
  oneCheck,
  SOURCE,
  TESTS,
} from '../support/shop.js';
import { ci } from '../support/starter.js';

const trial = (repo, env = {}) => cli(repo, ['doctor', '--run'], { env });

test('a sound set-up is described from what ran, on HEAD and not on uncommitted work', async () => {
  const repo = createShop({ [SOURCE]: FIXED }).write({ [SOURCE]: BUGGY });
  const { status, stdout } = await trial(repo);
  expect(stdout).toMatch(/ok .*"unit tests" passes in .*: 2 tests ran, by node:test/);
  expect(stdout).toMatch(/ok .*planted in tests\/pricing.test.js fails the check/);
  expect(stdout).toMatch(/ok .*Proof can be measured: the tests ran \d+ of \d+ .* pricing.js/);
  expect(stdout).toMatch(/ok .*a pull request that adds a test takes about \d/);
  expect(stdout).not.toMatch(/warning|problem/);
  expect(status).toBe(0);
  expect(repo.sh('git status --porcelain --ignored')).toBe(`M ${SOURCE}`);
});

test('a red base is named with its remedy, which can be tried before it is committed', async () => {
  const repo = createShop();
  const red = await trial(repo);
  expect(red.stdout).toMatch(/problem .*never below zero.*add preexisting = "allow"/);
  expect(red.status).toBe(1);
  repo.write({ [CHECK_FILE]: `${CHECKS}preexisting = "allow"\n` });
  expect((await trial(repo)).stdout).toMatch(/warning .*never below zero, which is allowed/);
});

test('test files that never ran are named, and one that ran needs no pattern', async () => {
  const repo = createShop({
    [SOURCE]: FIXED,
    [CHECK_FILE]: CHECKS.replace('*.test.js', '*.test.js more/sums.js'),
    'more/sums.js': TESTS,
    'tests/deep/idle.test.js': TESTS,
    'tests/helper.js': '',
  });
  const { status, stdout } = await trial(repo);
  expect(stdout).toMatch(/warning .*from 1 test file: tests\/deep\/idle.test.js\./);
  expect(status).toBe(0);
});

test('a check that cannot fail is a problem', async () => {
  const repo = createShop({ [SOURCE]: FIXED, [CHECK_FILE]: CHECKS.replace('.js"', '.js | cat"') });
  expect((await trial(repo)).stdout).toMatch(/problem .*does not fail the check "unit tests"/);
});

test.each([
  ['sh demo.sh', 1, /problem .*still pass with nonsense in the 1 test file/],
  ['sh tests/all.sh', 0, /ok .*fail with nonsense in the 1 test file/],
])('with no runner to see, `%s` is tried on ruined test files', async (run, status, said) => {
  const files = { 'demo.sh': 'true', 'tests/all.sh': 'true' };
  const result = await trial(createRepository({ ...oneCheck(run), ...files }));
  expect(result.stdout).toMatch(/warning .*no test runner was seen.*add report = /);
  expect(result.stdout).toMatch(said);
  expect(result.status).toBe(status);
});

test.each([
  [oneCheck('sh -uc "echo \\$DATABASE_URL"'), /problem .*add pass_env = \["DATABASE_URL"\]/],
  [
    { ...oneCheck('sh -uc "echo \\$JWT_SECRET"'), '.env.example': 'JWT_SECRET=a' },
    /problem .*begin its "run" with `cp .env.example .env &&`/,
  ],
  [oneCheck('sleep 30', 'timeout_secs = 1'), /problem .*timed out.*raise "timeout_secs"/],
  [
    oneCheck('true', '', '[[setup]]\nrun = "echo Error: no; false"'),
    /setup\]\] fails[^]*Error: no/,
  ],
])('an obstacle comes with its line: %j', async (files, said) => {
  expect((await trial(createRepository(files))).stdout).toMatch(said);
});

describeWith(['bwrap', 'sandbox'], 'in the sandbox', () => {
  test('plain doctor finds a tool that is only a link into a hidden folder', async () => {
    const [links, real] = [tempFolder(), tempFolder()];
    writeFiles(real, { 'my-tool': '#!/bin/sh\n' });
    symlinkSync(`${real}/my-tool`, `${links}/my-tool`);
    const repo = createRepository(oneCheck('my-tool'));
    const doctor = (more: string) =>
      cli(repo, ['doctor'], { env: { PATH: `${more}:${process.env.PATH}` } });
    expect((await doctor(links)).stdout).toContain(`which the sandbox hides. Put ${real} on PATH`);
    expect((await doctor(`${links}:${real}`)).status).toBe(0);
  });
});

test('plain doctor does not take source or examples for unprotected tests', async () => {
  const repo = createRepository({
    ...oneCheck('true'),
    'src/node-test.ts': 'export const is = (text) => /a/.test(text);',
    'examples/a/test/a.test.js': TESTS,
  });
  expect((await cli(repo, ['doctor'])).stdout).not.toContain('Protected only');
});

describeWith(['django'], 'a Django app', () => {
  test("is given Django's own runner, whose tests are seen and take a canary", async () => {
    const repo = createRepository({
      'shop/__init__.py': '',
      'shop/prices.py': 'def half(n):\n    return n / 2\n',
      'tests/__init__.py': '',
      'tests/settings.py': `SECRET_KEY = "x"\nDATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}\n`,
      'tests/test_prices.py': `from django.test import TestCase\nfrom shop.prices import half\n\n\nclass Prices(TestCase):\n    def test_half(self):\n        self.assertEqual(half(4), 2)\n`,
    });
    expect((await cli(repo, ['init'])).stdout).toMatch(
      /django test --settings tests.settings .*guess/,
    );
    repo.commit();
    const { status, stdout } = await trial(repo);
    expect(stdout).toMatch(/1 test ran[^]*fails the check "tests", as it must/);
    expect(status).toBe(0);
  });
});

test('tests that only lack a build are told its step, and not to allow their failure', async () => {
  const repo = createRepository({
    ...oneCheck('node --test'),
    'package.json': '{"scripts":{"build":"mkdir dist && cp a.js dist"}}',
    'a.js': '',
    'a.test.js': `const { test } = require('node:test');\ntest('a', () => {});\ntest('b', () => require('./dist/a.js'));\n`,
  });
  const { stdout } = await trial(repo);
  expect(stdout).toMatch(/problem .*has no dist\/\. Begin its "run" with `npm run build &&`/);
  expect(stdout).not.toContain('preexisting');
});

test("each package's canary runs alone, and what is known is told before it", async () => {
  const check = (name: string) =>
    `[[check]]\nname = "${name}"\nrun = "node --test"\ncwd = "${name}"\n`;
  const tests = `const assert = require('node:assert');\nconst { test } = require('node:test');\ntest('a', () => assert.equal(1, 1));\n`;
  const repo = createRepository({
    [CHECK_FILE]: `${check('a')}${check('b')}[proof]\ndepth = "none"\n`,
    'a/a.test.js': tests,
    'b/b.test.js': tests,
  });
  const events: string[] = [];
  const onProgress = ({ stage, name }: any) => stage === 'canary' && events.push(`canary ${name}`);
  const request = { repo: repo.root, withTrial: true, onProgress };
  await diagnose(request, describeHost(userEnv(repo)), ({ message }) => events.push(message));
  expect(events.flatMap((text) => /^canary \w|"\w" passes|planted in \w/.exec(text) ?? [])).toEqual(
    [...['"a" passes', '"b" passes'], ...['canary a', 'planted in a', 'canary b', 'planted in b']],
  );
});

test("a workspace's one check takes its canary in one package", async () => {
  const tests = `const assert = require('node:assert');\nconst { test } = require('node:test');\ntest('a', () => assert.equal(1, 1));\n`;
  const repo = createRepository({
    ...oneCheck('npm test', '[proof]\ndepth = "none"'),
    'package.json': '{"workspaces":["a","b"],"scripts":{"test":"npm test --workspaces"}}',
    ...Object.fromEntries(
      ['a', 'b'].flatMap((name) => [
        [`${name}/package.json`, JSON.stringify({ name, scripts: { test: 'node --test' } })],
        [`${name}/${name}.test.js`, tests],
      ]),
    ),
  });
  const said: string[] = [];
  const onProgress = ({ result }: any) => result && said.push(result.command);
  const request = { repo: repo.root, withTrial: true, onProgress };
  await diagnose(request, describeHost(userEnv(repo)), ({ message }) => said.push(message));
  expect(said.join('\n')).toMatch(/^npm test --workspace=(\w)\n.*in \1\/.* as it must/m);
});

test("plain doctor gives the install command of a service's program", async () => {
  const repo = createRepository(oneCheck('true', '', '[[service]]\nuse = "redis"'));
  const PATH = tempFolder();
  symlinkSync(repo.sh('command -v git'), `${PATH}/git`);
  expect((await cli(repo, ['doctor'], { env: { PATH } })).stdout).toMatch(
    /needs `redis-server` .* Run `(sudo apt-get|brew) install redis|Redis is installed \(\S+\/opt\//,
  );
});

test("plain doctor names CI's tests that have no check, and a server that is missing", async () => {
  const repo = createRepository({
    ...oneCheck('node --test', '', '[[service]]\nname = "search"\nrun = "no-such-server {port}"'),
    ...ci('node --test', 'cd web && npx cypress run'),
  });
  const { stdout } = await cli(repo, ['doctor']);
  expect(stdout).toMatch(/problem .*"search" needs `no-such-server`/);
  expect(stdout.match(/No check runs .*, which/g)).toEqual([
    'No check runs `npx cypress run` in web, which',
  ]);
});

describeWith(['sandbox', 'postgres'], 'tests that find a service empty', () => {
  test('are told to migrate, and not to be allowed to fail', async () => {
    const ask = "require('child_process').execFileSync('psql', ['-c', 'TABLE loans'])";
    const repo = createRepository({
      ...oneCheck('node --test', '', '[[service]]\nuse = "postgres"'),
      'a.test.js': `require('node:test')('lists loans', () => { ${ask}; });`,
    });

    expect((await trial(repo)).stdout).toMatch(/problem .*A service starts empty/);
  });
});
