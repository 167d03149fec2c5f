import { oneLine, truncate } from '../../../lib/text.js';
import { languageOf, scan } from './source.js';

export interface TestFile {
  readonly path: string;
  readonly source: string;
  /** One of its tests went from red to green with this change. */
  readonly hasFixedTest: boolean;
}

/** The literals of a test file, line by line. */
export interface Examples extends TestFile {
  readonly literals: readonly (readonly string[])[];
  readonly linesOf: ReadonlyMap<string, readonly number[]>;
  readonly startsCase: readonly boolean[];
  readonly asserts: readonly boolean[];
}

export const LITERAL =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|(?<![\w.])-?\d[\d_]*(?:\.\d+)?(?:[uif]\d+|usize|[nL])?(?!\w)|\b(?:[Tt]rue|[Ff]alse)\b/g;
const TEST_START =
  /^\s*(?:(?:async |pub )?(?:def|func|fn) |(?:it|test|describe)\b[.( ]|@Test|#\[test)/;
const TITLE = /^\s*(?:it|test|describe) ?\(? ?(["'`]).*?\1/;
const MOST_PLACES = 50;
const REACH = 8;

/** Strings keep their opening quote, so that "5" and 5 differ, and 5.0 and 5 don't. */
export function literalsIn(code: string): string[] {
  return (code.match(LITERAL) ?? []).map((literal) => {
    if (/^["'`]/.test(literal)) return `"${literal.slice(1, -1)}`;
    return /\d/.test(literal)
      ? String(parseFloat(literal.replaceAll('_', '')))
      : literal.toLowerCase();
  });
}

export function examplesIn(test: TestFile): Examples {
  const lines = scan(test.source, languageOf(test.path) ?? 'python');
  const literals = lines.map(({ code }) => literalsIn(code.replace(TITLE, '')));
  const linesOf = new Map<string, number[]>();
  for (const [index, values] of literals.entries()) {
    for (const value of new Set(values)) {
      const places = linesOf.get(value) ?? [];
      if (places.length < MOST_PLACES) places.push(index);
      linesOf.set(value, places);
    }
  }
  const startsCase = lines.map(({ bare }) => TEST_START.test(bare));
  const asserts = lines.map(({ bare }) => /assert|expect\b|should|\bif\b/i.test(bare));
  return { ...test, literals, linesOf, startsCase, asserts };
}

/** The line of a test case that has all of the inputs and, besides them, all of the results. */
export function findExample(
  examples: Examples,
  inputs: readonly string[],
  results: readonly string[],
): number | null {
  // Tests often assert a truth value without spelling it.
  const wanted = [...inputs, ...results.filter((value) => value !== 'true' && value !== 'false')];
  const found = examples.linesOf.get(inputs[0] ?? '')?.find((index) => {
    const pool = caseAround(examples, index);
    return wanted.every((value) => {
      const at = pool.indexOf(value);
      return at >= 0 && pool.splice(at, 1).length > 0;
    });
  });
  return found ?? null;
}

/** The literals from the previous assertion up to the next one, within one test. */
export function caseAround({ literals, startsCase, asserts }: Examples, index: number): string[] {
  let first = index;
  while (first > Math.max(0, index - REACH) && !startsCase[first] && !asserts[first - 1]) first--;
  let last = index;
  while (last < index + REACH && !asserts[last] && !startsCase[last + 1]) last++;
  // An assertion may go on over the next lines, or be one of several on the same result.
  const end = last + REACH / 2;
  while (last < end && !startsCase[last + 1] && !(asserts[index] && asserts[last + 1])) last++;
  return literals.slice(first, last + 1).flat();
}

export function showValues(values: readonly string[]): string {
  return truncate(
    oneLine(values.map((value) => (value.startsWith('"') ? `${value}"` : value)).join(', ')),
    60,
  );
}
