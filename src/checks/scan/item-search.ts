import type { RE2JS } from 're2js';
import type { ListItem } from '../../config/list-file.js';
import { compilePattern } from '../../config/pattern.js';
import { loadParser } from '../../lib/parsers.js';
import { WordFinder } from './word-finder.js';

const ITEM = '{item}';
const NOTHING = '[^\\x00-\\x{10FFFF}]';
const QUOTED_OR_ESCAPE = /\\Q(.*?)(?:\\E|$)|\\./gs;
// Matches the parts of a pattern that could let a match span lines: a character class, an escape,
// the end of a repeated group, and a line break.
const TOKEN =
  /\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\(?:[pPx]\{[^}]*\}|[pP].|x..|[0-7]{1,3}|.)|\)[*+{]|\n/gs;
const WHITE_SPACE = ['\\s', '\\n', '\n'];

const quote = (text: string): string => loadParser('re2js').RE2JS.quote(text);

/** Rewrites `\Q…\E` as plain escapes, so that `{item}` works inside it too. */
function withoutQuoting(pattern: string): string {
  return pattern.replace(QUOTED_OR_ESCAPE, (escape, quoted?: string) => {
    const parts = quoted?.split(ITEM).map(quote);
    return parts?.join(ITEM) ?? escape;
  });
}

/** Returns an upper bound on the line breaks in a match. Blank lines in a row count as one break. */
function countLineBreaks(pattern: string): number {
  if (/\(\?[imU]*s/.test(pattern)) return Infinity;
  const tokens = pattern.match(TOKEN) ?? [];
  const { RE2JS } = loadParser('re2js');
  const breaks = tokens.filter((token) => token[0] !== ')' && RE2JS.matches(token, '\n'));
  const isRepeated = tokens.some((token) => token[0] === ')');
  const isBounded = breaks.every((token) => !isRepeated && WHITE_SPACE.includes(token));
  return isBounded ? breaks.length : Infinity;
}

/** A pattern with `{item}` in it, and what can be known about all of its matches. */
export class ItemPattern {
  readonly lineBreaks: number;
  /** True if the pattern is anchored to the file, as with `\A`, so an excerpt cannot be used. */
  readonly needsWholeFile: boolean;
  /**
   * The part of the pattern that matches with no item, such as `b` in `{item}|b`. Every other match
   * contains the item.
   */
  readonly withoutItem: RE2JS | undefined;
  readonly #pattern: string;
  readonly #compile: (pattern: string) => RE2JS;

  constructor(pattern: string, owner: string, caseInsensitive: boolean) {
    this.#pattern = withoutQuoting(pattern);
    this.#compile = (filled) => compilePattern(filled, owner, caseInsensitive);
    const sample = this.inFile('item').pattern();
    const mayBeOptional = /[|?*{]/.test(this.#pattern.replaceAll(ITEM, ''));
    this.withoutItem = mayBeOptional ? this.#compile(this.#fill(NOTHING)) : undefined;
    this.lineBreaks = countLineBreaks(sample);
    this.needsWholeFile = /\\[Az]|\(\?\w*-\w*m/.test(sample);
  }

  #fill(item: string): string {
    return this.#pattern.split(ITEM).join(`(?:${item})`);
  }

  inFile(item: string): RE2JS {
    return this.#compile(this.#fill(quote(item)));
  }

  /**
   * Requires a character on each side of the match, so that `^`, `$` and `\b` cannot mistake the
   * edge of an excerpt for a boundary.
   */
  inExcerpt(item: string): RE2JS {
    return this.#compile(`(?s:.)(?:${this.#fill(quote(item))})(?s:.)`);
  }
}

const NEARBY = 80;
const MOST_COMPILED = 10_000;

/** Returns the range of the line at `at`, widened by `breaks` non-blank lines in each direction. */
function linesAround(text: string, at: number, breaks: number): [start: number, end: number] {
  if (breaks === Infinity) return [0, text.length - 1];
  let [start, end] = [text.lastIndexOf('\n', at), text.indexOf('\n', at)];
  for (let step = 0; step < breaks; step++) {
    while (start > 0 && /\s/.test(text.charAt(start))) start--;
    while (end < text.length - 1 && /\s/.test(text.charAt(end))) end++;
    [start, end] = [text.lastIndexOf('\n', start), text.indexOf('\n', end)];
  }
  return [start, end];
}

/**
 * Finds the items of a list that no file matches. Trying every item's pattern on every file would
 * take quadratic time, so one pass finds where items occur, and the pattern is tried only there.
 */
export class ItemSearch {
  readonly missing: Set<ListItem>;
  readonly #pattern: ItemPattern;
  readonly #finder: WordFinder<ListItem>;
  readonly #compiled = new Map<ListItem, RE2JS>();

  constructor(items: readonly ListItem[], pattern: ItemPattern) {
    this.missing = new Set(items);
    this.#pattern = pattern;
    this.#finder = new WordFinder(items);
  }

  search(text: string): void {
    if (this.missing.size === 0) return;
    if (this.#pattern.withoutItem?.test(text)) this.missing.clear();
    else if (this.#pattern.needsWholeFile) this.#searchWhole(text);
    else this.#searchExcerpts(`\n${text}\n`);
  }

  #searchWhole(text: string): void {
    const mentioned = new Set<ListItem>();
    this.#finder.find(text, (item) => mentioned.add(item));
    for (const item of mentioned) if (this.missing.has(item)) this.#removeIfMatched(item, text);
  }

  /**
   * First tries the few characters around each occurrence, which settles most items even in very
   * long lines. The remaining items are then tried on all the lines that a match could span.
   */
  #searchExcerpts(text: string): void {
    const searchedTo = new Map<ListItem, number>();
    this.#finder.find(text, (item, end) => {
      if (!this.missing.has(item)) return;
      const start = Math.max(0, end - item.value.length - NEARBY);
      if (this.#removeIfMatched(item, text.slice(start, end + NEARBY))) searchedTo.delete(item);
      else searchedTo.set(item, 0);
    });
    if (searchedTo.size === 0) return;
    const { lineBreaks } = this.#pattern;
    this.#finder.find(text, (item, at) => {
      if (at <= (searchedTo.get(item) ?? Infinity)) return;
      const [start, end] = linesAround(text, at - 1, lineBreaks);
      const isSettled =
        this.#removeIfMatched(item, text.slice(start, end + 1)) || lineBreaks === Infinity;
      searchedTo.set(item, isSettled ? Infinity : text.indexOf('\n', at));
    });
  }

  #removeIfMatched(item: ListItem, text: string): boolean {
    const pattern = this.#pattern;
    const regex =
      this.#compiled.get(item) ??
      (pattern.needsWholeFile ? pattern.inFile(item.value) : pattern.inExcerpt(item.value));
    if (regex.test(text)) {
      this.#compiled.delete(item);
      return this.missing.delete(item);
    }
    if (this.#compiled.size < MOST_COMPILED) this.#compiled.set(item, regex);
    return false;
  }
}
