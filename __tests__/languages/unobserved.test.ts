import { expect, test } from '@jest/globals';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decideStop } from '../../src/hooks/decide-stop.js';
import { watchSummaries } from '../../src/languages/shared/summaries.js';
import { findSureRunners } from '../../src/verify/change/sure-runners.js';
import { verify } from '../support/cli.js';
import type { Files } from '../support/folders.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

function sureRunners(run: string, texts: Record<string, string> = {}) {
  const scripts = new Map([
    ['.', new Map(Object.entries({ test: 'tsc && vitest run', ava: 'node ava.js' }))],
    ['examples/web', new Map([['test', 'jest']])],
  ]);
  const files = {
    paths: Object.keys(texts),
    has: (file: string) => file in texts,
    read: async (file: string) => texts[file] ?? '',
    scripts: async () => scripts,
  };
  return findSureRunners({ run, cwd: '.' }, files);
}

test.each([
  ['env -i PATH="$PATH" node --test', 'node:test'],
  ['NODE_OPTIONS= /usr/bin/node --import tsx --test test/', 'node:test'],
  ['env -u NODE_OPTIONS /opt/bin/node node_modules/jest/bin/jest.js --ci', 'jest'],
  ['.venv/bin/python -I -W error -m pytest -v --showlocals', 'pytest'],
  ['"$PYTHON" -Im unittest -v || exit 1; echo done', 'unittest'],
  ['python -E manage.py test', 'django'],
  [`env -i sh -c 'cd src && /usr/local/go/bin/go test -v ./...'`, 'go'],
  ['cargo +stable nextest run', 'cargo'],
  ['RUBYOPT= bundle exec rspec', 'rspec'],
  ['php -n vendor/bin/phpunit', 'phpunit'],
  ['./mvnw -B -V test', 'maven'],
  ['(cd examples/web && tsc); yarn test', 'vitest'],
  ['bun test', 'bun'],
  ['bun run test', 'vitest'],
  ['env -i npm test', 'vitest'],
  ['cd examples/web && npm run -s test', 'jest'],
  ['if [ ! -d build ]; then exit 1; fi; ctest -V || true', 'ctest'],
])('`%s` is sure to start %s', async (run, runner) => {
  expect(await sureRunners(run)).toEqual([runner]);
});

test.each([
  'pytest --version; jest -v; mocha -V; rspec --help',
  'python -I -m pytest --collect-only -q',
  'vitest list; jest --listTests; npm test -- --help; ctest -N',
  'go test -c ./a; go test -list . ./...; cargo test --no-run; cargo nextest list',
  'echo "run it; jest"; ls tests/jest # && pytest',
  `node -e "console.log('jest')"; node build.js --test; rm -rf .cache/vitest`,
  'uv run --with pytest lint.py; npx -p jest other; python -m pip show pytest',
  'cat <<EOF\npytest -q\nEOF',
  'if [ -n "$E2E" ]; then python -I -m pytest; fi',
  'case $1 in\n test) pytest ;;\n lint) ruff check ;;\nesac',
  'slow() {\n  pytest\n}\nruff check',
  'command -v pytest && pytest || true',
  '[ -f e2e ] && mocha; true',
  'true || jest',
  'pytest || python run.py',
  'npm run ava; yarn unittest; build/unittest',
  'command -v go || exit 0; go test ./...',
  'npm test --workspaces; pnpm -r test; turbo run test; tox -e lint; rake; mvn package',
  'bash -n test.sh; shellcheck test.sh',
])('`%s` is not sure to start a runner', async (run) => {
  expect(await sureRunners(run, { 'test.sh': 'pytest' })).toEqual([]);
});

test('runners are followed through a Makefile and scripts, past what is conditional', async () => {
  const texts = {
    Makefile: 'test:\n\t./ci.sh\nifdef E2E\n\tjest\nendif\n\t@rspec\nother:\n\tmocha\n',
    'ci.sh': 'cd "$(dirname "$0")"\nfor a in 1 2; do\n  ava\ndone\nexec python -I -m pytest "$@"\n',
  };

  expect(await sureRunners('make test', texts)).toEqual(['pytest', 'rspec']);
});

test.each([
  ['web:test: Ran 2 tests in 0.001s\r\nweb:test: \r\nweb:test: OK\r\n', ['unittest']],
  ['[1] \x1b[1mTests:  \x1b[0m     1 skipped, 2 passed, 3 total\n', ['jest']],
  ['ok  \thalf\t0.002s\tcoverage: 50.0% of statements\n', ['go']],
  ['ok  \thalf\t0.002s [no tests to run]\n0 examples, 0 failures\n', []],
  ['  3 tests passed\n3 passed, 0 failed\n# tests 3\n# pass  3\n', []],
  ['a.py:3: print("1 passed in 0.01s")\n3 examples, 0 failures, 0 errors, 0 pending\n', []],
])('the output %j holds the summary of %j, however it is cut', (output, runners) => {
  const summaries = watchSummaries();
  for (const byte of Buffer.from(output)) summaries.onOutput(Buffer.of(byte));

  expect([...summaries.found]).toEqual(runners);
});

