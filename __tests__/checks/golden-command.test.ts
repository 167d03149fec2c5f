import { expect, test } from '@jest/globals';
import { readdirSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const PROTECTED = 'protected = ["golden"]';
const createTenants = () =>
  createRepository({
    ...oneCheck(
      'cp data/{tenant}.csv out/new/{tenant}.csv',
      `matrix = { tenant = ["a", "b"] }
golden = { output = "out/new/{tenant}.csv", expected = "golden/{tenant}.csv", mode = "csv", tolerance = 0.1, sort_rows = true }`,
      PROTECTED,
    ),
    'data/a.csv': 'id,total\n2,5\n1,1.1\n',
    'data/b.csv': 'id,total\n007,3\n',
    'golden/a.csv': '\ufeffid;total\r\n1;1,0\r\n2;5\r\n',
    'golden/b.csv': 'id,total\n007,3\n',
  });

test('each run of a matrix has its own golden file, and a failure shows the cell', async () => {
  const repo = createTenants().write({ 'README.md': 'docs' });
  expect((await verify(repo)).status).toBe(0);
  const { status, stdout } = await cli(repo.write({ 'data/b.csv': 'id,total\n007,4\n' }), [
    'verify',
  ]);
  expect(status).toBe(2);
  expect(stdout).toContain('check "c [tenant=b]" wrote out/new/b.csv, which does not match');
  expect(stdout).toContain('row 2, column "total": expected "3", got "4"');
  expect(stdout).not.toContain('[tenant=a]" wrote');
});

test('an edit of the expected file goes to review', async () => {
  const edited = 'id,total\n007,4\n';
  const repo = createTenants().write({ 'data/b.csv': edited, 'golden/b.csv': edited });
  const { status, codes, receipt } = await verify(repo, ['--claim', 'All tests pass.']);
  expect([status, codes, receipt.claim.status]).toEqual([2, ['golden_mismatch'], 'needs_review']);
  expect((await verify(repo, ['--accept', receipt.review.digest])).status).toBe(0);
});

test('only a plain file that this attempt wrote counts, and secrets stay masked', async () => {
  const runs = {
    planted: ['true', 'golden_missing'],
    link: ['ln -s ../golden/out link/out', 'golden_unreadable'],
    parent: ['rmdir parent; ln -s golden parent', 'golden_unreadable'],
    file: ['rmdir file; touch file', 'golden_unreadable'],
    pipe: ['mkfifo pipe/out', 'golden_unreadable'],
    large: ['dd of=large/out bs=1048576 seek=101 count=0', 'golden_unreadable'],
    away: ['true', 'golden_unreadable'],
    secret: ['echo "$TOKEN" > secret/out', 'golden_mismatch'],
    rewrite: ['echo wrong | tee golden/out > rewrite/out', 'golden_mismatch'],
  };
  const checks = Object.entries(runs).map(
    ([name, [run]]) => `[[check]]
name = "${name}"
run = '${run}'
pass_env = ["TOKEN"]
golden = { output = "${name}/out", expected = "golden/out" }`,
  );
  const outside = tempFolder();
  writeFiles(outside, { out: 'right\n' });
  const repo = createRepository({
    [CHECK_FILE]: [PROTECTED, 'baseline = false', ...checks].join('\n'),
    'golden/out': 'right\n',
  });
  repo.sh(`ln -s ${outside} away`);
  repo.commit();
  repo.write({ 'planted/out': 'right\n' });
  const { receipt, stdout } = await verify(repo, [], { env: { TOKEN: 'hunter2-hunter2' } });
  const found = receipt.reasons
    .filter(({ code }) => code.startsWith('golden'))
    .map(({ code, message }) => [message.split('"')[1], code]);
  expect(found).toEqual(Object.entries(runs).map(([name, [, code]]) => [name, code]));
  expect(readdirSync(outside)).toEqual(['out']);
  expect(stdout).toContain('***');
  expect(stdout).not.toContain('hunter2');
});

test('an expected file that the base lacks gives no verdict', async () => {
  const keys = 'golden = { output = "out", expected = "golden/out" }';
  const repo = createRepository(oneCheck('echo a > out', keys, PROTECTED));
  const { status, codes } = await verify(repo.write({ 'golden/out': 'a\n' }));
  expect([status, codes]).toEqual([3, ['golden_unusable']]);
});
