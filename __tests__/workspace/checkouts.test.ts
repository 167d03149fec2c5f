import { expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository, TestRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const project = (run: string, more = {}) =>
  createRepository({
    ...oneCheck(`set -e; ${run}`, '', 'protected = ["**/t/**"]'),
    't/a': 'old\n',
    src: 'old\n',
    ...more,
  });
const outputs = (receipt) =>
  receipt.checks.filter((check) => check.stage !== 'baseline').map((check) => check.output_tail);
const refusal = async (repo, args: string[] = [], options = {}) => {
  const run = await cli(repo, ['verify', ...args], options);
  expect(run.status).toBe(1);
  return run.stderr;
};

test('git works in the copy, and leaves the real repository alone', async () => {
  const repo = project(`git describe --tags; git branch --show-current; git log --format=%s
    git diff-files --quiet; git status --short; git diff --name-only $COUNTERCHECK_BASE
    git ls-files new; git config --local --get-regexp 'remote|alias' || ls .git/hooks
    git stash -q; cat src; git stash pop -q; git commit -qam mine; git tag mine`);
  repo.sh(`git tag -a v1 -m v1; git checkout -qb fix/it; git config alias.x y
    git remote add origin https://user:secret@example.com/r.git`);
  const { receipt } = await verify(repo.write({ src: 'new\n', new: '' }));
  expect(outputs(receipt)).toEqual(['v1\nfix/it\nchange\nA  new\nM  src\nnew\nsrc\nnew\nold\n']);
  expect([receipt.verdict, repo.sh('git tag')]).toEqual(['verified', 'v1']);
});

test('nothing that a check leaves in its .git is run', async () => {
  const repo = project('git config core.fsmonitor "touch $COUNTERCHECK_CHECKOUT/ran"');
  expect((await verify(repo.write({ 't/a': 'new' }))).status).toBe(0);
  expect(existsSync(`${repo.root}/ran`)).toBe(false);
});

describeWith(['sandbox'], 'in the sandbox', () => {
  test('only objects of the real repository can be read', async () => {
    const repo = project('ls -A $COUNTERCHECK_CHECKOUT/.git; git log --format=%s 2>/dev/null');
    repo.sh('mkdir .git/pack; echo "$PWD/.git" > .git/objects/info/alternates');
    expect(outputs((await verify(repo)).receipt)).toEqual(['objects\nchange\n']);
  });
});

test.each([
  ['a linked worktree', 'git worktree add -q --detach ../other', '2'],
  ['a shallow clone', 'git clone -q --depth 1 "file://$PWD" ../other', '1'],
  ['a clone with alternates', 'git clone -qs . ../middle; git clone -qs ../middle ../other', '2'],
])('%s works, from a sub-folder', async (_, make, commits) => {
  const repo = project('git rev-list --count HEAD; git status --short; cat t/a');
  repo.commit({ src: 'second\n' });
  repo.sh(`${make}; echo new > ../other/src`);
  const { receipt } = await verify(repo, [], { cwd: `${repo.parent}/other/t` });
  expect(outputs(receipt)).toEqual([`${commits}\nM  src\nold\n`]);
});

test('a partial clone works once it holds the base, and says how to get it', async () => {
  const repo = project('git log --format=%s; cat t/a', { src: 'another blob\n' });
  const base = repo.sh('git rev-parse HEAD');
  repo.commit({ 't/a': 'new\n' });
  repo.sh(`git config uploadpack.allowFilter true
    GIT_NO_LAZY_FETCH=0 git clone -q --filter=blob:none "file://$PWD" ../other`);
  const options = { cwd: `${repo.parent}/other` };
  expect(await refusal(repo, ['--base', base], options)).toContain(`git diff --stat ${base}`);
  repo.sh(`cd ../other; GIT_NO_LAZY_FETCH=0 git diff --stat ${base}`);
  const { receipt } = await verify(repo, ['--base', base], options);
  expect(outputs(receipt)).toEqual(['change\nchange\nold\n', 'change\nchange\nnew\n']);
});

test('a SHA-256 repository works', async () => {
  const repo = new TestRepository();
  repo.sh('git init -q --object-format=sha256');
  repo.commit({ ...oneCheck('git status --short', '', 'protected = ["a"]'), a: 'old' });
  expect(outputs((await verify(repo.write({ a: 'new' }))).receipt)).toEqual(['', 'M  a\n']);
});

test('a sparse checkout is refused by name', async () => {
  const repo = project('true');
  repo.sh('git sparse-checkout set .countercheck');
  expect(await refusal(repo)).toContain('git sparse-checkout disable');
});

// APFS takes no such names.
(process.platform === 'darwin' ? test.skip : test)(
  'a name that is not UTF-8 works until it is changed',
  async () => {
    const repo = project('cat t/caf*');
    repo.sh(`echo old > "$(printf 't/caf\\351')"`);
    repo.commit();
    expect(outputs((await verify(repo)).receipt)).toEqual(['old\n']);
    repo.sh(`echo new > "$(printf 't/caf\\351')"`);
    expect(await refusal(repo)).toContain('not UTF-8');
  },
);

test('files that attributes convert are unchanged, and look as in a checkout', async () => {
  const repo = project('cat t/crlf t/id; wc -c < t/wide | tr -d " "', { 't/crlf': 'a\r\n' });
  repo.write({
    '.gitattributes': 'crlf text\nid ident\nwide text eol=crlf working-tree-encoding=UTF-16LE\n',
    't/id': '$Id$\n',
  });
  repo.sh(`printf 'a\\0\\r\\0\\n\\0' > t/wide; git add .gitattributes t/id t/wide
    blob=$(git rev-parse HEAD:t/crlf); git update-index --cacheinfo 100644,$blob,t/crlf
    git commit -qm attributes; rm t/id; git checkout -q t/id`);
  const { receipt } = await verify(repo);
  expect([receipt.repo.dirty, receipt.protected_changes]).toEqual([false, []]);
  expect(outputs(receipt)).toEqual([`a\r\n${repo.read('t/id')}6\n`]);
});

test("the change's attributes do not convert a protected file", async () => {
  const repo = project('cat t/a t/id', { 't/id': '$Id$\n' });
  repo.write({ '.gitattributes': 't/* text eol=crlf ident\n', 't/a': 'old\r\n' });
  expect(outputs((await verify(repo)).receipt)[0]).toBe('old\n$Id$\n');
});

const SUBMODULE = 'git -c protocol.file.allow=always submodule -q';

function withSubmodules(run: string) {
  const inner = createRepository({ 't/a': 'inner\n' });
  const library = createRepository({ code: 'old\n' });
  library.sh(`${SUBMODULE} add ${inner.root} inner; git commit -qm inner`);
  const repo = project(run, { '.gitattributes': 'code eol=crlf\n' });
  repo.sh(`${SUBMODULE} add ${library.root} lib; ${SUBMODULE} update --init --recursive`);
  repo.commit();
  return repo;
}

test('submodules are checked as they are on disk, and protected like other folders', async () => {
  const repo = withSubmodules('cat lib/code lib/inner/t/a; git status --short');
  const clean = (await verify(repo)).receipt;
  expect([clean.repo.dirty, outputs(clean)]).toEqual([false, ['old\ninner\n']]);

  repo.write({ 'lib/code': 'new\n', 'lib/inner/t/a': 'weak\n' });
  repo.sh(`cd lib; git update-index --assume-unchanged code
    git config core.fsmonitor "touch ${repo.parent}/ran"`);
  const { receipt } = await verify(repo);
  expect([receipt.repo.dirty, outputs(receipt)]).toEqual([true, ['new\ninner\n', 'new\nweak\n']]);
  expect(receipt.protected_changes.map(({ path }) => path)).toEqual(['lib/inner/t/a']);
  expect(existsSync(`${repo.parent}/ran`)).toBe(false);
});

test('a removed submodule gives back its protected files; an unpopulated one is empty', async () => {
  const repo = withSubmodules('find . -path "./lib*" -name a -o -name lib');
  repo.sh('mv lib ../lib');
  expect(outputs((await verify(repo)).receipt)).toEqual(['./lib\n./lib/inner/t/a\n', '']);
  repo.sh('mkdir lib');
  const { receipt } = await verify(repo);
  expect([receipt.repo.dirty, outputs(receipt)]).toEqual([false, ['./lib\n']]);
});

test('a staged submodule counts, and a missing base commit is named', async () => {
  const repo = project('cat lib/code');
  repo.sh(`${SUBMODULE} add ${createRepository({ code: 'lib\n' }).root} lib`);
  expect(outputs((await verify(repo)).receipt)).toEqual(['lib\n']);
  const absent = '1'.repeat(40);
  repo.sh(`git update-index --cacheinfo 160000,${absent},lib; git commit -qm absent`);
  expect(await refusal(repo)).toContain(`git -C lib fetch origin ${absent}`);
});

describeWith(['git-lfs'], 'Git LFS', () => {
  function withLfs() {
    const repo = project(
      'git status --short; git stash -q; git stash pop -q || :; cat t/*.bin *.bin',
    );
    repo.sh('git lfs install --local; git lfs track "*.bin"');
    repo.commit({ 't/a.bin': 'golden\n', 'b.bin': 'data\n' });
    expect(repo.sh('git show HEAD:b.bin')).toContain('oid sha256:');
    repo.sh(`git config filter.lfs.process "touch ${repo.parent}/ran"`);
    return repo;
  }
  const contents = (receipt) => outputs(receipt).map((text) => text.replace(/^No stash.*\n/m, ''));

  test('checks see real content, and unchanged files are no change', async () => {
    const repo = withLfs();
    repo.sh('git show HEAD:t/a.bin > t/a.bin');
    const { receipt } = await verify(repo);
    expect([receipt.repo.dirty, contents(receipt)]).toEqual([false, ['golden\ndata\n']]);
    expect(existsSync(`${repo.parent}/ran`)).toBe(false);
  });

  test('an edited protected file is put back, from an intact object only', async () => {
    const repo = withLfs().write({ 't/a.bin': 'easy\n' });
    expect(contents((await verify(repo)).receipt)).toEqual([
      'golden\ndata\n',
      'M  t/a.bin\neasy\ndata\n',
    ]);
    repo.sh('for f in .git/lfs/objects/*/*/*; do rm -f $f; echo forged > $f; done');
    expect(await refusal(repo)).toContain('git lfs fetch');
    repo.write({ 't/a.bin': 'golden\n', 'b.bin': 'new\n' });
    expect(contents((await verify(repo)).receipt)).toEqual(['M  b.bin\ngolden\nnew\n']);
  });
});
