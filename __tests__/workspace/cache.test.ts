import { existsSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { serializeReceipt } from '../../src/receipt/seal.js';
import { cli, startCli, verify, waitFor } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { sampleReceipt } from '../support/receipts.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, createShop, FIXED, oneCheck, SOURCE } from '../support/shop.js';

const copies = (repo) => repo.sh('ls ../cache/*/copies').split('\n').filter(Boolean);
const outputOf = async (repo, args: string[] = []) =>
  (await verify(repo, args)).receipt.checks[0].output_tail;

describeWith(['sandbox', 'change-times'], 'between runs', () => {
  test('files and dependencies stay, and what a check left goes', async () => {
    const look = 'test ! -e left && touch left && ls -i kept deps/a';
    const repo = createRepository({
      ...oneCheck(look, '', 'link = ["deps"]'),
      kept: '',
      '.gitignore': 'deps',
    }).write({ 'deps/a': '' });
    const first = (await verify(repo)).receipt;
    const born = () =>
      repo.sh('date -r ../cache/*/copies/*/idle/repo/kept +%s%N; find ../cache -name left');
    const before = born();
    expect(before).toMatch(/^\w+$/);
    const second = (await verify(repo.write({ other: '' }))).receipt;
    expect([first.verdict, second.verdict, born()]).toEqual(['verified', 'verified', before]);
    expect(second.checks[0].output_tail).toEqual(first.checks[0].output_tail);
  });

  test('the copy of a killed run is not used again', async () => {
    const repo = createRepository({
      ...oneCheck('cat kept; test -e quick || { echo bad > kept; touch left; sleep 600; }'),
      kept: 'good',
    });
    const run = startCli(repo, ['verify']);
    await waitFor(
      () => existsSync(repo.cache) && repo.sh('find ../cache -name left || true') !== '',
    );
    expect((await cli(repo, ['clean'])).stdout).toContain('Left what a run is using');
    run.child.kill('SIGKILL');
    await run.done;
    expect(await outputOf(repo.write({ quick: '' }))).toBe('good');
    expect([copies(repo).length, repo.sh('ls ../cache/*/runs; find ../cache -name left')]).toEqual([
      1,
      '',
    ]);
  });

  test('nor is one that a process still works in', async () => {
    const linger = `env -i setsid sh -c 'until test -e go; do sleep 0.05; test -e kept || exit; done; echo bad > kept' >/dev/null 2>&1 &`;
    const repo = createRepository({
      ...oneCheck(
        `if test -e quick; then touch go; sleep 0.5; cat kept; else ${linger} sleep 0.2; fi`,
      ),
      kept: 'good',
    });
    await verify(repo, ['--sandbox', 'none']);
    expect(await outputOf(repo.write({ quick: '' }), ['--sandbox', 'none'])).toBe('good');
  });

  test('the cache keeps to its limit, and drops the copies of a repository that is gone', async () => {
    const [repo, other] = [1, 2].map(() =>
      createRepository({ ...oneCheck('true'), large: 'x'.repeat(2 ** 21) }),
    );
    const within = (megabytes) => ({
      env: { COUNTERCHECK_CACHE_DIR: repo.cache, COUNTERCHECK_CACHE_MAX_MB: megabytes },
    });
    await verify(other, [], within('3'));
    const [older] = copies(repo);
    await verify(repo, [], within('3'));
    expect(copies(repo)).toEqual([expect.not.stringMatching(older)]);
    await verify(other, [], within('9'));
    expect(copies(repo)).toHaveLength(2);
    other.sh('mv "$PWD" "$PWD.gone"');
    await verify(repo, [], within('9'));
    expect(copies(repo)).toHaveLength(1);
    expect((await cli(repo, ['verify'], within('lots'))).stderr).toContain('a number of megabytes');
  });
});

test('a damaged cache changes no verdict', async () => {
  const repo = createShop().write({ [SOURCE]: FIXED });
  for (const damage of [
    'true',
    'find . -type f -exec sh -c \'for f; do echo junk > "$f"; done\' sh {} +',
    'find . -type f -exec sh -c \'for f; do rm "$f"; mkdir "$f"; done\' sh {} +',
    'for f in */*/*; do rm -rf "$f"; echo junk > "$f"; done',
    'for f in */*; do rm -rf "$f"; echo junk > "$f"; done',
    'for f in *; do rm -rf "$f"; echo junk > "$f"; done',
  ]) {
    repo.sh(`mkdir -p ../cache; cd ../cache; ${damage}`);
    expect([damage, (await verify(repo)).receipt.verdict]).toEqual([damage, 'verified']);
  }
});

test.each(['', '/*/copies'])('a run starts again if cache%s is deleted under it', async (part) => {
  const repo = createRepository({ kept: '' });
  const once = `test -e ${repo.parent}/done || { touch ${repo.parent}/done; rm -rf ${repo.cache}${part}; }`;
  repo.commit(oneCheck(`${once}; test -e kept`));
  expect((await verify(repo, ['--sandbox', 'none'])).receipt.verdict).toBe('verified');
});

describe('clean', () => {
  test('frees the cache, and touches nothing else', async () => {
    const repo = createRepository(oneCheck('true'));
    await verify(repo);
    const theirs = { '../mine/a': '', '../cache/runs/experiment/a': '', '../cache/sessions/a': '' };
    repo.write(theirs).sh('ln -s "$PWD/../mine" ../cache/countercheck.v1/runs/link');
    await verify(repo);
    expect(await cli(repo, ['clean'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Freed'),
    });
    expect(repo.sh('find ../cache ../mine -type f').split('\n').sort()).toEqual(
      Object.keys(theirs).sort(),
    );
    expect((await cli(repo, ['show'])).status).toBe(0);
  });

  test('deletes old receipts on request, by their own date', async () => {
    const aged = (days) =>
      serializeReceipt(
        sampleReceipt({ created_at: new Date(Date.now() - days * 86_400_000).toISOString() }),
      );
    const files = {
      old: aged(91),
      recent: aged(89),
      edited: aged(91).replace('"failed"', '"verified"'),
      other: '{}',
    };
    const repo = createRepository(oneCheck('true'));
    for (const [name, text] of Object.entries(files))
      repo.write({ [`.countercheck/receipts/${name}.json`]: text });
    expect((await cli(repo, ['clean', '--receipts-older-than', '90'])).status).toBe(1);
    expect((await cli(repo, ['clean', '--receipts-older-than', '90d'])).stdout).toMatch(
      /Deleted 1 receipt .* Left 2 files/,
    );
    expect(repo.sh('ls .countercheck/receipts | xargs')).toBe('edited.json other.json recent.json');
  });
});

describe('--jobs', () => {
  /** Passes only once another command has come to the same folder. */
  const meet = (folder) =>
    `test ! -e mine && touch mine && mktemp ${folder}/XXXXXX && until [ $(ls ${folder} | wc -l) -ge 2 ]; do sleep 0.05; done`;
  const inParallel = async (repo) =>
    (await verify(repo, ['--jobs', '2', '--sandbox', 'none'])).receipt;

  test('runs the stages side by side, each in a copy of its own', async () => {
    const repo = createRepository({ 'tests/a': '' });
    repo.sh('mkdir ../met');
    repo.commit(oneCheck(meet(`${repo.parent}/met`), 'timeout_secs = 60', 'protected = ["tests"]'));
    const { checks } = await inParallel(repo.write({ 'tests/b': '' }));
    expect(checks).toMatchObject([
      { stage: 'locked', passed: true },
      { stage: 'submitted', passed: true },
    ]);
  });

  test('gives a matrix run what the checks before it built', async () => {
    const repo = createRepository({});
    repo.sh('mkdir ../met');
    const matrix = `test -e built && ${meet(`${repo.parent}/met`)} && test {n} = 1`;
    repo.commit({
      [CHECK_FILE]: `baseline = false\n${oneCheck('touch built')[CHECK_FILE]}[[check]]\nname = "m"\nrun = '${matrix}'\nmatrix = { n = [1, 2] }\ntimeout_secs = 60\n`,
    });
    const { checks } = await inParallel(repo);
    expect(checks.map(({ name, exit_code }) => [name, exit_code])).toEqual([
      ['c', 0],
      ['m [n=1]', 0],
      ['m [n=2]', 1],
    ]);
  });

  test('gives the verdict and the tests of a single job', async () => {
    const repo = createShop().write({
      [SOURCE]: FIXED,
      'tests/new.test.js': "require('node:test').test('new', () => {});\n",
    });
    const { verdict, tests, checks } = (await verify(repo, ['--jobs', '3'])).receipt;
    expect({ verdict, tests }).toEqual({
      verdict: 'verified',
      tests: (await verify(repo)).receipt.tests,
    });
    expect(checks.map(({ stage }) => stage)).toEqual(['locked', 'submitted', 'baseline', 'canary']);
    expect((await cli(repo, ['verify', '--jobs', '0'])).status).toBe(1);
  });
});
