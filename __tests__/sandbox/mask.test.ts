import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Masker, maskSecrets } from '../../src/sandbox/mask.js';
import { OutputRecord } from '../../src/sandbox/output.js';

test('masks overlapping secrets whole, and ignores empty ones', () => {
  expect(maskSecrets('x abcdef y', ['abcd', 'cdef', '', ' '])).toBe('x *** y');
});

test('masks the lines and the common encodings of a secret', () => {
  const secret = 'first "line"\nsecond/line!';
  const forms = ['second/line!', encodeURIComponent(secret), JSON.stringify(secret)];
  expect(maskSecrets(forms.join(' '), [secret])).toBe('*** *** "***"');
  expect(maskSecrets(btoa('twelve bytes'), ['twelve bytes'])).toBe('***');
});

test('gives the same text however the stream is cut, with no secret left', () => {
  const text = (minLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'é'), minLength, maxLength: 5 });
  const property = fc.property(
    fc.array(text(0)),
    fc.array(text(1), { maxLength: 3 }),
    (chunks, secrets) => {
      const masker = new Masker(secrets);
      const parts = chunks.map((chunk) => masker.push(Buffer.from(chunk)));
      const masked = Buffer.concat([...parts, masker.end()]).toString();
      expect(masked).toBe(maskSecrets(chunks.join(''), secrets));
      expect(secrets.filter((secret) => masked.includes(secret))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the tail starts at a whole character', () => {
  const record = new OutputRecord({ secrets: [] });
  record.push(Buffer.from('€'.repeat(5000)));
  expect(record.end().outputTail).toBe('€'.repeat(2730));
});
