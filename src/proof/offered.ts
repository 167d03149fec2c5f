// Deleted code is dead only if nothing can reach it. What a package offers to other projects can be
// reached from where no test here looks.
import type { Change } from '../execute/change.js';
import { fileRulesOf, nearestManifestsIn } from '../files/paths.js';
import { readFiles } from '../files/trees.js';
import { syntaxOf } from '../languages/parse.js';
import { groupBy } from '../lib/collections.js';
import { type Edit, namesIn } from '../syntax/edit.js';
import type { Revision, SourceFile } from '../syntax/rules.js';
import { changedNames } from './edits.js';

const MOST_FILES = 200;
const MOST_ENTRIES = 20;
/** What a list holds besides the names that it offers: comments, types, their inner names and paths, and keywords. */
const NOT_OFFERED =
  /(#|\/\/).*|\/\*[^]*?\*\/|\btype \w+|[\w$]+ as |\w+::(?!\*)|\b(async|function|const|let|class|as|from|use|fn|crate|self)\b/g;
/** A line that hands on all of a module's names. */
const WILDCARD = /^.*(import \*|export \*|\.\.\.require).*$/gm;

/** Those of one file's deleted public names that its package offers, there or through an entry point. */
async function offeredIn({ trees, snapshot }: Change, path: string, own: Edit[]): Promise<Edit[]> {
  const { baseTree, basePaths } = snapshot;
  const rules = fileRulesOf(path);
  const { innerModule, libraryRoot } = syntaxOf(path)?.exports ?? {};
  if (!rules) return own;
  const nearest = nearestManifestsIn(basePaths)(path);
  const top = nearest[0]?.replace(/[^/]*$/, '');
  if (top === undefined || (libraryRoot && !basePaths.includes(top + libraryRoot))) return [];
  const manifests = [...(await readFiles(trees, baseTree, nearest)).values()];
  const isOpen = (file: string): boolean =>
    !innerModule?.test(file.slice(top.length)) &&
    manifests.some((text) => rules.publishes?.(file.slice(top.length), text) ?? true);
  if (isOpen(path)) return own;
  if (!rules.indexFile) return [];

  const entries = basePaths
    .filter((it) => it.startsWith(top) && fileRulesOf(it) === rules && isOpen(it))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MOST_ENTRIES);
  const modules = [...namesIn(path.slice(top.length).replace(/\.\w+$/, ''))];
  const leadsHere = (text: string): boolean => modules.some((it) => namesIn(text).has(it));
  const texts = [...(await readFiles(trees, baseTree, entries)).values()].filter(leadsHere);
  if (texts.some((text) => text.match(WILDCARD)?.some(leadsHere))) return own;
  const named = namesIn(texts.join(' '));
  return own.filter(({ publicName = '' }) => named.has(publicName));
}

/** The names that a file no longer makes public, although their code may stay. */
function withdrawnIn({ before, after }: Revision): Edit[] {
  const pattern = after?.rules.exports.lists?.(after.path);
  if (!before || !after || !pattern) return [];
  const listedIn = ({ source }: SourceFile): Set<string> =>
    namesIn((source.match(pattern) ?? []).join('\n').replace(NOT_OFFERED, ' '));
  const kept = listedIn(after);
  const place = {
    path: after.path,
    line: 1,
    span: [1, 0],
    undo: [],
    before: '',
    after: '',
  } as const;
  return [...listedIn(before)]
    .filter((name) => !kept.has(name))
    .map((name) => ({ ...place, name, publicName: name, isFunction: false, kind: 'inert' }));
}

export async function findOffered(
  change: Change,
  edits: readonly Edit[],
  revisions: readonly Revision[],
): Promise<Edit[]> {
  const edited = new Set(edits.flatMap(({ kind, name }) => (kind === 'inert' ? [] : name)));
  // Where code is moved or renamed, the name is most likely offered from its new place.
  const moved = new Set(edits.flatMap((it) => (it.kind === 'neutral' ? changedNames(it) : [])));
  const withdrawn = revisions
    .flatMap(withdrawnIn)
    .filter(({ name }) => !edited.has(name) && !moved.has(name));
  const deleted = [...edits, ...withdrawn].filter(
    ({ publicName, kind }) => publicName && /^(removed|inert)$/.test(kind),
  );
  const offered: Edit[] = [];
  for (const [path, own] of [...groupBy(deleted, (it) => it.path)].slice(0, MOST_FILES))
    offered.push(...(await offeredIn(change, path, own)));
  return offered;
}
