import { expect, test } from '@jest/globals';
import { outlineTests, parse } from '../../src/languages/parse.js';
import { applyEdits } from '../../src/syntax/text-edits.js';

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

test.each([
  ['js', 1, '() => { for (const a of f()) expect(a).toBe(1) }'],
  ['js', 1, '() => { f().forEach((a) => expect(a).toBe(1)) }'],
  ['js', 2, '() => { try { f() } catch (e) { expect(e).toBe(1)\nexpect(e).toBe(2) } }'],
  ['js', 1, '() => { const run = async () => { assert.ok(await f()) }; run() }'],
  ['js', 1, '() => { if (!f.on) return; expect(f()).toBe(1) }'],
  ['js', 1, '() => { f().map((a) => same(a)) }', 'const same = (a) => assert.ok(a);'],
  ['js', 1, '(t) => { for (const a of f()) { t.is(a, 1) } }'],
  ['js', 0, '() => { expect.assertions(1); try { f() } catch (e) { expect(e).toBe(1) } }'],
  ['js', 0, '() => { try { f(); assert.fail() } catch (e) { expect(e).toBe(1) } }'],
  ['js', 0, '() => { for (const a of f()) throw new Error(a) }'],
  ['js', 0, '() => { [1, 2].forEach((a) => expect(f(a)).toBe(1)) }'],
  ['js', 0, "() => { if (process.platform === 'win32') expect(f()).toBe(1) }"],
  ['js', 0, '() => expect(f()).toBe(1)'],
  ['py', 1, '():\n  for a in f():\n    assert a'],
  ['py', 1, '():\n  for a in f():\n    with mock.patch(a) as m: pass\n    if a: raise E()'],
  ['py', 1, '():\n  try:\n    assert f()\n  except Exception:\n    pass'],
  ['py', 1, '(client):\n  for a in client.get():\n    assert a'],
  ['py', 0, '():\n  for a in ROWS:\n    assert f(a)', 'ROWS = [1]'],
  ['py', 0, '():\n  with open(f()) as a:\n    assert a'],
  ['py', 0, '():\n  try:\n    f()\n  except E:\n    pytest.fail()', 'import pytest'],
  ['py', 0, '():\n  for a in f():\n    if a: return\n  assert False'],
  ['go', 1, 'for _, a := range F() { if a != 1 { t.Errorf("no") } }'],
  ['go', 1, 'if err := F(); err != nil { if err != E { t.Fatal(err) } }'],
  ['go', 0, 'switch runtime.GOOS { case "plan9": if F() != 1 { t.Fail() } }'],
  ['go', 0, 'if F() != 1 { t.Errorf("no") }'],
  ['go', 0, 'if a { return } else if F() != 1 { t.Errorf("no") }'],
  ['go', 0, 'if len(errs) > 0 { for _, e := range errs { t.Error(e) } }'],
  [
    'go',
    0,
    'rows := []int{1}\nfor _, a := range rows { t.Run("", func(t *testing.T) { same(t, a) }) }',
  ],
  ['rs', 1, 'for a in f() { assert_eq!(a, 1); }'],
  ['rs', 1, 'if let Err(e) = f() { assert!(e.is_late()) }'],
  ['rs', 1, 'let _ = f().iter().map(|a| assert!(a));'],
  ['rs', 1, 'if cfg!(feature = "a") { assert!(f()); }'],
  ['rs', 0, 'match f() { Ok(_) => panic!(), Err(e) => assert!(e.is_late()) }'],
  ['rs', 0, 'let Some(a) = f() else { panic!() };'],
  ['rs', 0, 'for a in [1, 2] { assert!(f(a)); }'],
])('a test in %s has %d assertions that need a run, for %j', async (language, count, ...parts) => {
  const [path, source] = FILES[language](...parts.filter((part) => typeof part === 'string'));
  const { tests } = await outlineTests(path, source);
  const edits = tests[0].failDoubtfulAssertions(() => false);
  expect(edits.filter(({ text }) => /fail|raise|assert/i.test(text))).toHaveLength(count);
  expect((await parse(path, applyEdits(source, edits))).hasErrors).toBe(false);
});

test.each([
  ['expect(f()).rejects.toThrow()', 'expect(f()).resolves.toThrow()'],
  ['assert.rejects(f(), /no/)', 'assert.doesNotReject(f(), /no/)'],
  ['await assert.rejects(f())', 'await assert.rejects(f())'],
  ['return expect(f()).resolves.toBe(1)', 'return expect(f()).resolves.toBe(1)'],
])('only an assertion that is not awaited is turned round: %s', async (body, expected) => {
  const [path, source] = FILES.js(`async () => { ${body}; }`);
  const { tests } = await outlineTests(path, source);
  const edits = tests[0].failDoubtfulAssertions(() => false);
  expect(applyEdits(source, edits)).toContain(expected);
});

test.each([
  ['a.rs', true, '#[cfg(feature = "a")] mod m { #[test] fn t() {} }'],
  ['a.rs', false, '#[cfg(not(feature = "a"))] #[test] fn t() {}'],
  ['a.rs', false, '#[cfg(all(windows, feature = "a"))] #[test] fn t() {}'],
  ['a_test.go', true, '//go:build slow\npackage a\nfunc TestT(t *testing.T) {}'],
  ['a_test.go', false, '//go:build go1.30\npackage a\nfunc TestT(t *testing.T) {}'],
  ['a.test.js', true, "if (process.env.A) describe('s', () => { it('t', f) })"],
  ['a.test.js', false, "if (a) it('t', f); else it('u', f)"],
  ['test_a.py', true, 'if A:\n  def test_t(): pass'],
  ['test_a.py', false, 'if sys.platform == "a":\n  def test_t(): pass'],
])('a conditional test in %s is behind a switch: %s, for %j', async (path, expected, source) => {
  const { tests } = await outlineTests(path, source);
  expect(tests[0]).toMatchObject({ isConditional: true, isBehindSwitch: expected });
});

test.each([
  [true, 'skipif(sys.version_info < (3, 15), reason="new")'],
  [true, 'skipif(sys.platform != "win32", reason="Windows")'],
  [false, 'skipif(not KEY, reason="no key")'],
  [false, 'skip(reason="not on this platform")'],
])('a test is only for some machines: %s, under %s', async (expected, mark) => {
  const source = `import pytest, sys\n@pytest.mark.${mark}\ndef test_t(): pass`;
  const { tests } = await outlineTests('test_a.py', source);
  expect(tests[0].isForSomeMachines).toBe(expected);
});
