import { decodeMixedText } from '../../lib/mixed-text.js';
import { decodeText } from '../../lib/text.js';

export interface Content {
  /** With `\n` between lines, and no NUL. */
  readonly text: string;
  /** Then `text` has only the lines that read as text; the others are blank. */
  readonly isBinary: boolean;
}

const NOT_TEXT = /(?![\t\n\v\f\r])[\p{Cc}\ufffd]/gu;
const SAMPLE = 8000;
const BINARY_SHARE = 0.05;
// Shorter runs of letters turn up by chance in compressed data.
const SHORTEST_LINE = 8;

function readableLines(text: string): string {
  const isReadable = (line: string): boolean =>
    line.length >= SHORTEST_LINE && line.search(NOT_TEXT) === -1;
  return text.replace(/[^\n]+/g, (line) => (isReadable(line) ? line : ''));
}

function isMostlyText(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  return (sample.match(NOT_TEXT)?.length ?? 0) <= sample.length * BINARY_SHARE;
}

/** Lines of UTF-8 behind a UTF-16 mark, which a shell would still run. Real UTF-16 has none. */
function behindFalseMark(bytes: Buffer): string {
  if (!['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))) return '';
  return readableLines(bytes.toString().replaceAll('\r\n', '\n')).trimEnd().replace(/^\n+/, '\n');
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** A file as a scan reads it. No byte that is put into a text file hides the rest of it. */
export function readContent(bytes: Buffer): Content {
  const hidden = behindFalseMark(bytes);
  const decoded = decodeText(bytes) + hidden;
  // Without its NULs, UTF-16 that lacks a mark is plain text too.
  const text = decoded.replaceAll('\0', '');
  const isBinary = text.length < decoded.length && !isMostlyText(text);
  if (isBinary) return { text: readableLines(withLineFeeds(decoded)), isBinary };
  const whole = text.includes('\ufffd') ? decodeMixedText(bytes) + hidden : text;
  return { text: withLineFeeds(whole.replaceAll('\0', '')), isBinary };
}