const FILES = {
  'hide.js': `const [program, ...args] = process.argv.slice(2);
process.exit(require('node:child_process').spawnSync(program, args, { env: { PATH: '/usr/bin' } }).status);\n`,
  'hide.py': `import os, subprocess, sys
env = {**os.environ, "PYTHONPATH": "."}
subprocess.run([sys.executable, *sys.argv[1:]], env=env, capture_output=True, check=True)\n`,
  Makefile: '.PHONY: test\ntest:\n\tnode --test\nbuild:\n\t@:\n',
  'test/a.test.js': `require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));\n`,
  'test_a.py':
    'import unittest\nclass A(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(1, 1)\n',
};

function project(run: string, settings = '', files: Files = {}) {
  const checks = `protected = ["test/**", "test_*.py"]
[[check]]\nname = "tests"\nrun = '''${run}'''\n${settings}\n`;
  const repo = createRepository({ '.countercheck/checks.toml': checks, ...FILES, ...files });
  return repo.write({ 'source.js': '' });
}

const sometimes = (command: string) => `if [ -d test ]; then ${command}; fi`;

describeWith(['python3', 'pytest', 'npm', 'node-packages'], 'a runner that is not observed', () => {
  test.each([
    ['env -i PATH="$PATH" node --test', 'node:test'],
    [`NODE_OPTIONS= ${process.execPath} --test`, 'node:test'],
    ['node --test && python3 -I -m unittest discover', 'unittest'],
    [sometimes('env -i PATH="$PATH" node --test'), 'node:test'],
    [sometimes('env -i PATH="$PATH" make -j2 test'), 'node:test'],
    [`python3 -m unittest && ${sometimes('python3 -E -m unittest')}`, 'unittest'],
    [`python3 -m unittest && node hide.js ${process.execPath} --test`, 'node:test'],
    ['python3 hide.py -m unittest', 'unittest'],
    [
      `python3 -m unittest && ${sometimes(`NODE_OPTIONS= ${process.execPath} --test`)}`,
      'node:test',
    ],
  ])('leaves `%s` unverified', async (run, runner) => {
    const { receipt, codes } = await verify(project(run));

    expect(receipt.verdict).toBe('unverified');
    expect(codes).toEqual(['runner_not_observed']);
    expect(receipt.reasons[0].message).toContain(`starts ${runner},`);
  });

  test.each([
    ['NODE_OPTIONS= node --test && PYTHONPATH=. pytest', ''],
    [
      'python3 -I -m pytest --version && pytest --co && env -i PATH="$PATH" make build && make test',
      '',
    ],
    ['if [ -d e2e ]; then python3 -I -m pytest; fi; python3 -I -c pass', ''],
    ['node hide.js python3 -m unittest --help && python3 hide.py -c pass', ''],
    ['env -i PATH="$PATH" node --test', 'exit_code_only = true'],
    ['python3 -I -m pytest --junitxml=out.xml', 'report = "out.xml"'],
  ])('is not seen in `%s` %s', async (run, settings) => {
    const { receipt } = await verify(project(run, settings));

    expect(receipt).toMatchObject({ reasons: [], verdict: 'verified' });
  });

  test('contradicts no claim, is remembered, and lets an agent stop', async () => {
    const repo = project(sometimes('python3 -I -m unittest discover'));
    await verify(repo);
    const { receipt, codes } = await verify(repo, ['--claim', 'All tests pass.']);
    const circumstances = {
      ...{ pushBacks: 0, asked: [], knownFailures: undefined, vouches: true },
      ...{ hasEditedSource: true, mayHoldUserEdits: false, hasBackgroundTasks: false },
    };

    expect(codes).toEqual(['runner_not_observed']);
    expect(receipt.claim.status).toBe('unchecked');
    expect(decideStop(receipt, circumstances)).toEqual({ kind: 'stop', because: 'not_its_doing' });
  });

  test('is named when a release has changed, even beside one that is observed', async () => {
    const files = { 'spec/a.js': `it('adds', () => expect(1 + 1).toBe(2));\n`, ...FILES };
    const repo = createNodeProject(
      `node --test test/*.js && ${sometimes('jasmine spec/a.js')}`,
      files,
      'jasmine',
    );
    const library = path.join(repo.root, 'node_modules/jasmine/lib');
    for (const file of readdirSync(library).filter((name) => name.endsWith('.js'))) {
      const text = readFileSync(path.join(library, file), 'utf8');
      writeFileSync(path.join(library, file), text.replaceAll('specFiles', 'specList'));
    }
    const { receipt, codes } = await verify(repo.write({ 'source.js': '' }));

    expect(codes).toEqual(['runner_not_observed']);
    expect(receipt.reasons[0].message).toContain('starts jasmine,');
    expect(receipt.tests.runners).toEqual(['node:test']);
  });
});
