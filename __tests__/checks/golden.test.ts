import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import Papa from 'papaparse';
import { golden } from '../../src/config/schema.js';
import { compareGolden } from '../../src/checks/golden/check.js';
import { maskSecrets } from '../../src/sandbox/mask.js';

const SEEDED = { seed: 6, numRuns: 300 };
const SECRET = 'hunter2-hunter2';
const compare = (expected, output, keys = {}) =>
  compareGolden(
    golden.parse({ output: 'out', expected: 'want', ...keys }),
    { expected: Buffer.from(expected), output: Buffer.from(output) },
    (text) => maskSecrets(text, [SECRET]),
  );
const csv = (expected, output, keys = {}) => compare(expected, output, { mode: 'csv', ...keys });
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const latin1 = (text: string) => Buffer.from(text, 'latin1');

describe('text', () => {
  test('line endings, a byte-order mark and UTF-16 make no difference', () => {
    for (const saved of [
      'é\r\nb\r\n',
      '\ufeffé\nb\n',
      utf16('é\r\nb\n'),
      utf16('é\nb\n').swap16(),
    ]) {
      expect(compare('é\nb\n', saved)).toBeNull();
    }
  });

  test.each([
    ['a\nb\nc\n', 'a\nb \nc\n', ['line 2: expected "b", got "b "']],
    ['a\nb\nc\n', 'a\nc\nd\n', ['expected line 2 is missing: "b"', 'line 3 is not expected: "d"']],
    ['a\n', 'a\n\n', ['line 2 is not expected: ""']],
    ['a\n', '', ['expected line 1 is missing: "a"']],
    ['a\n', 'a', ['only the expected file ends with a line break']],
    ['a b', 'a\u00a0b\x1b', ['line 1: expected "a b", got "a\\u{a0}b\\u001b"']],
    ['é', latin1('é'), [expect.stringContaining('the output is not valid UTF-8')]],
  ])('%j against %j', (expected, output, details) => {
    expect(compare(expected, output)).toMatchObject({ code: 'golden_mismatch', details });
  });

  test('bytes that are not text never decode alike', () => {
    expect(compare('\ufffd', latin1('\xff'))?.code).toBe('golden_mismatch');
    expect(compare(utf16('\ud800'), utf16('\ud801'))?.code).toBe('golden_mismatch');
    expect(compare('\0\r\n', '\0\n')?.message).toContain('binary');
    const high = Array.from({ length: 128 }, (_, at) => Buffer.from([128 + at]));
    for (const check of [compare, csv]) {
      expect(high.filter((a, at) => check(a, high[(at + 1) % 128]) === null)).toEqual([]);
    }
  });

  test('files that differ in one byte never match, even as broken UTF-8 or UTF-16', () => {
    const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
    const byte = fc.constantFrom(0x41, 0x80, 0x81, 0xa9, 0xc3, 0xd8, 0xd9, 0xdc, 0xfd, 0xff);
    const bytes = fc.array(byte, { maxLength: 4 });
    fc.assert(
      fc.property(mark, bytes, byte, byte, bytes, (mark, before, a, b, after) => {
        fc.pre(a !== b);
        const file = (middle: number) => [...mark, ...before, middle, ...after];
        expect(compare(file(a), file(b))).not.toBeNull();
        expect(csv(file(a), file(b))).not.toBeNull();
      }),
      SEEDED,
    );
  });

  test('a replacement character that a UTF-16 file really holds is text', () => {
    expect(compare('a\ufffd', utf16('a\ufffd'))).toBeNull();
    expect(compare('a\ufffd', utf16('a\ud800'))).not.toBeNull();
  });

  test('a long line is shown where it differs, and no part of a secret is', () => {
    for (let length = 0; length < 150; length += 7) {
      const start = 'x'.repeat(length);
      for (const check of [compare, csv]) {
        const shown = check(`h\n${start}hunter2-old\n`, `h\n${start}${SECRET}\n${start}${SECRET}`);
        expect(shown?.details?.[0]).toContain('***');
        expect(shown?.details?.join().split('got')[1]).not.toContain('hu');
      }
    }
  });
});

