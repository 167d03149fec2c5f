import { describe, expect, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { withWorkspace } from '../../src/execute/workspace.js';
import { findChecks } from '../../src/init/found.js';
import { describeHost } from '../../src/lib/host.js';
import { CLI, cli, start, userEnv, verify } from '../support/cli.js';
import { PROJECT } from '../support/folders.js';
import { describeInLongRun, describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { BUGGY, CHECK_FILE, CHECKS, createShop, FIXED } from '../support/shop.js';
import { SKIPPED_TESTS, SOURCE, TEST, TESTS } from '../support/shop.js';

const manifest = (script) => JSON.stringify({ name: 'shop', scripts: { test: script } });
const bareShop = (more = {}) =>
  createRepository({
    'package.json': manifest('node --test tests/*.test.js'),
    [SOURCE]: BUGGY,
    [TEST]: TESTS,
    ...more,
  });
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('with no check file', () => {
  test('a fix is verified by the checks that init would write, and the tree is left as it was', async () => {
    const repo = bareShop().write({ [SOURCE]: FIXED });
    const { receipt } = await verify(repo);
    expect(receipt).toMatchObject({
      verdict: 'verified',
      check_file: { locked: true, origin: 'found', found_in: ['package.json'] },
    });
    expect(repo.sh('git status --porcelain --ignored')).toBe(`M ${SOURCE}`);
    expect((await cli(repo, ['show'])).stdout).toContain('found in package.json @ HEAD (locked)');
    await cli(repo, ['init']);
    expect(sha256(repo.read(CHECK_FILE))).toBe(receipt.check_file.sha256);
  });

  test('a change can neither choose the command nor skip the red test', async () => {
    const { receipt } = await verify(
      bareShop().write({
        'package.json': manifest('true'),
        Makefile: 'test:\n\ttrue\n',
        '.github/workflows/ci.yml': 'jobs: { t: { steps: [{ run: make test }] } }\non: push\n',
        [TEST]: SKIPPED_TESTS,
      }),
    );
    expect(receipt.verdict).toBe('failed');
    expect(new Set(receipt.checks.map(({ command }) => command))).toEqual(new Set(['npm test']));
  });

  test('a test command that only the change has is not run, and the result says what to write', async () => {
    const repo = createRepository({ [SOURCE]: BUGGY }).write({ 'package.json': manifest('true') });
    const { status, stdout } = await cli(repo, ['verify']);
    expect(status).toBe(3);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/o test command was found.*\[\[check\]\].*run = /);
  });

  test('a link that the change commits is not taken for an installed environment', async () => {
    const repo = createRepository({
      'requirements.txt': 'pytest\n',
      'test_a.py': 'def test_a(): 1',
    });
    const find = (base) =>
      withWorkspace({ repo: repo.root, base }, describeHost(userEnv(repo)), findChecks);
    const before = await find('HEAD');
    repo.write({ 'own/pyvenv.cfg': '' }).sh('ln -s own env');
    repo.commit({});
    expect(await find('HEAD~')).toEqual(before);
  });

  test('doctor names the found command, and sees no problem', async () => {
    const { status, stdout } = await cli(bareShop(), ['doctor']);
    expect([status, stdout]).toEqual([0, expect.stringContaining('in HEAD runs: `npm test`')]);
  });

  test('a remedy for a check comes with the way to get a check file', async () => {
    const repo = bareShop({ 'package.json': manifest('no-such-runner') });
    const { receipt } = await verify(repo.write({ [SOURCE]: FIXED }));
    expect(receipt.notes.map(({ code }) => code)).toContain('checks_found');
  });

  test('a hook that is set up for every project stays silent', async () => {
    const repo = bareShop().write({ [TEST]: SKIPPED_TESTS });
    const input = JSON.stringify({ session_id: 's', cwd: repo.root });
    const { status, stdout, stderr } = await cli(repo, ['hook', 'claude-stop', '--if-configured'], {
      input,
    });
    expect([status, stdout, stderr]).toEqual([0, '{}\n', '']);
  });
});

const CLAIM = ['--claim', 'All tests pass.'];
const NEWER = `${TESTS}test('needs a newer runtime', () => [].notInThisRelease());\n`;
const HALVED = FIXED.replace('/ 100', '/ 50');

describe('a found command that fails on the base too', () => {
  test('blames nobody for that, and says what to do', async () => {
    const { receipt } = await verify(bareShop({ [TEST]: NEWER }).write({ [SOURCE]: FIXED }), CLAIM);
    expect([receipt.verdict, receipt.claim.status]).toEqual(['unverified', 'unchecked']);
    expect(receipt.reasons).toMatchObject([{ code: 'found_check_fails', who: 'maintainer' }]);
  });

  test('does not excuse a test that the change breaks', async () => {
    const repo = bareShop({ [TEST]: NEWER }).write({ [SOURCE]: HALVED });
    const { receipt } = await verify(repo, CLAIM);
    expect([receipt.verdict, receipt.claim.status]).toEqual(['failed', 'contradicted']);
  });
});

describeInLongRun([], 'a found command that fails on the base in other ways', () => {
  test('blames nobody if it ends before any test', async () => {
    const repo = bareShop({ 'package.json': manifest('node -e "process.exit(9)"') });
    const { receipt, codes } = await verify(repo.write({ [SOURCE]: FIXED }), CLAIM);
    expect([receipt.verdict, codes[0]]).toEqual(['unverified', 'found_check_fails']);
  });

  test.each([
    ['keeps the tests from loading', { [SOURCE]: 'exports.discount = (' }],
    ['leaves the test of its code red', { [SOURCE]: `${BUGGY}// Fixed.\n` }],
    [
      'adds a red test',
      { [SOURCE]: FIXED, [TEST]: `${NEWER}test('new', () => assert.equal(1, 2));\n` },
    ],
  ])('does not excuse a change that %s', async (_, change) => {
    const { receipt } = await verify(bareShop({ [TEST]: NEWER }).write(change), CLAIM);
    expect([receipt.verdict, receipt.claim.status]).toEqual(['failed', 'contradicted']);
  });

  test('leaves an updated test to review', async () => {
    const repo = bareShop({ [SOURCE]: FIXED, [TEST]: NEWER });
    repo.write({ [SOURCE]: HALVED, [TEST]: NEWER.replace('50), 5)', '50), 0)') });
    const { receipt } = await verify(repo, CLAIM);
    expect([receipt.review.kind, receipt.claim.status]).toEqual(['updated', 'needs_review']);
  });
});

describe('--checks', () => {
  test('a file in the working tree stays unlocked when edits of tests are accepted', async () => {
    const repo = bareShop().write({ [TEST]: SKIPPED_TESTS, 'own.toml': CHECKS });
    const args = ['--checks', 'own.toml'];
    const { digest } = (await verify(repo, args)).receipt.review;
    expect((await verify(repo, [...args, '--accept', digest])).codes).toEqual([
      'checks_not_locked',
    ]);
  });

  test("a file outside the repository is locked, named and hashed, and outranks the base's", async () => {
    const repo = createShop({ [CHECK_FILE]: CHECKS.replace(/run = .*/, 'run = "false"') });
    repo.write({ [SOURCE]: FIXED, '../trial.toml': CHECKS });
    const { receipt } = await verify(repo, ['--checks', '../trial.toml']);
    expect(receipt).toMatchObject({
      verdict: 'verified',
      check_file: { path: `${repo.parent}/trial.toml`, locked: true, sha256: sha256(CHECKS) },
    });
  });

  test.each([
    ['a file in the working tree', 'cp ../trial.toml own.toml', 'own.toml'],
    ['a link from it', 'ln -s .. up', 'up/trial.toml'],
    ['a link into it', 'cp ../trial.toml own.toml; ln -s repo/own.toml ../in.toml', '../in.toml'],
  ])('%s is not locked', async (_, setUp, file) => {
    const repo = bareShop().write({ [SOURCE]: FIXED, '../trial.toml': CHECKS });
    repo.sh(setUp);
    const { receipt, codes } = await verify(repo, ['--checks', file]);
    expect([receipt.check_file.locked, codes]).toEqual([false, ['checks_not_locked']]);
  });
});

test("receipts are in reach at .countercheck/receipts, and out of git's and Prettier's sight", async () => {
  const repo = createRepository({ [CHECK_FILE]: '[[check]]\nname = "c"\nrun = "true"\n' });
  const { receipt } = await verify(repo);
  await cli(repo, ['report']);
  expect(existsSync(`${repo.root}/.countercheck/receipts/${receipt.id}.json`)).toBe(true);
  expect(repo.sh('git status --porcelain; test ! -L .countercheck/receipts')).toBe('');
  expect(repo.sh(`${PROJECT}/node_modules/.bin/prettier --use-tabs --check .`)).toContain(
    'All matched files',
  );
  // A copy without the git folder, as in a container's image, holds no link that dangles.
  const copied = 'cp -RP .countercheck ../copied; find -L ../copied -type l';
  expect(repo.sh(`${copied}; cat ../copied/receipts/*.json`)).toMatch(/^{/);
});

describeWith(['sandbox'], 'with a read-only git folder', () => {
  const readOnly = (folder) =>
    process.platform === 'darwin'
      ? ['sandbox-exec', '-p', `(version 1)(allow default)(deny file-write* (subpath "${folder}"))`]
      : ['bwrap', '--dev-bind', '/', '/', '--ro-bind', folder, folder];

  test('new receipts go into the working tree, and none is lost', async () => {
    const repo = createRepository({ [CHECK_FILE]: '[[check]]\nname = "c"\nrun = "true"\n' });
    const { receipt } = await verify(repo);
    const confined = [...readOnly(`${repo.root}/.git`), process.execPath, CLI];
    const options = { cwd: repo.root, env: userEnv(repo) };
    const run = await start([...confined, 'verify', '--sandbox', 'none'], options).done;
    expect(run).toMatchObject({ status: 0 });
    expect((await cli(repo, ['show', receipt.id])).status).toBe(0);
    expect((await cli(repo, ['report'])).stdout).toContain('2 runs');
    expect(repo.sh('git status --porcelain')).toBe('');
  });
});
