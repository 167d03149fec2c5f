import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { cli, verify } from '../support/cli.js';
import { PROJECT } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository, TestRepository } from '../support/repository.js';

const CHECK_FILE = '.countercheck/checks.toml';
const WORKFLOW = '.github/workflows/countercheck.yml';

const PROJECTS: Record<string, Record<string, string>> = {
  npm: {
    'package.json':
      '{"scripts":{"test":"npm run lint && node --test","lint":"node --check a.test.js"}}',
    'a.test.js':
      "const assert = require('node:assert');\nconst { test } = require('node:test');\ntest('a', () => assert.equal(1, 1));\n",
  },
  pytest: {
    'src/shop/__init__.py': 'PRICE = 1\n',
    'tests/test_shop.py': 'import shop\n\ndef test_price():\n    assert shop.PRICE == 1\n',
  },
  python3: {
    'shop.py': 'PRICE = 1\n',
    'tests/test_shop.py':
      'import unittest, shop\n\nclass Shop(unittest.TestCase):\n    def test_price(self):\n        self.assertEqual(shop.PRICE, 1)\n',
  },
  make: { Makefile: 'test:\n\tsh test/run.sh\n', 'test/run.sh': 'test -f Makefile\n' },
};

for (const [program, files] of Object.entries(PROJECTS)) {
  describeWith([program], `a new ${program} project`, () => {
    test('is verified after init and a first commit', async () => {
      const repo = new TestRepository().write({ ...files, 'notes/a.md': '' });
      repo.sh('git init -q');
      const init = await cli(repo, ['init'], { cwd: path.join(repo.root, 'notes') });
      expect(init.stdout).toContain(`git add ../${CHECK_FILE}`);
      repo.commit();
      const { receipt } = await verify(repo, [], { env: { PIP_NO_INDEX: '1' } });
      expect(receipt).toMatchObject({ verdict: 'verified' });
      expect(receipt.tests?.passed).toBe(program === 'make' ? undefined : 1);
    });
  });
}

describeWith(['postgres', 'sandbox'], 'an application whose CI starts PostgreSQL', () => {
  test('is verified on a server of its own, after its migration', async () => {
    const db = { image: 'postgres', env: { POSTGRES_USER: 'shop' }, ports: ['5432:5432'] };
    const steps = [{ run: 'sh migrate.sh' }, { run: 'sh test/orders.sh' }];
    const env = { SHOP_URL: 'postgres://shop@localhost:5432/shop' };
    const repo = createRepository({
      '.github/workflows/ci.yml': JSON.stringify({ jobs: { a: { services: { db }, env, steps } } }),
      'migrate.sh': 'psql "$SHOP_URL" -c "CREATE TABLE orders (id int)"',
      'test/orders.sh': 'psql "$SHOP_URL" -c "SELECT id FROM orders"',
    });
    await cli(repo, ['init']);
    repo.commit();
    expect((await verify(repo)).receipt.verdict).toBe('verified');
  });
});

test('a .env file that is not committed is not read', async () => {
  const compose = 'services:\n  db:\n    image: postgres\n    env_file: .env\n';
  const repo = createRepository({ ...PROJECTS.make, 'compose.yml': compose });
  await cli(repo.write({ '.env': 'POSTGRES_PASSWORD=mine' }), ['init']);
  expect(readFileSync(path.join(repo.root, CHECK_FILE), 'utf8')).toMatch(
    /^(?![^]*mine)[^]*"postgres"/,
  );
});

test('where git ignores the check file, init prints a command that still adds it', async () => {
  const repo = createRepository({ '.gitignore': '/*\n!/.gitignore\n' });

  expect((await cli(repo, ['init'])).stdout).toContain(`git add --force ${CHECK_FILE}`);
});

