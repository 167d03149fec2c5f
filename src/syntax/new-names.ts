// A test that imports a new name cannot load on the base, whatever it asserts. So the base is lent the
// change's new declarations, and keeps every one of its own. They are lent whole and not as stubs,
// because a test may need a new constant's value, or a helper's result, on the way to its assertion.
import type { Declaration, Slot, SourceFile } from './rules.js';
import { applyEdits, insertAt } from './text-edits.js';

/** What the change adds to one file of the base, or a file that it adds. */
export interface Additions {
  readonly path: string;
  /** Null for a new file. */
  readonly source: string | null;
  readonly declarations: readonly (Declaration & { readonly at: number })[];
}

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

export const withoutLayout = (text: string): string => text.replace(/[\s;,]/g, '');

const isSlot = (part: Declaration | Slot): part is Slot => 'opens' in part;
const keyOf = ({ slot = '', key, name, text }: Declaration): string =>
  `${slot}\0${key ?? name ?? text}`;

function declarationsIn(file: SourceFile): Declaration[] {
  return file.rules.tests.newNames.declarationsOf(file).flatMap((it) => (isSlot(it) ? [] : it));
}

/** The declarations that `after` has and `before` lacks. */
export function findAdditions(before: SourceFile, after: SourceFile): Additions {
  const { path, source, rules } = before;
  const parts = rules.tests.newNames.declarationsOf(before);
  const slots = new Map(parts.filter(isSlot).map(({ opens, at }) => [opens, at]));
  const old = new Set(parts.flatMap((part) => (isSlot(part) ? [] : keyOf(part))));
  const declarations = declarationsIn(after).flatMap((each) => {
    const at = each.slot === undefined ? source.length : slots.get(each.slot);
    return at === undefined || old.has(keyOf(each)) ? [] : { ...each, at };
  });
  return { path, source, declarations };
}

/** A new file is lent whole, to code that names it or one of the names at its top level. */
export function asNewFile(path: string, text: string, names: readonly string[]): Additions {
  return { path, source: null, declarations: names.map((name) => ({ name, text, at: 0 })) };
}

export function topLevelNames(file: SourceFile): string[] {
  return declarationsIn(file).flatMap(({ name, slot }) => (slot === undefined && name) || []);
}

/** The code of each function or type that `before` has and `after` lacks, without its name or layout. */
export function findRemovals(before: SourceFile, after: SourceFile | null): string[] {
  const definedIn = (file: SourceFile): Declaration[] =>
    declarationsIn(file).filter(({ isImport }) => !isImport);
  const kept = new Set(after && definedIn(after).map(keyOf));
  return definedIn(before)
    .filter((each) => !kept.has(keyOf(each)))
    .map(({ name, text }) =>
      withoutLayout(text.slice(text.indexOf(name ?? '') + (name?.length ?? 0))),
    );
}

export interface Loan {
  /** The text of each file that gains something, by path. */
  readonly files: ReadonlyMap<string, string>;
  readonly names: ReadonlySet<string>;
}

/** Adds the declarations that the `users` name, and those that these name in turn. */
export function lendNames(additions: readonly Additions[], users: readonly string[]): Loan {
  const wanted = new Set(users.flatMap(wordsOf));
  const open = new Set(additions.flatMap(({ declarations }) => declarations));
  const [names, read] = [new Set<string>(), new Set<string>()];
  for (let size = -1; size !== open.size;) {
    size = open.size;
    for (const each of open) {
      if (each.onlyBeside || !wordsOf(each.name ?? '').every((word) => wanted.has(word))) continue;
      open.delete(each);
      if (each.name) names.add(each.name);
      if (!read.has(each.text)) for (const word of wordsOf(each.text)) wanted.add(word);
      read.add(each.text);
    }
  }
  const files = additions.flatMap(({ path, source, declarations }): [string, string][] => {
    const lent = declarations.filter((each) => !open.has(each));
    if (!lent[0]) return [];
    if (source === null) return [[path, lent[0].text]];
    const beside = declarations.filter(({ onlyBeside }) =>
      lent.some(({ text }) => onlyBeside?.test(text)),
    );
    // One declaration may give several names.
    const edits = new Map(
      [...beside, ...lent].map(({ at, text }) => [`${at} ${text}`, insertAt(at, `\n${text}\n`)]),
    );
    return [[path, applyEdits(source, [...edits.values()])]];
  });
  return { files: new Map(files), names };
}