describe('CSV cells', () => {
  test.each([
    ['1.0', '1.1', 0.1, true],
    ['1.0', '1.1000000000000000001', 0.1, false],
    ['1000000.3', '1000000.1', 0.2, true],
    ['0.0000003', '2e-07', 1e-7, true],
    ['1', '1.00', 0, true],
    ['-0.0', '0', 0, true],
    ['1500', '1.5E+3', 0, true],
    ['0.1', '0.10000000000000000', 0, true],
    ['0.1', '0.10000000000000001', 0, false],
    ['1e-400', '0', 0, false],
    ['007', '7', 1, false],
    ['1e5', '100000', 1, false],
    ['0e1', '0e2', 0, false],
    ['+4930123', '4930123', 0, false],
    ['12345678901234567890', '12345678901234567891', 5, false],
    ['0x10', '16', 1, false],
    ['', '0', 1, false],
    ['NaN', '0', 1, false],
    ['NaN', 'NaN', 1, true],
    ['1e+998', '1e+999', 1, false],
    ['"1,5"', '"1,50"', 0, false],
  ])('%s and %s at %d: %s', (a, b, tolerance, matches) => {
    for (const sort_rows of [false, true]) {
      expect(csv(`v,k\n${a},x`, `v,k\n${b},x\n`, { tolerance, sort_rows }) === null).toBe(matches);
    }
  });

  test('the tolerance is inclusive, to the last digit', () => {
    const decimal = (units: number) => (units / 1000).toFixed(3);
    fc.assert(
      fc.property(fc.integer(), fc.nat(5000), fc.integer({ min: -1, max: 1 }), (a, gap, over) => {
        const keys = { tolerance: Number(decimal(gap)) };
        const found = csv(`v\n${decimal(a)}`, `v\n${decimal(a + gap + over)}\n`, keys);
        expect(found === null).toBe(Math.abs(gap + over) <= gap);
      }),
      SEEDED,
    );
  });

  test('a lost row does not make the rows after it look wrong', () => {
    expect(csv('id,v\n1,a\n2,b\n3,c\n4,d', 'id,v\n1,a\n3,c\n4,e')?.details).toEqual([
      'expected row 3 is missing: "2,b"',
      'row 4 (expected row 5), column "v": expected "d", got "e"',
      'expected 4 rows below the header, got 3',
    ]);
  });

  test('names the first 20 differences, and the total', () => {
    const rows = (value: string) => `id,v\n${`1,${value}\n`.repeat(30)}`;
    const found = csv(rows('a'), rows('b'));
    expect(found?.message).toContain('30 differences, the first 20 shown');
    expect(found?.details).toHaveLength(20);
    expect(found?.details?.[0]).toBe('row 2, column "v": expected "a", got "b"');
  });
});

