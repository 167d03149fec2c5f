import { TextDecoder } from 'node:util';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { orUndefined } from '../../lib/errors.js';

const CODING_LINE = /^((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;
/** The standard's names for the encodings that Python spells in another way. */
const LABELS: Readonly<Record<string, string>> = {
  cp932: 'shift-jis',
  cp936: 'gbk',
  cp949: 'euc-kr',
  cp950: 'big5',
};

/** A file that is not UTF-8 was read as Windows-1252, which keeps its bytes for the encoding that it names. */
export function declareUtf8(text: string): string {
  const name = CODING_LINE.exec(text)?.[2]?.toLowerCase().replaceAll('_', '-');
  if (name === undefined || /^utf-?8/.test(name)) return text;
  const decode = (): string =>
    new TextDecoder(LABELS[name] ?? name).decode(windows1252fromString(text));
  return (orUndefined(decode) ?? text).replace(CODING_LINE, '$1utf-8');
}
