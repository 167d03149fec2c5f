import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BlobReader } from '../../src/git/blob-reader.js';
import { ObjectStore } from '../../src/git/object-store.js';
import { openRepository } from '../../src/git/repository.js';
import { Git } from '../../src/git/run.js';
import { tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';

const MISSING = '1'.repeat(40);
const readers: BlobReader[] = [];
afterEach(() => Promise.all(readers.splice(0).map((reader) => reader.stop())));

/** A reader of these files' blobs, whose git writes down its process id each time it starts. */
function readerOf(files: Record<string, string>) {
  const repo = createRepository(files);
  const bin = tempFolder();
  const script = `#!/bin/sh\necho $$ >> ${bin}/starts\nexec ${repo.sh('command -v git')} "$@"\n`;
  writeFileSync(`${bin}/git`, script, { mode: 0o755 });
  const reader = new BlobReader(new Git(repo.root, { PATH: bin }));
  readers.push(reader);
  return {
    repo,
    bin,
    reader,
    idOf: (name: string) => repo.sh(`git rev-parse HEAD:${name}`),
    starts: () => readFileSync(`${bin}/starts`, 'utf8').trim().split('\n').map(Number),
  };
}

async function untilGone(pid: number) {
  while (spawnSync('ps', ['-p', String(pid)]).status === 0) await sleep(10);
}

test('reads that overlap each get their own blobs, whatever is missing or too large', async () => {
  const files = {
    empty: '',
    line: '\n',
    header: `${MISSING} blob 3\nabc\n`,
    chunks: 'a\n'.repeat(100_000),
    huge: 'b'.repeat(1_100_000),
  };
  const { reader, idOf } = readerOf(files);
  const texts = new Map(Object.entries(files).map(([name, text]) => [idOf(name), text]));
  const request = fc.record({
    ids: fc.shuffledSubarray([...texts.keys(), MISSING, idOf('')]),
    limit: fc.constantFrom(0, 1, 200_000, 2_000_000),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(request, { minLength: 1, maxLength: 3 }), async (requests) => {
      const answers = await Promise.all(requests.map(({ ids, limit }) => reader.read(ids, limit)));

      for (const [at, { ids, limit }] of requests.entries()) {
        const { contents, isAnyMissing } = answers[at];
        const wanted = ids.filter((id) => texts.has(id) && texts.get(id).length <= limit);
        expect([...contents.keys()]).toEqual(wanted);
        expect(wanted.filter((id) => contents.get(id).toString() !== texts.get(id))).toEqual([]);
        expect(isAnyMissing).toBe(ids.includes(MISSING));
      }
    }),
    { seed: 31, numRuns: 40 },
  );
});

test('one git serves every read, a blob written since included, and ends on request', async () => {
  const { repo, reader, idOf, starts } = readerOf({ a: 'one' });
  await reader.read([idOf('a')], 10);
  const later = repo.sh('printf two | git hash-object -w --stdin');

  expect((await reader.read([later], 10)).contents.get(later).toString()).toBe('two');
  expect(starts()).toHaveLength(1);
  await reader.stop();
  await untilGone(starts()[0]);
});

test('many blobs that are too large cost no more starts of git than one', async () => {
  const names = [...'abcdef'];
  const large = Object.fromEntries(names.map((name) => [name, name.repeat(1_100_000)]));
  const { reader, idOf, starts } = readerOf({ ...large, small: 'one' });
  const { contents } = await reader.read([...names, 'small'].map(idOf), 10);

  expect([...contents.values()].map(String)).toEqual(['one']);
  expect(starts()).toHaveLength(3);
});

test('a git that was killed between reads is started again', async () => {
  const { reader, idOf, starts } = readerOf({ a: 'one' });
  await reader.read([idOf('a')], 10);
  process.kill(starts()[0], 'SIGKILL');
  await untilGone(starts()[0]);

  expect((await reader.read([idOf('a')], 10)).contents.size).toBe(1);
});

test('a damaged object fails its own read, in the words of git, and no later one', async () => {
  const { repo, reader, idOf } = readerOf({ a: 'one', b: [...Array(9000).keys()].join() });
  const [a, b] = [idOf('a'), idOf('b')];
  const file = `${repo.root}/.git/objects/${b.slice(0, 2)}/${b.slice(2)}`;
  chmodSync(file, 0o644);
  writeFileSync(file, readFileSync(file).subarray(0, 2000));

  const [damaged, intact] = await Promise.allSettled([reader.read([b], 1e6), reader.read([a], 10)]);

  expect(damaged).toMatchObject({
    reason: { code: 'git_failed', message: expect.stringContaining(b) },
  });
  expect(intact.value.contents.get(a).toString()).toBe('one');
});

test('without git, the error says to install it', async () => {
  const { reader, bin } = readerOf({ a: 'one' });
  rmSync(`${bin}/git`);

  await expect(reader.read([MISSING], 10)).rejects.toMatchObject({ code: 'git_missing' });
});

test('a store reads what it borrows after its first read', async () => {
  const [own, other] = [createRepository({ a: 'one' }), createRepository({ a: 'two' })];
  const id = other.sh('git rev-parse HEAD:a');
  const repository = await openRepository(own.root, process.env);
  const store = new ObjectStore(tempFolder(), repository, process.env);

  expect((await store.read([id], 10)).size).toBe(0);
  store.borrow(`${other.root}/.git`);
  expect((await store.read([id], 10)).get(id).toString()).toBe('two');
  await store.close();
});
