import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';
import { decodeText, hasUtf16Mark, truncate } from '../../lib/text.js';

export const LIMIT_MIB = 100;
export const MOST_LINES = 2_000_000;

/** Says why a file cannot be compared. The message is written to follow the file's name. */
export class Unreadable extends Error {
  readonly side: Side;
  readonly remedy: string | undefined;

  constructor(side: Side, message: string, remedy?: string) {
    super(message);
    this.side = side;
    this.remedy = remedy;
  }
}

export type Side = 'expected' | 'output';

interface Decoded {
  /** Every line ending is `\n`, unless the file is binary. */
  readonly text: string;
  /** False if the file was read as Windows-1252. */
  readonly isUnicode: boolean;
  /** A binary file matches only a file with the same bytes. */
  readonly isBinary: boolean;
}

/**
 * Only broken UTF-16 loses bytes in decoding: every fault in it becomes U+FFFD, so two different
 * files could give the same text. Encoding the text again shows whether that happened.
 */
function lostBytes(bytes: Uint8Array, text: string): boolean {
  if (!hasUtf16Mark(bytes) || !text.includes('\ufffd')) return false;
  const encodedAgain = Buffer.from(`\ufeff${text}`, 'utf16le');
  return !encodedAgain.equals(bytes) && !encodedAgain.swap16().equals(bytes);
}

function hasTooManyLines(text: string): boolean {
  const ending = /\r\n?|\n/g;
  let lines = 0;
  while (lines <= MOST_LINES && ending.test(text)) lines++;
  return lines > MOST_LINES;
}

/** Prepares a file for comparison. Throws `Unreadable` if it has too many lines. */
export function decode(bytes: Uint8Array, side: Side): Decoded {
  const text = decodeText(bytes);
  if (hasTooManyLines(text)) {
    throw new Unreadable(side, `has more than the limit of ${MOST_LINES} lines`, 'split it');
  }
  const isBinary = text.includes('\0') || lostBytes(bytes, text);
  return {
    text: isBinary ? text : text.replace(/\r\n?/g, '\n'),
    isUnicode: hasUtf16Mark(bytes) || isUtf8(bytes),
    isBinary,
  };
}

export const MOST_SHOWN = 20;
const LONGEST_QUOTE = 100;
const LEAD = 30;
/** This much text is masked before quoting. It is far longer than a secret, so none is cut in half. */
const MASKED_SPAN = 65_536;

export interface Difference {
  /** Such as `3 differences`. */
  readonly summary: string;
  readonly details: string[];
}

/** Hides secrets. It must see a value before that is cut or escaped. */
export type Mask = (text: string) => string;

function commonPrefixLength(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at;
}

/** Spells out characters that cannot be seen, since they may be the whole difference. */
function quoteMasked(text: string): string {
  return JSON.stringify(truncate(text, LONGEST_QUOTE)).replace(
    /(?! )[\p{C}\p{Z}\p{Mn}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

export function quote(text: string, mask: Mask): string {
  return quoteMasked(mask(text.slice(0, MASKED_SPAN)));
}

/** Quotes two values side by side. Long ones start just before their first difference. */
export function contrast(expected: string, got: string, mask: Mask): string {
  const from = Math.max(0, commonPrefixLength(expected, got) - MASKED_SPAN);
  const masked = (text: string): string => mask(text.slice(from, from + 2 * MASKED_SPAN));
  const [a, b] = [masked(expected), masked(got)];
  const firstDifference = commonPrefixLength(a, b);
  const show = (text: string): string =>
    quoteMasked(
      firstDifference > LONGEST_QUOTE - LEAD ? `…${text.slice(firstDifference - LEAD)}` : text,
    );
  return `expected ${show(a)}, got ${show(b)}`;
}

// Diffing is quadratic, so it sees only this many lines from the first that differs.
const WINDOW = 500;

function* differingLines(expected: string, output: string, mask: Mask): Generator<string> {
  const shared = expected.slice(0, commonPrefixLength(expected, output));
  const start = shared.lastIndexOf('\n') + 1;
  const first = shared.split('\n').length;
  const linesOf = (text: string): string[] =>
    start === text.length ? [] : text.slice(start).replace(/\n$/, '').split('\n', WINDOW);
  const [wanted, got] = [linesOf(expected), linesOf(output)];
  const parts = diffArrays(wanted, got);
  let [inExpected, inOutput] = [first, first];
  for (let part = parts.shift(); part; part = parts.shift()) {
    if (!part.added && !part.removed) {
      inExpected += part.count;
      inOutput += part.count;
      // Near the window's edge, a line's partner may lie outside it.
      if (Math.max(inExpected, inOutput) - first > WINDOW / 2 && wanted.length === WINDOW) return;
      continue;
    }
    const removed = part.removed ? part.value : [];
    const added = (part.added ? part : parts[0]?.added ? parts.shift() : undefined)?.value ?? [];
    for (let at = 0; at < Math.max(removed.length, added.length); at++) {
      const [old, now] = [removed[at], added[at]];
      if (now === undefined)
        yield `expected line ${inExpected + at} is missing: ${quote(old ?? '', mask)}`;
      else if (old === undefined)
        yield `line ${inOutput + at} is not expected: ${quote(now, mask)}`;
      else yield `line ${inOutput + at}: ${contrast(old, now, mask)}`;
    }
    inExpected += removed.length;
    inOutput += added.length;
  }
}

/** Compares two files whose bytes differ. Only line endings and the Unicode encoding may vary. */
export function compareText(
  expectedBytes: Uint8Array,
  outputBytes: Uint8Array,
  mask: Mask,
): Difference | null {
  const [expected, output] = [decode(expectedBytes, 'expected'), decode(outputBytes, 'output')];
  if (expected.isBinary || output.isBinary) {
    const which = expected.isBinary ? 'expected file' : 'output';
    const summary = `the ${which} is binary, or UTF-16 with no byte-order mark, so bytes must match`;
    return { summary, details: [] };
  }
  const isSameKindOfEncoding = expected.isUnicode === output.isUnicode;
  if (isSameKindOfEncoding && expected.text === output.text) return null;
  const lines = [...differingLines(expected.text, output.text, mask)];
  const details = lines.slice(0, MOST_SHOWN);
  if (expected.text && output.text && expected.text.endsWith('\n') !== output.text.endsWith('\n')) {
    const which = output.text.endsWith('\n') ? 'output' : 'expected file';
    details.push(`only the ${which} ends with a line break`);
  }
  if (!isSameKindOfEncoding) {
    const which = output.isUnicode ? 'expected file' : 'output';
    details.push(`the ${which} is not valid UTF-8 or UTF-16: save both files as UTF-8`);
  }
  return { summary: lines.length > 0 ? 'the first differing lines' : 'in form only', details };
}
