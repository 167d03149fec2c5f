import { setImmediate } from 'node:timers';
import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { descendants, field, stringValue } from '../../src/syntax/nodes.js';
import { MOST_CHARACTERS, stopParsingOn } from '../../src/syntax/parse.js';
import { shapeOfFile } from '../../src/syntax/statements.js';

test('offsets index the string, whatever characters come before', async () => {
  const source = '// é 😀\nf("😀\\u{1F600}\\n") + 1';
  const { root } = (await parse('a.js', source))!;
  const [sum] = descendants(root, 'binary_expression');
  expect(field(sum, 'operator')).toMatchObject({ start: source.indexOf('+'), line: 2 });
  expect(stringValue(descendants(root, 'string')[0])).toBe('😀😀\n');
});

test.each([
  ['an unknown language', 'a.rb', 'a'],
  ['a file that is too long', 'a.js', ' '.repeat(MOST_CHARACTERS + 1)],
  ['a file with too many nodes', 'a.js', `[${'1,'.repeat(210_000)}]`],
  ['a file that is too deep', 'a.js', '['.repeat(50_000) + ']'.repeat(50_000)],
])('gives no tree for %s', async (_, path, source) => {
  expect(await parse(path, source)).toBeNull();
});

test('a loop that only parses still hears a signal, and leaves the parser fit for use', async () => {
  const controller = new AbortController();
  await parse('a.js', '');
  setImmediate(() => controller.abort(new Error('stop')));
  const work = async () => {
    for (let turn = 0; turn < 100; turn++) await parse('a.js', 'a();');
  };
  await expect(stopParsingOn(controller.signal, work)).rejects.toThrow('stop');
  expect((await parse('a.js', 'b();')).root.text).toBe('b();');
});

test.each([
  ['a.js', "f('a', x)", '// Why.\nf(\n  "a",\n  (x),\n);', true],
  ['a.py', "def f():\n  return 'x'", 'def f():\r\n    return "x"  # Why.\r\n', true],
  ['a.py', 'if a:\n  b()\n  c()', 'if a:\n  b()\nc()', false],
  ['a.py', "a = 'x'", "a = b'x'", false],
  ['a.py', '@a\ndef f(): pass', '@b\ndef f(): pass', false],
  ['a.js', "import a from 'a';", "import a from 'b';", false],
  ['a.js', 'for (a;;) {}', 'for (;a;) {}', false],
  ['a.js', 'let a = 1', 'var a = 1', false],
  ['a.js', 'if (a) { b(); c(); }', 'if (a) b(); c();', false],
])('in %s, %j and %j differ only in formatting: %s', async (path, one, other, isSame) => {
  const shapes = [shapeOfFile(await parse(path, one)), shapeOfFile(await parse(path, other))];
  expect(shapes[0] === shapes[1]).toBe(isSame);
});
