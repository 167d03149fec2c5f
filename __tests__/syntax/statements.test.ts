import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { claimsFix } from '../../src/claim/claims-fix.js';
import { parse } from '../../src/languages/parse.js';
import { markOf, probeOf, switchOf, writeMarks } from '../../src/proof/instrument.js';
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
  return statements.flatMap((each) => mutationsOf(each, file.language)).map(({ text }) => text);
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
    ['a.js', 'if (a && b) {}', ['a']],
    ['a.js', 'const all = given || [];', ['given && []']],
    ['a.js', 'if (ready) {}', ['!ready']],
    ['a.js', 'save(a);', ['{}']],
    ['a.py', 'def f():\n  return total', ['None']],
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
      ['`a` always being true', '`b` always being false', '`c` always being false'],
    ],
    ['a.py', 'x = 1 if a else 2', ['`a` always being true', '`a` always being false']],
    ['a.js', 'const all = given || [];', []],
    ['a.js', 'while (a) b();', []],
    ['a.js', 'if (a && f(a)) {}', ['`f(a)` always being true']],
    ['a.py', 'if sys.platform == "win32":\n  a()', []],
    ['a.rs', 'fn f() { if let Some(a) = b { c(); } }', []],
  ])('can fix a decision in %s %j: %j', async (path, source, expected) => {
    const { file, statements } = await changeOf(path, '', source);
    const decisions = statements.flatMap((each) => decisionsOf(each, file.language));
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

test('any mix of statements still parses with its marks, and with each bug', async () => {
  const LANGUAGES = {
    'a.ts': {
      wrap: (body) => `#!/usr/bin/env node\n'use strict';\nasync function f(p = 1) {\n${body}\n}`,
      lines: [
        'if (a) b(); else if (c) d(); else e()',
        'x: for (;;) continue x;',
        'a > 1 && b(c || d ? 1 : 2);',
        'if (a) n += 1; else n = (m) => !m && a;',
        'const g = (n) => (m) => n + m',
        'switch (a) { case 1: b(); default: c() }',
        'do a++; while (a < 3)',
        'class A { n = a * 2; m() { return a ?? b } }',
        'await a.b(() => { throw c });',
      ],
    },
    'a.py': {
      wrap: (body) =>
        `"""Doc."""\nfrom __future__ import annotations\n@d\ndef f(p=1):\n${body.replace(/^/gm, '  ')}\n`,
      lines: [
        'if a: b()\nelif c > 1: return 2',
        'for x in 1, 2: continue',
        'n += f(a or b > 1,\n  c * 2)',
        'with a() as b, c: d[0] = 1',
        'while (n := a()): a += 1',
        'try: a()\nexcept E: raise F(1)',
        'x = a if b else c; y()',
      ],
    },
    'a.go': {
      wrap: (body) => `package a\nfunc f() (int, error) {\n${body}\n}\n`,
      lines: [
        'if a { b() } else if c > 1 { d() }',
        'L: for i := 0; i < 3; i++ { continue L }',
        'switch a { case 1: b(); fallthrough; default: c.d = 1 }',
        'go func() { a() }()',
        'if n := f(); n > 1 && (a || b) { c() }',
        'return g(1), nil',
      ],
    },
    'a.rs': {
      wrap: (body) => `#![no_std]\nmod m { fn f() -> u8 {\n${body}\n1 } }\n`,
      lines: [
        'if a { b(); } else if c > 1 { d(); }',
        'let x = match a { 1 => b, _ => return 2 };',
        '#[allow(unused)] let y = a.map(|n| n + 1);',
        'while let Some(a) = b() { c.d = 1; }',
        'a()?;',
      ],
    },
  };
  const program = fc
    .constantFrom(...Object.entries(LANGUAGES))
    .chain(([path, { wrap, lines }]) =>
      fc.shuffledSubarray(lines, { minLength: 1 }).map((some) => [path, wrap(some.join('\n'))]),
    );
  const property = fc.asyncProperty(program, async ([path, text]) => {
    const { file, statements: found } = await changeOf(path, '', text);
    const { language } = file;
    const statements = found.map((each, mark) => ({
      ...each,
      mark,
      decisions: decisionsOf(each, language).map((decision) => ({ ...decision, mark })),
    }));
    const source = { file, statements, loadMark: statements.length };
    const marks = statements.flatMap((each) => markOf(each, language));
    const probes = statements.flatMap((each) => each.decisions.map((it) => probeOf(it, language)));
    const switches = statements.flatMap((each) =>
      mutationsOf(each, language).flatMap((it) => switchOf(it, each, file, ['a\tb']) ?? []),
    );
    const mutants = statements.flatMap((each) =>
      [...mutationsOf(each, language), ...each.decisions].map(({ node: { start, end }, text }) => ({
        source,
        wraps: markOf(each, language),
        mutations: [{ start, end, text }],
      })),
    );
    const whole = [[...marks, ...probes], switches].map((wraps) => ({ source, wraps }));
    for (const marking of [...whole, ...mutants]) {
      for (const [name, marked] of writeMarks([marking], '/trace')) {
        expect({ marked, hasErrors: (await parse(name, marked)).hasErrors }).toEqual({
          marked,
          hasErrors: false,
        });
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 24 });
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
