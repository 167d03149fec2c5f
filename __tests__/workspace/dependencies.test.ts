import { chmodSync, existsSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { TOOLCHAINS } from '../../src/languages/table.js';
import { describeHost } from '../../src/lib/host.js';
import {
  borrowedBy,
  embedsProject,
  findDependencies,
} from '../../src/workspace/dependencies/dependencies.js';
import { placeDependencies } from '../../src/workspace/dependencies/dependencies.js';
import { cli, verify } from '../support/cli.js';
import { type Files, PROJECT, tempFolder, writeFiles } from '../support/folders.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const PROGRAMS = path.join(PROJECT, '__tests__/packages/node_modules/.bin');
const machine = { host: describeHost({ HOME: tempFolder() }), toolchains: TOOLCHAINS };
const find = (root: string, link: string[], options = {}) =>
  findDependencies(root, link, machine, options);
const json = JSON.stringify;
const rules = (run: string, link: string[]) => ({
  ...oneCheck(run, '', `baseline = false\nfrozen = ["**/origin.*"]\nlink = ${json(link)}`),
  '.gitignore': 'node_modules\n.venv\n.yarn\n.pnp.*\n*.egg-info\nbuild\n__pycache__\n',
});
const embeds = (repo: TestRepository, folder: string) => embedsProject(find(repo.root, [folder]));

async function copyDependencies(dependencies, root: string, platform) {
  const placed = await placeDependencies(dependencies, { caches: {} }, { root, platform });
  return borrowedBy(dependencies, Object.values(placed.folders));
}

/** Each check asserts that it loaded the base's frozen `origin` file, and not the checkout's. */
async function expectCopyIsUsed(repo: TestRepository, PATH = process.env.PATH) {
  const listing = () => repo.sh('find -L . -name "written" -o -name "_countercheck.pth" || true');
  let last;
  for (const sandbox of ['required', 'none']) {
    last = (await verify(repo, ['--sandbox', sandbox], { env: { PATH } })).receipt;
    const failed = last.checks.filter(({ passed, stage }) => !passed && stage !== 'canary');
    expect(failed.map((check) => check.output_tail)).toEqual([]);
    expect(last.verdict).toBe('verified');
    expect(listing()).toBe('');
  }
  return last;
}

function createWorkspace(manager: string, link: string, version: string, more: Files = {}) {
  const dependencies = { lib: version, packed: 'file:../../packed.tgz' };
  const repo = createRepository({
    ...rules(`${manager} run check`, [link]),
    'package.json': json({
      workspaces: ['packages/*'],
      scripts: { check: 'node packages/app/main.js' },
      dependencies: { lib: version, packed: 'file:packages/lib' },
    }),
    'package/package.json': json({ name: 'packed', version: '2.0.0' }),
    'packages/lib/package.json': json({ name: 'lib', version: '1.0.0', main: 'origin.js' }),
    'packages/lib/origin.js': 'module.exports = "base";',
    'packages/app/package.json': json({ name: 'app', dependencies }),
    'packages/app/main.js': `const assert = require('assert');
      assert.equal(require('lib'), 'base');
      assert.equal(require('packed/package.json').version, '2.0.0');
      if (!process.versions.pnp) require('fs').writeFileSync('node_modules/written', '');`,
    ...more,
  });
  repo.sh('tar -czf packed.tgz package');
  return repo;
}

function install(repo: TestRepository, command: string) {
  repo.sh(`export HOME='${repo.parent}/home' PATH="$PATH:${PROGRAMS}"; ${command}`);
  repo.commit();
  return repo.write({ 'packages/lib/origin.js': 'module.exports = "checkout";' });
}

test("a package that is named like a key of pnpm's is no copy of the project", () => {
  const lock = 'snapshots:\n  yargs@17.7.2:\n    dependencies:\n      require-directory: 2.1.1\n';
  const repo = createRepository({ 'node_modules/.pnpm/lock.yaml': lock });

  expect(embeds(repo, 'node_modules')).toBe(false);
});

describeWith(['sandbox', 'node-packages'], 'linked Node packages', () => {
  const withManagers = `${process.env.PATH}:${PROGRAMS}`;

  test('an npm workspace, with a nested folder and a top one that is kept elsewhere', async () => {
    const repo = createWorkspace('npm', 'node_modules', '*');
    install(repo, 'npm install --offline --no-audit --no-update-notifier');
    expect(embeds(repo, 'node_modules')).toBe(true);
    repo.sh('mv node_modules ../kept; ln -s ../kept node_modules');
    const { dependencies } = await expectCopyIsUsed(repo);
    expect(dependencies.folders).toEqual(['node_modules', 'packages/app/node_modules']);
  });

  test('a pnpm workspace, which pnpm takes to be up to date', async () => {
    const repo = createWorkspace('pnpm', 'node_modules', 'workspace:*', {
      'pnpm-workspace.yaml': `packages: ["packages/*"]\nverifyDepsBeforeRun: error\nupdateNotifier: false\n`,
    });
    install(repo, 'pnpm install --offline --no-frozen-lockfile');
    expect(embeds(repo, 'node_modules')).toBe(true);
    await expectCopyIsUsed(repo, withManagers);
  });

  test("pnpm installs though the user's PNPM_HOME is read-only, and finds a pinned version there", async () => {
    const repo = createRepository({
      ...oneCheck(
        'pnpm test',
        '[[setup]]\nrun = "pnpm install --offline"',
        'link = ["node_modules"]',
      ),
      '.gitignore': 'node_modules\n',
      'package.json': json({ scripts: { test: 'node -r a -e 0' }, dependencies: { a: 'file:a' } }),
      'a/package.json': json({ name: 'a', version: '1.0.0' }),
      'a/index.js': '',
    });
    const data = tempFolder();
    const pinned = 'pnpm/.tools/pnpm/10.0.1/bin/pnpm';
    writeFiles(data, { [pinned]: '#!/bin/sh\necho the pinned one\n' });
    chmodSync(path.join(data, pinned), 0o755);
    const env = { PATH: withManagers, PNPM_HOME: `${data}/pnpm` };
    expect((await verify(repo, [], { env })).receipt.verdict).toBe('verified');

    repo.write({ 'package.json': json({ packageManager: 'pnpm@10.0.1' }), 'node_modules/a': '' });
    repo.commit();
    const byDefault = { ...env, PNPM_HOME: undefined, XDG_DATA_HOME: data };
    const { receipt } = await verify(repo, [], { env: byDefault });
    expect(receipt.checks[0].output_tail).toContain('the pinned one');
  });

  test.each([
    ['node-modules', 'node_modules'],
    ['pnp', '.pnp.cjs'],
  ])('a Yarn workspace with the %s linker', async (linker, link) => {
    const repo = createWorkspace('yarn', link, 'workspace:*', {
      '.yarnrc.yml': `nodeLinker: ${linker}\nenableNetwork: false\nenableTelemetry: false\nenableImmutableInstalls: false\n`,
    });
    install(repo, 'yarn install');
    if (link === 'node_modules') expect(embeds(repo, link)).toBe(true);
    await expectCopyIsUsed(repo, withManagers);
  });

  test('Vitest writes its caches in the copy alone', async () => {
    const files = {
      'vitest.config.mjs': 'export default {};',
      'test/a.test.js':
        'import { expect, test } from "vitest";\ntest("a", () => expect(1).toBe(1));\n',
      ...rules('npm test && test -d node_modules/.vite', ['node_modules']),
    };
    const repo = createNodeProject('vitest run', files, 'vitest');
    const { receipt } = await verify(repo, ['--sandbox', 'required']);
    expect(receipt.verdict).toBe('verified');
    expect(existsSync(path.join(repo.root, 'node_modules/.vite'))).toBe(false);
  });
});

describeWith(['sandbox', '/usr/bin/python3', 'pytest'], 'editable Python installs', () => {
  // setuptools gives a src layout a .pth file, and a flat one a finder.
  function createPythonProject(run: string, venv: string, flags = '-e . -e flat') {
    const setup = (keys: string) => `from setuptools import setup\nsetup(version="1", ${keys})\n`;
    const repo = createRepository({
      ...rules(run, venv === '.venv' ? [venv] : []),
      'setup.py': setup(
        'name="shop", package_dir={"": "src"}, packages=["shop"], entry_points={"console_scripts": ["shop = shop.origin:main"]}',
      ),
      'src/shop/__init__.py': '',
      'src/shop/origin.py': 'WHERE = "base"\ndef main(): pass\n',
      'flat/setup.py': setup('name="till", packages=["till"]'),
      'flat/till/__init__.py': '',
      'flat/till/origin.py': 'WHERE = "base"\n',
      'tests/test_shop.py':
        'import shop.origin, till.origin\n\ndef test_origin():\n    assert shop.origin.WHERE + till.origin.WHERE == "basebase"\n',
    });
    repo.sh(`/usr/bin/python3 -m venv --without-pip --system-site-packages ${venv}
      ${venv}/bin/python -m pip --isolated install -q --no-index --no-build-isolation --use-pep517 ${flags}`);
    const edited = 'WHERE = "checkout"\n';
    return repo.write({ 'src/shop/origin.py': edited, 'flat/till/origin.py': edited });
  }

  test('a linked venv runs the copy, and is observed whatever PYTHONPATH holds', async () => {
    const repo = createPythonProject(
      `. .venv/bin/activate && touch "$VIRTUAL_ENV/written" && env -i .venv/bin/shop &&
        env -i .venv/bin/python -c 'import till.origin as o; assert o.WHERE == "base"' &&
        PYTHONPATH=tests .venv/bin/python -m pytest tests`,
      '.venv',
    );
    expect(embeds(repo, '.venv')).toBe(false);
    expect((await expectCopyIsUsed(repo)).tests).toMatchObject({ passed: 1 });
  });

  test('so does an interpreter outside the repository', async () => {
    const repo = createPythonProject('python -m pytest tests', '../env');
    await expectCopyIsUsed(repo, `${repo.parent}/env/bin:${process.env.PATH}`);
  });

  test('a plain install embeds the project', () => {
    expect(embeds(createPythonProject('true', '.venv', '.'), '.venv')).toBe(true);
  });
});

test('globs are expanded, and only an absent install is missing', () => {
  const root = tempFolder();
  writeFiles(root, { 'apps/a/vendor/x/vendor/y': '', 'apps/b/x': '' });
  expect(find(root, ['**/vendor', 'libs/*/vendor', '.venv'])).toMatchObject({
    folders: ['apps/a/vendor'],
    missing: ['.venv'],
  });
  expect(find(root, ['libs/*/vendor']).missing).toEqual(['libs/*/vendor']);
});

test.each(['.', '..', '.git', '../home', '../home/.ssh/keys'])(
  'a folder that leads to %s is refused by name',
  async (target) => {
    const repo = createRepository(rules('true', ['node_modules']));
    writeFiles(repo.parent, { 'home/.ssh/keys/id': 'made up' });
    symlinkSync(target, path.join(repo.root, 'node_modules'));
    const run = await cli(repo, ['verify'], { env: { HOME: `${repo.parent}/home` } });
    expect(run.stderr).toContain('The linked folder node_modules leads to');
    expect(run.status).toBe(1);
  },
);

test("links and scripts are repointed, and a set-up's copy opens nothing outside it", async () => {
  const parent = tempFolder();
  const [root, shared] = [`${parent}/repo`, `${parent}/shared`];
  const script = (place: string) => `#!/bin/sh\nNODE_PATH="${place}/node_modules:${root}-2"\n`;
  writeFiles(parent, {
    'repo/node_modules/.bin/tool': script(root),
    'repo/src/a': '',
    'shared/tool': script(root),
  });
  symlinkSync(root, `${parent}/alias`);
  symlinkSync(shared, `${root}/vendor`);
  const links = { a: `${root}/src`, b: '../../alias/src', c: '../../shared', d: parent };
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(target, `${root}/node_modules/${name}`);
  }

  const copy = tempFolder();
  // Where this is no Mac, cp refuses to clone as one does.
  const borrowed = await copyDependencies(find(root, ['node_modules']), copy, 'darwin');
  expect(borrowed).toEqual([shared]);
  const targets = ['a', 'b', 'c'].map((name) => readlinkSync(`${copy}/node_modules/${name}`));
  expect(targets).toEqual(['../src', '../src', shared]);
  expect(readFileSync(`${copy}/node_modules/.bin/tool`, 'utf8')).toBe(script(copy));

  const untrusted = (folder: string) => find(root, [folder], { trusted: false });
  const again = await copyDependencies(untrusted('node_modules'), tempFolder(), process.platform);
  expect(again).toEqual([]);
  expect(() => untrusted('vendor')).toThrow('vendor leads to a place outside');
});
