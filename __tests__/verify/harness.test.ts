import { expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { matchAny } from '../../src/lib/globs.js';
import { endsWithTests, traceLaunch } from '../../src/verify/change/harness/launch.js';
import { buildHarnessLock } from '../../src/verify/change/harness/lock.js';
import { lockManifest } from '../../src/languages/manifests.js';
import { ObjectStore } from '../../src/git/object-store.js';
import { openRepository } from '../../src/git/repository.js';
import { RUNNERS } from '../../src/languages/table.js';
import { openFiles } from '../../src/verify/change/harness/base-files.js';
import { createRepository } from '../support/repository.js';

async function lockFor(run: string, files: Record<string, string>) {
  const repo = createRepository(files);
  const store = new ObjectStore(
    repo.cache,
    await openRepository(repo.root, process.env),
    process.env,
  );
  const base = openFiles(store, await store.list(repo.sh('git rev-parse HEAD')));
  const launch = await traceLaunch({ run, cwd: '.' }, base, RUNNERS);
  const lock = await buildHarnessLock([launch], RUNNERS, base);
  return {
    lock,
    launch,
    scripts: launch.scripts.map(({ name }) => name),
    locked: Object.keys(files).filter(matchAny(lock.globs)),
  };
}

const manifest = (scripts: object) => JSON.stringify({ scripts });

test.each([
  [
    './ci.sh',
    {
      'ci.sh': 'cd "$(dirname "$0")"\n./build.sh && sh tools/inner.sh',
      'build.sh': 'cc a.c',
      'tools/inner.sh': 'exec python -m pytest',
    },
    ['ci.sh', 'tools/inner.sh'],
  ],
  ['sh tool.sh', { 'tool.sh': '# pytest\necho "run pytest next"\npip install pytest' }, []],
  ['shellcheck a.sh && pytest', { 'a.sh': 'pytest' }, []],
  ['python3 run_tests.py', { 'run_tests.py': 'import pytest\npytest.main()' }, ['run_tests.py']],
  ['python3 pricing.py', { 'pricing.py': 'import unittest\nunittest.main()' }, []],
  [
    'make check',
    { Makefile: 'GO ?= go\ninclude a.mk\ncheck: unit\n', 'a.mk': 'unit:\n\t@$(GO) test ./...' },
    ['Makefile', 'a.mk'],
  ],
  [
    'make -C sub',
    { 'sub/Makefile': '.PHONY: all\nall:\n\tcargo test', Makefile: '' },
    ['sub/Makefile'],
  ],
  ['make build', { Makefile: 'build:\n\tcc a.c\ntest:\n\tpytest' }, []],
  [
    'npx jest --config=conf/j.js',
    {
      'conf/j.js': "module.exports = { setupFiles: ['./env.js'] }",
      'conf/env.js': '',
      'conf/app.js': '',
    },
    ['conf/j.js', 'conf/env.js'],
  ],
  ['mocha -r ./hooks -r ./index.js', { 'hooks.js': '', 'index.js': '' }, ['hooks.js']],
  [
    'npm test',
    { 'package.json': manifest({ test: 'vitest' }), 'vite.config.ts': '', '.npmrc': '' },
    ['vite.config.ts', '.npmrc'],
  ],
  [
    'npm run build',
    { 'package.json': manifest({ build: 'vite build' }), 'vite.config.ts': '' },
    [],
  ],
])('`%s` locks what launches the runner, and no more', async (run, files, expected) => {
  expect((await lockFor(run, files)).locked).toEqual(expected);
});

test('only the scripts on the way to the tests are locked', async () => {
  const scripts = {
    test: 'npm run build && yarn unit',
    build: 'tsc',
    unit: 'jest',
    start: 'jest --watch',
  };
  const found = await lockFor('cd web && npm t', { 'web/package.json': manifest(scripts) });
  expect(found.scripts.sort()).toEqual([
    'posttest',
    'postunit',
    'pretest',
    'preunit',
    'test',
    'unit',
  ]);
});

test('a module shadows the runner only where code is imported from', async () => {
  const { lock } = await lockFor('cd api && pytest', { a: '' });
  const shadows = ['pytest.py', 'api/pytest/__main__.py', 'src/sitecustomize.py'];
  expect([...shadows, 'api/plugins/pytest.py'].filter(matchAny(lock.shadows))).toEqual(shadows);
});

test('a manifest keeps its own keys, and gets the test keys of the base', () => {
  const before = '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n';
  const bumped = `${before.replace('"1"', '"2"')}[tool.other]\nratio = 1.0\n`;
  const keys = [['tool', 'pytest']];
  expect(lockManifest('pyproject.toml', { before, after: bumped }, keys)).toBeNull();

  const locked = lockManifest(
    'pyproject.toml',
    { before, after: bumped.replace('-q', '-k x') },
    keys,
  );
  expect(parse(locked.merged)).toEqual(parse(bumped));
  expect(locked.merged).toContain('ratio = 1.0');
  expect(locked.keysAfter).not.toContain('version');
});

test('setup.cfg is locked by section', () => {
  const texts = {
    before: '[metadata]\r\nversion = 1\r\n',
    after: '[metadata]\nversion = 2\n[tool:pytest]\naddopts = -k x',
  };
  expect(lockManifest('setup.cfg', texts, [['tool:pytest']]).merged).toBe(
    '[metadata]\nversion = 2\n\n',
  );
});

test.each([
  ['pytest -q', {}, true],
  ['cd app && ruff check && pytest', {}, true],
  ['pytest && grep -q ok log', {}, false],
  ['pytest; go test ./...', {}, false],
  ['for v in 1 2; do pytest; done', {}, false],
  ['tox', {}, false],
  ['sh unknown.sh', {}, false],
  ['npm test', { 'package.json': manifest({ pretest: 'tsc', test: 'jest' }) }, true],
  ['npm test', { 'package.json': manifest({ test: 'jest', posttest: 'eslint' }) }, false],
  ['make test', { Makefile: 'test: build\n\tpytest\nbuild:\n\tcc a.c' }, true],
  ['make check', { Makefile: 'check: unit\n\truff check\nunit:\n\tpytest' }, false],
])('%s with %j ends with its tests: %s', async (run, files, expected) => {
  expect(endsWithTests((await lockFor(run, files)).launch, false)).toBe(expected);
});
