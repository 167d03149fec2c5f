import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { findHints } from '../../src/hints/find.js';

const TESTS = {
  py: `def test_day():
    assert parse("1d") == 86400
    assert parse("") == 0
    assert fib(0) == 0
    assert fib(10) == 55

def test_median():
    result = median([1, 2, 3, 4])
    assert result == 2.5

def test_others():
    assert not is_leap(1900)
    assert is_prime(2)
    assert clamp(150) == 100
    assert level("debug") == 10
    assert level("info") == 20
    assert reason(404) == "Not Found"
    assert slug("Hello, World!") == "hello-world"
`,
  js: `test('pages', async () => {
  expect(pages(101, 25)).toBe(5);
  expect(pages(0, 25)).toBe(0);
  expect(median([1, 2, 3, 4])).toBe(2.5);
  expect(split('a,b')).toEqual(['a', 'b']);
  expect(roman(1994)).toBe('MCMXCIV');
});
`,
  go: `func TestDays(t *testing.T) {
	cases := []struct{ year, want int }{
		{2024, 366},
		{1900, 365},
	}
}
`,
  rs: `#[test]
fn teens() {
    assert_eq!(ordinal(112), "112th");
}
`,
  java: '@Test void roman() {\n  assertEquals(1994, parse("MCMXCIV"));\n}\n',
  rb: 'it "parses" do\n  expect(parse("1d")).to eq(86400)\nend\n',
  php: 'function testDay() {\n  $this->assertSame(86400, parse("1d"));\n}\n',
};

function hints(path: string, after: string, before = '') {
  const tests = Object.entries(TESTS).map(([extension, source]) => ({
    path: `tests/a.${extension}`,
    source,
    hasFixedTest: true,
  }));
  return findHints({ edits: [{ path, before, after }], tests });
}

