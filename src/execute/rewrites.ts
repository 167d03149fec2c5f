// Every tracked file is watched, and only those that a check wrote are asked whether they are protected.
import path from 'node:path';
import { sourceOf } from '../files/tests.js';
import { blobId, type ObjectStore } from '../git/object-store.js';
import { parentFolders } from '../lib/globs.js';
import { seenIn } from '../model/run-result.js';
import { readPlainFile } from '../workspace/copy-files.js';
import type { Plan } from './change.js';
import type { CheckRun, Rewrite } from './job.js';

const LARGEST_COMPARED = 64 * 1024 * 1024;

/** `tree` is what the copy at `root` was made from. */
export async function describeRewrites(
  paths: readonly string[],
  { tree, root }: Record<'tree' | 'root', string>,
  store: ObjectStore,
): Promise<Rewrite[]> {
  const files = await store.list(tree);
  return paths.map((file) => {
    const content = readPlainFile(path.join(root, file), LARGEST_COMPARED);
    const id = typeof content === 'string' ? null : blobId(store.objectFormat, content);
    return { path: file, isRestored: id === files.get(file)?.id };
  });
}

/**
 * The runs with only the rewrites of protected files, and of folders that hold one. They are taken
 * together, since one check may write a file that a later one reports tests from.
 */
export async function keepProtected(
  runs: ReadonlyMap<string, CheckRun>,
  tree: string,
  plan: Plan,
  store: ObjectStore,
): Promise<ReadonlyMap<string, CheckRun>> {
  const all = [...runs.values()];
  const written = new Set(all.flatMap(({ rewritten }) => rewritten.map((it) => it.path)));
  if (written.size === 0) return runs;
  const files = await store.list(tree);
  const placesOf = (file: string): string[] => [file, ...parentFolders(file)];
  const found = await plan.findProtected(
    [...files.keys()].filter((file) => placesOf(file).some((it) => written.has(it))),
    all
      .flatMap(({ observed }) => [...(seenIn(observed)?.runnerOfFile.keys() ?? [])])
      .flatMap((file) => sourceOf(file, files) ?? []),
  );
  const kept = new Set(found.flatMap(placesOf));
  return new Map(
    [...runs].map(([name, run]) => [
      name,
      { ...run, rewritten: run.rewritten.filter((it) => kept.has(it.path)) },
    ]),
  );
}
