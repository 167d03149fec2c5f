import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { outlineTests } from '../../src/languages/parse.js';

/** One line a test: its path, `?` if it is conditional, and `skip(modules)` if it may be skipped. */
async function summary(path: string, source: string) {
  const { tests, hasSharedSkip } = (await outlineTests(path, source))!;
  const lines = tests.map(({ name, suites, isConditional, skip }) => {
    const id = [...suites, name].map((part) => part ?? '*').join('/');
    return `${id}${isConditional ? '?' : ''}${skip ? ` skip(${skip.conditionModules})` : ''}`;
  });
  return [...lines, ...(hasSharedSkip ? ['shared skip'] : [])].join('; ');
}

const JAVASCRIPT = [
  [`describe('a', () => { it('b\\'s ' + \`c\`, () => {}); });`, "a/b's c"],
  ['describe(A.name, function () { it(`${b}`, f); });', '*/*'],
  [`it.each([1])('a %s', f); it.each([1])('b', f); it.each(rows)('c', f);`, '*; b; c?'],
  [`if (a) it('a', f); for (const b of c) it('b', f); function g() { it('c', f); }`, 'a?; b?; c?'],
  [`describe('a', () => { it('b', f); if (c) return; it('d', f); });`, 'a/b; a/d?'],
  [
    `xit('a', f); it.todo('b'); it('c'); test.failing('d', f);`,
    'a skip(); b skip(); c skip(); d skip()',
  ],
  [`describe.skip('a', () => { it('b', f); });`, 'a/b? skip()'],
  [`describe.only('a', () => { it('b', f); }); it('c', f);`, 'a/b; c? skip()'],
  [`import { it as spec } from 'vitest'; const later = spec.skip; later('a', f);`, 'a skip()'],
  [`import { on } from './a.js'; const off = !on; it.skipIf(off)('a', f);`, 'a skip(./a.js)'],
  [`const { on } = require('../a'); (on ? it : it.skip)('a', f);`, 'a skip(../a)'],
  [
    `import t from 'node:test'; import * as a from 'a'; t('a', { skip: a.b }, f); t('b', { skip: false }, f); t.todo('c');`,
    'a skip(a); b; c skip()',
  ],
  [
    `import skip from 'a'; const options = { skip }; test('a', options, f); test('b', { ...options }, f);`,
    'a skip(a); b skip(a)',
  ],
  [`test('a', async (t) => { await t.test('b', () => { /c/.test('d'); }); });`, 'a; a/b?'],
  [
    `import a from 'a'; it('a', function () { if (a) this.skip(); }); it('b', ({ skip }) => skip());`,
    'a skip(a); b skip()',
  ],
  [`before(function () { this.skip(); }); it('a', () => { query.skip(1); });`, 'a; shared skip'],
  [`function test() {} test('a', f); it('b', () => { const it = g(); it('c', f); });`, 'b'],
  [`import { test } from './fixtures'; test('a', f); // it('b', f)`, 'a?'],
];

const PYTHON = [
  [
    'def test_a(): pass\ndef helper(): pass\nclass TestB:\n class TestC:\n  async def test_d(self): pass',
    'test_a; TestB/TestC/test_d',
  ],
  [
    'from unittest import TestCase as T\nclass Mixin:\n def test_a(s): pass\nclass B(Mixin, T): pass\nclass C(B):\n def test_c(s): pass',
    'Mixin/test_a?; C/test_c',
  ],
  [
    'if a:\n def test_a(): pass\ndef test_b(): pass\ndef test_b(): pass\ndef test_c(): pass\ndel test_c',
    'test_a?; test_b?; test_b; test_c?',
  ],
  [
    'class TestA:\n __test__ = False\n def test_a(s): pass\nclass TestB:\n def __init__(s): pass\n def test_b(s): pass',
    'TestA/test_a?; TestB/test_b?',
  ],
  [
    'import pytest\n@pytest.fixture\ndef test_a(): pytest.skip()\n@expand([1])\ndef test_b(): pass',
    'test_b?; shared skip',
  ],
  [
    'from unittest import skip as later\n@later("x")\ndef test_a(): pass\ndef test_b(): pass',
    'test_a skip(); test_b',
  ],
  [
    'import pytest as p, sys, shop\nOLD = sys.version_info < (3,)\nold = p.mark.skipif(OLD, reason=shop.WHY)\n@old\ndef test_a(): pass',
    'test_a skip(sys)',
  ],
  [
    'import pytest, a.b, a.c\npytestmark = [pytest.mark.xfail(a.c.D)]\ndef test_a(): pass',
    'test_a skip(a.c)',
  ],
  ['import pytest\nnp = pytest.importorskip("numpy")\ndef test_a(): pass', 'test_a? skip(numpy)'],
  [
    'import pytest\nROWS = [pytest.param(1, marks=pytest.mark.skip)]\n@pytest.mark.parametrize("a", ROWS)\ndef test_a(a): pass\ndef test_b(): pass',
    'test_a skip(); test_b',
  ],
  [
    'import unittest\nfrom .shop import ON\n@unittest.skipUnless(ON, "x")\nclass A(unittest.TestCase): pass\nclass B(A):\n def test_b(s): pass',
    'B/test_b skip(.shop)',
  ],
  [
    'from unittest import *\nclass A(TestCase):\n def test_a(self):\n  try: import yaml\n  except ImportError: self.skipTest("x")\n def test_b(self): raise SkipTest',
    'A/test_a skip(yaml); A/test_b skip()',
  ],
  [
    'import pytest\ntry:\n import yaml\n HAS = True\nexcept ImportError:\n HAS = False\ndef test_a():\n if not HAS: pytest.skip()',
    'test_a skip(yaml)',
  ],
  [
    'import unittest\nclass A(unittest.TestCase):\n def setUp(self): self.skipTest("x")\n def test_a(self): reader.skip(1)',
    'A/test_a; shared skip',
  ],
];

