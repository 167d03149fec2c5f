import { expect, test } from '@jest/globals';
import { declaringUtf8 } from '../../src/languages/parse.js';
import { decodeText } from '../../src/lib/text.js';

test.each([
  ['cp1251', [0xf7, 0xb8, 0xf0], 'чёр'],
  ['koi8_r', [0xde, 0xa3, 0xd2], 'чёр'],
  ['shift_jis', [0x95, 0x5c, 0x83, 0x5c], '表ソ'],
  ['latin-1', [0xe9], 'é'],
])('a Python file in %s keeps its text when it is written as UTF-8', (name, bytes, word) => {
  const parts = [`# coding: ${name}\nA = "`, bytes, '"\n'];
  const text = decodeText(Buffer.concat(parts.map((part) => Buffer.from(part))));
  const once = declaringUtf8(new Map([['a.py', text]]));
  expect(declaringUtf8(once).get('a.py')).toBe(`# coding: utf-8\nA = "${word}"\n`);
});
