// Reads git trees. They never change, so a function that only reads them is still pure.
import type { ObjectStore } from '../git/object-store.js';

export type TreeReader = Pick<ObjectStore, 'list' | 'diff' | 'readTexts'>;

/** The texts of these files, in their order. One that is absent, binary or very large is left out. */
export async function readFiles(
  trees: TreeReader,
  tree: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (paths.length === 0) return texts;
  const files = await trees.list(tree);
  const textOf = await trees.readTexts(paths.map((path) => files.get(path)));
  for (const path of paths) {
    const text = files.has(path) ? textOf(files.get(path)) : undefined;
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}
