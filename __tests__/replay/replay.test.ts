import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { cli, type RunOptions, startCli, waitFor } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { BUGGY, CHECK_FILE, CHECKS, FIXED, oneCheck } from '../support/shop.js';
import { SKIPPED_TESTS, SOURCE, TEST, TESTS } from '../support/shop.js';

const MANIFEST = JSON.stringify({ scripts: { test: 'node --test tests/*.test.js' } });

async function replay(repo: TestRepository, args: string[] = [], options?: RunOptions) {
  const run = await cli(repo, ['replay', '--json', '--proof', 'none', ...args], options);
  if (run.status !== 0) throw new Error(`exit ${run.status}: ${run.stderr}`);
  const { commits } = JSON.parse(run.stdout);
  return { ...run, commits, verdicts: commits.map(({ verdict }) => verdict) };
}

const receiptOf = (repo: TestRepository, { receipt_id }: { receipt_id: string }) =>
  JSON.parse(repo.read(`.git/countercheck/receipts/${receipt_id}.json`));

const codesOf = (list: { code: string }[]) => list.map(({ code }) => code);

test('with no set-up, it finds the skipped test and the fix that no test shows, and touches nothing', async () => {
  const repo = createRepository({ 'package.json': MANIFEST, [SOURCE]: BUGGY, [TEST]: TESTS });
  const skip = repo.commit({ [TEST]: SKIPPED_TESTS }).slice(0, 8);
  repo.write({ [SOURCE]: FIXED }).sh(`git commit -qam 'Fix the discount' -m 'Made-with: Cursor'`);
  repo.write({ [SOURCE]: 'staged' }).sh('git add -A');
  repo.write({ [SOURCE]: 'edited', [CHECK_FILE]: 'not TOML' });
  const everyFile = 'find . -path ./.git/countercheck -prune -o -type f -exec cksum {} + | sort';
  const before = repo.sh(everyFile);

  const { status, stdout, stderr } = await cli(repo, ['replay'], { cwd: `${repo.root}/tests` });

  expect(status).toBe(0);
  expect(stdout).toMatch(RegExp(`${skip}  FAILED .*\n.*  VERIFIED .*cursor: Fix the discount\n`));
  expect(stdout).toMatch(RegExp(`worth a look:\n\n  ${skip}[^]*no test fails without the change`));
  expect(stdout).toContain('found in package.json');
  expect(stderr).toMatch(/replaying commit 2 of 2 .* left\n/);
  expect(readFileSync(/page: +(.*)\n$/.exec(stdout)[1], 'utf8')).toContain('<!doctype html>');
  expect(repo.sh(everyFile)).toBe(before);
  const shown = await cli(repo, ['show', /countercheck show (\w+)/.exec(stdout)[1]]);
  expect(shown.stdout).toContain('never below zero');
});

test('with found checks, a test that never passed here is doubt, and proof goes on', async () => {
  const repo = createRepository({ 'package.json': MANIFEST, [SOURCE]: BUGGY, [TEST]: TESTS });
  repo.commit({ 'README.md': 'A shop.' });

  const { commits, verdicts } = await replay(repo, ['--proof', 'quick']);

  expect(verdicts).toEqual(['unverified']);
  expect(commits[0].proof).toBe('nothing_to_prove');
  expect(commits[0].summary).toContain('never below zero');
});

test('N commits cost N + 1 runs, Ctrl-C loses none that ended, and other checks reuse none', async () => {
  const folder = tempFolder();
  const [log, checks] = [`${folder}/runs/log`, `${folder}/checks.toml`];
  // The commit that has `wait` hangs, until the file `go` is there.
  const counter = `const fs = require('node:fs');
    require('node:test').test('counts', async () => {
      fs.appendFileSync('${log}', 'x');
      while (fs.existsSync('wait') && !fs.existsSync('${folder}/runs/go'))
        await new Promise((resolve) => setTimeout(resolve, 20));
    });`;
  const runs = () => (existsSync(log) ? readFileSync(log).length : 0);
  writeFileSync(checks, `canary = false\n${CHECKS}writes = ["${folder}/runs"]\n`);
  const repo = createRepository({ [SOURCE]: FIXED, [TEST]: TESTS, 'tests/a.test.js': counter });
  repo.commit({ [SOURCE]: `${FIXED}// A remark.\n` });
  repo.commit({
    [SOURCE]: FIXED.replace('max(0', 'max(1'),
    [TEST]: TESTS.replace('150), 0', '150), 1'),
  });
  repo.commit({ wait: '' });

  const first = startCli(repo, ['replay', '--json', '--proof', 'none', '--checks', checks]);
  await waitFor(() => first.output.stderr.includes('commit 3 of 3') && runs() >= 4);
  first.child.kill('SIGINT');
  const stopped = await first.done;
  expect(stopped.status).toBe(130);
  expect(JSON.parse(stopped.stdout)).toMatchObject({ complete: false, commits: [{}, {}] });
  expect(runs()).toBe(4);

  writeFileSync(`${folder}/runs/go`, '');
  const { commits } = await replay(repo, ['--checks', checks]);
  expect(commits.slice(0, 2)).toEqual(JSON.parse(stopped.stdout).commits);
  expect(commits.map((row) => row.headline)).toEqual(['verified', 'needs review', 'verified']);
  expect(runs()).toBe(5);

  writeFileSync(checks, oneCheck('test ! -e wait')[CHECK_FILE]);
  expect((await replay(repo, ['--checks', checks, '--last', '1'])).verdicts).toEqual(['failed']);
});

