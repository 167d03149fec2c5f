// Tests and their expectations may lie inside source and build files, so the locked stage puts back parts of those files.
import { FILE_RULES } from '../../files/paths.js';
import { eachWithTexts, readFiles } from '../../files/trees.js';
import type { ObjectStore } from '../../git/object-store.js';
import { hasInlineTests, parse, syntaxOf } from '../../languages/parse.js';
import { LANGUAGES } from '../../languages/table.js';
import { groupBy } from '../../lib/collections.js';
import { type FileChange, type FileVersion, SYMLINK_MODE } from '../../model/tree.js';
import type { InlineRevision, Restoration } from '../../syntax/rules.js';
import { applyEdits } from '../../syntax/text-edits.js';
import { openFiles } from './harness/base-files.js';
import { type ManifestChange, storeFile } from './harness/find.js';

type Trees = Readonly<Record<'baseTree' | 'tree', string>>;

interface Restored {
  readonly restorations: readonly Restoration[];
  /** By path, the texts that they apply to. */
  readonly sources: ReadonlyMap<string, string | undefined>;
}

async function restoreInlineTests(
  store: ObjectStore,
  changes: readonly FileChange[],
  trees: Trees,
): Promise<Restored[]> {
  const mixed = changes.filter(({ path }) => hasInlineTests(path));
  if (!mixed.some(({ before }) => before)) return [];
  let holdsTests = false;
  for await (const [{ path }, before] of eachWithTexts(store, mixed))
    holdsTests ||= hasInlineTests(path, before);
  if (!holdsTests) return [];
  const inBase = openFiles(store, await store.list(trees.baseTree));
  const inChange = openFiles(store, await store.list(trees.tree));
  const sources = new Map<string, string | undefined>();
  async function* revisionsOf(edits: readonly FileChange[]): AsyncGenerator<InlineRevision> {
    for (const { path, before, after } of edits) {
      const read = await store.readTexts([before, after]);
      if (!hasInlineTests(path, read(before), read(after))) continue;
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
  return [{ restorations, sources }];
}

async function restoreTestLists(
  store: ObjectStore,
  changes: readonly FileChange[],
  trees: Trees,
  leftOut: readonly string[],
): Promise<Restored[]> {
  const restored: Restored[] = [];
  for (const lists of FILE_RULES.flatMap(({ testLists }) => testLists ?? [])) {
    const edited = changes.flatMap(({ path }) => (lists.files.test(path) ? path : []));
    if (edited.length === 0) continue;
    const inBase = [...(await store.list(trees.baseTree)).keys()];
    const base = await readFiles(
      store,
      trees.baseTree,
      inBase.filter((path) => lists.files.test(path)),
    );
    const sources = await readFiles(store, trees.tree, edited);
    const edits = [...sources].map(([path, after]) => ({
      path,
      after,
      before: base.get(path) ?? '',
    }));
    const kept = [...inBase, ...changes.map(({ path }) => path)];
    restored.push({
      sources,
      restorations: lists.lock(edits, [...base.values()], { leftOut, kept }),
    });
  }
  return restored;
}

/** `leftOut` are the new files that the locked stage does not have. */
export async function lockInlineTests(
  store: ObjectStore,
  changes: readonly FileChange[],
  trees: Trees,
  leftOut: readonly string[],
): Promise<ManifestChange[]> {
  const all = [
    ...(await restoreInlineTests(store, changes, trees)),
    ...(await restoreTestLists(store, changes, trees, leftOut)),
  ];
  const restorations = all.flatMap((each) => each.restorations);
  const sources = new Map(all.flatMap((each) => [...each.sources]));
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
