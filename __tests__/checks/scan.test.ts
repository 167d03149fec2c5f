import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { ScanFiles } from '../../src/checks/scan/files.js';
import { LineSearch } from '../../src/checks/scan/forbid.js';
import { ItemPattern, ItemSearch } from '../../src/checks/scan/item-search.js';
import { readContent } from '../../src/checks/scan/reader.js';
import { parseList } from '../../src/config/list-file.js';
import { compilePattern } from '../../src/config/pattern.js';

function missing(pattern: string, list: string, texts: string[], ignoreCase = false) {
  const search = new ItemSearch(parseList(list), new ItemPattern(pattern, 'a rule', ignoreCase));
  for (const text of texts) search.search(text);
  return [...search.missing].map(({ value }) => value);
}

const FAR = ' '.repeat(200);

test.each([
  ['\\b{item}\\b', 'a1\na10\na100', 'a10', ['a1', 'a100']],
  ['{item}', 'a1\na10\n10\n2', 'a10', ['2']],
  ['{item}', 'a.b\n$&\nc++', 'axb $& c++', ['a.b']],
  ['\\Q({item})\\E', 'a.b\nc', '(a.b) c', ['c']],
  ['x{{item}}', '2\n3', 'xx x{3}', ['2']],
  ['TABLE {item}|VIEW {item}', 'a\nb\nc', 'VIEW a TABLE b c', ['c']],
  ['{item}|ALL', 'x\ny', 'ALL', []],
  ['(?i){item}', 'kſ\nß\nς\n𐐀\nq', '\u212aS ẞ Σ 𐐨', ['q']],
  ['^T\\s+{item}\\s+;$', 'a\nb', `T${FAR}\n\n${FAR}a\n${FAR};\nb`, ['b']],
  ['T[^;]*{item}', 'a\nb', `T\nx\ny${FAR}\na;b`, ['b']],
  ['T(\\s+x)*\\s{item}', 'a', `T\nx\nx\nx${FAR}x\na`, []],
  ['^ *{item}', 'a', `x${FAR}a`, ['a']],
  ['\\A{item}', 'a\nb', 'a\nb', ['b']],
])('coverage of %j', (pattern, list, text, expected) => {
  expect(missing(pattern, list, [text])).toEqual(expected);
});

test('a bad pattern names its rule', () => {
  expect(() => missing('(?<!x){item}', 'a', [])).toThrow(/pattern of a rule is not valid/);
});

const joined = (parts: fc.Arbitrary<string>, minLength: number, maxLength: number) =>
  fc.array(parts, { minLength, maxLength, size: 'max' }).map((all) => all.join(''));
const letters = ['a', 'A', 'b', '1', '.', '😀'];
const text = joined(fc.constantFrom(...letters, ' ', '\n', '\n', FAR, 'b'.repeat(90)), 0, 25);
const atom = fc.constantFrom(
  ...String.raw`a b+ . .* .{2} \s \s* \s+ \n \b \B ^ $ \A \z [^a]* [\]\s]+ \W (?i) (?s) (?-m) |`.split(
    ' ',
  ),
);
const piece = fc.oneof(
  { weight: 4, arbitrary: atom },
  fc.tuple(joined(atom, 1, 2), fc.constantFrom('', '?', '*')).map(([a, b]) => `(${a})${b}`),
);

