// The edits of a change, and the text of its files with some of them undone.
import { readFiles } from '../files/trees.js';
import { syntaxOf } from '../languages/parse.js';
import { groupBy } from '../lib/collections.js';
import type { Proof } from '../model/proof.js';
import type { FileChange } from '../model/tree.js';
import { type Edit, namesIn } from '../syntax/edit.js';
import { findDataEdits, findLineEdits, type TextRevision } from '../syntax/line-edits.js';
import { type Exclusions, findParsedEdits } from '../syntax/parsed-edits.js';
import type { Revision, SourceFile } from '../syntax/rules.js';
import { applyEdits } from '../syntax/text-edits.js';
import { OUT_OF_TIME, type ProofContext } from './context.js';
import { openExclusions } from './exclusions.js';

/** Of all the files that have no parser, together. */
const MOST_CHARACTERS = 4_000_000;
/** Styles, pictures and translations, which tests are not expected to hold. */
const PRESENTATION =
  /\.(s?css|sass|less|svg|png|jpe?g|gif|webp|ico|woff2?|ttf|pot?)$|(^|\/)(locales?|i18n|translations?)\//i;

const KEYWORD = /^(import|export|from|require|use|as|const|let|var|type|pub|default)$/;
/** A release's number, which no test is expected to hold. */
const VERSION = /^_*version_*$/i;
/** With no parser, an edit of such a line is named after the class around it. */
const SETS_VERSION = /^\s*(\w+ )*VERSION = ["'][\w.+-]+["'](\.freeze|;)?\s*$/;

const isRelease = ({ name, isFunction, before, after }: Edit): boolean =>
  !isFunction && (VERSION.test(name) || [before, after].every((it) => SETS_VERSION.test(it)));

export interface FoundEdits {
  readonly edits: readonly Edit[];
  readonly unread: Proof['not_measured'];
}

/** A file that cannot be taken apart, and needs no evidence of its own. */
function wholeFile({ path }: FileChange): Edit {
  const empty = { name: '', isFunction: false, undo: [], before: '', after: '' };
  return { path, kind: 'neutral', line: 1, span: [1, 0], ...empty };
}

export async function findEdits(
  context: ProofContext,
  revisions: readonly Revision[],
  { code, data }: Record<'code' | 'data', readonly FileChange[]>,
): Promise<FoundEdits> {
  const isData = new Set(data);
  const unread: FoundEdits['unread'] = [];
  const [ofCode, ofData]: [TextRevision[], Edit[][]] = [[], []];
  const deadline = performance.now() + context.timeLeftMs / 2;
  let room = MOST_CHARACTERS;
  for (const file of [...code, ...data]) {
    const { path } = file;
    context.change.request.signal?.throwIfAborted();
    if (isData.has(file) && (!file.before || !file.after || PRESENTATION.test(path))) {
      ofData.push([wholeFile(file)]);
      continue;
    }
    if (performance.now() > deadline) {
      unread.push({ path, reason: OUT_OF_TIME });
      continue;
    }
    const textOf = await context.change.trees.readTexts([file.before, file.after]);
    const [before, after] = [textOf(file.before), textOf(file.after)];
    if (before === undefined || after === undefined || before.length + after.length > room) {
      unread.push({ path, reason: 'it is too large to read, or is not text' });
      continue;
    }
    room -= before.length + after.length;
    if (isData.has(file)) ofData.push(findDataEdits({ path, before, after }));
    else ofCode.push({ path, before, after });
  }
  const exclusionsOf = openExclusions(context.change);
  const exclusions = new Map<SourceFile, Exclusions>();
  for (const file of revisions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()))
    exclusions.set(file, await exclusionsOf(file));
  const all = [
    ...findParsedEdits(revisions, exclusions),
    ...findLineEdits(ofCode),
    ...ofData.flat(),
  ];
  const edits = all.map((it): Edit => (isRelease(it) ? { ...it, kind: 'neutral' } : it));
  return { edits, unread };
}

const known = { before: new WeakMap<Edit, Set<string>>(), after: new WeakMap<Edit, Set<string>>() };

/** The names in one version of an edit. */
export function namesOf(edit: Edit, version: 'before' | 'after'): Set<string> {
  const names = known[version].get(edit) ?? namesIn(edit[version]);
  known[version].set(edit, names);
  return names;
}

