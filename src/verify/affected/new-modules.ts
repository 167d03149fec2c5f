// A new file reaches everything, since a program may find it by listing its folder. One that an edit
// of the source imports is taken to be found in that way alone, and so reaches what that edit does.
import { posix } from 'node:path';
import type { Change } from '../../execute/change.js';
import { isConfigName, isManifest, isProse, isTestPath } from '../../files/paths.js';
import { readEdits } from '../../files/trees.js';
import { FILE_MODE, type FileChange } from '../../model/tree.js';
import { type Known, MOST_EDITS } from './record.js';

const IMPORT = /\b(?:import|from|require)\b.*/g;

const withoutExtension = (path: string): string => path.replace(/\.\w+$/, '');

function importedWords(text: string): Set<string> {
  return new Set((text.match(IMPORT) ?? []).flatMap((line) => line.match(/[\w-]+/g) ?? []));
}

export async function findImportedModules(
  change: Change,
  { listing, texts: kept }: Known,
  edits: readonly FileChange[],
): Promise<Set<FileChange>> {
  const source = edits.filter(
    ({ path, after }) => after && !isProse(path) && !isTestPath(path, 'possible'),
  );
  const mayBeImported = ({ path, before, after }: FileChange): boolean => {
    const stem = withoutExtension(path);
    // It may take the place of a folder, or of a file with another extension.
    const isShadowed = (old: string): boolean =>
      withoutExtension(old) === stem || old.startsWith(`${stem}/`);
    const isSetting = isConfigName(path) || isManifest(path) || change.plan.isProtected(path);
    return (
      !before && after?.mode === FILE_MODE && !isSetting && ![...listing.keys()].some(isShadowed)
    );
  };
  const added = source.length > MOST_EDITS ? [] : source.filter(mayBeImported);
  if (added.length === 0) return new Set();
  const texts = await readEdits(change, source);
  const found = new Set(source.filter(({ before }) => before));
  for (const edit of found) {
    const { before, after = '' } = texts[source.indexOf(edit)] ?? {};
    const [was, is] = [importedWords(kept.get(edit.path) ?? before ?? ''), importedWords(after)];
    for (const each of added) {
      const words = posix.basename(withoutExtension(each.path)).split('.');
      if (words.every((word) => is.has(word)) && !words.every((word) => was.has(word)))
        found.add(each);
    }
  }
  return new Set(added.filter((each) => found.has(each)));
}
