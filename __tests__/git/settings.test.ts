import { describe, expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const project = (run: string, more = {}) =>
  createRepository({
    ...oneCheck(`set -e; ${run}`, '', 'protected = ["t/**"]'),
    't/a': 'old\n',
    src: 'old\n',
    ...more,
  });
const output = (receipt) =>
  receipt.checks.findLast((check) => check.stage !== 'baseline').output_tail;
const edited = (receipt) => receipt.protected_changes.map(({ path }) => path);
const noteOf = (receipt, code: string) => receipt.notes.find((note) => note.code === code)?.message;

describe('a check that commits', () => {
  const INIT = 'cd $(mktemp -d); git init -q -b main';
  const COMMIT = 'git commit -q --allow-empty -m x; git log -1 --format=%an';

  test.each([
    ['has an identity in a repository of its own', INIT, 'Countercheck'],
    ['keeps the identity that it gives that repository', `${INIT}; git config user.name Al`, 'Al'],
    ['keeps a global identity that it sets', 'git config --global user.name Al', 'Al'],
  ])('%s', async (_, setUp, author) => {
    const { receipt } = await verify(project(`${setUp}; ${COMMIT}`));
    expect(output(receipt)).toBe(`${author}\n`);
  });

  describeWith(['sandbox'], 'in a repository with another owner', () => {
    const foreign = () => project(`${INIT}; export GIT_TEST_ASSUME_DIFFERENT_OWNER=1; git status`);

    test('works in the sandbox', async () => {
      expect((await verify(foreign())).receipt.verdict).toBe('verified');
    });

    test('is still refused by git without one', async () => {
      const { receipt } = await verify(foreign(), ['--sandbox', 'none']);
      expect(output(receipt)).toContain('safe.directory');
    });
  });
});

describe('with core.fileMode off', () => {
  const onWindowsDrive = (repo) => {
    repo.sh('git config core.fileMode false; chmod -R 777 . ');
    return repo;
  };
  const LIST_EXECUTABLES = 'for f in * t/*; do if [ -f $f -a -x $f ]; then echo $f; fi; done';

  test('a drive that shows every file as executable is no change', async () => {
    const { receipt } = await verify(onWindowsDrive(project('true')));
    expect(receipt.repo.dirty).toBe(false);
    expect(noteOf(receipt, 'modes_ignored')).toBeUndefined();
  });

  test('an edit is still seen', async () => {
    const { receipt } = await verify(onWindowsDrive(project('true').write({ 't/a': 'new\n' })));
    expect(edited(receipt)).toEqual(['t/a']);
  });

  test('staged modes count, and staged contents do not', async () => {
    const repo = project(`${LIST_EXECUTABLES}; cat src`).write({ staged: '', untracked: '' });
    onWindowsDrive(repo).sh('git add --chmod=+x staged src; echo new > src');
    expect(output((await verify(repo)).receipt)).toBe('src\nstaged\nnew\n');
  });

  test('a mode that changed on disk is named', async () => {
    const repo = project('true');
    repo.sh('git config core.fileMode false; chmod +x t/a');
    expect(noteOf((await verify(repo)).receipt, 'modes_ignored')).toMatch(/: t\/a$/);
  });

  test('turning it on again shows the changed modes', async () => {
    const repo = onWindowsDrive(project('true'));
    await verify(repo);
    repo.sh('git config core.fileMode true');
    expect(edited((await verify(repo)).receipt)).toContain('t/a');
  });
});

describe('with core.symlinks off', () => {
  function withPlainLink() {
    const repo = project('cat t/link');
    repo.sh(`ln -s a t/link; git add .; git commit -qm link
      git config core.symlinks false; rm t/link; git checkout -q .`);
    return repo;
  }

  test('a link that is checked out as a file is no change', async () => {
    const { receipt } = await verify(withPlainLink());
    expect(receipt.repo.dirty).toBe(false);
    expect(output(receipt)).toBe('old\n');
  });

  test('a new target is still seen', async () => {
    const { receipt } = await verify(withPlainLink().write({ 't/link': '../src' }));
    expect(edited(receipt)).toEqual(['t/link']);
  });
});

describe('a smudge filter', () => {
  const FILTER = `git config filter.f.smudge 'touch ../ran; sed s/old/decoded/'
    git config filter.f.clean 'touch ../ran; echo old'`;

  /** The check needs the decoded form of `t/a`, as under git-crypt. */
  function smudged(run = 'grep decoded t/a', more: object = { '.gitattributes': 't/a filter=f' }) {
    const repo = project(run, { 't/b': 'old\n', ...more });
    repo.sh(`${FILTER}; echo 't/a filter=f' > .git/info/attributes
      rm t/a; git checkout -q t/a; rm ../ran`);
    return repo;
  }

  test('is never run, and a check that needs it blames nobody', async () => {
    const repo = smudged().write({ src: 'new\n' });
    const { receipt, codes } = await verify(repo, ['--claim', 'All tests pass.']);
    expect(receipt.verdict).toBe('unverified');
    expect(codes).toEqual(['filter_not_run']);
    expect(receipt.claim.status).not.toBe('contradicted');
    expect(existsSync(`${repo.parent}/ran`)).toBe(false);
  });

  test('is only a note if the checks pass either way', async () => {
    const { receipt } = await verify(smudged('true'));
    expect(receipt.verdict).toBe('verified');
    expect(noteOf(receipt, 'filter_not_run')).toContain('t/a');
    expect(edited(receipt)).toEqual([]);
  });

  test('cannot make an edit pass by hiding it from the index', async () => {
    const repo = smudged('grep cheat t/a');
    repo.sh('echo cheat > t/a; git add t/a');
    const { receipt } = await verify(repo);
    expect(receipt.verdict).toBe('unverified');
    expect(edited(receipt)).toEqual(['t/a']);
  });

  test.each([
    ['that the base does not name', () => smudged(undefined, {})],
    ['on a file that was edited since', () => smudged().write({ 't/a': 'decoded, edited\n' })],
    ['beside another edited test', () => smudged('grep new t/b').write({ 't/b': 'new\n' })],
    ['when the check fails as submitted too', () => smudged('false')],
  ])('excuses nothing %s', async (_, setUp) => {
    expect((await verify(setUp())).receipt.verdict).toBe('failed');
  });
});

describe("other people's commits", () => {
  /** `origin/main` has a test edit that neither `main` nor the branch `work` has. */
  function behindOrigin() {
    const repo = project('true');
    repo.sh(`git checkout -q --detach; echo theirs > t/a; echo theirs > src; git commit -qam theirs
      git update-ref refs/remotes/origin/main HEAD
      git checkout -qb work main; echo mine > src; git commit -qam mine`);
    return repo;
  }
  const noteAfter = async (command: string, base: string, code: string) => {
    const repo = behindOrigin();
    repo.sh(command);
    return noteOf((await verify(repo, ['--base', base])).receipt, code);
  };
  const MERGE = 'git merge -q -X ours origin/main';

  test('are explained when the base is behind origin', async () => {
    expect(await noteAfter(MERGE, 'main', 'base_behind_upstream')).toMatch(
      /main lacks 1 commit .*--base origin\/main$/,
    );
  });

  test('are explained when the base tracks another remote', async () => {
    const track = 'git remote add up .; git update-ref refs/remotes/up/trunk origin/main';
    const command = `${MERGE}; ${track}; git branch -u up/trunk main`;
    expect(await noteAfter(command, 'main', 'base_behind_upstream')).toMatch(/--base up\/trunk$/);
  });

  test.each([
    ['the branch does not hold them', 'true', 'main'],
    ['the base is the upstream', MERGE, 'origin/main'],
  ])('need no note when %s', async (_, command, base) => {
    expect(await noteAfter(command, base, 'base_behind_upstream')).toBeUndefined();
  });

  test.each(['merge', 'rebase', 'cherry-pick'])('are explained during a %s', async (operation) => {
    const stop = `git ${operation} origin/main || true`;
    expect(await noteAfter(stop, 'main', 'merge_in_progress')).toContain(
      `git ${operation} --continue`,
    );
  });

  test('are explained during a merge in a linked worktree', async () => {
    const repo = behindOrigin();
    repo.sh('git worktree add -q ../linked main; git -C ../linked merge --no-ff --no-commit work');
    const { receipt } = await verify(repo, ['--repo', '../linked']);
    expect(noteOf(receipt, 'merge_in_progress')).toContain('git merge --continue');
  });
});
