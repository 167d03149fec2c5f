// Whether the product's own code loads a file, directly or through others.
import { posix } from 'node:path';
import type { FileRules } from '../languages/file-rules.js';
import { languageOf, parse } from '../languages/parse.js';
import type { PathTest } from '../lib/globs.js';
import { listImports } from '../syntax/names.js';
import { fileRulesOf, stemOf } from './paths.js';

/** An import may leave out the extension or the index file, and may name a compiled file as built. */
export function asImported(path: string, { indexFile }: FileRules): string {
  const bare = languageOf(path) ? path.replace(/\.\w+$/, '') : path;
  return bare.replace(/\/([^/]*)$/, (last, name: string) =>
    name === '' || indexFile?.test(name) ? '' : last,
  );
}

export function refersTo(
  importer: string,
  imported: string,
  path: string,
  isProduct: PathTest,
): boolean {
  const rules = fileRulesOf(importer);
  if (!rules) return false;
  const { imports } = rules;
  if (imports?.loads) return imports.loads(imported, path);
  const [target, name] = imported.endsWith('/*')
    ? [posix.dirname(path), imported.slice(0, -2)]
    : [asImported(path, rules), asImported(imported, rules)];
  if (name.startsWith('.') || imports?.searchesOwnFolder) {
    if (asImported(posix.join(posix.dirname(importer), name), rules) === target) return true;
  }
  // Other names start from some root of the source, which a folder of tests or tools is not.
  const fromRoot = imports?.fromRoot?.(name);
  if (fromRoot === undefined || !`/${target}`.endsWith(`/${fromRoot}`)) return false;
  return isProduct(`${target.slice(0, -fromRoot.length)}a`);
}

/** Searches `texts` back from some paths, and yields each file that loads one, directly or through others. */
export function searchImporters(
  texts: ReadonlyMap<string, string>,
  isProduct: PathTest,
): (paths: readonly string[]) => AsyncGenerator<string> {
  const known = new Map<string, string[]>();
  return async function* (paths) {
    const chain = new Set(paths);
    for (const path of chain) {
      // Parsing is slow, so only files that could name this one are parsed.
      const names = [stemOf(path), posix.basename(posix.dirname(path))].filter((it) => it !== '.');
      for (const [importer, text] of texts) {
        if (chain.has(importer) || !names.some((name) => text.includes(name))) continue;
        const file = known.has(importer) ? null : await parse(importer, text);
        const imports = known.get(importer) ?? (file ? listImports(file) : []);
        known.set(importer, imports);
        if (!imports.some((imported) => refersTo(importer, imported, path, isProduct))) continue;
        yield importer;
        chain.add(importer);
      }
    }
  };
}

/** Whether a chain of imports leads to a path from the product. */
export function findImported(
  texts: ReadonlyMap<string, string>,
  isProduct: PathTest,
): (path: string) => Promise<boolean> {
  const importersOf = searchImporters(texts, isProduct);
  return async (path) => {
    for await (const importer of importersOf([path])) if (isProduct(importer)) return true;
    return false;
  };
}
