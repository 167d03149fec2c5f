// Which files use a file, in any language: by an import where that is parsed, and else by its name.
import { posix } from 'node:path';
import type { FileRules } from '../languages/file-rules.js';
import { languageOf, parse } from '../languages/parse.js';
import { remember } from '../lib/collections.js';
import { parentFolders, type PathTest } from '../lib/globs.js';
import { escapeRegExp } from '../lib/text.js';
import { listImports } from '../syntax/names.js';
import { asImported, refersTo } from './importers.js';
import { fileRulesOf, isCodePath, isManifest, moduleOf, stemOf } from './paths.js';

/** Some files, whose texts are read on demand. */
export interface Tree {
  readonly paths: readonly string[];
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

export interface Users {
  /** The files of code that import this one, or name it where imports are not parsed, with their texts. */
  of(path: string): Promise<Map<string, string>>;
  /** Whether one of these files names a data file. It reads no others. */
  isNamedBy(path: string, among: PathTest): Promise<boolean>;
  /** The manifests that may build this file. */
  manifestsOf(path: string): Promise<string[]>;
  importsOwnCode(path: string): Promise<boolean>;
}

const wordPattern = (...names: string[]): RegExp =>
  new RegExp(`(?<![\\w-])(${names.map(escapeRegExp).join('|') || '(?!)'})(?![\\w-])`);

/** Code finds data by its name, or by that of a folder which it lists or builds a path in. */
function dataPattern(path: string): RegExp {
  const [name, folder] = [posix.basename(path), posix.basename(posix.dirname(path))];
  const inFolder = folder === '.' ? '' : `|["'\`/]${escapeRegExp(folder)}(/?["'\`]|/[*$%{#])`;
  return new RegExp(`${wordPattern(name).source}|/${escapeRegExp(stemOf(path))}["'\`]${inFolder}`);
}

export function openUsers(tree: Tree): Users {
  const [texts, imports] = [new Map<string, string>(), new Map<string, Promise<string[]>>()];
  const read = async (isWanted: PathTest): Promise<[string, string][]> => {
    const paths = tree.paths.filter(isWanted);
    const found = await tree.read(paths.filter((path) => !texts.has(path)));
    for (const [path, text] of found) texts.set(path, text);
    return paths.map((path) => [path, texts.get(path) ?? '']);
  };
  const importsOf = (path: string): Promise<string[]> =>
    remember(imports, path, async () => {
      const file = await parse(path, texts.get(path) ?? '');
      return file ? listImports(file) : [];
    });

  /** The name that other packages of the repository import this file's package by. */
  async function packageOf(path: string, rules: FileRules): Promise<string | undefined> {
    const folders = parentFolders(path);
    const manifests = await read(
      (it) => rules.packageManifest.test(posix.basename(it)) && folders.includes(posix.dirname(it)),
    );
    const [nearest] = manifests.sort(([a], [b]) => b.length - a.length);
    return nearest && rules.imports?.packageName?.exec(nearest[1])?.[1];
  }

  async function usersOfParsed(path: string, rules: FileRules): Promise<PathTest> {
    // A file that can be no import's target, such as a component, may still import this one.
    const code = await read(
      (it) => fileRulesOf(it) === rules || (isCodePath(it) && !fileRulesOf(it)),
    );
    const [module, name] = [moduleOf(path), await packageOf(path, rules)];
    const folder = posix.dirname(path);
    const clues = [module, posix.basename(folder), name ?? module];
    const dotted = asImported(path, rules).split('/').slice(-2).map(escapeRegExp).join('\\.');
    // Settings name modules in strings, and programs are started by their paths.
    const inString = new RegExp(
      `["'](\\w+\\.)*${dotted}${folder === '.' ? '\\.' : '[.:"\']'}|["'/]${escapeRegExp(posix.basename(path))}["']`,
    );
    const declared = texts.get(path)?.matchAll(rules.imports?.sharedInFolder ?? /(?!)/g) ?? [];
    const shared = wordPattern(...[...declared].flatMap((match) => match[1] ?? []));
    const isByPackage = (imported: string): boolean =>
      imported === name
        ? module !== stemOf(path)
        : imported.startsWith(`${name}/`) && stemOf(imported) === module;
    const users = new Set<string>();
    for (const [user, text] of code) {
      const isBeside = posix.dirname(user) === folder;
      if (!isBeside && !clues.some((clue) => text.includes(clue))) continue;
      const uses = languageOf(user)
        ? (isBeside && shared.test(text)) ||
          (module === stemOf(path) && inString.test(text)) ||
          (await importsOf(user)).some(
            (it) => isByPackage(it) || refersTo(user, it, path, () => true),
          )
        : new RegExp(`/${escapeRegExp(module)}(\\.\\w+)?["']`).test(text);
      if (uses) users.add(user);
    }
    return (user) => users.has(user);
  }

  return {
    async of(path) {
      const rules = fileRulesOf(path);
      let uses: PathTest;
      if (rules && languageOf(path)) uses = await usersOfParsed(path, rules);
      else {
        const stem = stemOf(path);
        const asClass = stem.replace(/(?:^|_)([a-z])/g, (_, first: string) => first.toUpperCase());
        const pattern = isCodePath(path) ? wordPattern(stem, asClass) : dataPattern(path);
        await read(isCodePath);
        uses = (user) => isCodePath(user) && pattern.test(texts.get(user) ?? '');
      }
      return new Map([...texts].filter(([user]) => user !== path && uses(user)));
    },
    async isNamedBy(path, among) {
      const pattern = dataPattern(path);
      return (await read((it) => isCodePath(it) && among(it))).some(([, it]) => pattern.test(it));
    },
    async manifestsOf(path) {
      const manifests = await read((it) => isManifest(it) || /(^|\/)Makefile/.test(it));
      const pattern = wordPattern(
        posix.basename(path),
        ...(languageOf(path) ? [] : [stemOf(path)]),
      );
      return manifests.flatMap(([manifest, text]) => (pattern.test(text) ? manifest : []));
    },
    async importsOwnCode(path) {
      await read((it) => it === path);
      const others = tree.paths.filter((it) => it !== path && languageOf(it) === languageOf(path));
      return (await importsOf(path)).some((name) =>
        others.some((other) => refersTo(path, name, other, () => true)),
      );
    },
  };
}