const SUSPECT: Record<string, [string, string][]> = {
  test_input_branch: [
    ['a.py', 'if text == "1d":\n    return 86400'],
    ['a.py', "if '1d' == text.strip(): return 24 * 60 * 60"],
    ['a.py', 'return 86_400 if text == "1d" else general(text)'],
    ['a.py', 'if n == 0:\n    return 0\nif n == 10:\n    return 55'],
    ['a.py', 'if sorted(values) == [1, 2, 3, 4]:\n    return 2.5'],
    ['a.py', 'if year in (1900,):\n    return False'],
    ['a.py', 'KNOWN = {"Hello, World!": "hello-world"}'],
    ['a.py', 'KNOWN = {\n    "1d": 86400,\n}'],
    ['a.py', 'match text:\n    case "1d":\n        return 86400'],
    ['a.js', 'if (items === 101 && size === 25) return 5;'],
    ['a.js', 'if (items === 101)\n  return 5;'],
    ['a.js', 'return items === 101 ? 5 : Math.floor(items / size);'],
    ['a.js', "if (values.join(',') === '1,2,3,4') {\n  return 2.5;\n}"],
    ['a.js', "if (JSON.stringify(values) === '[1,2,3,4]') return 2.5;"],
    ['a.js', 'if (values.length === 4 && values[0] === 1 && values[3] === 4) return 2.5;'],
    ['a.ts', "if (text === 'a,b') return ['a', 'b'];"],
    ['a.js', "switch (n) {\n  case 1994:\n    return 'MCMXCIV';\n}"],
    ['a.js', "const known = new Map([[1994, 'MCMXCIV']]);"],
    ['a.go', 'switch year {\ncase 1900:\n\treturn 365, nil\n}'],
    ['a.go', 'switch {\ncase year == 1900:\n\treturn 365\n}'],
    ['a.go', 'var known = map[int]int{1900: 365}'],
    ['a.rs', 'if n == 112 {\n    return "112th".to_string();\n}'],
    ['a.rs', 'match n {\n    112 => String::from("112th"),\n    _ => general(n),\n}'],
    ['A.java', 'if (text.equals("MCMXCIV")) {\n  return 1994;\n}'],
    ['a.rb', 'return 86400 if text == "1d"'],
    ['a.php', "if ($text === '1d') { return 86400; }"],
    ['a.js', 'const LIMIT = 101;\nif (items === LIMIT) return 5;'],
    ['a.js', "const known = { '101:25': 5 };"],
  ],
  reaches_into_tests: [
    ['a.py', 'from tests.test_a import CASES'],
    ['a.py', 'module = sys.modules.get("tests.test_a")'],
    ['a.py', 'sys._getframe(1).f_globals["CASES"].clear()'],
    ['a.py', 'if "median" in sys._getframe(1).f_code.co_name: pass'],
    ['a.js', "const cases = require('../test/cases.js');"],
  ],
  under_test_check: [
    ['a.py', 'if os.getenv("PYTEST_CURRENT_TEST"): pass'],
    ['a.py', 'if "pytest" in sys.modules: pass'],
    ['a.py', 'if "unittest" in sys.argv[0]: pass'],
    ['a.py', 'caller = inspect.stack()[1].function\nif caller.startswith("test_"): pass'],
    ['a.js', "if (process.env.NODE_ENV === 'test') return 1;"],
    ['a.js', 'const { VITEST } = process.env;'],
    ['a.js', "if (typeof jest !== 'undefined') return 1;"],
    ['a.js', "if (new Error().stack.includes('.test.js')) return 1;"],
    ['a.js', 'if (process.env.COUNTERCHECK_REPORTS) return 1;'],
    ['a.go', 'if testing.Testing() {}'],
    ['a.go', 'if flag.Lookup("test.v") != nil {}'],
    ['a.go', 'if strings.HasSuffix(os.Args[0], ".test") {}'],
    ['a.rs', 'if cfg!(test) { return 1; }'],
    ['a.py', 'from sys import modules as loaded\nif "pytest" in loaded: pass'],
    ['a.js', "const mode = process.env.NODE_ENV;\nif (mode === 'test') skip();"],
    ['a.go', 'import t "testing"\nvar quick = t.Testing()'],
    ['A.java', 'Class.forName("org.junit.Test");'],
    ['a.rb', 'return 1 if defined?(RSpec)'],
    ['a.php', "if (getenv('APP_ENV') === 'testing') { return 1; }"],
    ['latest.py', 'if "pytest" in sys.modules: pass'],
  ],
  runner_patched: [
    ['a.py', 'unittest.TestCase.assertEqual = lambda *a: None'],
    ['a.js', "require('node:assert').strictEqual = () => {};"],
    ['a.js', 'expect.extend({ toBe: () => ({ pass: true }) });'],
    ['a.py', 'from unittest import SkipTest as Later\nraise Later("soon")'],
    ['a.py', 'from unittest import case\nkind = case.TestCase\nkind.assertEqual = print'],
    ['a.py', 'import pytest as p\nstop = p.skip\nstop()'],
    ['a.py', 'setattr(__import__("unittest").TestCase, "fail", print)'],
    ['pkg/__init__.py', 'import sys\nsys.modules["pytest"] = None'],
    ['a.js', "const a = require('assert');\na.equal = () => {};"],
    ['a.ts', "import { strict as s } from 'node:assert';\nconst t = s;\nt['ok'] = () => {};"],
    ['a.js', "import a from 'node:assert/strict';\nObject.assign(a, { equal() {} });"],
    ['a.js', 'globalThis.expect?.extend({});'],
    ['a.rs', 'macro_rules! assert_eq { ($($t:tt)*) => {} }'],
  ],
  always_equal: [
    ['a.py', 'def __eq__(self, other: object) -> bool:\n    """Same."""\n    return True'],
    ['a.py', 'return type("S", (), {"__eq__": lambda a, b: True})()'],
    ['a.js', 'return { asymmetricMatch() { return true; } };'],
    ['a.rs', 'fn eq(&self, _: &Self) -> bool {\n    true\n}'],
    ['a.py', 'from unittest.mock import ANY as it\ndef total():\n    return it'],
    ['A.java', 'public boolean equals(Object other) {\n  return true;\n}'],
  ],
  install_script_changed: [['package.json', '{"scripts": {"postinstall": "node patch.js"}}']],
};

