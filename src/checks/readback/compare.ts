import { compilePattern } from '../../config/pattern.js';
import type { Readback } from '../../config/schema.js';
import type { Answer } from './answer.js';

/** A parsed JSON value. `written` is the same value with each number kept as its original text. */
interface JsonValue {
  readonly value: unknown;
  readonly written: unknown;
}

const DEEPEST_SHOWN = 20;

/**
 * Returns null if the text is not JSON. It parses twice, the second time with numbers quoted,
 * because Node 20 has no other way to keep a number's exact digits.
 */
export function parseJson(text: string): JsonValue | null {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return null;
  }
  let inString = false;
  const quoted = text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : `"${token}"`;
  });
  return { value, written: JSON.parse(quoted) };
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function child({ value, written }: JsonValue, key: string): JsonValue | undefined {
  if (!isContainer(value) || !isContainer(written) || !Object.hasOwn(value, key)) return undefined;
  if (Array.isArray(value) && key === 'length') return undefined;
  return { value: value[key], written: written[key] };
}

/** Follows an RFC 6901 pointer as far as it leads. `at` is the part that was followed. */
export function lookUp(document: JsonValue, pointer: string): { at: string; found: JsonValue } {
  let [at, found] = ['', document];
  for (const token of pointer.split('/').slice(1)) {
    const next = child(found, token.replaceAll('~1', '/').replaceAll('~0', '~'));
    if (!next) break;
    [at, found] = [`${at}/${token}`, next];
  }
  return { at, found };
}

function isSameNumber(expected: unknown, value: number, written: string): boolean {
  const digits = /^(-?\d+)(\.0+)?$/.exec(written)?.[1];
  if (digits === undefined || Number.isSafeInteger(value)) return expected === value;
  if (typeof expected === 'number') {
    return Number.isInteger(expected) && String(BigInt(expected)) === digits;
  }
  // A check file can hold an integer this large only in quotes.
  return (
    (typeof expected === 'string' || typeof expected === 'bigint') && digits === String(expected)
  );
}

export function isEqual(expected: unknown, actual: JsonValue): boolean {
  const { value, written } = actual;
  if (typeof value === 'number') return isSameNumber(expected, value, written as string);
  if (!isContainer(expected) || !isContainer(value)) return expected === value;
  return (
    Array.isArray(expected) === Array.isArray(value) &&
    Object.keys(expected).length === Object.keys(value).length &&
    Object.entries(expected).every(([key, item]) => {
      const found = child(actual, key);
      return found !== undefined && isEqual(item, found);
    })
  );
}

/** As JSON on one line, with numbers as they were written. */
function showJson(json: JsonValue, depth = 0): string {
  const { value, written } = json;
  if (typeof value === 'number' || typeof value === 'bigint') return String(written);
  if (!isContainer(value)) return JSON.stringify(value);
  if (depth === DEEPEST_SHOWN) return '…';
  const items = Object.keys(value).map((key) => {
    const shown = showJson(child(json, key) as JsonValue, depth + 1);
    return Array.isArray(value) ? shown : `${JSON.stringify(key)}: ${shown}`;
  });
  return Array.isArray(value) ? `[${items.join(', ')}]` : `{${items.join(', ')}}`;
}

/** Neither value is shortened yet, so that secrets can be masked first. */
export interface Difference {
  readonly expected: string;
  readonly got: string;
}

function quote(text: string): string {
  return text === '' ? 'an empty answer' : JSON.stringify(text.replace(/\r?\n$/, ''));
}

function statusDifferences({ url, status: wanted }: Readback, { status }: Answer): Difference[] {
  const isRight =
    wanted === undefined && url ? status >= 200 && status < 300 : status === (wanted ?? 0);
  if (isRight) return [];
  const expected = url ? `status ${wanted ?? '2xx'}` : `exit code ${wanted ?? 0}`;
  return [{ expected, got: String(status) }];
}

function textDifferences({ name, contains = [], matches }: Readback, text: string): Difference[] {
  const lines = text.replaceAll('\r\n', '\n');
  const unmet = [contains]
    .flat()
    .filter((part) => !text.includes(part) && !lines.includes(part))
    .map((part) => `text that contains ${JSON.stringify(part)}`);
  if (matches !== undefined) {
    const matcher = compilePattern(matches, `the read-back "${name}"`).matcher(lines);
    // No line starts after the last line break, so `^$` must not find one there.
    const isFound = matcher.find() && !(lines.endsWith('\n') && matcher.start() === lines.length);
    if (!isFound) unmet.push(`text that matches /${matches}/`);
  }
  const got = unmet.length > 0 ? quote(text) : '';
  return unmet.map((expected) => ({ expected, got }));
}

function jsonDifferences({ json }: Readback, text: string): Difference[] {
  const wanted = Object.entries(json);
  if (wanted.length === 0) return [];
  const document = parseJson(text);
  if (!document) return [{ expected: 'JSON', got: quote(text) }];
  return wanted.flatMap(([pointer, value]) => {
    const { at, found } = lookUp(document, pointer);
    if (at === pointer && isEqual(value, found)) return [];
    const expected = `${pointer || 'the answer'} to be ${showJson({ value, written: value })}`;
    const place = at === pointer ? '' : `nothing there: ${at || 'the answer'} is `;
    return [{ expected, got: place + showJson(found) }];
  });
}

/** Lists how the answer differs from what is expected. The list is empty if it is right. */
export function compareAnswer(readback: Readback, answer: Answer): Difference[] {
  return [
    ...statusDifferences(readback, answer),
    ...textDifferences(readback, answer.text),
    ...jsonDifferences(readback, answer.text),
  ];
}