test('with nothing found, init says so and its file cannot verify', async () => {
  const repo = createRepository({ 'a.md': '' });
  expect((await cli(repo, ['init'])).stdout).toMatch(/Found no test command[^]*Fill in/);
  repo.commit();
  expect((await verify(repo)).receipt.verdict).toBe('unverified');
  expect(await cli(repo, ['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('has no check'),
  });
});

test.each([
  ['package.json', '{"scripts":{"test":"jest"},}', 'JSON'],
  ['pyproject.toml', '[project]\nname\u00a0= "a"', 'line 2'],
  ['Cargo.toml', '<<<<<<< HEAD', 'line 1'],
])('a broken %s stops init at the root, and is named below it', async (name, text, cause) => {
  const repo = createRepository({ [name]: text, [`a/${name}`]: text, [`tests/${name}`]: text });
  expect(await cli(repo, ['init'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(`${name} cannot be read .*${cause}.*Correct it`),
  });
  repo.sh(`rm ${name}`);
  const { stdout } = await cli(repo, ['init']);
  expect(stdout.match(/not read: +\S+/g)).toEqual([`not read:  a/${name}`]);
});

test('init overwrites nothing, but adds a missing workflow', async () => {
  const repo = createRepository({ ...PROJECTS.npm, [CHECK_FILE]: '# mine\n' });
  expect(await cli(repo, ['init'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists already'),
  });
  expect((await cli(repo, ['init', '--action', 'no name'])).status).toBe(1);
  expect((await cli(repo, ['init', '--github'])).stdout).toContain('replace OWNER/countercheck@v1');
  expect((await cli(repo, ['init', '--action', 'a/b@v2'])).status).toBe(1);
  expect(repo.read(CHECK_FILE)).toBe('# mine\n');

  const example = parse(
    readFileSync(path.join(PROJECT, 'examples/workflows/countercheck.yml'), 'utf8'),
  );
  example.jobs.countercheck.steps.splice(
    1,
    0,
    expect.objectContaining({ uses: 'actions/setup-node@v6' }),
  );
  expect(parse(repo.read(WORKFLOW))).toEqual(example);

  repo.sh(`rm ${WORKFLOW}; git branch -m master`);
  expect((await cli(repo, ['init', '--action', 'a/b@v2'])).stdout).not.toContain('replace');
  expect(repo.read(WORKFLOW)).toMatch(/branches: \["master"\][^]*- uses: a\/b@v2\n/);
});

test('doctor names each fault with its remedy, and runs no check', async () => {
  const repo = createRepository({ 'tests/a.sh': '', 'src/a.test.ts': '' });
  const doctor = async (status: number) => {
    const run = await cli(repo, ['doctor', '--repo', repo.root], { cwd: repo.parent });
    expect(run).toMatchObject({ status, stderr: '' });
    return run.stdout;
  };
  const check = (run: string) =>
    `[[check]]\nname = "a"\nrun = "${run}"\npass_env = ["UNSET_TOKEN"]\n`;
  expect(await doctor(1)).toMatch(/sandbox[^]*countercheck init/);
  repo.write({ [CHECK_FILE]: 'protect = []' });
  expect(await doctor(1)).toContain('line 1');

  repo.write({
    [CHECK_FILE]: `protected = ["test/**"]\nlink = ["deps"]\n${check('absent-program')}`,
  });
  const faults = await doctor(1);
  for (const fault of [
    /problem .*not committed/,
    /problem .*deps is missing/,
    /problem .*`absent-program`/,
    /warning .*UNSET_TOKEN/,
    /did you mean "tests\/\*\*"/,
    /src\/a.test.ts. Add "\*\*\/\*.test.ts"/,
  ]) {
    expect(faults).toMatch(fault);
  }

  repo.commit({ [CHECK_FILE]: check(`touch ${repo.root}/ran`) });
  expect(await doctor(0)).toContain('No check was run');
  expect(repo.sh('git status --porcelain')).toBe('');
  repo.write({ [CHECK_FILE]: check('true') });
  expect(await doctor(1)).toContain('Commit or undo');
});

test('init writes a workflow for the runner, submodules and LFS', async () => {
  const more = { '.gitmodules': '', 'data/.gitattributes': '*.bin filter=lfs -text' };
  const repo = createRepository({ ...PROJECTS.npm, ...more });
  expect((await cli(repo, ['init', '--runner', 'windows-latest'])).stderr).toContain(
    'macOS or Ubuntu',
  );
  expect((await cli(repo, ['init', '--runner', 'ubuntu-latest'])).stdout).toContain('status check');
  const job = parse(repo.read(WORKFLOW)).jobs.countercheck;
  expect(job['runs-on']).toBe('ubuntu-latest');
  expect(job.steps[0].with).toMatchObject({ submodules: 'recursive', lfs: true });
});
