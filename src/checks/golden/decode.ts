import { isUtf8 } from 'node:buffer';
import { decodeText, hasUtf16Mark } from '../../lib/text.js';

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
