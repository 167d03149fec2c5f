import { expect, test } from '@jest/globals';
import { detectStarter } from '../../src/init/detect.js';
import { ci, npm, projectOf, runs, start } from '../support/starter.js';

const JEST = { devDependencies: { jest: '*' } };
const PYTEST = 'def test_a():\n    pass\n';
const UNITTEST = 'class A(unittest.TestCase):\n    def test_a(self): pass\n';

test.each<[Record<string, string>, string[], string[]]>([
  [npm({ test: 'node --test' }), ['npm test'], []],
  [{ ...npm({ test: 'jest' }, JEST), 'package-lock.json': '' }, ['npm test'], ['npm ci']],
  [
    { ...npm({ test: 'jest' }, JEST), 'pnpm-lock.yaml': '' },
    ['pnpm test'],
    ['pnpm install --frozen-lockfile'],
  ],
  [
    { ...npm({ test: 'jest' }, JEST), 'yarn.lock': '', '.yarnrc.yml': '' },
    ['yarn test'],
    ['yarn install --immutable'],
  ],
  [npm({ test: 'echo "Error: no test specified" && exit 1' }), [], []],
  [npm({ test: 'jest --watchAll' }), ['npx --no -- jest'], []],
  [npm({ test: 'vitest watch', 'test:ci': 'vitest run' }), ['npm run test:ci'], []],
  [npm({ test: 'npm run tsc && jest', tsc: 'tsc' }), ['npm test'], []],
  [
    { ...npm({}, { workspaces: ['a'] }), 'a/package.json': '{"scripts":{"test":"jest"}}' },
    ['npm test --workspaces --if-present'],
    ['npm install'],
  ],
  [{ 'package.json': '{', 'a.test.js': "import 'node:test'" }, ['node --test'], []],
  [{ 'tests/test_a.py': UNITTEST }, ['python3 -m unittest discover -s tests'], []],
  [{ 'tests/test_a.py': UNITTEST, 'tests/__init__.py': '' }, ['python3 -m unittest'], []],
  [
    {
      'test_a.py': PYTEST,
      'uv.lock': '',
      'pyproject.toml': '[dependency-groups]\ntest = ["pytest"]',
    },
    ['uv run --no-sync python -m pytest'],
    ['uv sync --locked --group test'],
  ],
  [
    { 'go.mod': 'require a v1', 'a_test.go': '', Makefile: 'test:' },
    ['go test ./...'],
    ['go mod download'],
  ],
  [
    { 'Cargo.toml': '[workspace]', 'a/Cargo.toml': '[dev-dependencies]\nb = "1"' },
    ['cargo test --workspace --no-fail-fast'],
    ['cargo fetch'],
  ],
  [{ 'Cargo.toml': '[dependencies]\n' }, ['cargo test --no-fail-fast'], []],
  [{ Makefile: 'test := 1\ncheck: all\n' }, ['make check'], []],
  [{ Makefile: 'test:\nunit-test:', ...ci('make lint', 'make unit-test') }, ['make unit-test'], []],
  [ci('mkdir test', './run_tests.sh'), ['mkdir -p test && ./run_tests.sh'], []],
  [
    { ...npm({ spec: 'jest', docs: 'x' }), ...ci('npm run docs && npm run spec') },
    ['npm run spec'],
    [],
  ],
  [{ ...npm({ test: 'bun test' }), 'bun.lock': '' }, ['bun run test'], []],
  [{ ...npm({}), 'a.test.ts': "import 'bun:test'" }, ['bun test'], []],
  [npm({}, { devDependencies: { ava: '*' } }), ['npx --no -- ava'], ['npm install']],
  [
    {
      'CMakeLists.txt': 'option(A_BUILD_TESTS "" OFF)\noption(A_DEMO "" OFF)\nenable_testing()',
      Makefile: 'test:',
    },
    [expect.stringMatching(/^cmake -S . -B build -DA_BUILD_TESTS=ON && .* && ctest /)],
    [],
  ],
  [{ Rakefile: 'Rake::TestTask.new(:unit)', 'test/a_test.rb': '' }, ['rake unit'], []],
  [
    { Gemfile: '', 'spec/a_spec.rb': '' },
    [expect.stringMatching(/bundle exec rspec$/)],
    [expect.stringContaining('bundle install')],
  ],
  [
    {
      'composer.json':
        '{"require-dev":{"phpunit/phpunit":"*"},"scripts":{"test":["@lint","phpunit -c t"]}}',
    },
    ['COMPOSER_PROCESS_TIMEOUT=0 composer test'],
    [expect.stringContaining('composer install')],
  ],
])('%j', (files, checks, setup) => {
  const file = start(files);
  expect([runs(file.check), runs(file.setup)]).toEqual([checks, setup]);
});

const DJANGO = { 'tests/__init__.py': '', 'tests/test_a.py': `import django\n${UNITTEST}` };

