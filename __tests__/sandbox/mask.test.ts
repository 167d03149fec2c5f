import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { sha256 } from '../../src/lib/digest.js';
import { maskSecrets, quoteMasker } from '../../src/sandbox/mask.js';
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

test('the hash is that of the masked output, however the stream is cut', () => {
  const output = Buffer.from('a sécret, a séc and a sécret!'.repeat(150));
  const property = fc.property(fc.integer({ min: 1, max: 1500 }), (size) => {
    const record = new OutputRecord(['séc', 'sécret']);
    for (let at = 0; at < output.length; at += size) record.push(output.subarray(at, at + size));
    expect(record.end().outputSha256).toBe(sha256('a ***, a *** and a ***!'.repeat(150)));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('in quoted code, a very short secret is masked as a whole word', () => {
  expect(quoteMasker(['k9', ''])('pin("k9", ok9)')).toBe('pin("***", ok9)');
});

test('the tail starts at a whole character', () => {
  const record = new OutputRecord([]);
  record.push(Buffer.from('€'.repeat(5000)));
  expect(record.end().outputTail).toBe('€'.repeat(2730));
});

test('a failed command keeps its first and last errors, masked, however much follows them', () => {
  const record = new OutputRecord(['hunter22']);
  const noise = 'built src/error.js\n'.repeat(5000);
  const logged = 'Error: expected by a test\n'.repeat(500);
  record.push(
    Buffer.from(`a.c:1\nerror: hunter22\n${logged}${noise}TypeError: last\n  at b\n${noise}`),
  );

  const { outputTail } = record.end();

  expect(outputTail).toMatch(/^a.c:1\nerror: \*{3}\n[^]*TypeError: last\n {2}at b\n/);
  expect(outputTail.length).toBeLessThan(13_000);
});

const TOKEN = 'madeup_Zq7Xw2Lp9Rt4Vb6NkD3sHy8';

test.each([
  ['a start before our cut mark', `key = "${TOKEN.slice(0, 5)}…`, 'key = "***…'],
  ["both ends around pytest's cut", `'${TOKEN.slice(0, 6)}...${TOKEN.slice(-5)}'`, "'***...***'"],
  ["both ends around unittest's cut", `'made[21 chars]${TOKEN.slice(-5)}'`, "'***[21 chars]***'"],
  ['a start with no cut mark', `id (${TOKEN.slice(0, 16)}`, 'id (***'],
  ['a start in another colour', `"madeup_\x1b[7m${TOKEN.slice(7)}\x1b[27m"`, '"***\x1b[27m"'],
  ["a colour code in a report's spelling", `made#x1B[31m${TOKEN.slice(4)}.`, '***.'],
  ['a middle', `- ${TOKEN.slice(10, 20)}!`, '- ***!'],
])('masks %s', (_, text, masked) => {
  expect(maskSecrets(text, [TOKEN])).toBe(masked);
});

test('masks the first lines of a secret, however short they are', () => {
  expect(maskSecrets('got abc\ndef\nghi', ['abc\ndef\nghi\njkl'])).toBe('got ***');
});

test('leaves the ordinary words of a secret alone', () => {
  const text = 'running... postgres on localhost:5432 has no service_account in /home/runner/work';
  const secrets = [
    'postgres14://app:s3cr3tpw@localhost:5432/db',
    '{"type": "service_account"}',
    '/home/runner/key',
  ];
  expect(maskSecrets(text, secrets)).toBe(text);
});

test('a short secret does not break up what is left of a long one in the output', () => {
  const record = new OutputRecord(['9', TOKEN]);
  record.push(Buffer.from(`${TOKEN.slice(0, 20)}... 9`));
  expect(record.end().outputTail).toBe('***... ***');
});

test('the tail never starts inside a secret', () => {
  const record = new OutputRecord([TOKEN]);
  record.push(Buffer.from(`${TOKEN} `.repeat(2000)));
  expect(record.end().outputTail).toMatch(/^…?[* ]+$/);
});
