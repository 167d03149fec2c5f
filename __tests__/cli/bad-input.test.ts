import { expect, test } from '@jest/globals';
import { describeHost } from '../../src/lib/host.js';
import { CLI, cli, start, userEnv } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const SHALLOW = 'git commit -q --allow-empty -m 2; git clone -q --depth 1 "file://$PWD" ../shallow';

function expectRefusal(run, sentence: RegExp) {
  expect(run).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(sentence) });
  expect(run.stderr).not.toMatch(/^\s+at |Unexpected error/m);
}

test.each([
  ['rm -rf .git', 'verify', /not in a git repository.*git init/],
  ['true', 'verify --repo nowhere', /no folder at nowhere/],
  ['rm -rf .git; git init -q', 'verify', /no commits.*Commit your code/],
  ['true', 'verify --base mian', /"mian" is not a commit.*spelling/],
  ['git update-ref refs/remotes/origin/dev HEAD', 'verify --base dev', /origin\/dev/],
  ['true', 'verify --base=--all', /"--all" is not a commit/],
  ['git checkout -q --orphan b; git commit -qm b', 'verify --base main', /shares no history/],
  [SHALLOW, 'verify --repo ../shallow --base HEAD~1', /shallow.*git fetch --unshallow/],
  [
    `echo 'x = ' >> ${CHECK_FILE}; git commit -qam 2`,
    'verify',
    /checks.toml .*line 6: not valid.*commit the fix/,
  ],
  ['true', 'verify --clam x', /unknown option '--clam'[^]*--claim/],
  ['true', 'verify --sandbox on', /auto, required, none/],
  ['true', 'verify --cost-usd -1', /--cost-usd must be an amount/],
  ['true', 'verify --accept 12', /32 hex digits/],
  ['true', 'verify --claim a --claim-file b', /cannot be used with/],
  ['true', 'verify --claim-file gone', /claim file gone does not exist/],
  ['true', 'verify --claim-file /dev/zero', /larger than the limit of 1 MiB/],
  ['true', 'verify --out .git', /--out .git cannot be written/],
  ['true', 'show', /no receipts.*countercheck verify/],
  ['true', 'show abc', /No receipt .* "abc"/],
  ['true', `show ${CHECK_FILE}`, /not a Countercheck receipt/],
  ['true', 'show .git', /is a folder/],
  ['true', 'verfy', /Did you mean verify/],
])('after `%s`, `%s` names the cause and the remedy', async (setUp, args, sentence) => {
  const repo = createRepository(oneCheck('true'));
  repo.sh(setUp);
  expectRefusal(await cli(repo, args.split(' ')), sentence);
});

test.each(['verify', 'doctor'])('%s names a check file in a sub-folder', async (command) => {
  const repo = createRepository({ [`app/${CHECK_FILE}`]: oneCheck('true')[CHECK_FILE] });
  const { stdout, stderr } = await cli(repo, [command], { cwd: `${repo.root}/app` });
  expect(stdout + stderr).toMatch(/app\/.countercheck\/checks.toml[^]*root[^]*cwd = "app"/);
});

test.each([
  ['touch ../cache', /cache is a file.*Set COUNTERCHECK_CACHE_DIR/],
  ['ln -s gone/away ../cache', /cache is a link to something that is gone.*Set COUNTERCHECK/],
])('after `%s`, the cache is refused', async (setUp, sentence) => {
  const repo = createRepository(oneCheck('true'));
  repo.sh(setUp);
  expectRefusal(await cli(repo, ['verify']), sentence);
});

describeWith(['bwrap', 'sandbox'], 'a read-only cache', () => {
  test.each(['cache', 'cache/countercheck.v1/runs'])('is refused if %s exists', async (folder) => {
    const repo = createRepository(oneCheck('true'));
    repo.sh(`mkdir -p ../${folder}`);
    const mount = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', repo.cache, repo.cache];
    const argv = [...mount, process.execPath, CLI, 'verify'];
    expectRefusal(
      await start(argv, { cwd: repo.root, env: userEnv(repo) }).done,
      /cache is on a read-only file system.*Set COUNTERCHECK_CACHE_DIR/,
    );
  });
});

test('a missing git is named', async () => {
  const run = await cli(createRepository(oneCheck('true')), ['verify'], { env: { PATH: '/none' } });
  expectRefusal(run, /Install git/);
});

test('Windows is pointed to WSL', () => {
  expect(() => describeHost({}, 'win32')).toThrow('WSL');
});

describeWith(['bwrap', 'sandbox'], 'on a full disk', () => {
  test.each([4096, 200_000])('with %i bytes of room', async (size) => {
    const repo = createRepository({ ...oneCheck('true'), large: 'x'.repeat(1_000_000) });
    repo.sh('mkdir ../cache');
    const mount = ['bwrap', '--dev-bind', '/', '/', '--size', String(size), '--tmpfs', repo.cache];
    const argv = [...mount, process.execPath, CLI, 'verify', '--sandbox', 'none'];
    expectRefusal(
      await start(argv, { cwd: repo.root, env: userEnv(repo) }).done,
      /disk is full.*Free some space/,
    );
  });
});
