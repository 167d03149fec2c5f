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

const USE =
  /(?<![\w.])(?:assert\b|(?:self\.assert\w+|(?:pytest\.)?(?:raises|approx|warns))(?=\())/g;
const PYTEST_IMPORT = /^"?(?:import pytest\b|from pytest import (\([\w\s,]*|[\w ,]*))/gm;

/** A failing statement for each use of a well-known assertion in the code. A tab indents. */
export function assertionsIn(code: string): string[] {
  const imported = new Set(
    [...code.matchAll(PYTEST_IMPORT)].flatMap(([, names]) => names?.match(/\w+/g) ?? 'pytest'),
  );
  return [...code.matchAll(USE)].flatMap(([callee]) => {
    if (callee === 'assert') return BARE_ASSERT;
    const [owner = '', name = owner] = callee.split('.');
    if (owner !== 'self' && !imported.has(owner)) return [];
    if (name === 'approx') return `assert $m.5 == ${callee}($n.5)`;
    const [guard, given] = [BLOCK_ARGUMENTS[name], ARGUMENTS[name]];
    if (guard) return `with ${callee}(${guard}):\n\tint("$m")`;
    return given ? `${callee}(${given})` : [];
  });
}