const GO = [
  [
    'package a\nfunc TestA(t *testing.T) {}\nfunc Testing() {}\nfunc TestMain(m *testing.M) { m.Run() }',
    'TestA; TestMain?',
  ],
  [
    'package a\nfunc ExampleA() {}\nfunc ExampleB() {\n// Output: 1\n}\nfunc FuzzC(f *testing.F) {}',
    'ExampleB; FuzzC',
  ],
  ['//go:build slow\n\npackage a\nfunc TestA(t *testing.T) {}', 'TestA?'],
  [
    'package a\nimport s "x/shop/v2"\nvar off = !s.On\nfunc TestA(t *testing.T) { if off { t.Skip() } }',
    'TestA skip(x/shop/v2)',
  ],
  [
    'package a\nfunc need(t *testing.T) { t.SkipNow() }\nfunc TestA(t *testing.T) { need(t) }',
    'TestA; shared skip',
  ],
];

const RUST = [
  ['#[cfg(test)] mod a { mod b { #[tokio::test] async fn c() {} fn d() {} } }', 'a/b/c'],
  [
    '#[cfg(all(test, unix))] mod a { #[test] fn b() {} } #[test] #[cfg(unix)] fn c() {}',
    'a/b?; c?',
  ],
  ['#![cfg(unix)]\n#[test] fn a() {}', 'a?'],
  ['fn a() { #[test] fn b() {} } #[rstest] #[case(1)] fn c(#[case] n: u8) {}', 'b?; c?'],
  [
    '#[ignore = "x"] #[test] fn a() {} #[test] #[cfg_attr(miri, ignore)] fn b() {} #[test] #[should_panic] fn c() {}',
    'a skip(); b skip(); c',
  ],
];

const CASES = {
  'a.test.js': JAVASCRIPT,
  'a.test.ts': JAVASCRIPT,
  'test_a.py': PYTHON,
  'a_test.go': GO,
  'a.rs': RUST,
};

describe.each(Object.entries(CASES))('the outline of %s', (path, cases) => {
  test.each(cases)('reads %j', async (source, expected) => {
    expect(await summary(path, source)).toBe(expected);
  });

  test('never throws on arbitrary, cut-off or spliced text', async () => {
    const cut = fc
      .tuple(fc.constantFrom(...cases.map(([source]) => source)), fc.nat(200), fc.nat(200))
      .map(([source, from, to]) => source.slice(from % 3 ? 0 : from, to));
    const text = fc.array(fc.oneof(cut, cut, fc.string({ unit: 'binary' })), { maxLength: 4 });
    const property = fc.asyncProperty(text, async (parts) => {
      const { tests } = (await outlineTests(path, parts.join('\n')))!;
      for (const { line, endLine } of tests) expect(endLine).toBeGreaterThanOrEqual(line);
    });
    await fc.assert(property, { seed: 12, numRuns: 150 });
  });
});

test('a Go file for one platform has conditional tests, and other source has none', async () => {
  const source = 'package a\nfunc TestA(t *testing.T) {}';
  expect(await summary('a_windows_test.go', source)).toBe('TestA?');
  expect(await summary('a.go', source)).toBe('');
});

test('aliases that are circular or very long come to an end', async () => {
  const aliases = Array.from(
    { length: 3000 },
    (_, n) => `const a${n} = b ? a${n + 1} : a${n + 1};`,
  );
  expect(
    await summary('a.js', `${aliases.join('')} var c = d, d = c; a0('a', f); c('b', f);`),
  ).toBe('');
});
