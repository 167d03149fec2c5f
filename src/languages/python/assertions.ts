import type { Names } from '../../syntax/names.js';
import { descendants, field, type SyntaxNode } from '../../syntax/nodes.js';
import type { Assertion } from '../shared/plant-inside.js';

/** Arguments that fail each of `TestCase`'s assertions, as templates for `withValues`. */
const ARGUMENTS: Readonly<Record<string, string>> = {
  assertEqual: '$a, $b',
  assertNotEqual: '$a, $a',
  assertTrue: '$a.isdigit()',
  assertFalse: '$a.islower()',
  assertIs: '$a.isdigit(), True',
  assertIsNot: '$a.islower(), True',
  assertIsNone: '$a',
  assertIsNotNone: '{}.get($a)',
  assertIn: '$a, [$b]',
  assertNotIn: '$a, [$a]',
  assertIsInstance: '$a, int',
  assertNotIsInstance: '$a, str',
  assertAlmostEqual: '$m.5, $n.5',
  assertNotAlmostEqual: '$m.5, $m.5',
  assertGreater: '$m, $n',
  assertGreaterEqual: '$m, $n',
  assertLess: '$n, $m',
  assertLessEqual: '$n, $m',
  assertRegex: '$a, $b',
  assertNotRegex: '$a, $a',
  assertMultiLineEqual: '$a, $b',
  assertCountEqual: '[$a], [$b]',
  assertListEqual: '[$a], [$b]',
  assertSequenceEqual: '[$a], [$b]',
  assertTupleEqual: '($a,), ($b,)',
  assertSetEqual: '{$a}, {$b}',
  assertDictEqual: '{$a: $m}, {$b: $n}',
};

/** Arguments of those that guard a block. */
const BLOCK_ARGUMENTS: Readonly<Record<string, string>> = {
  assertRaises: 'ValueError',
  assertRaisesRegex: 'ValueError, $a',
  assertWarns: 'UserWarning',
  raises: 'ValueError',
  warns: 'UserWarning',
};

export const BARE_ASSERT = 'assert $a.upper() == $b';
export const ASSERT_EQUAL = 'self.assertEqual($a, $b)';
export const EXPECTS_ERROR = /raises/i;

/** Each use of a well-known assertion in the file. */
export function assertionsIn(root: SyntaxNode, names: Names): Assertion[] {
  return descendants(root, 'assert_statement', 'call').flatMap((node) => {
    const callee = field(node, 'function');
    if (!callee) return { node, statement: BARE_ASSERT };
    const [{ name: meaning } = { name: '' }] = names.resolve(callee);
    const name = /^(?:self\.(?=assert)|pytest\.)(\w+)$/.exec(meaning)?.[1] ?? '';
    // An alias of a method, or an import within one function, is of no use in another.
    const head = callee.text.replace(/\..*/s, '');
    const isVisible = head === 'self' || names.lookUp(root.children[0] ?? root, head).length > 0;
    const statement = isVisible && failingCall(callee.text, name);
    return statement ? { node, statement } : [];
  });
}

function failingCall(callee: string, name: string): string | null {
  if (name === 'approx') return `assert $m.5 == ${callee}($n.5)`;
  const [guard, given] = [BLOCK_ARGUMENTS[name], ARGUMENTS[name]];
  if (guard) return `with ${callee}(${guard}):\n\tint("$m")`;
  return given ? `${callee}(${given})` : null;
}
