// Reads a test file of any language as imports and blocks, by its layout alone.
import { wordsOf } from './source-edits.js';

const IMPORTS = new RegExp(
  [
    /^[ \t]*(import|from|use|using|package|namespace)\b[^;\n({]*(\([^)]*\)|\{[^}]*\}[^;\n]*)?;?$/,
    /^[ \t]*(const|let|var)\s[^=;]*=\s*require\([^)]*\)[\w.]*;?$/,
    /^[ \t]*require\w* .*$/,
    /\b(mock|patch|import|require\w*)\(\s*['"][^'"\n]*['"]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const IMPORT_WORD = /^(import|from|use|using|package|namespace|const|let|var|require\w*)$/;
/** A new block starts at the margin, and at each test or suite. */
const BLOCK_START =
  /^(?=[^\s)\]}])|^(?=[ \t]+(?:@|#?\[\w|(?:it|test|describe|context|def|class|public|fun|void)\b))/m;
const SUITE_NAME = /^(class |(?:\w+\.)?describe\W+)[\w ]+/;
const SUITE_START = /^[\s\w.]*\b(describe|context|class|module)\b/;
const MARGIN_COMMENT = /^(\/\/|#) .*/gm;
/** A line with the marks above it, the lines that are indented below it, and the one that closes it. */
const UNIT =
  /^([ \t]*)(?:(?:@|#?\[\w).*\r?\n\1)*(?!end\b)[^\s)\]}].*(?:\s*\n\1(?:[ \t]+\S|[)\]{}]|end\b).*)*\r?\n?/gm;

const LATER_ITEM = /,\s*\w+(?=\s*[,})]|$)|^[ \t]+"[^"\n]+"$/gm;
const FIRST_ITEM = /(?<=[{(]\s*|import )\w+,/g;

const withoutImports = (text: string): string => text.replace(IMPORTS, '');

export const importedIn = (text: string): string[] =>
  wordsOf(text.match(IMPORTS)?.join(' ') ?? '').filter((word) => !IMPORT_WORD.test(word));

/** A file's tests, hooks and helpers, each as a text that is the same wherever it stands. */
export function blocksOf(text: string, modules: ReadonlySet<string>): string[] {
  return withoutImports(text)
    .replace(MARGIN_COMMENT, '')
    .replace(/\b(\w+)(?=(\.|::)[a-z])/gi, (word) => (modules.has(word) ? '' : word))
    .split(BLOCK_START)
    .map((block) => block.replace(/(\n[ \t]*(end|[)\]};]*))+$/, '').replace(SUITE_NAME, '$1'))
    .filter((block) => block.trim() !== '');
}

/** The text of each test whose first line holds this title. */
export function unitsNamed(text: string, title: string): string[] {
  return (text.match(UNIT) ?? []).flatMap((unit) => {
    const [head = '', ...rest] = unit.replace(/^(?:[ \t]*(?:@|#?\[\w).*\r?\n)+/, '').split('\n');
    return head.includes(title) && !SUITE_START.test(head)
      ? unit
      : unitsNamed(rest.join('\n'), title);
  });
}

/** A file without the tests, hooks and helpers that `isOld` does not know. */
export function withoutNewBlocks(
  text: string,
  modules: ReadonlySet<string>,
  isOld: (block: string) => boolean,
): string {
  return text.replace(UNIT, (unit) => {
    const blocks = blocksOf(unit, modules);
    if (blocks.every(isOld)) return unit;
    if (!blocks.slice(1).some(isOld)) return '';
    const below = unit.indexOf('\n') + 1 || unit.length;
    return unit.slice(0, below) + withoutNewBlocks(unit.slice(below), modules, isOld);
  });
}

/** A file without these names in the lists that it imports, and without the imports that hold one elsewhere. */
export function withoutImportsOf(text: string, isUnwanted: (word: string) => boolean): string {
  const drop = (item: string): string => (wordsOf(item).some(isUnwanted) ? '' : item);
  return text.replace(IMPORTS, (it) =>
    drop(it.replace(LATER_ITEM, drop).replace(FIRST_ITEM, drop)),
  );
}
