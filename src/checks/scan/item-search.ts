import type { RE2JS } from 're2js';
import type { ListItem } from '../../config/list-file.js';
import type { ItemPattern } from './item-pattern.js';
import { WordFinder } from './word-finder.js';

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