describe('CSV as people save it', () => {
  const CLEAN = 'name,price\nZoë €,1.5\n"a,b",1.234\n';

  test.each([
    ['semicolons and decimal commas', 'name;price\r\nZoë €;1,5\r\na,b;1,234\r\n'],
    ['tabs in UTF-16', utf16('name\tprice\r\nZoë €\t1,50\r\na,b\t1,234\r\n')],
    ['sep=', '\ufeffsep=:\r\nname:price\r\nZoë €:1.5\r\na,b:1.234'],
    ['Windows-1252', latin1('name,price\nZo\xeb \x80,1.5\n"a,b",1.234\n')],
    ['rows of spaces', 'name,price\n  \nZoë €,1.5\n , \n"a,b",1.234\n'],
    ['empty rows and columns', ';;;\n\nname;price;;\nZoë €;1.5;;\n;;;\r\na,b;1.234;;\r\r'],
  ])('%s', (_, saved) => {
    expect([csv(CLEAN, saved), csv(saved, CLEAN, { sort_rows: true })]).toEqual([null, null]);
    expect(csv(CLEAN.replace('1.5', '1.6'), saved)?.message).toContain('(1 difference)');
  });

  test.each([
    ['a,b\nx,1.234', 'a\tb\nx\t1,234', 'unclear decimal comma'],
    ['a,b\nx,1234.5', 'a;b\nx;1.234,5', 'thousands separator'],
    ['a,b\nx,1.5', 'a,b\nx,1,5', 'past the header'],
    ['a,b\nx,1', 'Report\na,b\nx,1', 'the header'],
    ['a,b\nx,1', 'a,b\nx,"1', 'not closed, or text after one, in row 2'],
    ['a,b\nx,1', Buffer.from('a,b\nx,1', 'utf16le'), 'no byte-order mark'],
    ['a,b\nx,1', '', 'the output is empty'],
    ['a,b\nx,1', 'b,a\n1,x', 'columns are the same, in another order'],
    ['a, b\nx,1', 'a,b\nx,1', 'spaces count'],
    ['a\nTRUE', 'a\ntrue', 'case counts'],
    ['a;b\nx;1,23457E+19', 'a,b\nx,12345678901234567890', 'a spreadsheet rounds long ids'],
    ['a\n1\n2', 'a\n2\n1', 'sort_rows = true'],
  ])('%j against %j names the cause', (expected, output, cause) => {
    const found = csv(expected, output);
    expect([found?.code, JSON.stringify(found)]).toEqual([
      expect.stringMatching(/^golden_(mismatch|unreadable)$/),
      expect.stringContaining(cause),
    ]);
  });

  test('a broken expected file is not held against the change', () => {
    expect(csv('a\n"1', 'a\n1')).toMatchObject({ code: 'golden_unusable' });
  });

  test('limits are enforced, and rows survive the cut between chunks', () => {
    expect(compare('a', '\n'.repeat(2_000_001))?.message).toContain('limit of 2000000 lines');
    expect(csv('a', `a\n${'x'.repeat(3_000_000)}`)?.message).toContain('over a million characters');
    expect(csv('a', 'x,'.repeat(17_000))?.message).toContain('limit of 16384 columns');
    const wide = `${'x,'.repeat(10_000)}\n${'1\n'.repeat(2001)}`;
    expect(csv('a', wide)?.message).toContain('limit of 20000000 cells');
    const long = `a,b\n${`"${'""\n'.repeat(99)}",1\n`.repeat(8000)}`;
    expect(csv(long, `\n${long}`)).toBeNull();
    expect(csv(long, `${long}x,2`)?.details?.[0]).toBe('row 8002 is not expected: "x,2"');
  });

  test('any table reads the same with any separator, and not with a cell changed', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a1,;\t"\n é'), maxLength: 5 });
    const table = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(table, fc.constantFrom(',', ';', '\t', '|'), (rows, delimiter) => {
        const clean = Papa.unparse([['a', 'b'], ...rows], { newline: '\n' });
        expect(csv(clean, Papa.unparse([['a', 'b'], ...rows], { delimiter }))).toBeNull();
        const changed = [['a', 'b'], [`${rows[0][0]}z`, rows[0][1]], ...rows.slice(1)];
        expect(csv(clean, Papa.unparse(changed, { delimiter }))?.code).toBe('golden_mismatch');
      }),
      SEEDED,
    );
  });
});

describe('sort_rows', () => {
  test('counts duplicates, and finds the changed cell by its id', () => {
    expect(csv('a\nx\nx\ny', 'a\ny\nx\ny', { sort_rows: true })?.details).toEqual([
      'expected row 3 is missing: "x"',
      'row 4 is not expected: "y"',
    ]);
    expect(csv('id,v\n1,5\n2,6', 'id,v\n2,7\n1,5', { sort_rows: true })?.details).toEqual([
      'row 2 (expected row 3), column "v": expected "6", got "7"',
    ]);
  });

  test('agrees with trying every order', () => {
    const canPair = (left: number[][], right: number[][], gap: number) =>
      left.length === 0 ||
      right.some(
        (row, at) =>
          row.every((value, column) => Math.abs(value - left[0][column]) <= gap) &&
          canPair(left.slice(1), right.toSpliced(at, 1), gap),
      );
    const write = (rows: number[][]) =>
      `a,b,c\n${rows.map((row) => row.map((value) => value / 10).join()).join('\n')}`;
    const row = fc.tuple(fc.nat(4), fc.nat(3), fc.nat(2));
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.array(fc.tuple(row, row), { maxLength: 7 }), fc.nat(3), (pairs, gap) => {
        const [left, right] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)];
        const keys = { sort_rows: true, tolerance: gap / 10 };
        const code = csv(write(left), `${write(right)}\n`, keys)?.code;
        expect(code).toBe(canPair(left, right, gap) ? undefined : 'golden_mismatch');
        expect(csv(write(left), write(left.toReversed()), keys)).toBeNull();
        outcomes.add(code);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
    expect(outcomes.size).toBe(2);
  });
});
