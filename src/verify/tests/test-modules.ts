import { syntaxOf } from '../../languages/parse.js';
import type { ObjectStore } from '../../git/object-store.js';
import type { FileChange } from '../../model/tree.js';
import { openFiles } from '../change/harness/base-files.js';

/**
 * Source that newly declares a module of tests does not build without that module's file. So the file
 * is not left out of the locked stage, and counts as tests inside source do.
 */
export async function withoutNewTestModules(
  store: ObjectStore,
  { baseTree, tree }: { readonly baseTree: string; readonly tree: string },
  undone: readonly FileChange[],
): Promise<FileChange[]> {
  const rest: FileChange[] = [];
  for (const edit of undone) {
    const inline = edit.before ? undefined : syntaxOf(edit.path)?.inlineTests;
    const isDeclaredIn = async (each: string): Promise<boolean | undefined> =>
      inline?.isTestModule?.(edit.path, openFiles(store, await store.list(each)));
    if (!(await isDeclaredIn(tree)) || (await isDeclaredIn(baseTree))) rest.push(edit);
  }
  return rest;
}