test.each<[Record<string, string>, string, object]>([
  [{ 'manage.py': '' }, 'manage.py test', {}],
  [{ 'tests/settings.py': '' }, '-m django test --settings tests.settings', {}],
  [{ 'tests/runtests.py': '' }, 'tests/runtests.py', { PYTHONPATH: '.' }],
  [
    {
      'tox.ini':
        '[testenv]\r\nsetenv =\r\n  DJANGO_SETTINGS_MODULE = t.s\r\ncommands =\r\n  {envpython} -Wa -m coverage run -m django test {posargs:tests}\r\n[testenv:a]\r\ncommands = pytest',
    },
    '-Wa -m django test tests',
    { DJANGO_SETTINGS_MODULE: 't.s' },
  ],
  [ci('python -m unittest -b ${{ inputs.a }}'), '-m unittest -b', {}],
  [{ '.github/workflows/ci.yml': ': [', 'manage.py': '' }, 'manage.py test', {}],
])('a Python project is run as it says: %j', (files, command, env) => {
  const [check] = start({ ...DJANGO, ...files }).check;
  expect(check.run).toBe(`python3 ${command}`);
  expect(check.env).toEqual(env);
});

test.each([
  ['coverage run -m unittest && coverage report --fail-under=99', 'python -m unittest -v', 1],
  ['python -m unittest discover -s tests', 'python -m unittest', 1],
  ['pytest -ra --tb short tests/', 'pytest --basetemp=x {posargs}', 1],
  ['make test', 'pytest .', 1],
  ['pytest tests/test_a.py', 'pytest', 2],
  ['pytest -m quick', 'pytest', 2],
  ['pytest -ra', 'pytest --doctest-modules', 2],
  ['pytest -ra && tox', 'pytest -W error', 2],
])("CI's `%s` and tox's `%s` make %i checks", (inCi, inTox, count) => {
  const { check } = start({
    ...{ 'tests/test_a.py': UNITTEST, 'tests/test_b.py': UNITTEST, Makefile: 'test:\n\tpytest\n' },
    'tox.ini': `[testenv]\ncommands = ${inTox}\n`,
    ...ci(inCi),
  });
  expect(check).toHaveLength(count);
});

test("CI's pytest command loses its workers, and coverage that cannot fail it", () => {
  const files = { 'a/test_a.py': PYTEST, b: '', ...ci('pytest --cov b -n 4 a/test_a.py') };
  expect(start(files).check[0].run).toMatch(/-m pytest a\/test_a.py$/);
});

test('lint and type checks that `npm test` chains fail only the change as submitted', () => {
  const scripts = {
    pretest: 'npm run lint',
    test: 'npm run types && npm run unit',
    lint: 'x',
    types: 'tsc',
    unit: 'jest',
  };
  expect(start(npm(scripts)).check).toMatchObject([
    { run: 'npm run lint && npm run types', tree: 'submitted' },
    { run: expect.stringMatching(/^npm test \|\| .* && npm run unit; }$/), tree: 'both' },
  ]);
});

test.each([
  [
    'run-s -n test:lint test:unit',
    ['npm run test:lint', expect.stringContaining('npm run test:unit')],
  ],
  [
    'npm-run-all --parallel "test:*"',
    ['npm run test:lint', expect.stringMatching(/then npm test; else npm run test:unit; fi$/)],
  ],
  [
    'run-p test:**',
    ['npm run test:lint', expect.stringContaining('npm run test:unit && npm run test:unit:more')],
  ],
  ['run-p --race test:*', ['npm test']],
  ['run-s test:lint "test:unit -- --ci"', ['npm test']],
])('lint steps are set apart from `%s` where that is safe', (test, checks) => {
  const scripts = { test, 'test:lint': 'x', 'test:unit': 'jest', 'test:unit:more': 'jest' };
  expect(runs(start(npm(scripts)).check)).toEqual(checks);
});

test("a project's own venv is linked, and a src layout is importable", () => {
  const files = { 'src/a/b.py': '', 'tests/test_a.py': PYTEST, 'requirements.txt': 'pytest' };
  expect(start(files, ['venv/pyvenv.cfg'])).toMatchObject({
    link: ['venv'],
    setup: [
      {
        run: 'python3 -m venv venv || exit\nvenv/bin/python -m pip install --quiet --retries 1 -r requirements.txt\n',
      },
    ],
    check: [{ run: 'venv/bin/python -m pytest', env: { PYTHONPATH: 'src' } }],
  });
});

test.each<[Record<string, string>, boolean]>([
  [{ 'pyproject.toml': '[tool.setuptools_scm]\nversion_file = "a/_v.py"' }, true],
  [{ 'pyproject.toml': '[tool.hatch.build.hooks.vcs]\nversion-file = "./a/_v.py"' }, true],
  [{ 'setup.py': 'setup(use_scm_version={"write_to": "a/_v.py"})' }, true],
  [{ 'pyproject.toml': '[tool.setuptools_scm]\nwrite_to = "a/_v.py"', 'a/_v.py': '' }, false],
  [{ 'pyproject.toml': '[tool.setuptools_scm]\nwrite_to = "../_v.py"' }, false],
])('a version file that only an install writes is linked: %j', (files, isLinked) => {
  const { link, setup } = start({ ...files, 'test_a.py': PYTEST }, ['.venv/pyvenv.cfg']);
  expect(link).toEqual(isLinked ? ['.venv', 'a/_v.py'] : ['.venv']);
  expect(setup[0].run.includes('-e .')).toBe(isLinked);
});

