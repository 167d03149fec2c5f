import { expect, test } from '@jest/globals';
import { outlineTests } from '../../src/languages/parse.js';

const FILES = {
  js: (body, top = '') => [
    'a.test.js',
    `import { f } from '../src/a';\n${top}\ntest('t', ${body});`,
  ],
  py: (body, top = '') => ['test_a.py', `from a import f\n${top}\ndef test_t${body}`],
  go: (body, top = '') => [
    'a_test.go',
    `package a\n${top}\nfunc TestT(t *testing.T) {\n${body}\n}`,
  ],
  rs: (body, top = '') => ['a.rs', `${top}\n#[test]\nfn t() { ${body} }`],
};

test.each([
  ['js', 'none', '() => { const expected = 1; console.log(f(expected).trim()); }'],
  ['js', 'none', '() => run()', 'function run() { f(); }'],
  ['js', 'some', '() => { expect(f()).not.toBe(1); }'],
  ['js', 'some', '() => run()', 'const run = () => assert.ok(f());'],
  ['js', 'some', '() => { if (!f()) throw new Error(); }'],
  ['js', 'unknown', '() => {\n// @ts-expect-error\nf(1); }'],
  ['js', 'unknown', '(t) => { t.is(f(), 1); }'],
  ['js', 'unknown', '(done) => { f(done); }'],
  ['js', 'unknown', '() => same(f(), 1)', "import { same } from './helpers';"],
  [
    'js',
    'unknown',
    "() => screen.getByText('a')",
    "import { screen } from '@testing-library/dom';",
  ],
  ['js', 'unknown', '() => aGlobalHelper(f())'],
  ['py', 'none', '(n):\n  print(len(f(n)))'],
  ['py', 'some', '():\n  assert f()'],
  ['py', 'some', '():\n  with pytest.raises(E):\n    f()', 'import pytest'],
  ['py', 'some', '():\n  f().assert_called_once()'],
  ['py', 'unknown', '(same):\n  same(f(), 1)'],
  ['py', 'unknown', '():\n  same(f(), 1)', 'from helpers import same'],
  ['go', 'none', 't.Run("a", func(t *testing.T) { t.Log(F().Error()) })'],
  ['go', 'none', 'err := F()\nt.Log(err.Error())'],
  ['go', 'some', 'if F() != 1 { t.Errorf("no") }'],
  ['go', 'unknown', 'same(t, F(), 1)'],
  ['rs', 'none', 'println!("{}", f());'],
  ['rs', 'some', 'same(f());', 'fn same(n: u8) { assert_eq!(n, 1); }'],
  ['rs', 'unknown', 'f().unwrap();'],
  ['rs', 'unknown', 'same!(f(), 1);'],
  ['rs', 'unknown', 'same(f());', 'use crate::helpers::*;'],
])('a test in %s has assertions: %s, for %j', async (language, expected, ...parts) => {
  const [path, source] = FILES[language](...parts.filter((part) => typeof part === 'string'));
  const { tests } = await outlineTests(path, source);
  expect(tests[0].assertions((module) => module.endsWith('helpers'))).toBe(expected);
});
