import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

test('a new watched file is listed, and a modified one lowers the verdict', async () => {
  const top = 'watched = ["db"]\nwatched_mode = "unverified"';
  const repo = createRepository({ ...oneCheck('true', '', top), 'db/1.sql': '1' });
  const added = await verify(repo.write({ 'db/2.sql': '2' }));
  expect(added.status).toBe(0);
  expect(JSON.stringify(added.receipt.notes)).toContain('db/2.sql (added)');
  expect((await verify(repo.write({ 'db/1.sql': '' }))).codes).toEqual(['watched_changed']);
});

test('a changed file that no check covers lowers the verdict', async () => {
  const repo = createRepository(oneCheck('true', 'covers = ["src"]', 'uncovered = "unverified"'));
  expect((await verify(repo.write({ 'src/a': '' }))).status).toBe(0);
  const { receipt } = await verify(repo.write({ 'infra/b': '' }));
  expect(receipt.reasons).toMatchObject([
    { code: 'uncovered_changes', message: expect.stringMatching(/: infra\/b$/) },
  ]);
});

test('a check that is skipped covers nothing', async () => {
  const repo = createRepository(oneCheck('true', 'covers = ["src", "db"]\nwhen = ["db"]'));
  const notes = async (file: string) =>
    (await verify(repo.write({ [file]: '' }))).receipt.notes.map(({ code }) => code);
  expect(await notes('src/a')).toContain('uncovered_changes');
  expect(await notes('db/a')).not.toContain('uncovered_changes');
});
