// What real runners are spared when proof starts them again and again.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { NO_TESTS } from '../../src/execute/job.js';
import { observe } from '../../src/languages/shared/observe.js';
import { DIST } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

/** Runs commands in a project with the observers steered as in proof. */
function starter(root: string) {
  const scratch = mkdtempSync(`${root}/.git/scratch-`);
  return (command: string, select?: any) => {
    const steering = { select, keepGoing: true, traceFolder: scratch };
    const options = { scratch, report: undefined, cwd: root, paths: [], steering, named: [] };
    const observation = observe(`${DIST}/observers`, { root } as any, options);
    const { PATH, HOME } = process.env;
    const own = { PATH, HOME, TMPDIR: scratch, npm_config_update_notifier: 'false' };
    const given = { ...own, PYTHONDONTWRITEBYTECODE: '1' };
    const env = { ...given, ...observation.variables(given) };
    const { stdout, status } = spawnSync('sh', ['-c', command], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    const tests = observation.collect().flatMap((report) => report.tests);
    return { stdout, status, tests, outcomes: tests.map(({ outcome }) => outcome) };
  };
}

const manifest = (scripts: object) => ({ 'package.json': JSON.stringify({ name: 'a', scripts }) });

describeWith(['npm', 'node-packages'], 'under Node', () => {
  test("a package's script runs without npm the second time, until the manifest changes", () => {
    const show = `echo "$npm_lifecycle_event" "it's" "$OWN"`;
    const scripts = {
      pretest: 'npm run --silent other',
      other: show,
      test: 'test -f ok',
      posttest: show,
    };
    const repo = createRepository(manifest(scripts));
    const start = starter(repo.root);
    // A failure hides the later steps, so nothing is learnt from it.
    expect(start('npm test').status).toBe(1);
    repo.write({ ok: '' });
    expect(start('OWN=1 npm test').stdout).toContain('> test');
    expect(start('OWN=2 npm test').stdout).toBe("other it's 2\nposttest it's 2\n");
    expect(start('npm test -- -a -f missing').status).toBe(1);
    repo.write(manifest({ test: 'exit 3' }));
    expect(start('npm test').status).toBe(3);
  });

  test('mocha loads no idle file', () => {
    const files = { 'test/a.js': "it('a', () => {});", 'test/b.js': 'throw new Error();' };
    const { root } = createNodeProject('', files, 'mocha');
    const select = { ...NO_TESTS, runners: ['mocha'], files: ['test/a.js'], idle: ['test/b.js'] };
    expect(starter(root)('node_modules/.bin/mocha', select).outcomes).toEqual(['passed']);
  });

  test.each([
    ['c8 mocha', ['c8', 'mocha']],
    ["jest --coverage --collectCoverageFrom 'sums.js'", ['jest']],
    ['vitest run --globals --coverage', ['vitest', '@vitest/coverage-v8']],
  ])('%s measures no coverage', (script, packages) => {
    const files = {
      'sums.js': 'exports.half = (n) => n / 2;\n',
      'test/a.test.js': "it('a', () => void require('../sums.js'));\n",
    };
    const { root } = createNodeProject('', files, ...packages);
    const { stdout, status, outcomes } = starter(root)(
      `PATH=$PWD/node_modules/.bin:$PATH ${script}`,
    );
    expect([status, outcomes]).toEqual([0, ['passed']]);
    expect(stdout).not.toMatch(/sums\.js|Coverage enabled/);
  });
});

describeWith(['pytest'], 'pytest', () => {
  test('loads no idle file, keeps its bytecode, and still tells why a test failed', () => {
    const { root } = createRepository({
      'test_a.py': 'def test_a():\n    assert None.size\n',
      'test_b.py': 'open("loaded", "w")\n',
    });
    const select = { ...NO_TESTS, runners: ['pytest'], files: ['test_a.py'], idle: ['test_b.py'] };
    const { tests } = starter(root)('pytest', select);
    expect(tests).toMatchObject([
      { message: expect.stringMatching(/^AttributeError: 'NoneType'/) },
    ]);
    expect(existsSync(`${root}/loaded`)).toBe(false);
    expect(readdirSync(`${root}/__pycache__`)).toHaveLength(1);
  });
});
