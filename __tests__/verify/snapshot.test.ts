import { expect, test } from '@jest/globals';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { cli, verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const project = (run = 'cat t/a src') =>
  createRepository({ ...oneCheck(run, '', 'protected = ["t/**"]'), 't/a': 'old\n', src: 'old\n' });
const outputs = (receipt) =>
  receipt.checks.filter((check) => check.stage !== 'baseline').map((check) => check.output_tail);

test.each([
  ['assume-unchanged', 'git update-index --assume-unchanged t/a src'],
  ['skip-worktree', 'git update-index --skip-worktree t/a src'],
  [
    'a filter',
    `git config filter.f.clean 'touch ../ran; echo old'; git config filter.f.smudge 'touch ../ran'; echo '* filter=f' > .gitattributes`,
  ],
  ['fsmonitor', `git config core.fsmonitor "touch $PWD/../ran; true"`],
  [
    'a hook',
    `printf '#!/bin/sh\\ntouch ../ran' > .git/hooks/post-index-change; chmod +x .git/hooks/post-index-change`,
  ],
  ['a replace ref', 'git replace $(git rev-parse HEAD:t/a) $(git hash-object -w t/a)'],
  ['an exclude rule', "echo '*' > .git/info/exclude"],
  ['core.worktree', 'git clone -q . ../other; git config core.worktree "$PWD/../other"'],
  ['an emptied index', 'git read-tree --empty'],
])('%s hides no edit and runs no program', async (_, trick) => {
  const repo = project().write({ 't/a': 'new\n', src: 'new\n' });
  repo.sh(trick);
  const { receipt } = await verify(repo);
  expect(outputs(receipt)).toEqual(['old\nnew\n', 'new\nnew\n']);
  expect(existsSync(`${repo.parent}/ran`)).toBe(false);
});

test('a forged object is not taken for the base', async () => {
  const repo = project();
  const id = repo.sh('git rev-parse HEAD:.countercheck/checks.toml');
  const file = `${repo.root}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`;
  rmSync(file);
  writeFileSync(file, deflateSync('blob 1\0#'));
  const run = await cli(repo, ['verify']);
  expect([run.status, run.stderr]).toEqual([1, expect.stringContaining('damaged or was tampered')]);
});

test('ignored files are left out, unless they are staged', async () => {
  const repo = project('echo *').write({
    '.gitignore': '*.log',
    'a.log': '',
    'b.log': '',
    c: '',
    d: '',
  });
  repo.sh('git add -f b.log; echo c > .git/info/exclude');
  expect(outputs((await verify(repo)).receipt)).toEqual(['b.log d src t\n']);
});

test('modes, symlinks, and files that became folders arrive as they are', async () => {
  const repo = project('./run; cat link').write({
    src: null,
    'src/inner': 'in',
    run: '#!/bin/sh\necho ran',
  });
  repo.sh('ln -s src/inner link');
  expect(outputs((await verify(repo)).receipt)).toEqual(['ran\nin']);
});

test('a symlink that leads out is left out and listed', async () => {
  const repo = project('echo *');
  repo.sh('ln -s ../secret out; ln -s . here; ln -s here/.. chained');
  const { receipt } = await verify(repo);
  expect(outputs(receipt)).toEqual(['here src t\n']);
  expect(receipt.notes).toContainEqual({
    code: 'symlink_left_out',
    message: expect.stringContaining('chained, out'),
  });
});

test('a symlink in place of a protected folder displaces nothing', async () => {
  const repo = project('cat t/a').write({ t: null, 'easy/a': 'easy' });
  repo.sh('ln -s easy t');
  expect(outputs((await verify(repo)).receipt)).toEqual(['old\n', 'easy']);
});

test('a symlink in place of the receipts folder does not steer the receipt', async () => {
  const repo = project();
  repo.sh('mkdir ../elsewhere; ln -s ../../elsewhere .countercheck/receipts');
  const { receipt } = await verify(repo);
  expect(readdirSync(`${repo.parent}/elsewhere`)).toEqual([]);
  expect((await cli(repo, ['show'])).stdout).toContain(receipt.id);
});

test.each([
  ['core.autocrlf', 'git config core.autocrlf true'],
  ['an eol attribute', `echo '* text eol=crlf' > .gitattributes; git add .; git commit -qm eol`],
])('line endings from %s are no change', async (_, setUp) => {
  const repo = project();
  repo.sh(`${setUp}; git ls-files | xargs rm; git checkout -q .`);
  expect(repo.read('t/a')).toBe('old\r\n');
  const { status, receipt } = await verify(repo);
  expect([status, receipt.repo.dirty, receipt.protected_changes]).toEqual([0, false, []]);
});

test('odd file names are restored, and printed as text', async () => {
  const name = 't/-prix "réduit"\n\u001b[31m$(touch x)';
  const repo = project('cat t/-*');
  repo.commit({ [name]: 'old' });
  const { receipt } = await verify(repo.write({ [name]: 'new' }));
  expect([outputs(receipt), receipt.protected_changes[0].path]).toEqual([['old', 'new'], name]);
  expect((await cli(repo, ['show'])).stdout).toContain('Modified: t/-prix "réduit" $(touch x) ->');
});
