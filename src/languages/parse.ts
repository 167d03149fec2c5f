// Parses a file of any language. A language's own folder calls `parseWith`, since the table imports it.
import { parseWith } from '../syntax/parse.js';
import type { SourceFile, SyntaxRules } from '../syntax/rules.js';
import { outlineOf, type TestOutline } from '../syntax/test-outline.js';
import type { Language } from './language.js';
import { LANGUAGES } from './table.js';

/** Null unless the file is in a language that has a parser. */
export function syntaxOf(path: string): SyntaxRules | null {
  const isOwn = ({ code }: Language): boolean =>
    !!code?.grammars.some(({ files }) => files.test(path));
  return LANGUAGES.find(isOwn)?.code ?? null;
}

/** The name of the file's language, if that has a parser. */
export function languageOf(path: string): string | null {
  return syntaxOf(path)?.name ?? null;
}

/** Whether a source file at this path, with one of these texts if any are given, may also hold tests. */
export function hasInlineTests(path: string, ...texts: (string | undefined)[]): boolean {
  const rules = syntaxOf(path)?.inlineTests;
  return (
    !!rules && (texts.length === 0 || texts.some((text = '') => rules.mark?.test(text) ?? true))
  );
}

/** Null for a language with no parser, and for a file that is too long, too deep or too slow to parse. */
export async function parse(path: string, source: string): Promise<SourceFile | null> {
  const rules = syntaxOf(path);
  return rules && parseWith(rules, path, source);
}

/** Texts that are about to be written as UTF-8, whatever encoding their files had. */
export function declaringUtf8(texts: ReadonlyMap<string, string>): Map<string, string> {
  return new Map(
    [...texts].map(([path, text]) => [path, syntaxOf(path)?.declareUtf8?.(text) ?? text]),
  );
}

/** The tests that a file declares. Null if it cannot be parsed. */
export async function outlineTests(path: string, source: string): Promise<TestOutline | null> {
  const file = await parse(path, source);
  return file && outlineOf(file);
}

/** Readies the grammars of these files while other work waits for git or a check. */
export function preloadGrammars(paths: readonly string[]): void {
  const grammars = LANGUAGES.flatMap(({ code }) => code?.grammars ?? []);
  const samples = grammars.flatMap(({ files }) => paths.find((file) => files.test(file)) ?? []);
  // A grammar is compiled at its first use. If that fails, the next `parse` reports it.
  void Promise.allSettled(samples.map((file) => parse(file, 'a.b = 1;')));
}
