// Reads git trees. They never change, so a function that only reads them is still pure.
import type { ObjectStore } from '../git/object-store.js';
import type { FileChange } from '../model/tree.js';

export type TreeReader = Pick<ObjectStore, 'list' | 'diff' | 'readTexts'>;

/** Texts are read this many files at a time, which bounds the bytes that are held at once. */
const FILES_AT_ONCE = 128;

/** Each edit with its two texts, as `readTexts` gives them, without holding those of all the edits. */
export async function* eachWithTexts(
  trees: TreeReader,
  edits: readonly FileChange[],
): AsyncGenerator<[edit: FileChange, before: string | undefined, after: string | undefined]> {
  for (let at = 0; at < edits.length; at += FILES_AT_ONCE) {
    const some = edits.slice(at, at + FILES_AT_ONCE);
    const textOf = await trees.readTexts(some.flatMap(({ before, after }) => [before, after]));
    for (const edit of some) yield [edit, textOf(edit.before), textOf(edit.after)];
  }
}

export interface EditedFile {
  readonly path: string;
  /** Empty where the file does not exist, or is no text. */
  readonly before: string;
  readonly after: string;
}

export async function* eachEdit(
  trees: TreeReader,
  edits: readonly FileChange[],
): AsyncGenerator<EditedFile> {
  for await (const [{ path }, before = '', after = ''] of eachWithTexts(trees, edits))
    yield { path, before, after };
}

export async function readEdits(
  { trees }: { readonly trees: TreeReader },
  edits: readonly FileChange[],
): Promise<EditedFile[]> {
  const files: EditedFile[] = [];
  for await (const file of eachEdit(trees, edits)) files.push(file);
  return files;
}

/** The texts of these files, in their order. One that is absent, binary or very large is left out. */
export async function readFiles(
  trees: TreeReader,
  tree: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (paths.length === 0) return texts;
  const files = await trees.list(tree);
  for (let at = 0; at < paths.length; at += FILES_AT_ONCE) {
    const some = paths.slice(at, at + FILES_AT_ONCE);
    const textOf = await trees.readTexts(some.map((path) => files.get(path)));
    for (const path of some) {
      const text = files.has(path) ? textOf(files.get(path)) : undefined;
      if (text !== undefined) texts.set(path, text);
    }
  }
  return texts;
}
