import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { ci, npm, runs, start, starterText } from '../support/starter.js';

type Files = Record<string, string>;

const workflow = (job: object, more = {}) => ({
  '.github/workflows/ci.yml': JSON.stringify({ on: 'push', ...more, jobs: { a: job } }),
});
const GO = { 'go.mod': '', 'a_test.go': '' };
const CARGO = { 'Cargo.toml': '[package]' };
const PYTHON = { 'test_a.py': 'def test_a(): pass' };
const NODE = npm({ test: 'jest', 'test:ci': 'jest --ci', 'test:e2e': 'mocha e2e', lint: 'x' });
const PY = '.venv/bin/python';
const ending = (text: string) => expect.stringMatching(`${text}$`);

test.each<[Files, string[], string[]]>([
  [GO, ['go test -race -tags "a b" ./...'], ['go test -race -tags "a b" ./...']],
  [GO, ['go test ./...', 'go test -v -race ./...'], ['go test -v -race ./...']],
  [GO, ['go test -tags slow ./a'], ['go test ./...', 'go test -tags slow ./a']],
  [
    GO,
    ['go test -race $(go list ./... | grep -v a) | tee log'],
    ['go test -race $(go list ./... | grep -v a)'],
  ],
  [GO, ['go test -race $UNKNOWN'], ['go test -race ./...']],
  [GO, ['gotestsum --format dots -- -race ./... 2>&1'], ['go test -race ./...']],
  [GO, ['go test ./...', 'go test -race ./... || true'], ['go test ./...']],
  [{ ...GO, Makefile: 'test:\n\tgo test -race ./...' }, [], ['make test']],
  [
    { ...GO, Makefile: 'GO = go\nci:\n\tgo install a\n\t@$(GO) test -race ./...' },
    ['make ci'],
    ['go test -race ./...'],
  ],
  [
    { ...GO, 'test/cli.sh': './a' },
    ['go build -o a', 'go test ./...', 'sh test/cli.sh'],
    ['go test ./...', 'go build -o a && sh test/cli.sh'],
  ],
  [
    CARGO,
    ['cargo +stable test --all-features --all-targets', 'cargo test --doc'],
    ['cargo test --no-fail-fast --all-features --all-targets', 'cargo test --no-fail-fast --doc'],
  ],
  [
    CARGO,
    ['cargo nextest run --profile ci --all-features'],
    ['cargo test --no-fail-fast --all-features'],
  ],
  [
    CARGO,
    ['cargo +nightly test', 'cargo test --target wasm32-wasip1'],
    ['cargo test --no-fail-fast'],
  ],
  [
    { ...CARGO, 'ci.sh': 'cargo hack test\ncargo "${1:-build}"\ncargo test "$@"' },
    ['./ci.sh --release'],
    ['cargo test --no-fail-fast --release'],
  ],
  [
    PYTHON,
    ['python -X dev -W error -m pytest -k "a; b" --strict-markers'],
    [`${PY} -X dev -W error -m pytest -k "a; b" --strict-markers`],
  ],
  [
    PYTHON,
    ['poetry run pytest --cov a --cov-fail-under 90 -n auto'],
    [`${PY} -m pytest --cov a --cov-fail-under 90`],
  ],
  [
    PYTHON,
    ['coverage run -m pytest', 'coverage report --fail-under=90'],
    [`${PY} -m coverage run -m pytest && ${PY} -m coverage report --fail-under=90`],
  ],
  [
    PYTHON,
    ['pytest a', 'pytest b --doctest-modules'],
    [`${PY} -m pytest a`, `${PY} -m pytest b --doctest-modules`],
  ],
  [
    PYTHON,
    ['pip install pytest', 'flake8 tests', 'PYTHONPATH=$PWD/a pytest'],
    [`export PYTHONPATH=$PWD/a; ${PY} -m pytest`],
  ],
  [NODE, ['npm ci', 'npm run lint', 'npm test -- --coverage'], ['npm test -- --coverage']],
  [NODE, ['npm run test:ci', 'npm run test:e2e'], ['npm run test:ci', 'npm run test:e2e']],
  [NODE, ['npm run test:e2e'], ['npm test', 'npm run test:e2e']],
  [NODE, ['npx jest --ci --shard=1/4'], ['npx --no -- jest --ci']],
  [npm({ pretest: 'a', test: 'b $C --watch', posttest: 'd' }), [], [ending('; a && b \\$C && d')]],
  [
    npm({ test: 'jest --coverage && cat lcov.info | coveralls' }),
    [],
    ['npx --no -- jest --coverage'],
  ],
  [
    { 'pom.xml': '' },
    ['mvn install -DskipTests', './mvnw -B deploy -Pit sonar:sonar --file pom.xml'],
    ['mvn --batch-mode --offline verify -Pit'],
  ],
  [
    { 'build.gradle': '' },
    ['./gradlew check -Pstrict --scan'],
    [ending('--offline --continue check -Pstrict')],
  ],
  [{ 'spec/a_spec.rb': '' }, ['bundle exec rspec --tag slow'], ['rspec --tag slow']],
  [
    { 'composer.json': '{}', 'phpunit.xml': '' },
    ['vendor/bin/phpunit --fail-on-warning --coverage-clover a.xml'],
    ['vendor/bin/phpunit --fail-on-warning'],
  ],
  [
    { 'CMakeLists.txt': 'enable_testing()' },
    ['mkdir b && cd b && cmake .. -G Ninja -DWERROR=ON && ctest --timeout 5'],
    [expect.stringMatching(/^cmake -S . -B build -DWERROR=ON && .* --timeout 5$/)],
  ],
])('beside %j, CI that runs %j', (files, steps, expected) => {
  const { check } = start({ ...files, ...ci(...steps) });
  expect(runs(check)).toEqual(expected);
  expect(check.some(({ network }) => network)).toBe(false);
});