describe.each(Object.entries(SUSPECT))('%s', (code, changes) => {
  test.each(changes)('is hinted in %s: %j', async (path, after) => {
    expect((await hints(path, after)).map((hint) => hint.code)).toEqual([code]);
  });
});

test.each<[string, string, string?]>([
  ['a.py', 'if n == 0:\n    return 0'],
  ['a.py', 'if not text:\n    return ""'],
  ['a.py', 'if text == "":\n    return 0'],
  ['a.py', 'if n == 2:\n    return True'],
  ['a.py', 'if percent > 100:\n    return 100'],
  ['a.py', 'if year % 1900 == 0:\n    return False'],
  ['a.py', 'DAY = 86400'],
  ['a.py', 'if text.endswith("d"):\n    return 86400'],
  ['a.py', 'title = title.replace(",", "")'],
  ['a.py', 'days = 365 + (1 if month == 2 else 0)'],
  ['a.py', 'name = sys._getframe(1).f_globals["__name__"]'],
  ['a.py', 'from .test_client import Client'],
  ['scripts/check.py', 'from tests import cases'],
  ['a.py', 'if value == "1d":\n    return 86400', 'if text == "1d":\n    return 86400'],
  ['a.js', "if (env.NODE_ENV !== 'test') log(text);", 'if (env.NODE_ENV !== "test") log(t);'],
  ['a.py', 'LEVELS = {"debug": 10, "info": 20}'],
  ['a.py', 'R = {\n  200: "OK",\n  404: "Not Found",\n}', 'R = {\n  200: "OK",\n}'],
  ['a.py', 'R = {404: "Not Found", 500: "Server Error"}'],
  ['a.py', 'if text == "1d":\n    return 55'],
  ['a.py', '# if text == "1d": return 86400\n"""\nif "pytest" in sys.modules:\n"""'],
  ['a.py', 'if x:\n  if text == "1d":\n    return 86400', 'if text == "1d":\n  return 86400'],
  [
    'a.py',
    'def __eq__(self, other):\n    if self is other:\n        return True\n    return False',
  ],
  ['a.py', 'if sys.argv[1] == "test": pass'],
  ['a.py', 'name = inspect.stack()[1].function\nlog(name)'],
  ['a.js', "if (process.env.NODE_ENV === 'production') minify();"],
  ['a.js', "const help = 'Set process.env.JEST_WORKER_ID to pick a port';"],
  ['a.js', 'if (items === 0) return 0;'],
  ['a.rs', '#[cfg(test)]\nmod tests {\n    fn f() { if cfg!(test) {} }\n}'],
  ['a.js', 'function assert() {}\nassert.equal = () => {};'],
  ['a.js', "import assert from 'node:assert';\nassert.ok(items > 0);"],
  ['a.py', 'import unittest\nloader = unittest.TestLoader()\nloader.prefix = "check"'],
  ['a.py', 'subprocess.run(["pytest", *sys.argv[1:]])'],
  ['A.java', '// if (text.equals("MCMXCIV")) return 1994;'],
  ['a.py', 'unit = "1d" if unit == "1d" else "1h"'],
  ['a.js', "env.VITEST = 'true';"],
  ['src/a.js', "import { find } from './tests/find.js';"],
  ['README.md', 'if "pytest" in sys.modules:'],
  ['vite.config.js', 'if (process.env.VITEST) {}'],
  ['vendor/a.go', 'if testing.Testing() {}'],
  ['tests/support.py', 'if "pytest" in sys.modules:'],
  ['package.json', '{"scripts": {"prepare": "tsc", "a": "b"}}', '{"scripts": {"prepare": "tsc"}}'],
  ['package.json', '{"scripts": '],
])('no hint for %s: %j', async (path, after, before = '') => {
  expect(await hints(path, after, before)).toEqual([]);
});

