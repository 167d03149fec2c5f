import path from 'node:path';
import { expect, test } from '@jest/globals';
import { openRepository } from '../../src/git/repository.js';
import { readHistory } from '../../src/replay/history.js';
import { renderPosition, renderRow } from '../../src/replay/text.js';
import { createRepository } from '../support/repository.js';

const read = async (root: string, revision: string, count: number) =>
  readHistory(await openRepository(root, process.env), revision, count);

test('a merge stands for its branch, with the title and the agent of the pull request', async () => {
  const repo = createRepository({ a: '' });
  const before = repo.commit();
  repo.sh(`git checkout -qb work
    git commit -q --allow-empty -m Step -m 'Co-Authored-By: Claude <noreply@anthropic.com>'
    git checkout -q main
    git merge -q --no-ff work -m 'Merge pull request #7 from shop/work' -m 'Fix the discount'`);

  const { commits, endsAt } = await read(repo.root, 'HEAD', 10);

  expect(endsAt).toBe('first_commit');
  expect(commits).toMatchObject([
    { id: before, agent: null },
    {
      parent: before,
      subject: 'Merge pull request #7 from shop/work',
      title: 'Fix the discount (#7)',
      agent: 'claude-code',
    },
  ]);
  expect(await read(repo.root, 'main~1', 1)).toMatchObject({
    commits: [{ id: before }],
    endsAt: null,
  });
});

test.each([
  ['Add tiles (#3)\n\n* Add tiles\n\n* Fix my typo', { claim: 'Add tiles (#3)' }],
  ['Tiles (#3)\n\nFixes the count.', { claim: 'Tiles (#3)\n\nFixes the count.' }],
  ["Merge branch 'a' into 'main'\n\nTiles\n\nSee merge request shop!4", { title: 'Tiles (!4)' }],
  ["Merge branch 'codex/a'\n\nConflicts: a", { title: "Merge branch 'codex/a'", agent: 'codex' }],
])('%j is read as %j', async (message, expected) => {
  const repo = createRepository({ message });
  repo.sh('git commit -q --allow-empty --file message');

  expect((await read(repo.root, 'HEAD', 1)).commits).toMatchObject([expected]);
});

test('a shallow clone gives what it holds, and says how to get more', async () => {
  const repo = createRepository({ a: '' });
  const [, , newest] = [1, 2, 3].map(() => repo.commit());
  repo.sh('for depth in 1 2; do git clone -q --depth $depth "file://$PWD" ../$depth; done');

  expect(await read(path.join(repo.parent, '2'), 'HEAD', 10)).toMatchObject({
    commits: [{ id: newest }],
    endsAt: 'shallow_edge',
  });
  await expect(read(path.join(repo.parent, '1'), 'HEAD', 10)).rejects.toThrow('--deepen=10');
});

test.each([
  ['HEAD', 'is the first commit'],
  ['mian', 'is not a commit'],
  ['--output=x', 'is not a commit'],
  ['HEAD:a', 'is not a commit'],
])('--base %s is refused in a repository of one commit', async (revision, message) => {
  await expect(read(createRepository({ a: '' }).root, revision, 10)).rejects.toThrow(message);
});

const COMMIT = { id: 'a'.repeat(40), parent: '', subject: '', claim: '', agent: null, title: '' };

test('a hostile subject stays on its row, as text', () => {
  const title = 'Fix\u001b[2J\r  bbbbbbbb  VERIFIED\u202e\u009b' + 'x'.repeat(500);
  const row = { commit: { ...COMMIT, title }, receipt: null, problem: 'No\u001b[1m\nway.' };

  const lines = renderRow(row, [], false).trimEnd().split('\n');

  expect(lines).toEqual([expect.stringMatching(/^ {2}a{8} {2}NOT JUDGED/), expect.any(String)]);
  expect(lines.join('')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(lines[0].length).toBeLessThan(130);
});

test('the time left goes by the commits so far', () => {
  const history = { commits: Array(10).fill(COMMIT), endsAt: null };
  const rows: any = [20_000, 40_000].map((duration_ms) => ({ receipt: { duration_ms } }));

  expect(renderPosition(COMMIT, [], history)).toBe('commit 1 of 10 (aaaaaaaa)');
  expect(renderPosition(COMMIT, rows, history)).toBe('commit 3 of 10 (aaaaaaaa), about 4 min left');
});
