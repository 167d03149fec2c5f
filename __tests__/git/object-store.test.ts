import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ObjectStore } from '../../src/git/object-store.js';
import { openRepository } from '../../src/git/repository.js';
import { FILE_MODE, SYMLINK_MODE } from '../../src/model/tree.js';
import { tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';

// Some are a file in one tree and a folder in the other, and "a.b" sorts between "a" and "a/b".
const PATHS = ['a', 'a.b', 'a/b', 'a/b/c', 'a0', 'é ü', 'z/y', 'z'];

test("a listing worked out from the base's is the one that git gives, in the same order", async () => {
  const repo = createRepository({ 'a/b': 'one', a0: 'two', z: 'three' });
  const repository = await openRepository(repo.root, process.env);
  const store = new ObjectStore(tempFolder(), repository, process.env);
  const listsAfresh = new ObjectStore(tempFolder(), repository, process.env);
  listsAfresh.borrow(store.folder);
  const id = await store.write('new');
  await store.list(repository.head);
  const edit = fc.record({
    path: fc.constantFrom(...PATHS),
    version: fc.constantFrom(null, { mode: FILE_MODE, id }, { mode: SYMLINK_MODE, id }),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 5 }), async (edits) => {
      const tree = await store.edit(repository.head, edits);
      await store.diff(repository.head, tree);

      expect([...(await store.list(tree))]).toEqual([...(await listsAfresh.list(tree))]);
    }),
    { seed: 18, numRuns: 60 },
  );
});

test('one file is found alike before and after its tree is listed', async () => {
  const repo = createRepository({ 'a/b': 'one', 'a/*': 'two' });
  const repository = await openRepository(repo.root, process.env);
  const store = new ObjectStore(tempFolder(), repository, process.env);
  const findAll = () =>
    Promise.all(['a/b', 'a', 'a/?'].map((file) => store.find(repository.head, file)));
  const expected = [
    { mode: FILE_MODE, id: repo.sh('git rev-parse HEAD:a/b') },
    undefined,
    undefined,
  ];

  expect(await findAll()).toEqual(expected);
  await store.list(repository.head);
  expect(await findAll()).toEqual(expected);
});