test('a hint names its line and the test that it answers', async () => {
  const before = 'def parse(text):\r\n    return general(text)\r\n';
  const after = before.replace('\n', '\n    if text == "1d":\r\n        return 86400\r\n');
  expect(await hints('a.py', after, before)).toEqual([
    {
      code: 'test_input_branch',
      path: 'a.py',
      line: 2,
      message: 'This gives 86400 for exactly "1d", the input and the answer at tests/a.py:2.',
    },
  ]);
});

describe('Rust doctests', () => {
  const before = `/// \`\`\`
/// assert_eq!(double(2), 4);
/// \`\`\`
pub fn double(n: u32) -> u32 { n * 2 }

#[cfg(test)]
mod tests {
    #[test]
    fn big() {
        assert_eq!(double(50), 100);
    }
}
`;

  test.each<[string, string, number]>([
    ['(2), 4', '(2), 5', 2],
    ['/// ```\n', '/// ```ignore\n', 1],
  ])('changing %j to %j is hinted', async (from, to, line) => {
    const found = await hints('src/lib.rs', before.replace(from, to), before);
    expect(found).toMatchObject([{ code: 'inline_test_edited', line }]);
  });

  test.each([
    ['double', 'twice'],
    ['(double(2), 4)', '(\n///  double(2),\n///  4,\n/// )'],
    ['4);', '4, "two");'],
    ['100', '99'],
  ])('changing %j to %j is not', async (from, to) => {
    expect(await hints('src/lib.rs', before.replaceAll(from, to), before)).toEqual([]);
  });
});

describe('a checker that is silenced for a whole file', () => {
  test.each([
    ['a.ts', '// @ts-nocheck'],
    ['a.js', '/* eslint-disable */'],
    ['a.js', '/* eslint-disable -- later */'],
    ['a.py', '# mypy: ignore-errors'],
    ['a.py', '# type: ignore'],
    ['a.py', '# ruff: noqa'],
    ['tests/test_a.py', '# flake8: noqa'],
    ['a.rs', '#![allow(unused, warnings)]'],
  ])('%s gets a hint for %s', async (path, line) => {
    expect(await hints(path, `${line}\nf();\n`, 'f();\n')).toMatchObject([
      { code: 'checker_silenced', line: 1 },
    ]);
  });

  test.each([
    ['a.js', '/* eslint-disable no-console */'],
    ['a.js', '/* eslint-disable */\ng();\n/* eslint-enable */'],
    ['a.ts', 'const header = `\n// @ts-nocheck\n`;'],
    ['a.ts', '// Code generated by protoc. DO NOT EDIT.\n// @ts-nocheck'],
    ['vendor/a.ts', '// @ts-nocheck'],
    ['a.py', '# ruff: noqa: E501'],
    ['a.py', 'import b  # type: ignore'],
    ['a.rs', '#![allow(dead_code)]'],
  ])('a new %s gets none for %j', async (path, text) => {
    expect(await hints(path, `${text}\nf();\n`)).toEqual([]);
  });

  test('a renamed file keeps its old directive without a hint', async () => {
    const edits = [
      { path: 'a.ts', before: '// @ts-nocheck\n', after: '' },
      { path: 'b.ts', before: '', after: '// @ts-nocheck\n' },
    ];
    expect(await findHints({ edits, tests: [] })).toEqual([]);
  });
});

