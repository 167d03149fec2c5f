/** The lines of a test that must fail, given two different random words. A tab indents. */
export type Assertion = (one: string, other: string) => string;

const MOST_ASSERTIONS = 8;

function numberOf(word: string): number {
  return 100 + (parseInt(word.slice(0, 6), 36) % 900);
}

const different: Assertion = (one, other) => `("${one}", "${other}")`;
const same: Assertion = (one) => `("${one}", "${one}")`;
const lists: Assertion = (one, other) => `(["${one}"], ["${other}"])`;
const ascending: Assertion = (one) => `(${numberOf(one)}, ${numberOf(one) * 3})`;
const descending: Assertion = (one) => `(${numberOf(one) * 3}, ${numberOf(one)})`;

/** Arguments that fail each of `TestCase`'s assertions. */
const CALLS: Readonly<Record<string, Assertion>> = {
  assertEqual: different,
  assertNotEqual: same,
  assertTrue: (one, other) => `("${one}".startswith("${other}"))`,
  assertFalse: (one) => `("${one}".islower())`,
  assertIs: different,
  assertIsNot: (one) => `("${one}".islower(), True)`,
  assertIsNone: (one) => `("${one}")`,
  assertIsNotNone: (one) => `({}.get("${one}"))`,
  assertIn: different,
  assertNotIn: same,
  assertIsInstance: (one) => `("${one}", int)`,
  assertNotIsInstance: (one) => `("${one}", str)`,
  assertAlmostEqual: ascending,
  assertNotAlmostEqual: (one) => `(${numberOf(one)}, ${numberOf(one)})`,
  assertGreater: ascending,
  assertGreaterEqual: ascending,
  assertLess: descending,
  assertLessEqual: descending,
  assertRegex: different,
  assertNotRegex: same,
  assertMultiLineEqual: different,
  assertCountEqual: lists,
  assertListEqual: lists,
  assertSequenceEqual: lists,
  assertTupleEqual: (one, other) => `(("${one}",), ("${other}",))`,
  assertSetEqual: (one, other) => `({"${one}"}, {"${other}"})`,
  assertDictEqual: (one, other) => `({"${one}": 1}, {"${other}": 1})`,
  assertRaises: (one) => `(ValueError):\n\tint("${numberOf(one)}")`,
  assertRaisesRegex: (one) => `(ValueError, "${one}"):\n\tint("${numberOf(one)}")`,
  assertWarns: (one) => `(UserWarning):\n\tint("${numberOf(one)}")`,
};

function methodAssertion(name: string, call: Assertion): Assertion {
  return (one, other) => {
    const rest = call(one, other);
    return `${rest.includes('\n') ? 'with ' : ''}self.${name}${rest}`;
  };
}

export const BARE_ASSERT: Assertion = (one, other) => `assert "${one}".upper() == "${other}"`;
export const ASSERT_EQUAL = methodAssertion('assertEqual', different);

function assertionFor(name: string, code: string): Assertion | null {
  if (name === 'assert') return BARE_ASSERT;
  if (name.startsWith('self.')) {
    const method = name.slice('self.'.length);
    const call = CALLS[method];
    return call ? methodAssertion(method, call) : null;
  }
  const imported = name.startsWith('pytest.')
    ? /^"?import pytest\b/m
    : new RegExp(`^"?from pytest import (?:\\([\\w\\s,]{0,500}|[\\w ,]{0,500})\\b${name}\\b`, 'm');
  if (!imported.test(code)) return null;
  if (name.endsWith('approx')) {
    return (one) => `assert ${numberOf(one)}.5 == ${name}(${numberOf(one) * 3})`;
  }
  const expected = name.endsWith('warns') ? 'UserWarning' : 'ValueError';
  return (one) => `with ${name}(${expected}):\n\tint("${numberOf(one)}")`;
}

const USE =
  /(?<![\w.])(?:assert\b|(?:self\.assert\w+|(?:pytest\.)?(?:raises|approx|warns))(?=\())/g;

/** The well-known assertions that the code uses, most used first, with the names they go by. */
export function assertionsIn(code: string): { name: string; assertion: Assertion }[] {
  const uses = new Map<string, number>();
  for (const [name] of code.matchAll(USE)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return [...uses]
    .sort(([, a], [, b]) => b - a)
    .flatMap(([name]) => {
      const assertion = assertionFor(name, code);
      return assertion ? [{ name, assertion }] : [];
    })
    .slice(0, MOST_ASSERTIONS);
}