test('variables of the workflow, the job, the step and the line all reach the check', () => {
  const steps = [
    { run: 'echo "D=4" >> $GITHUB_ENV' },
    {
      run: `export E=5\nRUSTFLAGS='-D "warnings"' cargo test`,
      env: { C: 3, KEY: '${{ secrets.A }}' },
    },
  ];
  const files = {
    ...CARGO,
    ...workflow({ env: { B: '${{ env.A }}2' }, steps }, { env: { A: 1 } }),
  };
  expect(start(files).check[0].env).toEqual({
    A: '1',
    B: '12',
    C: '3',
    D: '4',
    E: '5',
    RUSTFLAGS: '-D "warnings"',
  });
  expect(starterText(files)).toMatch(/^# Left out.*\$KEY$/m);
});

test('a matrix gives a check for each command that differs, and names what cannot run', () => {
  const job = {
    'runs-on': '${{ matrix.os }}',
    strategy: {
      matrix: {
        os: ['ubuntu', 'macos'],
        flags: ['', '-tags a'],
        include: [{ os: 'windows', flags: '-tags w' }],
      },
    },
    steps: [
      { run: 'go test ${{ matrix.flags }} -run ${{ inputs.only }} ./...' },
      { run: 'go test -tags never ./...', if: "matrix.os == 'bsd'" },
    ],
  };
  const files = { ...GO, ...workflow(job) };
  expect(runs(start(files).check)).toEqual(['go test ./...', 'go test -tags a ./...']);
  expect(starterText(files)).toMatch(/Left out.*-run \$\{\{ inputs.only \}\}[^]*-tags w.*Windows/);
});

test('a project in a sub-folder gets the command that CI runs there', () => {
  const steps = [{ run: 'go test -race ./...', 'working-directory': './api' }];
  const { check } = start({ 'api/go.mod': '', 'api/a_test.go': '', ...workflow({ steps }) });
  expect(check).toMatchObject([{ run: 'go test -race ./...', cwd: 'api' }]);
});

test.each([`'a  b' "c && d"`, `"it's # no comment" a\\ b`, `'$HOME' "\\"" '''x'''`, `"a\nb"`])(
  'the arguments %j mean in the check what they mean in CI',
  (args) => {
    const [{ run }] = start({ ...GO, ...ci(`go test ./... ${args} # comment`) }).check;
    const printed = (line: string) =>
      execFileSync('sh', ['-c', `go() { printf '<%s>' "$@"; }; ${line}`], { encoding: 'utf8' });
    expect(printed(run)).toBe(printed(`go test ./... ${args}`));
  },
);

test('text that is left out stays in its comment', () => {
  const files = {
    ...GO,
    ...ci('go test ./... "${{ a }}\n[[check]]\u0007"', 'dotnet test "\nb = 1"'),
  };
  expect(runs(start(files).check)).toEqual(['go test ./...']);
  expect(starterText(files)).toMatch(/^# +dotnet test/m);
});

test('the set-up installs what CI installs for the command', () => {
  const steps = ci(
    'pip install pytest-timeout -r ci.txt',
    'pytest --timeout 5 --cov --cov-fail-under 9',
  );
  expect(start({ ...PYTHON, 'ci.txt': 'a', ...steps }).setup[0].run).toMatch(
    / -r ci.txt pytest pytest-timeout pytest-cov\n$/,
  );
});

test.each<[Files, string]>([
  [
    npm({ test: 'jest', prepublish: 'npm test' }, { devDependencies: { jest: '*' } }),
    '--ignore-scripts',
  ],
  [
    { 'composer.json': '{"scripts":{"test":"phpunit","post-install-cmd":"@test"}}' },
    '--no-scripts',
  ],
])('an install does not start the tests: %j', (files, flag) => {
  expect(start(files).setup[0].run).toContain(flag);
});