/** The names that only one version of an edit has. */
export function changedNames(edit: Edit): string[] {
  const [before, after] = [namesOf(edit, 'before'), namesOf(edit, 'after')];
  return [...before, ...after].filter((name) => before.has(name) !== after.has(name));
}

/** The new and the deleted definitions that another edit uses, and that are thus a part of it. */
export function findParts(edits: readonly Edit[]): Set<Edit> {
  const named = groupBy(edits, ({ kind, name }) => `${kind} ${name}`);
  const parts = new Set<Edit>();
  for (const user of edits.filter(({ kind }) => kind !== 'inert' && kind !== 'removed')) {
    const added = user.kind === 'neutral' ? [] : [...namesOf(user, 'after')];
    const keys = [
      ...added.map((name) => `added ${name}`),
      ...[...namesOf(user, 'before')].map((name) => `removed ${name}`),
    ];
    for (const part of keys.flatMap((key) => named.get(key) ?? []))
      if (part !== user) parts.add(part);
  }
  return parts;
}

/** An edit that does not build alone, with those that define what it uses, or use what it defines. */
export function withLinked(edit: Edit, edits: readonly Edit[]): Edit[] {
  const uses = (user: Edit, { name }: Edit): boolean =>
    namesOf(user, 'before').has(name) || namesOf(user, 'after').has(name);
  const group = new Set([edit]);
  for (const member of group) {
    const changed = new Set(changedNames(member));
    for (const other of edits) {
      if (other.kind === 'added' || other.kind === 'removed') continue;
      const sharesName = changedNames(other).some((name) => changed.has(name));
      if (sharesName || uses(member, other) || uses(other, member)) group.add(other);
    }
  }
  return [...group];
}

const undoIn = (text: string, edits: readonly Edit[]): string =>
  applyEdits(
    text,
    edits.flatMap(({ undo }) => undo),
  );

/** The edits of imports and types that must be undone along with `own`, for the file to build. */
function importsFor(text: string, own: readonly Edit[], all: readonly Edit[]): Edit[] {
  const inert = all.filter((it) => it.kind === 'inert' && !it.isFunction && !own.includes(it));
  const erased = inert.map((it) => ({
    ...it,
    undo: it.undo.map((each) => ({ ...each, text: '' })),
  }));
  const used = namesIn(undoIn(text, [...own, ...erased]));
  const needed = new Set(own.flatMap((it) => [...namesOf(it, 'before')]));
  return inert.filter((edit) => {
    const changed = changedNames(edit).filter((name) => !KEYWORD.test(name));
    const gained = changed.filter((name) => namesOf(edit, 'after').has(name));
    if (changed.some((name) => needed.has(name) && !gained.includes(name))) return true;
    // A compiler may refuse an import that is no longer used.
    const isStrict = syntaxOf(edit.path)?.mutation.isCompiled && edit.after.startsWith('import');
    return isStrict && gained.length > 0 && !gained.some((name) => used.has(name));
  });
}

/** The files that differ with these edits undone, and with the deleted code that they need put back. */
export async function textsWithout(
  { change }: ProofContext,
  chosen: readonly Edit[],
  edits: readonly Edit[],
): Promise<Map<string, string>> {
  const undone = new Set(chosen);
  const arrived = new Set(edits.flatMap(({ name, before }) => (before ? [] : name)));
  const deleted = edits.filter(({ name, after }) => name && !after && !arrived.has(name));
  for (const edit of undone)
    for (const other of deleted) if (namesOf(edit, 'before').has(other.name)) undone.add(other);
  const paths = [...new Set([...undone].map(({ path }) => path))];
  const texts = await readFiles(change.trees, change.plan.submitted, paths);
  return new Map(
    paths.map((path) => {
      const [text, all] = [texts.get(path), edits.filter((it) => it.path === path)];
      if (text === undefined) return [path, undoIn('', all)];
      const own = all.filter((it) => undone.has(it));
      const wanted = new Set([...own, ...importsFor(text, own, all)]);
      return [
        path,
        undoIn(
          text,
          all.filter((it) => wanted.has(it)),
        ),
      ];
    }),
  );
}
