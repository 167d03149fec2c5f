import { stripVTControlCharacters } from 'node:util';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { ensureString } from 'ensure-string';

// `ensureString` uses the global TextDecoder. Some releases of Node, 20.20 among them, read
// Windows-1252 as Latin-1 and so lose `€` and curly quotes. This polyfill follows the standard.
globalThis.TextDecoder = TextDecoder;

/** Reads UTF-8, UTF-16 with a byte-order mark, and Windows-1252. The library tells them apart. */
export function decodeText(bytes: Uint8Array): string {
  return ensureString(bytes);
}

/** Decodes a UTF-8 or UTF-16 file that is too large to hold in memory, one chunk at a time. */
export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? undefined);
    yield decoder.decode(chunk, { stream: true });
  }
}

export function hasUtf16Mark(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes)?.startsWith('utf-16') ?? false;
}

/** Strips whatever could move a cursor, recolour a terminal or reorder letters. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\ufffd');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

/** Shortens text to at most `limit` characters, without splitting a surrogate pair. */
export function truncate(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Lists the first few items, and says how many more there are. */
export function listSome(items: readonly string[], most = 3, total = items.length): string {
  const shown = items.slice(0, most);
  const more = total - shown.length;
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Shortens a commit id for display. A branch name is returned as it is. */
export function shortRevision(revision: string): string {
  return revision.replace(/^([0-9a-f]{12})[0-9a-f]{28,}$/, '$1');
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** File names and output need not be UTF-8. As `latin1`, each of their bytes is one character. */
export const toLatin1 = (text: string): string => Buffer.from(text).toString('latin1');
export const fromLatin1 = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();
