import type { RE2JS } from 're2js';
import { loadParser } from '../../lib/parsers.js';
import { compilePattern } from '../../config/pattern.js';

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

/**
 * Returns an upper bound on the line breaks in a match. Blank lines in a row count as one break.
 */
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
