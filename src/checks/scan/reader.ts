import { isUtf8 } from 'node:buffer';
import { decodeText, hasUtf16Mark } from '../../lib/text.js';

// A change chooses its files' bytes, and so how they are decoded. One stray byte makes a UTF-8 file
// read as Windows-1252, and two bytes at its start make it read as UTF-16, yet a shell or a compiler
// still takes it for UTF-8. So the scan searches such a file both ways.

export interface Content {
  /** Each way to read the file; most files have one. Lines end in `\n`, and NULs are left out. */
  readonly readings: readonly string[];
  /** In a binary file, every line that is not plain text is left blank. */
  readonly isBinary: boolean;
}

const NOT_TEXT = /(?![\t\n\v\f\r])[\p{Cc}\ufffd]/gu;
const BEYOND_ASCII = /[\x80-\ufffc]/;
const SAMPLE_LENGTH = 8000;
const BINARY_SHARE = 0.05;
// Shorter runs of letters turn up by chance in compressed data.
const SHORTEST_LINE = 8;

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function withoutNuls(text: string): string {
  return text.replaceAll('\0', '');
}

function plainLinesOnly(text: string): string {
  const isPlain = (line: string): boolean =>
    line.length >= SHORTEST_LINE && line.search(NOT_TEXT) === -1;
  return withLineFeeds(text).replace(/[^\n]+/g, (line) => (isPlain(line) ? line : ''));
}

/** A NUL alone does not make a file binary: UTF-16 with no byte-order mark is full of them. */
function looksBinary(text: string): boolean {
  if (!text.includes('\0')) return false;
  const sample = withoutNuls(text).slice(0, SAMPLE_LENGTH);
  return (sample.match(NOT_TEXT)?.length ?? 0) > sample.length * BINARY_SHARE;
}

export function readContent(bytes: Buffer): Content {
  const decoded = decodeText(bytes);
  const isBinary = looksBinary(decoded);
  const tidy = (text: string): string =>
    isBinary ? plainLinesOnly(text) : withLineFeeds(withoutNuls(text));
  if (isUtf8(bytes)) return { readings: [tidy(decoded)], isBinary };

  const asUtf8 = bytes.toString().replace(/^\ufeff/, '');
  if (hasUtf16Mark(bytes)) {
    // Real UTF-16 has no lines of plain UTF-8.
    const behindMark = plainLinesOnly(asUtf8).trimEnd();
    return { readings: behindMark ? [tidy(decoded), behindMark] : [tidy(decoded)], isBinary };
  }
  if (isBinary) return { readings: [tidy(asUtf8)], isBinary };
  // Real Windows-1252 has no UTF-8 characters beyond ASCII.
  const readings = BEYOND_ASCII.test(asUtf8) ? [asUtf8, decoded] : [decoded];
  return { readings: readings.map(tidy), isBinary };
}
