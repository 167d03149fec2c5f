import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decodeChunks, decodeText } from '../../src/lib/text.js';

const SEEDED = { seed: 6, numRuns: 300 };
const anyText = fc.string({ unit: 'binary' }).filter((text) => !text.startsWith('\ufeff'));
const UNICODE: [string, (text: string) => Buffer][] = [
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16 LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
];

test.each(UNICODE)('any text saved as %s reads back the same', (_, save) => {
  fc.assert(
    fc.property(anyText, (text) => decodeText(save(text)) === text),
    { ...SEEDED, examples: [['é'], ['Müller'], ['# coding: latin-1\nZoë']] },
  );
});

test.each(UNICODE)('a chunk of %s may end inside a character', async (_, save) => {
  const bytes = save('abc Zoë 😀');
  for (let cut = 3; cut < bytes.length; cut++) {
    let text = '';
    const chunks = Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    for await (const piece of decodeChunks(chunks)) text += piece;
    expect(text).toBe('abc Zoë 😀');
  }
});

test('Windows-1252 is read, with the characters that Latin-1 lacks', () => {
  expect(decodeText(Buffer.from('\x93Zo\xeb\x94 \x80', 'latin1'))).toBe('“Zoë” €');
});
