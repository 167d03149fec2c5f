// The rules of docs/architecture.md that need the whole tree, or the table of languages.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import ts from 'typescript';
import { USUAL_DEPENDENCY_FOLDERS } from '../src/languages/dependencies.js';
import { LANGUAGES, RUNNERS } from '../src/languages/table.js';

const SRC = fileURLToPath(new URL('../src/', import.meta.url));
const TEXTS = new Map(
  readdirSync(SRC, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.c?ts$/.test(file))
    .map((file) => [file, readFileSync(SRC + file, 'utf8')]),
);

const importsOf = (file: string) =>
  ts
    .preProcessFile(TEXTS.get(file) ?? '')
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(file), fileName).replace(/js$/, 'ts'));

test('no import leads back to its own file, not even one of a type', () => {
  const [circles, done] = [[] as string[], new Set<string>()];
  const visit = (file: string, way: string[]) => {
    if (way.includes(file)) circles.push(way.slice(way.indexOf(file)).join(' > '));
    if (done.has(file)) return;
    done.add(file);
    for (const next of importsOf(file)) visit(next, [...way, file]);
  };
  for (const file of TEXTS.keys()) visit(file, []);
  expect(circles).toEqual([]);
});

test("only the table imports from a language's folder", () => {
  const folderOf = (file: string) =>
    LANGUAGES.find(({ name }) => file.startsWith(`languages/${name}/`));
  const strays = [...TEXTS.keys()]
    .filter((file) => file !== 'languages/table.ts')
    .flatMap((file) =>
      importsOf(file)
        .filter((imported) => folderOf(imported) && folderOf(imported) !== folderOf(file))
        .map((imported) => `${file} > ${imported}`),
    );
  expect(strays).toEqual([]);
});

const NAMES = new Set([
  ...[...LANGUAGES, ...RUNNERS].map(({ name }) => name),
  ...RUNNERS.flatMap(({ observer }) => observer.shims),
  ...LANGUAGES.flatMap(({ code }) => code?.grammars.map(({ name }) => name) ?? []),
  ...USUAL_DEPENDENCY_FOLDERS,
]);
// These programs are named by plain words.
for (const word of ['coverage', 'env']) NAMES.delete(word);

/** The languages, runners, extensions of code and manifests that a file's strings and patterns name. */
function namedIn(text: string): string[] {
  const found = new Set<string>();
  const visit = (node: ts.Node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
      const plain = node.text
        .replace(/\\[a-z]/gi, ' ')
        .replaceAll('\\', '')
        .replace(/\bgo (un\w+|on|below)\b/g, '');
      for (const word of plain.match(/\w+/g) ?? []) {
        const isExtension = LANGUAGES.some(({ files }) => files.source.test(`a.${word}`));
        if (NAMES.has(word.toLowerCase()) || (isExtension && word.length > 1)) found.add(word);
      }
      for (const name of plain.match(/[\w.]+/g) ?? []) {
        if (LANGUAGES.some(({ files }) => files.packageManifest.test(name))) found.add(name);
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('a.ts', text, ts.ScriptTarget.Latest));
  return [...found];
}

test.each([
  ["runner === 'pytest'", ['pytest']],
  [String.raw`/\.(py|rs)$/.test(path)`, ['py', 'rs']],
  ['`${folder}/Gemfile`', ['Gemfile']],
  ["// Jest\nconst said = 'It would go unseen.';", []],
])('the search for names finds in %j: %j', (text, names) => {
  expect(namedIn(text)).toEqual(names);
});

/** Countercheck is itself a Node package with a page, and its demo is a Node project. */
const ITS_OWN: Record<string, string[]> = {
  'cli/demo.ts': ['mjs', 'node'],
  'cli/hook-set-up.ts': ['node_modules'],
  'cli/replay.ts': ['js'],
  'config/hook-settings.ts': ['js'],
  'hooks/logs/read.ts': ['js'],
  'init/write.ts': ['node_modules'],
  'lib/parsers.ts': ['cjs'],
  'report/page.ts': ['js', 'JavaScript'],
  'sandbox/bubblewrap.ts': ['node_modules'],
  'sandbox/probe.ts': ['fs'],
  'sandbox/self-test.ts': ['fs'],
  'syntax/parse.ts': ['mjs'],
};

test('no code outside languages/ and claim/ names a language or a runner, but for credentials', () => {
  const named = [...TEXTS]
    .filter(([file]) => !/^(languages\/|claim\/|sandbox\/credentials\.ts)/.test(file))
    .flatMap(([file, text]) =>
      namedIn(text).flatMap((name) => (ITS_OWN[file]?.includes(name) ? [] : `${file}: ${name}`)),
    );
  expect(named).toEqual([]);
});
