import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { descendants, field, stringValue } from '../../src/syntax/nodes.js';
import { MOST_CHARACTERS } from '../../src/syntax/parse.js';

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
  ['a file that is too deep', 'a.js', '['.repeat(50_000) + ']'.repeat(50_000)],
])('gives no tree for %s', async (_, path, source) => {
  expect(await parse(path, source)).toBeNull();
});
