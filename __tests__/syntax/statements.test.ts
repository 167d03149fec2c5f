import { describe, expect, test } from '@jest/globals';
import { claimsFix } from '../../src/claim/read.js';
import { parse } from '../../src/languages/parse.js';
import { decisionsOf, mutationsOf } from '../../src/syntax/mutants.js';
import { findChangedStatements } from '../../src/syntax/statements.js';

async function changeOf(path: string, before: string, after: string) {
  const file = await parse(path, after);
  const [statements] = findChangedStatements([{ before: await parse(path, before), after: file }]);
  return { file, statements };
}

const linesOf = async (path: string, before: string, after: string) =>
  (await changeOf(path, before, after)).statements.map(({ lines }) => lines[0]);

async function bugsIn(path: string, source: string) {
  const { file, statements } = await changeOf(path, '', source);
  return statements.flatMap((each) => mutationsOf(each, file)).map(({ text }) => text);
}

describe('a changed statement', () => {
  test.each([
    ['a.js', "f('a', x)", 'f(\n  "a", // why\n  (x),\n);'],
    ['a.js', 'if (a) b();', 'if (a) {\n  b();\n}'],
    ['a.ts', 'const n = f(x);', 'const n: number = f<T>(x! as T);\ntype T = 1;'],
    [
      'a.ts',
      '',
      "import a from 'a';\nexport { a };\nexport interface B {}\nexport const c = () => {};",
    ],
    [
      'a.js',
      'function a() { x(); }\nfunction b() { y(); }',
      'function b() { y(); }\nfunction a() { x(); }',
    ],
    [
      'a.py',
      "def f(x):\n  return x, 'a'",
      'import os\ndef f(x: int) -> T:\n  """Doc."""\n  return (x, "a")',
    ],
    [
      'a.go',
      'package a\nfunc f() { g(1) }',
      'package a\nimport "b"\ntype T int\nfunc f() {\n\tg(\n1,\n)\n}',
    ],
    [
      'a.rs',
      'fn f() { g(1); }',
      'use a::b;\nfn f() {\n  g(1,);\n}\n#[cfg(test)]\nmod t { fn u() { h(); } }',
    ],
  ])('is not formatting, a type, an import or a move in %s: %j', async (path, before, after) => {
    expect(await linesOf(path, before, after)).toEqual([]);
  });

  test.each([
    ['a.js', 'x = (a + b) * c;', 'x = a + b * c;', [1]],
    ['a.js', 'for (;;) {\n  a();\n  b();\n}', 'for (;;) {\n  a();\n  c();\n}', [3]],
    ['a.js', 'f(\n  1,\n  2,\n);', 'f(\n  1,\n  3,\n);', [3]],
    ['a.js', 'f(\n  1,\n  2,\n);', 'f(\n  1,\n);', [1]],
    ['a.js', "f('a b');", "f('a  b');", [1]],
    ['a.py', 'def f(x=1):\n  return x', 'def f(x=2):\n  return x', [1]],
    ['a.py', 'if a:\n  b()\nelif c:\n  d()', 'if a:\n  b()\nelif not c:\n  d()', [3]],
    [
      'a.rs',
      'fn f() {\n match a {\n  1 => b,\n }\n}',
      'fn f() {\n match a {\n  1 => c,\n }\n}',
      [3],
    ],
  ])('is found on its own line in %s: %j', async (path, before, after, lines) => {
    expect(await linesOf(path, before, after)).toEqual(lines);
  });

  test('may have moved from another file', async () => {
    const [code, nothing] = await Promise.all([
      parse('a.py', 'def f():\n  g()'),
      parse('b.py', ''),
    ]);
    const revisions = [
      { before: code, after: nothing },
      { before: null, after: code },
    ];
    expect(findChangedStatements(revisions)).toEqual([[], []]);
  });
});

describe('a planted bug', () => {
  test.each([
    ['a.js', 'const n = a || b;', ['a', 'a && b']],
    ['a.js', 'const all = given || [];', ['given && []']],
    ['a.js', 'while (ready) {}', ['!ready']],
    ['a.js', 'save();', ['{}']],
    ['a.py', 'def f():\n  return "a"', ['"x"']],
    ['a.py', 'done = True', ['False']],
    ['a.go', 'package a\nfunc f() (int, error) {\n return 0, err\n}', ['[]error{err, nil}[1]']],
    ['a.rs', 'fn f() -> bool { is_ready() }', ['!is_ready()']],
  ])('in %s %j is %j', async (path, source, expected) => {
    expect(await bugsIn(path, source)).toEqual(expected);
  });

  test.each([
    [
      'a.js',
      'if (a && (b || c)) {}',
      [
        '`a && (b || c)` always being false',
        '`a` always being true',
        '`b` always being false',
        '`c` always being false',
      ],
    ],
    ['a.py', 'x = 1 if a else 2', ['`a` always being true', '`a` always being false']],
    ['a.js', 'const all = given || [];', []],
    ['a.js', 'while (a) b();', []],
    ['a.js', 'if (a && f(a)) {}', ['`a && f(a)` always being false', '`f(a)` always being true']],
    ['a.py', 'if sys.platform == "win32":\n  a()', []],
    ['a.rs', 'fn f() { if let Some(a) = b { c(); } }', []],
  ])('can fix a decision in %s %j: %j', async (path, source, expected) => {
    const { file, statements } = await changeOf(path, '', source);
    const decisions = statements.flatMap((each) => decisionsOf(each, file));
    expect(decisions.map(({ description }) => description)).toEqual(expected);
  });

  test.each([
    ['a.js', 'console.log(a + 1);\nlogger.warn(b * 2);\nif (verbose) debug(c);'],
    ['a.js', 'const problem = new Error(count + 1);\nconst text = `${a + 1}`;'],
    ['a.py', 'logging.info("%d", a + 1)\ntime.sleep(2 * a)'],
    [
      'a.go',
      'package a\nfunc f() {\n all := make([]int, 0, n+1)\n defer file.Close()\n log.Printf("%d", n-1)\n}',
    ],
  ])('is not put in logging, messages or housekeeping in %s: %j', async (path, source) => {
    expect(await bugsIn(path, source)).toEqual([]);
  });
});

test.each([
  ['Fixed the rounding. All tests pass.', true],
  ['fix(parser): handle an empty line', true],
  ['Fixed the failing test.', true],
  ['Fixed a typo in the README.', false],
  ["I couldn't fix it.", false],
  ['Added fixed-width columns.', false],
  ['- [ ] Bug fix\n- [x] New feature', false],
])('the claim %j says that something was fixed: %s', (claim, expected) => {
  expect(claimsFix(claim)).toBe(expected);
});

test.each([
  ['a.rs', 'macro_rules! twice { ($a:expr) => { $a * 2 }; }', true],
  ['a.rs', 'const fn twice(a: u8) -> u8 { a * 2 }', true],
  ['a.rs', 'fn a() { const MOST: u8 = 2; }', false],
  ['a.go', 'package a\nfunc a() { const most = 2 }', false],
])('in %s, %j takes no coverage counter, and holds logic: %s', async (path, text, holdsLogic) => {
  const [found] = findChangedStatements([{ before: null, after: await parse(path, text) }]);
  expect(
    found.map(
      ({ placement }) => placement.kind === 'none' && { holdsLogic: !!placement.holdsLogic },
    ),
  ).toEqual([{ holdsLogic }]);
});
