// A tsconfig says both how to check and how to build. Only edits that check less are undone, so a
// new path alias, library or target goes through.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ParseError } from 'jsonc-parser';
import { loadParser } from '../../lib/parsers.js';
import type { BaseFiles, BuildSettings, CheckerStart, LockedManifest } from '../project-rules.js';
import { jsonText, type Table, tableAt } from '../shared/tables.js';

/** Options that check less when they are on, and those that check more. */
const LENIENT =
  /^(noCheck|noResolve|listFilesOnly|noStrictGenericChecks|skip\w*LibCheck|suppress\w+|allowUn\w+)$/;
const STRICT =
  /^(strict\w*|alwaysStrict|noImplicit\w+|noUn\w+|noFallthrough\w+|noPropertyAccess\w+|useUnknown\w+|exactOptional\w+|checkJs|allowJs)$/;
const MOST_CONFIGS = 500;

const isJson = (path: string): boolean => /\.jsonc?$/.test(path);
const isTsconfig = (path: string): boolean => /(^|\/)[tj]sconfig[^/]*\.json$/i.test(path);

function read(text: string): Table {
  const errors: ParseError[] = [];
  const { parse } = loadParser('jsonc-parser');
  const table: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new SyntaxError('not JSON with comments');
  return { ...(table as Table | undefined) };
}

const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const notIn = (list: unknown, other: unknown): unknown[] =>
  listOf(list).filter((entry) => !listOf(other).some((each) => isDeepStrictEqual(each, entry)));

/** The value to check with, given the base's and the change's. */
function stricter(key: string, was: unknown, is: unknown): unknown {
  if (LENIENT.test(key)) return is === false ? is : was;
  if (STRICT.test(key)) return is === true ? is : was;
  if (key === 'extends') return was;
  if (key === 'exclude') return was && is && notIn(is, was).length === 0 ? is : was;
  if (key !== 'include' && key !== 'files' && key !== 'references') return is;
  // A list where there was none takes the place of "every file", unless it lists projects.
  if (!was && key !== 'references') return was;
  return notIn(was, is).length > 0 ? [...listOf(is), ...notIn(was, is)] : is;
}

/** Null if the change loosens nothing. Throws if a version doesn't parse. */
export function lockTsconfig(texts: { before: string; after: string }): LockedManifest | null {
  const [before, after] = [read(texts.before), read(texts.after)];
  const [keysBefore, keysAfter]: [Table, Table] = [{}, {}];
  const merge = (was: Table, is: Table): Table => {
    const merged = { ...was, ...is };
    for (const key of Object.keys(merged)) {
      merged[key] = stricter(key, was[key], is[key]);
      if (isDeepStrictEqual(merged[key], is[key])) continue;
      [keysBefore[key], keysAfter[key]] = [was[key], is[key]];
    }
    return merged;
  };
  const optionsOf = ({ compilerOptions }: Table): Table => ({ ...(compilerOptions as Table) });
  const compilerOptions = merge(optionsOf(before), optionsOf(after));
  const merged = { ...merge(before, after), compilerOptions };
  if (Object.keys(keysBefore).length === 0) return null;
  return {
    merged: jsonText(merged),
    keysBefore: jsonText(keysBefore),
    keysAfter: jsonText(keysAfter),
  };
}

/** These configs, and the files that they extend or refer to, whatever those are called. */
async function followTsconfigs(start: readonly string[], base: BaseFiles): Promise<Set<string>> {
  const found = new Set(start);
  for (const path of found) {
    if (found.size > MOST_CONFIGS) break;
    const config = tableAt(loadParser('jsonc-parser').parse(await base.read(path)));
    const referred = listOf(config.references).map((each) => tableAt(each).path);
    for (const name of [...listOf(config.extends), ...referred].map(String)) {
      const beside = posix.join(posix.dirname(path), name);
      for (const file of [beside, `${beside}.json`]) if (base.has(file)) found.add(file);
    }
  }
  return found;
}

/** The configs that steer the type checks that start at these places. */
export async function findTsconfigs(
  starts: readonly CheckerStart[],
  base: BaseFiles,
  changed: readonly string[],
): Promise<BuildSettings> {
  const named = starts.flatMap((start) => start.named).filter(isJson);
  const mayBeEdited = starts.length > 0 && changed.some(isJson);
  const configs = await followTsconfigs(
    mayBeEdited ? [...named, ...base.paths.filter(isTsconfig)] : [],
    base,
  );
  return {
    includes: (path) => isTsconfig(path) || named.includes(path),
    mixedFile: { matches: (path) => configs.has(path), lock: lockTsconfig },
    // A new tsconfig steers nothing, unless the compiler finds it before the one that it used to.
    shadows: starts
      .flatMap(({ folders }) => folders.map((folder) => posix.join(folder, 'tsconfig.json')))
      .flatMap((path) => (base.has(path) ? [] : `./${path}`)),
  };
}
