import { groupBy } from '../../lib/collections.js';

const CODE_UNITS = 0x10000;
// Characters beyond this many share columns, which keeps the table small for any alphabet.
const MOST_COLUMNS = 64;

/**
 * Maps all cases of a letter to one string. All surrogates map to the same one, as half of a pair
 * does not identify a letter.
 */
function fold(unit: number): string {
  const isSurrogate = unit >= 0xd800 && unit <= 0xdfff;
  return isSurrogate ? '' : String.fromCharCode(unit).toLowerCase().toUpperCase();
}

let unitsByFold: Map<string, number[]> | undefined;

function casesOf(unit: number): number[] {
  unitsByFold ??= groupBy(new Uint8Array(CODE_UNITS).keys(), fold);
  return unitsByFold.get(fold(unit)) ?? [];
}

/** Each code unit's column in the table. Column 0 is for those that no word has. */
function assignColumns(letters: string): { columns: Uint8Array; width: number } {
  const columns = new Uint8Array(CODE_UNITS);
  let used = 0;
  for (let at = 0; at < letters.length; at++) {
    if (columns[letters.charCodeAt(at)]) continue;
    const column = 1 + (used++ % (MOST_COLUMNS - 1));
    for (const unit of casesOf(letters.charCodeAt(at))) columns[unit] = column;
  }
  return { columns, width: Math.min(used + 1, MOST_COLUMNS) };
}

/**
 * Finds where any of many words may occur, in one pass (Aho-Corasick). It ignores case and can
 * report a false match, but never misses a real one. The libraries for this (modern-ahocorasick,
 * @monyone/aho-corasick) took three to five times as long on 10,000 words.
 */
export class WordFinder<Word extends { readonly value: string }> {
  readonly #columns: Uint8Array;
  readonly #width: number;
  /** The transition table: one row for each state, holding the next state for each column. */
  readonly #next: Int32Array;
  readonly #wordsAt = new Map<number, Word[]>();
  /** For each state, that of its longest proper suffix, and of the longest word that it ends with. */
  readonly #suffix: Int32Array;
  readonly #wordSuffix: Int32Array;

  constructor(words: readonly Word[]) {
    const letters = words.map(({ value }) => value).join('');
    const { columns, width } = assignColumns(letters);
    const mostStates = letters.length + 1;
    this.#columns = columns;
    this.#width = width;
    this.#next = new Int32Array(mostStates * width);
    this.#suffix = new Int32Array(mostStates);
    this.#wordSuffix = new Int32Array(mostStates);
    this.#addWords(words);
    this.#linkSuffixes();
  }

  #cell(state: number, unit: number): number {
    return state * this.#width + (this.#columns[unit] ?? 0);
  }

  #addWords(words: readonly Word[]): void {
    let states = 0;
    for (const word of words) {
      let state = 0;
      for (let at = 0; at < word.value.length; at++) {
        state = this.#next[this.#cell(state, word.value.charCodeAt(at))] ||= ++states;
      }
      const alike = this.#wordsAt.get(state);
      if (alike) alike.push(word);
      else this.#wordsAt.set(state, [word]);
    }
  }

  #linkSuffixes(): void {
    const queue = [0];
    for (const state of queue) {
      const suffix = this.#suffix[state] ?? 0;
      this.#wordSuffix[state] = this.#wordsAt.has(state) ? state : (this.#wordSuffix[suffix] ?? 0);
      for (let column = 0; column < this.#width; column++) {
        const child = this.#next[state * this.#width + column];
        const fallback = state === 0 ? 0 : (this.#next[suffix * this.#width + column] ?? 0);
        if (child) {
          this.#suffix[child] = fallback;
          queue.push(child);
        } else this.#next[state * this.#width + column] = fallback;
      }
    }
  }

  find(text: string, onWord: (word: Word, end: number) => void): void {
    let state = 0;
    for (let at = 0; at < text.length; at++) {
      state = this.#next[this.#cell(state, text.charCodeAt(at))] ?? 0;
      let found = this.#wordSuffix[state];
      while (found) {
        for (const word of this.#wordsAt.get(found) ?? []) onWord(word, at + 1);
        found = this.#wordSuffix[this.#suffix[found] ?? 0];
      }
    }
  }
}
