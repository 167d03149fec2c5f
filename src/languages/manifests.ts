import canonicalize from 'canonicalize';
import { parse, stringify } from 'smol-toml';
import { loadParser } from '../lib/parsers.js';
import type { LockedManifest, ManifestFormat } from './project-rules.js';
import { jsonText, type Table } from './shared/tables.js';
import { LANGUAGES } from './table.js';

export type KeyPath = readonly string[];

const FORMATS: readonly ManifestFormat[] = [
  ...LANGUAGES.flatMap(({ project }) => project.manifestFormat ?? []),
  { files: /\.json$/, parse: (text) => JSON.parse(text || '{}') as Table, stringify: jsonText },
  {
    files: /\.toml$/,
    parse: (text) => parse(text, { integersAsBigInt: true }),
    stringify: (table) => stringify(table, { numbersAsFloat: true }),
  },
  {
    files: /\.yaml$/,
    parse: (text) => (loadParser('yaml').parse(text, { logLevel: 'error' }) ?? {}) as Table,
    stringify: (table) => loadParser('yaml').stringify(table),
  },
];

/** Whole sections, as text, since readers differ on what is inside one. */
const INI_FORMAT: Omit<ManifestFormat, 'files'> = {
  parse(text) {
    const sections = new Map<string, string>();
    for (const section of text.replaceAll('\r\n', '\n').split(/^(?=[ \t]*\[[^\n\]]+\])/m)) {
      const name = /^[ \t]*\[([^\n\]]+)\]/.exec(section)?.[1]?.trim() ?? '';
      sections.set(name, `${sections.get(name) ?? ''}${section.trimEnd()}\n\n`);
    }
    return Object.fromEntries(sections);
  },
  stringify: (table) => Object.values(table).join(''),
};

function valueAt(table: Table, path: KeyPath): unknown {
  return path.reduce<unknown>((value, key) => (value as Table | null | undefined)?.[key], table);
}

function setValue(table: Table, [key = '', ...rest]: KeyPath, value: unknown): void {
  if (rest.length > 0) {
    if (value !== undefined) table[key] ??= {};
    if (table[key]) setValue(table[key] as Table, rest, value);
  } else if (value === undefined) Reflect.deleteProperty(table, key);
  else table[key] = value;
}

function copyKeys(from: Table, into: Table, keys: readonly KeyPath[]): Table {
  for (const key of keys) setValue(into, key, valueAt(from, key));
  return into;
}

/** Whether two values are equal but for the order of their keys. */
function isSameValue(a: unknown, b: unknown): boolean {
  const asNumber = (_: string, each: unknown): unknown =>
    typeof each === 'bigint' ? Number(each) : each;
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify([value], asNumber));
  return canonicalize(plain(a)) === canonicalize(plain(b));
}

/** Null if the change leaves these keys alone. Throws if a version doesn't parse. */
export function lockManifest(
  path: string,
  texts: { readonly before: string; readonly after: string },
  wanted: readonly KeyPath[],
): LockedManifest | null {
  const format = FORMATS.find(({ files }) => files.test(path)) ?? INI_FORMAT;
  const [before, after] = [format.parse(texts.before), format.parse(texts.after)];
  // `mypy*` stands for every section whose name starts that way.
  const sections = Object.keys({ ...before, ...after });
  const keys = wanted.flatMap((key) => {
    const prefix = key.length === 1 ? /^(.+)\*$/.exec(key[0] ?? '')?.[1] : undefined;
    return prefix ? sections.filter((it) => it.startsWith(prefix)).map((it) => [it]) : [key];
  });
  const held = keys.filter(
    (key) =>
      !LANGUAGES.some(({ project }) =>
        project.isHarmless?.(key, valueAt(before, key), valueAt(after, key)),
      ),
  );
  const [keysBefore, keysAfter] = [copyKeys(before, {}, held), copyKeys(after, {}, held)];
  if (isSameValue(keysBefore, keysAfter)) return null;
  return {
    keysBefore: format.stringify(keysBefore),
    keysAfter: format.stringify(keysAfter),
    merged: format.stringify(copyKeys(before, after, held)),
  };
}