test.each([
  { 'pyproject.toml': '[project.scripts]\nshop = "shop:main"' },
  { 'setup.cfg': '[options.entry_points]\nconsole_scripts =\n  shop = shop:main' },
])("a project's own commands are installed and on PATH: %j", (files) => {
  expect(start({ ...files, 'test_a.py': PYTEST })).toMatchObject({
    setup: [{ run: expect.stringContaining(' -e . ') }],
    check: [{ run: '. .venv/bin/activate && .venv/bin/python -m pytest' }],
  });
});

const BUILT = npm({ test: 'jest', build: 'tsc' }, { main: 'dist/a.js' });
const SIBLINGS = {
  'a/package.json': '{"name":"a","exports":{".":{"import":"./dist/a.js"}}}',
  'b/package.json': '{"dependencies":{"a":"*"}}',
};

test.each<[Record<string, string>, boolean]>([
  [{ ...BUILT, 'test/a.js': "require('../dist/a')" }, true],
  [{ ...BUILT, 'test/a.js': "import a from '../'" }, true],
  [{ ...BUILT, ...SIBLINGS }, true],
  [{ ...BUILT, 'test/a.js': "import a from '../src/a.js'", 'src/a.js': '' }, false],
  [{ ...BUILT, 'test/a.js': "require('..')", 'dist/a.js': '' }, false],
  [{ ...npm({ pretest: 'npm run build', test: 'jest', build: 'tsc' }), ...SIBLINGS }, false],
])('tests that use ignored output get a build first: %j', (files, builds) => {
  const { check } = start(files, ['dist/a.js', 'a/dist/a.js']);
  expect(runs(check)).toEqual([builds ? 'npm run build && npm test' : 'npm test']);
});

test.each(['pom.xml', 'build.gradle.kts'])('%s gets one check, with a report', (manifest) => {
  const sources = { 'a/src/test/java/ATest.java': '', 'a/src/main/java/test/A.java': '' };
  expect(start({ [manifest]: '', [`a/${manifest}`]: '', ...sources })).toMatchObject({
    protected: ['a/src/test/**'],
    check: [{ report: expect.stringMatching(/TEST-\*\.xml$/) }],
  });
});

test('separate projects run in their folders, and one always runs', () => {
  const web = { 'web/package.json': npm({ test: 'jest' }, JEST)['package.json'] };
  const file = start({
    ...web,
    'a "b"/go.mod': '',
    'a "b"/a_test.go': '',
    'examples/x/Cargo.toml': '',
  });
  expect(file.link).toEqual(['web/node_modules']);
  expect(file.check.map(({ cwd, when }) => [cwd, when])).toEqual([
    ['web', undefined],
    ['a "b"', ['a "b"/**']],
  ]);
});

test('tests and their data are protected, and source with a like name is not', () => {
  const tests = [
    'src/a.test.ts',
    'src/__snapshots__/a.snap',
    'src/fixtures/a.json',
    'p/a_test.go',
    'p/testdata/a',
    'tests/a.txt',
  ];
  const source = [
    'src/commands/test.ts',
    'src/api-spec.ts',
    'lib/test/client.py',
    'lib/test_utils.py',
    'spec/api.md',
    'app/fixtures/a.json',
    'vendor/a/a.spec.js',
  ];
  const files = Object.fromEntries([...tests, ...source].map((path) => [path, '']));
  expect(start({ ...files, 'lib/test_a.py': PYTEST }).protected.sort()).toEqual([
    '**/*.test.ts',
    '**/*_test.go',
    '**/__snapshots__/**',
    '**/testdata/**',
    'lib/test_a.py',
    'src/fixtures/**',
    'tests/**',
  ]);
});

test("the workflow names pnpm's version itself, so that no pull request can choose it", () => {
  const files = npm({ test: 'jest' }, { packageManager: 'pnpm@9.1.0+sha512.abc' });
  const { steps } = detectStarter({
    files: Object.keys(files),
    read: (path) => files[path] ?? '',
    exists: (path) => path in files,
    isInstalled: () => true,
    pointsOutside: () => false,
  });
  expect(steps.at(-1)).toEqual({ run: expect.stringMatching(/install --global pnpm@9\.1\.0$/) });
});

test("the workflow allows Bun's install script, without which its package has no program", () => {
  const { steps } = detectStarter(projectOf({ ...npm({ test: 'bun test' }), 'bun.lock': '' }));
  expect(steps).toContainEqual({ run: expect.stringContaining('--allow-scripts=bun bun') });
});
