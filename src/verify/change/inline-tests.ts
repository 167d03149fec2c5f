// Some languages keep tests inside source files, so the locked stage puts back parts of those files.
import type { ObjectStore } from '../../git/object-store.js';
import { hasInlineTests, parse, syntaxOf } from '../../languages/parse.js';
import { LANGUAGES } from '../../languages/table.js';
import { groupBy } from '../../lib/collections.js';
import { type FileChange, type FileVersion, SYMLINK_MODE } from '../../model/tree.js';
import type { InlineRevision, Restoration } from '../../syntax/rules.js';
import { applyEdits } from '../../syntax/text-edits.js';
import { openFiles } from './harness/base-files.js';
import { type ManifestChange, storeFile } from './harness/find.js';

export async function lockInlineTests(
  store: ObjectStore,
  changes: readonly FileChange[],
  trees: { readonly baseTree: string; readonly tree: string },
): Promise<ManifestChange[]> {
  const mixed = changes.filter(({ path }) => hasInlineTests(path));
  if (!mixed.some(({ before }) => before)) return [];
  const inBase = openFiles(store, await store.list(trees.baseTree));
  const inChange = openFiles(store, await store.list(trees.tree));
  const sources = new Map<string, string | undefined>();
  async function* revisionsOf(edits: readonly FileChange[]): AsyncGenerator<InlineRevision> {
    for (const { path, before, after } of edits) {
      const read = await store.readTexts([before, after]);
      const parsed = (version: FileVersion | null): ReturnType<typeof parse> =>
        parse(path, version?.mode === SYMLINK_MODE ? '' : (read(version) ?? ''));
      const was = before && (await parsed(before));
      // A file that can no longer be parsed counts as empty, or that would hide an edit of its tests.
      const is = after && ((await parsed(after)) ?? (await parsed(null)));
      sources.set(path, is?.source);
      yield { path, before: was, after: is, tree: before ? inBase : inChange };
    }
  }
  const restorations: Restoration[] = [];
  for (const { code } of LANGUAGES) {
    const own = mixed.filter(({ path }) => syntaxOf(path) === code);
    restorations.push(...((await code?.inlineTests?.restore(revisionsOf(own))) ?? []));
  }
  const locked: ManifestChange[] = [];
  for (const [path, own] of groupBy(restorations, (each) => each.path)) {
    const side = (pick: 'text' | 'submitted'): Promise<FileVersion> =>
      storeFile(store, own.map((each) => each[pick] && `${each[pick].trim()}\n`).join(''));
    locked.push({
      keysChange: { path, before: await side('text'), after: await side('submitted') },
      edit: { path, version: await storeFile(store, applyEdits(sources.get(path) ?? '', own)) },
    });
  }
  return locked;
}
