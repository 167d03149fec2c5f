import { decodeWindows } from '../../lib/mixed-text.js';

export const LIMIT_MIB = 100;
export const MOST_LINES = 2_000_000;

/** Why a file cannot be compared. The message goes on from the file's name. */
export class Unreadable extends Error {
  readonly side: Side;

  constructor(side: Side, message: string) {
    super(message);
    this.side = side;
  }
}

export type Side = 'expected' | 'output';

export interface Decoded {
  /** With `\n` for each line ending, unless it is binary. */
  readonly text: string;
  readonly isUnicode: boolean;
  readonly isBinary: boolean;
}

/** Never by way of the replacement character, which would make different bytes alike. */
function decodeUnicode(bytes: Uint8Array): string | undefined {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function hasTooManyLines(text: string): boolean {
  const ending = /\r\n?|\n/g;
  let lines = 0;
  while (lines <= MOST_LINES && ending.test(text)) lines++;
  return lines > MOST_LINES;
}

/** What is not Unicode is read as Windows-1252, where each byte has a character of its own. */
export function decode(bytes: Uint8Array, side: Side): Decoded {
  const unicode = decodeUnicode(bytes);
  const text = unicode ?? decodeWindows(bytes);
  if (hasTooManyLines(text)) {
    throw new Unreadable(side, `has more than the limit of ${MOST_LINES} lines: split it`);
  }
  const isBinary = text.includes('\0');
  return {
    text: isBinary ? text : text.replace(/\r\n?/g, '\n'),
    isUnicode: unicode !== undefined,
    isBinary,
  };
}
