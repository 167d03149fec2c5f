import { RE2JS, RE2Set } from 're2js';

const AUTOMATON_BYTES = 64 * 1024 * 1024;
// Counting any characters, as `.{120}` does, would multiply the states of all the other patterns.
const COUNTS_ANYTHING = /(\.|\[\^[^[\]]*\]|\\[SDW])\{/;

/** Tries many patterns on each line in one pass, so that twenty cost about as much as one. */
export class LineSearch<Rule extends { readonly regex: RE2JS }> {
  readonly #set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE, AUTOMATON_BYTES);
  readonly #inSet: Rule[];

  constructor(rules: readonly Rule[]) {
    this.#inSet = rules.filter(({ regex }) => !COUNTS_ANYTHING.test(regex.pattern()));
    for (const { regex } of this.#inSet) {
      this.#set.add((regex.flags() & RE2JS.CASE_INSENSITIVE ? '(?i)' : '') + regex.pattern());
    }
  }

  /** Reports each line of `text` that one of the `wanted` rules matches, in order. */
  search(
    text: string,
    wanted: readonly Rule[],
    onMatch: (rule: Rule, line: string, lineNumber: number) => void,
  ): void {
    const alone = wanted.filter((rule) => !this.#inSet.includes(rule));
    for (let start = 0, lineNumber = 1; start < text.length; lineNumber++) {
      const lineEnd = text.indexOf('\n', start);
      const line = text.slice(start, lineEnd === -1 ? undefined : lineEnd);
      start += line.length + 1;
      for (const rule of alone) if (rule.regex.test(line)) onMatch(rule, line, lineNumber);
      if (alone.length === wanted.length) continue;
      for (const index of this.#set.match(line)) {
        const rule = this.#inSet[index];
        if (rule && wanted.includes(rule)) onMatch(rule, line, lineNumber);
      }
    }
  }
}
