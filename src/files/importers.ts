// Whether the product's own code loads a file, directly or through others.
import { posix } from 'node:path';
import type { TreeReader } from '../execute/change.js';
import { languageOf, parse } from '../languages/parse.js';
import type { PathTest } from '../lib/globs.js';
import type { FileVersion } from '../model/tree.js';
import { listImports } from '../syntax/imports.js';
import { stemOf } from './test-files.js';

/** An import may leave out the extension or the index file, and may name a TypeScript file as built. */
function moduleOf(path: string): string {
  const bare = languageOf(path) ? path.replace(/\.\w+$/, '') : path;
  return bare.replace(/\/(index|__init__|mod)?$/, '');
}

function refersTo(importer: string, imported: string, path: string, isProduct: PathTest): boolean {
  const folder = posix.dirname(path);
  if (importer.endsWith('.go')) {
    const tail = folder.split('/').slice(-2).join('/');
    return /(?<!_test)\.go$/.test(path) && imported.endsWith(`/${tail}`);
  }
  const [target, name] = imported.endsWith('/*')
    ? [folder, imported.slice(0, -2)]
    : [moduleOf(path), moduleOf(imported)];
  const isPython = importer.endsWith('.py');
  if (name.startsWith('.') || isPython) {
    if (moduleOf(posix.join(posix.dirname(importer), name)) === target) return true;
  }
  // Other names start from some root of the source, which a folder of tests or tools is not.
  const fromRoot = isPython ? name : name.replace(/^([@~$]\w*\/|#\/?)/, '');
  if (!isPython && fromRoot === name && !name.includes('/')) return false;
  return (
    `/${target}`.endsWith(`/${fromRoot}`) && isProduct(`${target.slice(0, -fromRoot.length)}a`)
  );
}

/** Searches `files` back from a path, for a chain of imports that starts in the product. */
export async function findImported(
  trees: TreeReader,
  files: readonly (readonly [string, FileVersion])[],
  isProduct: PathTest,
): Promise<(path: string) => Promise<boolean>> {
  const textOf = await trees.readTexts(files.map(([, version]) => version));
  const texts = files.map(([path, version]) => [path, textOf(version) ?? ''] as const);
  const known = new Map<string, string[]>();
  return async (start) => {
    const chain = new Set([start]);
    for (const path of chain) {
      // Parsing is slow, so only files that could name this one are parsed.
      const names = [stemOf(path), posix.basename(posix.dirname(path))].filter((it) => it !== '.');
      for (const [importer, text] of texts) {
        if (chain.has(importer) || !names.some((name) => text.includes(name))) continue;
        const file = known.has(importer) ? null : await parse(importer, text);
        const imports = known.get(importer) ?? (file ? listImports(file) : []);
        known.set(importer, imports);
        if (!imports.some((imported) => refersTo(importer, imported, path, isProduct))) continue;
        if (isProduct(importer)) return true;
        chain.add(importer);
      }
    }
    return false;
  };
}
