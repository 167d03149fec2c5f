import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isEqual, lookUp, parseJson } from '../../src/checks/readback/compare.js';

test('a pointer finds the value that was put there, and nothing past it', () => {
  const key = fc.string({
    unit: fc.constantFrom('~', '/', '0', '1', '"', '\\', 'é'),
    maxLength: 4,
  });
  const steps = fc.array(fc.oneof(key, fc.nat(3)), { maxLength: 5 });
  const property = fc.property(steps, fc.jsonValue({ maxDepth: 2 }), (path, leaf) => {
    const nested = path.reduceRight<unknown>(
      (inner, step) =>
        typeof step === 'number' ? [...Array(step).fill(null), inner] : { [step]: inner },
      leaf,
    );
    const pointer = path
      .map((step) => `/${String(step).replace(/[~/]/g, (mark) => (mark === '~' ? '~0' : '~1'))}`)
      .join('');
    const document = parseJson(JSON.stringify(nested))!;
    const { at, found } = lookUp(document, pointer);
    expect([at, JSON.stringify(found.value)]).toEqual([pointer, JSON.stringify(leaf)]);
    expect(isEqual([leaf], found)).toBe(false);
    expect(lookUp(document, `${pointer}/no such key`).at).toBe(pointer);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('only what the document holds can be pointed at', () => {
  const document = parseJson('{"a": [1, 2], "s": "text"}')!;
  for (const pointer of ['/a/length', '/a/01', '/a/-', '/a/2', '/s/0', '/constructor']) {
    expect(lookUp(document, pointer).at).not.toBe(pointer);
  }
});

test.each([
  ['9007199254740993', '9007199254740993', true],
  ['9007199254740993', 9007199254740993n, true],
  ['9007199254740993', 9007199254740992, false],
  ['9007199254740993', '9007199254740992', false],
  ['3.0', 3, true],
  ['3', '3', false],
  ['{"a": [1], "b": "2"}', { b: '2', a: [1] }, true],
  ['{"a": 1, "b": 2}', { a: 1 }, false],
  ['[]', {}, false],
])('%s against %p is %p', (text, expected, same) => {
  expect(isEqual(expected, parseJson(text)!)).toBe(same);
});
