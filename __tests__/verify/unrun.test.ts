import { describe, expect, test } from '@jest/globals';
import { findObstacle, missingBuild } from '../../src/execute/obstacles.js';
import { cli, verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const CLAIM = ['--claim', 'All tests pass.'];
const testOf = (module: string) =>
  `const one = require('${module}');\nrequire('node:test').test('is one', () => require('assert').equal(one, 1));\n`;
const packageIn = (folder: string) => ({
  [`${folder}/package.json`]: '{}',
  [`${folder}/index.js`]: 'module.exports = 1;\n',
  [`${folder}/index.test.js`]: testOf('./index.js'),
});

describe('source whose tests no check runs', () => {
  const workspace = (keys = '') =>
    createRepository({
      ...oneCheck('node --test web/index.test.js', keys, 'canary = false'),
      ...packageIn('web'),
      ...packageIn('mail'),
      'icons/package.json': '{}',
      'icons/index.js': 'module.exports = 1;\n',
      'api/pyproject.toml': '',
      'api/price.py': 'PRICE = 1\n',
      'api/scripts/release.py': 'print(1)\n',
      'api/tests/test_price.py': 'import pytest\n',
    });

  test('is unverified, and each project is named with its tests', async () => {
    const repo = workspace().write({ 'mail/index.js': 'broken(', 'api/price.py': 'PRICE = 2\n' });

    const { status, receipt } = await verify(repo, CLAIM);

    expect([status, receipt.claim.status]).toEqual([3, 'unchecked']);
    expect(receipt.reasons.map(({ message }) => message)).toEqual([
      expect.stringMatching(/api\/price\.py.*api\/tests\/test_price\.py/),
      expect.stringMatching(/mail\/index\.js.*mail\/index\.test\.js/),
    ]);
  });

  test('a tested package, a script, a package with no tests and covered source lower nothing', async () => {
    const repo = workspace('covers = ["mail"]').write({
      'web/index.js': 'module.exports = 2 - 1;\n',
      'icons/index.js': 'module.exports = 2;\n',
      'mail/index.js': 'module.exports = 2;\n',
      'api/scripts/release.py': 'print(2)\n',
    });

    expect((await verify(repo, CLAIM)).codes).toEqual([]);
  });

  test('counts a component, and tests that no file name gives away', async () => {
    const repo = workspace('[[check]]\nname = "lint"\nrun = "true"\ntree = "submitted"').write({
      'site/pyproject.toml': '',
      'site/shop/tests.py': 'class Shop:\n    def test_it(self): pass\n',
      'core/Cargo.toml': '',
      'core/src/lib.rs': '#[test]\nfn adds() {}\n',
    });
    repo.commit();
    repo.write({
      'mail/Inbox.vue': '<template />',
      'site/shop/views.py': 'A = 1\n',
      'core/src/a.rs': 'fn a() {}\n',
    });

    expect((await verify(repo)).receipt.reasons.map(({ message }) => message)).toEqual([
      expect.stringContaining('core/src/lib.rs'),
      expect.stringContaining('mail/index.test.js'),
      expect.stringContaining('site/shop/tests.py'),
    ]);
  });

  test('files that are only named like tests, and a package that is deleted, lower nothing', async () => {
    const repo = workspace().write({
      'icons/openapi-spec.js': 'module.exports = {};\n',
      'install.sh': 'true\n',
      'run-tests.sh': 'sh install.sh\n',
    });
    repo.commit();
    repo.write({ 'icons/index.js': 'module.exports = 2;\n', 'install.sh': ':\n' });
    repo.sh('rm -r mail');

    expect((await verify(repo)).codes).toEqual([]);
  });

  test('a check that is only named like a test, and ignores them, has not run them', async () => {
    const repo = workspace('[[check]]\nname = "smoke test"\nrun = "test -e mail/index.js"');

    const { status, codes } = await verify(repo.write({ 'mail/index.js': 'broken(' }));

    expect([status, codes]).toEqual([3, ['tests_not_run']]);
  });

  test('tests may run behind an exit code, or as compiled copies that share a name', async () => {
    const compile = (it: string) =>
      `mkdir ${it}/dist && cp ${it}/index.test.ts ${it}/dist/index.test.js`;
    const run = `${compile('a')} && ${compile('b')} && node --test web/*.test.js */dist/*.js`;
    const repo = createRepository({
      ...oneCheck(
        run,
        '[[check]]\nname = "browser tests"\ncwd = "app"\nrun = "node --check *.test.js"',
        'canary = false',
      ),
      ...packageIn('web'),
      ...packageIn('app'),
      ...Object.fromEntries(
        ['a', 'b'].flatMap((it) => [
          [`${it}/package.json`, '{}'],
          [`${it}/index.js`, 'module.exports = 1;\n'],
          [`${it}/index.test.ts`, testOf('../index.js')],
        ]),
      ),
    }).write({
      'a/index.js': 'module.exports = 2 - 1;\n',
      'app/index.js': 'module.exports = 2 - 1;\n',
    });

    expect((await verify(repo)).codes).toEqual([]);
  });
});

test.each([
  ['web/index.js', /not run: +CI runs `npx playwright test` in web\/, and no check does/],
  ['README.md', /^(?![^]*not run:)/],
])('an edit of %s names the steps of CI that it may reach', async (path, expected) => {
  const steps = [
    { run: 'node --test web/index.test.js' },
    { run: 'npx playwright test', 'working-directory': 'web' },
    { run: 'go test ./...', 'working-directory': 'api' },
  ];
  const repo = createRepository({
    ...oneCheck(steps[0].run, '', 'canary = false'),
    ...packageIn('web'),
    'api/go.mod': 'module api\n',
    '.github/workflows/ci.yml': JSON.stringify({
      on: 'pull_request',
      jobs: { test: { 'runs-on': 'ubuntu-latest', steps } },
    }),
  }).write({ [path]: 'module.exports = 2 - 1;\n' });

  const { status, stdout } = await cli(repo, ['verify', '--proof', 'none']);

  expect([status, stdout]).toEqual([0, expect.stringMatching(expected)]);
});

describe('a set-up that is broken on the base too', () => {
  const unbuilt = () =>
    createRepository({
      ...oneCheck('node --test test/*.js', '', 'protected = ["test"]'),
      '.gitignore': 'dist\n',
      'test/old.js': testOf('../dist/index.js'),
      'notes.txt': 'old\n',
    }).write({ 'notes.txt': 'new\n' });

  test('names the ignored build folder, also where the change adds a test', async () => {
    const repo = unbuilt().write({
      'dist/index.js': 'module.exports = 1;\n',
      'test/new.js': testOf('../dist/index.js'),
    });

    const { status, receipt } = await verify(repo, CLAIM);

    expect([status, receipt.claim.status]).toEqual([3, 'unchecked']);
    expect(receipt.reasons[0].message).toContain('needs dist, which git ignores');
  });

  test.each([
    ["Cannot find module '../dist'", true, true],
    ["ENOENT: no such file or directory, open 'dist/app.js'", true, true],
    ["Cannot find module 'node_modules/@shop/core/dist/index.js'", true, true],
    ['Failed to resolve entry for package "@shop/core"', false, true],
    ['Unable to find an element\n  at node_modules/dom/dist/query.js:1', false, true],
    ["Cannot find package 'left' imported from node_modules/vite/dist/a.js", false, true],
    ["Cannot find module './tax.js'\n  at node_modules/jest/dist/a.js:1", false, false],
  ])('%j names a build folder: %s, and may miss one: %s', (text, isSure, isPossible) => {
    const found = [true, false].map((it) => !!missingBuild(text, { builds: ['dist'] }, it));

    expect(found).toEqual([isSure, isPossible]);
  });

  test.each([
    ["env must have required property 'API_KEY'", true],
    ['1 validation error for Settings\nAPI_KEY\n  Field required [type=missing]', true],
    ["Invalid environment variables: { API_KEY: [ 'Required' ] }", true],
    ['"received": "undefined",\n    "path": [\n      "API_KEY"\n    ]', true],
    ["body must have required property 'name'", false],
    ['The key is missing. Pass it as a parameter, or in the API_KEY environment variable.', true],
    ['expected the API_KEY environment variable to win over the file', false],
  ])('%j names a variable that is not set: %s', (text, isNamed) => {
    const surroundings = { builds: [], unlinked: [], uninstalled: [], variables: [] };
    const obstacle = findObstacle(text, { env: {}, pass_env: [] }, surroundings);

    expect(obstacle?.cause).toBe(isNamed ? 'the variable API_KEY is not set' : undefined);
  });

  test('contradicts no claim, whatever the cause', async () => {
    const { status, receipt } = await verify(unbuilt(), CLAIM);

    expect([status, receipt.claim.status]).toEqual([2, 'unchecked']);
  });

  test("an error of the change's own still does, and `show --full` gives all of it", async () => {
    const error = `error: ${'x'.repeat(300)} the end`;
    const repo = createRepository({
      ...oneCheck('sh build.sh && node --test'),
      'build.sh': 'echo error: old; exit 1\n',
    }).write({ 'build.sh': `echo ${error}; seq 20000; exit 1\n` });

    const { receipt } = await verify(repo, CLAIM);

    expect(receipt.claim.status).toBe('contradicted');
    const { stdout } = await cli(repo, ['show', '--full']);
    expect(stdout.replace(/\n +\| /g, '')).toContain(error);
  });
});

test("a compiler's build state is left out of a linked folder", async () => {
  const run = 'test -e node_modules/.tmp/kept && ! find node_modules | grep tsbuildinfo';
  const repo = createRepository({
    ...oneCheck(run, '', 'link = ["node_modules"]'),
    '.gitignore': 'node_modules\n',
  }).write({
    'node_modules/.tmp/kept': '',
    'node_modules/.tmp/tsconfig.app.tsbuildinfo': '{}',
    'node_modules/.cache/tsc/web/.tsbuildinfo': '{}',
  });

  expect((await verify(repo)).codes).toEqual([]);
  expect(repo.sh('find node_modules -name "*tsbuildinfo"').split('\n')).toHaveLength(2);
});

describeWith(['sandbox'], 'a build that cannot connect, on the base too', () => {
  test('blames nobody, however long a stack follows its error', async () => {
    const run = 'echo getaddrinfo EAI_AGAIN; yes "    at f" | head -40; exit 1';
    const repo = createRepository({ ...oneCheck('sh build.sh'), 'build.sh': run });
    const { codes } = await verify(repo.write({ 'README.md': 'A shop.\n' }));

    expect(codes).toEqual(['cannot_run']);
  });
});