test('the search for items agrees with trying each item on each whole file', () => {
  const slot = fc.constantFrom('{item}', '{item}', '{item}+', '{item}?', '({item}|1)');
  const pattern = fc.tuple(joined(piece, 0, 3), slot, joined(piece, 0, 3)).map((p) => p.join(''));
  const list = fc.array(joined(fc.constantFrom(...letters), 1, 2), { minLength: 1 });
  const texts = fc.array(text, { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(pattern, list, texts, fc.boolean(), (pattern, list, texts, ignoreCase) => {
      const naive = [...new Set(list)].filter((item) => {
        const filled = pattern.replaceAll('{item}', `(?:${RE2JS.quote(item)})`);
        const regex = compilePattern(filled, '', ignoreCase);
        return !texts.some((text) => regex.test(text));
      });
      expect(missing(pattern, list.join('\n'), texts, ignoreCase)).toEqual(naive);
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('the search for lines agrees with trying each rule on each line', () => {
  const rule = fc
    .tuple(joined(piece, 1, 3), fc.boolean())
    .map(([pattern, ignoreCase]) => ({ regex: compilePattern(pattern, '', ignoreCase) }));
  fc.assert(
    fc.property(fc.array(rule, { minLength: 2 }), text, (rules, text) => {
      const wanted = rules.slice(1);
      const found = rules.map((): number[] => []);
      new LineSearch(rules).search([text], wanted, (rule, _, at) =>
        found[rules.indexOf(rule)].push(at),
      );
      const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
      const naive = wanted.map(({ regex }) =>
        lines.flatMap((line, at) => (regex.test(line) ? at + 1 : [])),
      );
      expect(found).toEqual([[], ...naive]);
    }),
    { seed: 6, numRuns: 100 },
  );
});

test.each([
  ['a mark and CRLF', Buffer.from('\ufeffone\r\ntwo\r\n')],
  ['UTF-16', Buffer.from('\ufeffone\r\ntwo\r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffone\ntwo\n', 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from('one\r\ntwo\r\n', 'utf16le')],
  ['a NUL', Buffer.from('one\0\ntwo\n')],
])('a file with %s reads like a clean one', (_, bytes) => {
  expect(readContent(bytes)).toEqual({ readings: ['one\ntwo\n'], isBinary: false });
});

function forbiddenLines(pattern: string, bytes: Buffer): number[] {
  const rules = [{ regex: compilePattern(pattern, 'a rule') }];
  const found: number[] = [];
  new LineSearch(rules).search(readContent(bytes).readings, rules, (_, __, at) => found.push(at));
  return found;
}

test.each(['^Zoë', '€ Müller$', 'ller'])(
  '%s is found once in a line of two encodings',
  (pattern) => {
    const mixed = Buffer.concat([
      Buffer.from('\ufeffZoë'),
      Buffer.from('\x80 M\xfcller', 'latin1'),
    ]);
    expect(forbiddenLines(pattern, mixed)).toEqual([1]);
  },
);

test('a file in Windows-1252 is not searched as broken UTF-8', () => {
  expect(forbiddenLines('\ufffd', Buffer.from('M\xfcller', 'latin1'))).toEqual([]);
});

test('no bytes before or after a line of UTF-8 hide it from a forbid rule', () => {
  const mark = fc.constantFrom('', 'efbbbf', 'fffe', 'feff', 'fffe0000');
  const line = fc.constantFrom('legacy(1)', 'légacy(Zoë)', 'удалить всё', 'drop 😀 table');
  const noise = fc.uint8Array({ maxLength: 40 });
  fc.assert(
    fc.property(mark, noise, line, noise, (mark, before, line, after) => {
      const parts = [Buffer.from(mark, 'hex'), before, Buffer.from(`\n${line}\n`), after];
      expect(forbiddenLines(`^${RE2JS.quote(line)}$`, Buffer.concat(parts))).toHaveLength(1);
    }),
    { seed: 6, numRuns: 500 },
  );
});

test("a spreadsheet's sep= line is no item", () => {
  expect(parseList('sep=;\r\na;\r\n')).toEqual([{ value: 'a', line: 2 }]);
});

test('noise is not read as text, and neither it nor a false mark hides a line', () => {
  const noise = createHash('shake256', { outputLength: 20_000 }).digest();
  const line = Buffer.from('\nlegacy(1)\n');
  const { readings, isBinary } = readContent(Buffer.concat([noise, line]));
  expect(readings.map((text) => text.trim())).toEqual(['legacy(1)']);
  expect(isBinary).toBe(true);
  expect(forbiddenLines('^legacy', Buffer.concat([Buffer.from([255, 254]), line]))).toEqual([2]);
});

function linked(links: Record<string, string>) {
  const tree = new Map([['attic/a.js', { mode: '100644', id: 'a' }]]);
  return new ScanFiles(tree, new Map(Object.entries(links)));
}

test('links are followed through chains and folders, but not for ever', () => {
  const files = linked({ src: 'mid', 'mid/lib': '../attic', x: 'y', y: 'x', out: '../..' });
  expect(files.reachable(['src/**/*.js'])).toMatchObject([{ path: 'src/lib/a.js', id: 'a' }]);
  expect(files.matching(['src'])).toEqual([]);
  expect(files.deadEnds).toEqual(['x', 'y', 'out']);
  const loops = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, '.']));
  expect(linked(loops).hasTooManyLinks).toBe(true);
});