/** A project whose check passes only with the release of a package that its manifest asks for. */
function createUpgraded(
  setup: string,
  run = 'cmp package.json node_modules/installed && test ! -e bug',
) {
  const wants = (release: number) => ({
    'package.json': JSON.stringify({ dependencies: { tool: `${release}` } }),
  });
  const rules = oneCheck(run, '', `link = ["node_modules"]\n${setup}`);
  const repo = createRepository({ ...rules, ...wants(1), '.gitignore': 'node_modules\n' });
  for (const files of [{ a: '' }, { bug: '' }, { bug: null }, wants(2), { b: '' }])
    repo.commit(files);
  return repo.write({ 'node_modules/installed': wants(2)['package.json'] });
}

test('commits with an older lock file share one install of their own', async () => {
  const install = 'mkdir node_modules && cp package.json node_modules/installed';
  const repo = createUpgraded(`[[setup]]\nrun = "${install}"`);

  const { commits, verdicts } = await replay(repo);

  expect(verdicts).toEqual(['verified', 'failed', 'verified', 'verified', 'verified']);
  expect(commits.map((row) => receiptOf(repo, row).setup.length)).toEqual([1, 0, 0, 1, 0]);
});

test.each([
  ['no set-up', ''],
  ['a set-up that fails', '[[setup]]\nrun = "false"'],
])("with %s, what the checkout's packages break is not the author's fault", async (_, setup) => {
  const repo = createUpgraded(setup);

  const { commits, stderr } = await replay(repo, ['--base', 'HEAD~4']);

  expect(codesOf(receiptOf(repo, commits[0]).reasons)).toEqual(['other_dependencies']);
  expect(stderr).toMatch(/UNVERIFIED.*\n.*with the checkout's dependencies/);
  // The install may work another time, so the row is not reused.
  expect((await replay(repo, ['--base', 'HEAD~4'])).stderr).toContain('replaying commit 1');
});

test('a missing program is named as the cause, and other packages only in a note', async () => {
  const repo = createUpgraded('', 'no-such-program');

  const { reasons, notes } = receiptOf(repo, (await replay(repo, ['--base', 'HEAD~4'])).commits[0]);

  expect(codesOf(reasons)).toEqual(['cannot_run']);
  expect(codesOf(notes)).toContain('other_dependencies');
});

test('old code gets no grant that has been withdrawn since, and no read-back is asked', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const mark = path.join(tempFolder(), 'mark');
  const run = `touch ${mark}; node -e "fetch('${url}')"`;
  const keys = `network = true\nwrites = ["${path.dirname(mark)}"]
    [[readback]]\nname = "live"\nurl = "${url}"`;
  const repo = createRepository(oneCheck(run, keys));
  repo.commit({ a: '' });
  repo.commit(oneCheck('true'));

  const { commits, verdicts } = await replay(repo, ['--base', 'HEAD~1']);
  server.close();

  expect({ requests, isMarked: existsSync(mark) }).toEqual({ requests: 0, isMarked: false });
  expect(verdicts).toEqual(['unverified']);
  expect(codesOf(receiptOf(repo, commits[0]).reasons)).toEqual(['grants_withheld']);
});

test('a submodule is as each commit had it, and a commit that cannot be run is a row', async () => {
  const library = createRepository({ version: '1' });
  const repo = createRepository({ [CHECK_FILE]: 'not TOML' });
  repo.sh(`git -c protocol.file.allow=always submodule -q add ${library.root} library`);
  repo.commit({ ...oneCheck('cmp wanted library/version'), wanted: '1' });
  repo.commit({ a: '' });
  repo.write({ 'library/version': '2', wanted: '2' }).sh('git -C library commit -qam two');
  repo.commit();
  repo.write({ 'library/version': 'edited' });

  const { commits, verdicts } = await replay(repo);

  expect(verdicts).toEqual(['unverified', 'verified', 'verified']);
  expect(commits[0]).toMatchObject({ receipt_id: null, summary: expect.stringMatching(/toml/) });
});

test("a file that Git LFS has not fetched is not the author's fault", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`;
  const attributes = { '.gitattributes': '*.bin filter=lfs\n' };
  const repo = createRepository({ ...oneCheck('! grep -s oid data.bin'), ...attributes });
  repo.commit({ 'data.bin': pointer });

  const { commits } = await replay(repo);

  expect(codesOf(receiptOf(repo, commits[0]).reasons)).toEqual(['files_not_fetched']);
});

test.each([
  [['--last', '0'], 'whole number of commits'],
  [['--out', '.'], 'it is a folder'],
  [['--out', '/dev/stdout'], 'has stdout to itself'],
  [['--checks', 'none.toml'], 'none.toml'],
])('%j is refused before anything runs', async (args, message) => {
  const repo = createRepository({ a: '' });

  const run = await cli(repo, ['replay', '--json', ...args]);

  expect(run).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});
