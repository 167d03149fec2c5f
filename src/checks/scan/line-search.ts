import type { RE2JS, RE2Set } from 're2js';
import { loadParser } from '../../lib/parsers.js';

const AUTOMATON_BYTES = 64 * 1024 * 1024;
// Patterns such as `.{120}` are searched separately: they multiply the states of a shared
// automaton.
const COUNTS_ANYTHING = /(\.|\[\^[^[\]]*\]|\\[SDW])\{/;

type OnMatch<Rule> = (rule: Rule, line: string, lineNumber: number) => void;

function combine(regexes: readonly RE2JS[]): RE2Set {
  const { RE2JS, RE2Set } = loadParser('re2js');
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE, AUTOMATON_BYTES);
  for (const regex of regexes) {
    set.add((regex.flags() & RE2JS.CASE_INSENSITIVE ? '(?i)' : '') + regex.pattern());
  }
  return set;
}

/** Tries many patterns on each line in one pass, so that twenty cost about as much as one. */
export class LineSearch<Rule extends { readonly regex: RE2JS }> {
  readonly #groups: { rules: Rule[]; set: RE2Set }[];

  constructor(all: readonly Rule[]) {
    this.#groups = [false, true].map((counts) => {
      const rules = all.filter(({ regex }) => COUNTS_ANYTHING.test(regex.pattern()) === counts);
      return { rules, set: combine(rules.map(({ regex }) => regex)) };
    });
  }

  /** Reports each line that a `wanted` rule matches: once, even if it matches in several readings. */
  search(readings: readonly string[], wanted: readonly Rule[], onMatch: OnMatch<Rule>): void {
    const reported = new Set<string>();
    const onFirstMatch: OnMatch<Rule> = (rule, line, lineNumber) => {
      const key = `${wanted.indexOf(rule)}:${lineNumber}`;
      if (!reported.has(key)) onMatch(rule, line, lineNumber);
      reported.add(key);
    };
    for (const text of readings) {
      this.#searchText(text, wanted, readings.length > 1 ? onFirstMatch : onMatch);
    }
  }

  #searchText(text: string, wanted: readonly Rule[], onMatch: OnMatch<Rule>): void {
    for (const { rules, set } of this.#groups) {
      if (!rules.some((rule) => wanted.includes(rule))) continue;
      for (let start = 0, lineNumber = 1; start < text.length; lineNumber++) {
        const lineEnd = text.indexOf('\n', start);
        const line = text.slice(start, lineEnd === -1 ? undefined : lineEnd);
        start += line.length + 1;
        for (const index of set.match(line)) {
          const rule = rules[index];
          if (rule && wanted.includes(rule)) onMatch(rule, line, lineNumber);
        }
      }
    }
  }
}
