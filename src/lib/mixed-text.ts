import { decodeText } from './text.js';

const CHARACTERS_OR_STRAY_BYTE =
  /((?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}){1,1000})|[\x80-\xff]/g;

/** Without `stream`, some releases of Node take a short cut that reads Latin-1 instead. */
export function decodeWindows(bytes: Uint8Array): string {
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/**
 * As `decodeText`, but a byte that is not UTF-8 is read as Windows-1252. Byte by byte, so that one
 * stray byte does not change how the rest is read.
 */
export function decodeMixedText(bytes: Buffer): string {
  const unicode = decodeText(bytes);
  if (!unicode.includes('\ufffd') || /^(fffe|feff)/.test(bytes.toString('hex', 0, 2)))
    return unicode;
  const windows = decodeWindows(bytes);
  return bytes
    .toString('latin1')
    .replace(CHARACTERS_OR_STRAY_BYTE, (_, characters: string | undefined, at: number) =>
      characters ? Buffer.from(characters, 'latin1').toString() : windows.charAt(at),
    )
    .replace(/^\ufeff/, '');
}