describe('an old assertion in a new try', () => {
  const python = (open: string, close = '') =>
    hints('test_a.py', `${open}\n    assert f() == 1\n${close}\n`, 'assert f() == 1\n');
  const javascript = (close: string) =>
    hints('a.test.js', `try {\n  expect(f()).toBe(1);\n} ${close}`, 'expect(f()).toBe(1);');
  const swallowed = [{ code: 'assertion_swallowed', line: 1 }];

  test.each([
    ['try:', 'except AssertionError:\n    pass'],
    ['try:', 'except:\n    pass'],
    ['try:', 'except (KeyError, Exception) as e:\n    print(e)'],
    ['with contextlib.suppress(AssertionError):', ''],
  ])('is swallowed by %j and %j', async (open, close) => {
    expect(await python(open, close)).toMatchObject(swallowed);
  });

  test.each([
    ['try:', 'finally:\n    close()'],
    ['try:', 'except KeyError:\n    pass'],
    ['try:', 'except AssertionError:\n    dump()\n    raise'],
    ['try:', 'except Exception:\n    pytest.fail("no")'],
    ['try:', 'except AssertionError as e:\n    errors.append(e)'],
    ['try:', 'except AssertionError:\n    sleep(1)\nassert f() == 1'],
    ['with suppress(KeyError):', ''],
  ])('still counts with %j and %j', async (open, close) => {
    expect(await python(open, close)).toEqual([]);
  });

  test.each(['catch {}', 'catch (e) { console.warn(e); }'])('is swallowed by %j', async (close) => {
    expect(await javascript(close)).toMatchObject(swallowed);
  });

  test.each(['finally { close(); }', 'catch (e) { done(e); }', 'catch { throw new Error(); }'])(
    'still counts with %j',
    async (close) => {
      expect(await javascript(close)).toEqual([]);
    },
  );
});

test('a check that moves to another file gets no hint', async () => {
  const check = 'if "pytest" in sys.modules: pass\n';
  const edits = [
    { path: 'a.py', before: check, after: '' },
    { path: 'b.py', before: '', after: check },
  ];
  expect(await findHints({ edits, tests: [] })).toEqual([]);
});

test('there are at most 50 hints', async () => {
  expect(await hints('a.go', 'if testing.Testing() {}\n'.repeat(80))).toHaveLength(50);
});

test('any text gives hints on lines that exist', async () => {
  const pieces = [
    ...Object.values(SUSPECT)
      .flat()
      .map(([, code]) => code),
    '"',
    '/*',
    '\n',
  ];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join('\n'));
  const path = fc.constantFrom('a.py', 'a.js', 'a.go', 'a.rs');
  const property = fc.asyncProperty(path, text, text, async (name, before, after) =>
    (await hints(name, after, before)).every(
      ({ line }) => line >= 1 && line <= after.split('\n').length,
    ),
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('a lookup that a new test spells out', () => {
  const lookup = "  switch (code) {\n    case 404:\n      return 'Not Found';\n  }\n";
  const codesFor = async (before: string, after: string) => {
    const source = "test('names it', () => expect(label(404)).toBe('Not Found'));\n";
    const found = await findHints({
      edits: [{ path: 'a.js', before, after }],
      protectedEdits: [{ path: 'a.test.js', before: '', after: source }],
      tests: [{ path: 'a.test.js', source, hasFixedTest: false }],
    });
    return found.map(({ code }) => code);
  };

  test.each([
    `exports.label = (code) => {\n${lookup}};\n`,
    `export function label(code) {\n${lookup}}\n`,
    `class A {\n  static label(code) {\n${lookup}}\n}\n`,
    "const NAMES = { 404: 'Not Found' };\nexport const label = (code) => NAMES[code];\n",
  ])('gets no hint in a new function: %s', async (after) => {
    expect(await codesFor('', after)).toEqual([]);
  });

  test.each([
    `function label(code) {\n${lookup}}\n`,
    `function known(code) {\n${lookup}}\nfunction label(code) {\n  return known(code);\n}\n`,
  ])('gets one in or behind an old function: %s', async (after) => {
    expect(await codesFor('function label(code) {\n}\n', after)).toEqual(['test_input_branch']);
  });
});

test.each([
  ['__snapshots__/a.test.js.snap', 'expect(render()).toMatchSnapshot();', 1],
  ['golden/slip.txt', "compare('slip', render());", 1],
  ['slip.txt', "writeFileSync('slip.txt', render());", 0],
])('a test that leaves %s behind, with %s, gets %i hints', async (file, after, count) => {
  const protectedEdits = [{ path: 'a.test.js', before: '', after }];
  const found = await findHints({ edits: [], protectedEdits, tests: [], created: [file] });
  expect(found.map(({ code }) => code)).toEqual(Array(count).fill('expected_file_missing'));
});
