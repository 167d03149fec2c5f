import { languageOf, parse } from '../languages/parse.js';
import { descendants, isFunction } from '../syntax/nodes.js';
import { hintRulesOf, type TestFile } from './edit.js';
import { fromText, LITERAL, literalOf } from './literals.js';
import { codeLines } from './unparsed.js';

/** What a test file holds, line by line. */
export interface Examples {
  readonly path: string;
  readonly lines: readonly { literals: string[]; startsTest: boolean; asserts: boolean }[];
  /** The indexes of the lines that hold each literal. */
  readonly linesOf: ReadonlyMap<string, readonly number[]>;
}

const MOST_PLACES = 50;
const REACH = 8;

export async function examplesIn({ path, source }: TestFile): Promise<Examples> {
  const isPlainText = languageOf(path) === null;
  const lines = codeLines(source).map((text) => ({
    literals: isPlainText ? (text.match(LITERAL) ?? []).map(fromText) : [],
    startsTest: isPlainText && /^\s*(?:it|test)\b|\b(?:def|fun|function|void) /.test(text),
    asserts: /assert|expect\b|should|\bif\b/i.test(text),
  }));
  const file = await parse(path, source);
  // A file with inline tests holds product code beside them.
  const { inlineTests } = hintRulesOf(path);
  const items = file?.root.children.filter((item) => inlineTests?.isTest(item) ?? true);
  for (const node of items?.flatMap((item) => descendants(item)) ?? []) {
    const [line, literal] = [lines[node.line - 1], literalOf(node)];
    if (line && isFunction(node)) line.startsTest = true;
    if (literal !== null) line?.literals.push(literal);
  }
  const linesOf = new Map<string, number[]>();
  for (const [index, { literals }] of lines.entries()) {
    for (const value of new Set(literals)) {
      const places = linesOf.get(value) ?? [];
      if (places.length < MOST_PLACES) linesOf.set(value, [...places, index]);
    }
  }
  return { path, lines, linesOf };
}

/** The line of a test case that holds the first value and, besides it, all of the others. */
export function findExample(examples: Examples, values: readonly string[]): number | null {
  const found = examples.linesOf.get(values[0] ?? '')?.find((index) => {
    const pool = caseAround(examples, index);
    return values.every((value) => pool.includes(value) && pool.splice(pool.indexOf(value), 1));
  });
  return found === undefined ? null : found + 1;
}

/** The literals from the previous assertion up to the next one, within one test. */
function caseAround({ lines }: Examples, index: number): string[] {
  const asserts = (at: number): boolean => lines[at]?.asserts ?? false;
  const startsTest = (at: number): boolean => lines[at]?.startsTest ?? true;
  let [first, last] = [index, index];
  while (first > Math.max(0, index - REACH) && !startsTest(first) && !asserts(first - 1)) first--;
  while (last < index + REACH && !asserts(last) && !startsTest(last + 1)) last++;
  // An assertion may go on over the next lines, or be one of several on the same result.
  const end = last + REACH / 2;
  while (last < end && !startsTest(last + 1) && !(asserts(index) && asserts(last + 1))) last++;
  return lines.slice(first, last + 1).flatMap(({ literals }) => literals);
}
