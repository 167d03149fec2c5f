import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { digestOf } from '../../src/lib/digest.js';
import { openReceipt, serializeReceipt } from '../../src/receipt/seal.js';
import { sampleReceipt } from '../support/receipts.js';

const open = (json: string | Buffer) => openReceipt(Buffer.from(json), 'r.json');
const EDITED = 'was edited after it was sealed';

function allPaths(value: any, path: string[] = []): string[][] {
  const children = value && typeof value === 'object' ? Object.keys(value) : [];
  return children.flatMap((key) => [[...path, key], ...allPaths(value[key], [...path, key])]);
}

test('hashes the RFC 8785 form', () => {
  const value = {
    b: 1,
    10: 2,
    2: 3,
    a: [1e21, 1e-7, -0, 4.5, 0.1 + 0.2],
    é: '\n\u001f/€',
    A: null,
  };
  expect(digestOf(value)).toBe('dd47d2e43df1ec0a2d6a1e2be9dbe3eb30ff428d670a94e6febf71ada8a5f740');
});

test('any claim, even half a surrogate pair, seals and opens', () => {
  const unit = fc.oneof(fc.constantFrom('\ud83d', '"', '\\', ':'), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const receipt = sampleReceipt({ claim: { text, status: 'supported' } });
      expect(open(serializeReceipt(receipt)).receipt).toEqual(receipt);
    }),
    { seed: 3 },
  );
});

test('changing or removing any field is an edit', () => {
  const receipt = sampleReceipt();
  fc.assert(
    fc.property(
      fc.constantFrom(...allPaths(receipt)),
      fc.option(fc.jsonValue(), { nil: undefined }),
      (path, value) => {
        const copy = JSON.parse(JSON.stringify(receipt));
        path.slice(0, -1).reduce((table, key) => table[key], copy)[path.at(-1)] = value;
        fc.pre(JSON.stringify(copy) !== JSON.stringify(receipt));
        expect(() => open(JSON.stringify(copy))).toThrow(EDITED);
      },
    ),
    { seed: 4, numRuns: 400 },
  );
});

test.each([
  ['an unknown field', '{', '{"extra":1,'],
  ['a prototype key', '{', '{"__proto__":{},'],
  ['a repeated key', '{', '{"verdict":"verified",'],
  ['a repeated key, spaced', '{', '{"verdict"\n :"verified",'],
  ['a repeated key, escaped', '{', '{"\\u0076erdict":"verified",'],
  ['a repeated key, nested', '"claim":{', '"claim":{"status":"supported",'],
  ['a number out of range', '{', '{"extra":1e999,'],
])('%s is an edit', (_, find, put) => {
  expect(() => open(JSON.stringify(sampleReceipt()).replace(find, put))).toThrow(EDITED);
});

test('reformatting is no edit', () => {
  const receipt = sampleReceipt();
  const reordered = Object.fromEntries(Object.entries(receipt).reverse());
  const json = JSON.stringify(reordered, null, '\t')
    .replace('0.42', '4.20e-1')
    .replaceAll('/', '\\/');
  const saved = Buffer.from(`\ufeff${json.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(open(saved).receipt).toEqual(receipt);
});

test('fields of a later release are kept, under the seal', () => {
  const receipt = sampleReceipt({ later: [1] } as any);
  expect(open(serializeReceipt(receipt)).stored.later).toEqual([1]);
});

test.each(['', 'null', '[]', '{"name":"x"}', '{"schema":"countercheck.receipt/v1"'])(
  '%j is no receipt',
  (text) => {
    expect(() => open(text)).toThrow('is not a Countercheck receipt');
  },
);
