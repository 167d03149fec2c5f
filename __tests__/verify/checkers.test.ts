import { expect, test } from '@jest/globals';
import { matchAny } from '../../src/lib/globs.js';
import { findCheckers } from '../../src/verify/change/harness/checkers.js';
import { lockManifest } from '../../src/languages/manifests.js';
import { lockTsconfig } from '../../src/languages/javascript/tsconfig.js';

async function lockFor(run: string, files: Record<string, string>, scripts = {}) {
  const base = {
    paths: Object.keys(files),
    has: (path: string) => path in files,
    read: (path: string) => Promise.resolve(files[path] ?? ''),
    scripts: () => Promise.resolve(new Map([['.', new Map(Object.entries<string>(scripts))]])),
  };
  const changes = [{ path: 'a.json', before: null, after: null }];
  return (await findCheckers([{ name: 'c', run, cwd: '.' } as never], base, changes)).lock;
}

const PATHS = [
  ...['eslint.config.js', '.eslintignore', '.prettierrc', 'conf/rules.yml', 'ruff.toml'],
  ...['.golangci.yml', 'src/a.js', 'index.test-d.ts', 'test-d/a.ts', 'a.tst.ts'],
];

test.each([
  ['npx eslint .', ['eslint.config.js', '.eslintignore']],
  ['prettier -c src/a.js', ['.prettierrc']],
  ['prettier --write .', []],
  ['python -m ruff check', ['ruff.toml']],
  ['golangci-lint run -c conf/rules.yml', ['conf/rules.yml', '.golangci.yml']],
  ['tsd', ['index.test-d.ts', 'test-d/a.ts', 'a.tst.ts']],
  ['echo eslint && pytest', []],
])('`%s` locks what steers that checker, and no more', async (run, expected) => {
  const lock = await lockFor(run, Object.fromEntries(PATHS.map((path) => [path, ''])));
  expect(PATHS.filter(matchAny(lock.globs))).toEqual(expected);
});

test('the script that checks types is locked, and the one that builds is not', async () => {
  const lock = await lockFor('npm run build && npm run types', {}, { build: 'tsc', types: 'tsc' });
  const scripts = lock.manifestKeys.get('package.json').map(([, name]) => name);
  expect(scripts).toEqual(['pretypes', 'types', 'posttypes']);
});

test('what a tsconfig extends is locked, whatever its name', async () => {
  const files = { 'app.json': '{ "extends": "./conf/strict", }', 'conf/strict.json': '{}' };
  const lock = await lockFor('tsc -p app.json', { ...files, 'data.json': '{}' });
  const isLocked = (path: string) => lock.mixedFiles.some(({ matches }) => matches(path));
  expect([...Object.keys(files), 'data.json'].filter(isLocked)).toEqual(Object.keys(files));
});

const TSCONFIG = { compilerOptions: { strict: true, lib: ['es5'] }, include: ['src', 'test'] };
const options = (more: object) => ({ compilerOptions: { ...TSCONFIG.compilerOptions, ...more } });
const lock = (edit: object) =>
  lockTsconfig({
    before: `// Comments are allowed.\n${JSON.stringify(TSCONFIG)}`,
    after: JSON.stringify({ ...TSCONFIG, ...edit }),
  });

test.each([
  options({ strict: false }),
  options({ strict: undefined }),
  options({ strictNullChecks: false }),
  options({ noCheck: true }),
  { include: ['src'] },
  { exclude: ['src/red.ts'] },
  { extends: './loose.json' },
])('%j is undone', (edit) => {
  expect(JSON.parse(lock(edit).merged)).toEqual(TSCONFIG);
});

test.each([
  options({ lib: ['es2022'], paths: { '@/*': ['./src/*'] } }),
  options({ noUncheckedIndexedAccess: true }),
  { include: ['src', 'test', 'types'] },
])('%j goes through', (edit) => {
  expect(lock(edit)).toBeNull();
});

test('a library is kept where strictness is put back', () => {
  const { merged } = lock(options({ strict: false, lib: ['es2022'] }));
  expect(JSON.parse(merged).compilerOptions).toEqual({ strict: true, lib: ['es2022'] });
});

test("mypy's section for one module is locked with its main one", () => {
  const texts = { before: '[mypy]\n', after: '[mypy]\n[mypy-app.*]\nignore_errors = True\n' };
  expect(lockManifest('setup.cfg', texts, [['mypy*']]).merged).toBe('[mypy]\n\n');
});
