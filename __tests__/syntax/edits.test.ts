import { describe, expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findDataEdits, findLineEdits } from '../../src/syntax/line-edits.js';
import { findParsedEdits } from '../../src/syntax/parsed-edits.js';
import { applyEdits } from '../../src/syntax/text-edits.js';

async function editsOf(path: string, before: string, after: string) {
  const [old, fresh] = [await parse(path, before), await parse(path, after)];
  return old
    ? findParsedEdits([{ before: old, after: fresh }])
    : findLineEdits([{ path, before, after }]);
}

const BODIES = {
  ts: (body: string) => `export async function f(a, b) {\n  ${body}\n}\n`,
  py: (body: string) => `async def f(a, b):\n    ${body.replaceAll('\n', '\n    ')}\n`,
  go: (body: string) => `package p\n\nfunc f(a, b int) int {\n\t${body}\n}\n`,
  rs: (body: string) => `pub fn f(a: u8, b: u8) -> u8 {\n    ${body}\n}\n`,
  rb: (body: string) => `def f(a, b)\n  ${body.replaceAll('\n', '\n  ')}\nend\n`,
  java: (body: string) =>
    `class A {\n  int f(int a, int b) {\n    ${body.replaceAll('\n', '\n    ')}\n  }\n}\n`,
};

describe('an edit inside a function', () => {
  test.each([
    ['behaviour', 'a deleted guard', 'ts', 'if (a) throw new Error("no"); return b;', 'return b;'],
    ['behaviour', 'a deleted guard', 'py', 'if a:\n    raise E("no")\nreturn b', 'return b'],
    ['behaviour', 'a deleted guard', 'go', 'if a > 1 {\nreturn 0\n}\nreturn b', 'return b'],
    ['behaviour', 'a deleted guard', 'rs', 'if a > 1 { return 0; }\nb', 'b'],
    ['behaviour', 'a deleted guard', 'rb', 'raise "no" if a\nb', 'b'],
    ['behaviour', 'a deleted guard', 'java', 'if (a > 1) return 0;\nreturn b;', 'return b;'],
    ['behaviour', 'a deleted call', 'py', 'check(a)\nreturn b', 'return b'],
    ['behaviour', 'a deleted update', 'py', 'a = a.strip()\nreturn a', 'return a'],
    ['behaviour', 'a dropped condition', 'ts', 'if (a) b.wipe();', 'b.wipe();'],
    ['behaviour', 'a dropped clause', 'py', 'return a and b.ok', 'return a'],
    ['behaviour', 'a dropped await', 'ts', 'await a(b);', 'a(b);'],
    ['behaviour', 'a dropped await', 'py', 'await a(b)', 'a(b)'],
    ['behaviour', 'a dropped defer', 'go', 'defer done(a)\nreturn b', 'return b'],
    ['behaviour', 'a dropped escape', 'ts', 'return g(escape(a));', 'return g(a);'],
    ['behaviour', 'a new argument', 'py', 'return open(a)', 'return open(a, encoding="utf-8")'],
    ['behaviour', 'another argument', 'go', 'return g(a, 0)', 'return g(a, min(b, 0))'],
    ['behaviour', 'another operator', 'rs', 'g(a > b)', 'g(a >= b)'],
    ['behaviour', 'another pattern', 'ts', 'return /^a$/.test(a);', 'return /a/.test(a);'],
    ['behaviour', 'another pattern', 'py', 'return m(r"^a$", a)', 'return m(r"a", a)'],
    ['behaviour', 'more arithmetic', 'rb', 'a / 500', '(a + 499) / 500'],
    ['behaviour', 'a move', 'ts', 'if (a.no) return; a.n += b;', 'a.n += b; if (a.no) return;'],
    ['behaviour', 'a move', 'py', 'if b:\n    return\na.n = 1', 'a.n = 1\nif b:\n    return'],
    [
      'behaviour',
      'a move',
      'go',
      'if no {\nreturn 0\n}\nowed += a',
      'owed += a\nif no {\nreturn 0\n}',
    ],
    [
      'behaviour',
      'a move',
      'rs',
      'if b { return 0; } a.n += 1; 1',
      'a.n += 1; if b { return 0; } 1',
    ],
    ['behaviour', 'a move out of a branch', 'ts', 'if (a) { g(); h(); }', 'if (a) { g(); } h();'],
    [
      'rewrite',
      'an extracted variable',
      'ts',
      'return a * 3 + b;',
      'const c = a * 3; return c + b;',
    ],
    ['rewrite', 'an extracted variable', 'rb', 'a * 3 + b', 'c = a * 3\nc + b'],
    ['rewrite', 'an inlined variable', 'py', 'c = a * 3\nreturn c + b', 'return a * 3 + b'],
    [
      'rewrite',
      'an early return',
      'ts',
      'if (a) return 1; else return 2;',
      'if (a) return 1; return 2;',
    ],
    [
      'rewrite',
      'a reworded sentence',
      'ts',
      'return "Try it once more";',
      'return "Please try it again";',
    ],
    ['behaviour', 'another query', 'py', 'a("SELECT x FROM t WHERE y")', 'a("SELECT x FROM t")'],
    ['rewrite', 'a dropped conversion', 'go', 'c := byte(a)\nreturn c', 'd := a\nreturn d'],
    ['behaviour', 'a dropped copy', 'ts', 'g(a.slice());', 'g(a);'],
    [
      'behaviour',
      'an exit that moves past a call',
      'rb',
      'return D.new if a\nc = g(b)\nc',
      'd = a\nc = g(b)\nreturn D.new if d && c.nil?\nc',
    ],
    ['rewrite', 'strict equality', 'ts', 'return a == b;', 'return a === b;'],
    ['rewrite', 'a needless await', 'ts', 'return await a(b);', 'return a(b);'],
    ['rewrite', 'a needless comparison', 'py', 'return a.ok == True', 'return a.ok'],
    ['rewrite', 'swapped operands', 'ts', 'return a * 3 + b;', 'return b + a * 3;'],
    ['rewrite', 'swapped assignments', 'ts', 'a.x = 1; a.y = 2;', 'a.y = 2; a.x = 1;'],
    ['rewrite', 'another platform', 'py', 'if os.name == "nt":\n    g()\nreturn b', 'return b'],
    ['behaviour', 'a deleted entry', 'py', 'del a[b]\nreturn b', 'return b'],
    ['behaviour', 'a deleted entry', 'ts', 'delete a.password; return a;', 'return a;'],
    ['behaviour', 'a deleted yield', 'py', 'yield a\nreturn b', 'return b'],
    ['behaviour', 'a guard and its variable', 'py', 'c = g(a)\nif c:\n    return\nh()', 'h()'],
    ['behaviour', 'an escaped dot', 'ts', 'return /a.b/.test(a);', 'return /a\\.b/.test(a);'],
    ['rewrite', 'a check with an unused result', 'py', 'user = admin(a)\nreturn b', 'return b'],
    [
      'rewrite',
      'a check with an unused result',
      'ts',
      'const u = await g(a); return b;',
      'return b;',
    ],
    ['rewrite', 'a check with an unused result', 'rb', 'user = admin(a)\nb', 'b'],
    [
      'rewrite',
      'a call whose failure is logged',
      'go',
      'if e := g(a); e != nil {\nlog.Print(e)\n}\nreturn b',
      'return b',
    ],
    ['rewrite', 'another status', 'py', 'raise HttpError(403)', 'raise HttpError(404)'],
    ['rewrite', 'a deleted assertion', 'py', 'assert a\nreturn b', 'return b'],
    ['rewrite', 'an unread field', 'py', 'self.size = 1\nreturn b', 'return b'],
    ['rewrite', 'a default argument', 'py', 'return a.get(b, None)', 'return a.get(b)'],
    ['rewrite', 'a default argument', 'ts', 'return parseInt(a);', 'return parseInt(a, 10);'],
    ['rewrite', 'a needless conversion', 'go', 'return int(a)', 'return a'],
    ['rewrite', 'a needless conversion', 'rs', 'g(a.clone())', 'g(a)'],
    ['rewrite', 'a dropped result', 'go', 'return a, nil', 'return a'],
    ['rewrite', 'a turned condition', 'ts', 'return !a ? 1 : 2;', 'return a ? 2 : 1;'],
    ['rewrite', 'another spelling', 'py', 'g("\\\\d\\u000A")', 'g(r"\\d\\u000a")'],
    ['rewrite', 'another spelling', 'ts', 'return /[\\[a]/.test(a);', 'return /[[a]/.test(a);'],
    ['rewrite', 'another spelling', 'go', 'return g(0644)', 'return g(0o644)'],
    ['inert', 'a copy of a loop variable', 'go', 'a := a\nreturn a', 'return a'],
    [
      'inert',
      'a needless break',
      'go',
      'switch a {\ncase 1:\ng()\nbreak\n}',
      'switch a {\ncase 1:\ng()\n}',
    ],
    ['neutral', 'a rename', 'ts', 'const c = a; return c;', 'const d = a; return d;'],
    ['neutral', 'a rename', 'ts', 'const c = a; if (c) return;', 'const d = a; if (d) return;'],
    ['neutral', 'a rename', 'go', 'c := a\nreturn c', 'd := a\nreturn d'],
    ['neutral', 'a rename', 'rb', 'c = a\nc', 'd = a\nd'],
    ['neutral', 'deleted logging', 'ts', 'console.log(a); return b;', 'return b;'],
    ['neutral', 'deleted logging', 'java', 'log.info("a");\nreturn b;', 'return b;'],
    ['neutral', 'another message', 'py', 'raise ValueError("a")', 'raise ValueError("b")'],
    ['inert', 'an unused variable', 'ts', 'const c = a * 2; return b;', 'return b;'],
    ['inert', 'an unused variable', 'java', 'int c = a * 2;\nreturn b;', 'return b;'],
    ['inert', 'unreachable code', 'py', 'return b\ng(a)', 'return b'],
    ['inert', 'unreachable code', 'rb', 'return b\ng(a)', 'return b'],
  ])('is %s for %s in %s', async (kind, _, language, before, after) => {
    const [old, fresh] = [before, after].map(BODIES[language]);
    const edits = await editsOf(`a.${language}`, old, fresh);
    expect(edits).toMatchObject([{ kind, name: 'f' }]);
    expect(applyEdits(fresh, edits[0].undo)).toBe(old);
  });
});

test.each([
  [
    'a.ts',
    'const f = a => { if (a) return "x" }',
    "const f = (a: A): B => {\n if (a) { return 'x'; } // y\n};",
  ],
  [
    'a.ts',
    'class A { x = 1; f(a) {} }',
    'export class A { private readonly x: N = 1; f(a?: A) {} }',
  ],
  [
    'a.py',
    'def f(a, b=1):\n    return a\n',
    'def f(a: A, b: B = 1) -> C:\n    """Doc."""\n    return (a)\n',
  ],
  ['a.py', 'def f(): return 1\ndef g(): return 2\n', 'def g(): return 2\ndef f(): return 1\n'],
  ['a.py', 'import a\nX = 1\ndef f(): return 2\n', 'def f(): return 2\n'],
  [
    'a.py',
    'def f(a):\n    g(4)  # pragma: no cover\n',
    'def f(a):\n    g(8)  # pragma: no cover\n',
  ],
  ['a.rs', 'use std::fmt::Display;', 'use std::fmt::{Display, Formatter};'],
  ['a.py', 'from a.b import b, c as d\n', 'from a.b import c as d, e\n'],
  ['a.rs', 'fn f() -> u8 { 1 }', '#[inline]\npub fn f() -> u8 { 1 }\n#[test]\nfn t() { f(); }'],
  ['a.rb', "def f\n  g('a')\nend\n", '# Doc.\ndef f\n    g( "a" ) # b\n\nend\n'],
  [
    'a.c',
    'int f() {\n  return 1;\n}\n',
    '#include <a.h>\n/* a\n b */\nint f()\n{\n  return 1;\n}\n',
  ],
])('formatting, types and dead code are no edit in %s: %j', async (path, before, after) => {
  const edits = await editsOf(path, before, after);
  expect(edits.filter(({ kind }) => kind !== 'inert')).toEqual([]);
});

test.each([
  ['a.py', '@staff\ndef f(): return 1\n', 'def f(): return 1\n', ['behaviour f']],
  ['a.py', '@staff\nclass A:\n    x = 1\n', 'class A:\n    x = 1\n', ['behaviour A']],
  ['a.ts', 'class A {\n  @Staff()\n  f() {}\n}', 'class A {\n  f() {}\n}', ['behaviour f']],
  ['a.js', 'class A {\n  @staff\n  f() {}\n}', 'class A {\n  f() {}\n}', ['behaviour f']],
  [
    'a.java',
    'class A {\n  @Staff\n  void f() {}\n}\n',
    'class A {\n  void f() {}\n}\n',
    ['behaviour A'],
  ],
  ['a.ts', 'enum E { A = 1 }', 'enum E { A = 2 }', ['behaviour E']],
  ['a.go', 'package p\nconst Most = 3\n', 'package p\nconst Most = 4\n', ['behaviour Most']],
  ['a.rs', 'const MOST: u8 = 3;', 'const MOST: u8 = 4;', ['behaviour MOST']],
  ['a.js', 'app.use(auth);\napp.get(a);', 'app.get(a);\napp.use(auth);', ['behaviour ']],
  ['a.js', 'app.use(auth);\napp.get(a);', 'app.get(a);', ['behaviour ']],
  ['a.js', "app.get('/', auth, (q) => q);", "app.get('/', (q) => q);", ['behaviour ']],
  ['a.js', "import { f } from './safe';", "import { f } from './raw';", ['rewrite ']],
  ['a.js', "import { up as f } from './a';", "import { down as f } from './a';", ['rewrite ']],
  ['a.py', 'import posixpath as paths\n', 'import ntpath as paths\n', ['rewrite ']],
  ['a.go', 'package p\nimport "crypto/rand"\n', 'package p\nimport "math/rand"\n', ['rewrite ']],
  ['a.py', 'import shop.signals  # noqa: F401\nX = 1\n', 'X = 1\n', ['behaviour ']],
  ['a.js', 'const hook = add(f);\nfunction f() {}', 'function f() {}', ['rewrite hook']],
  ['a.py', 'X = 1\n@app.get("/")\ndef f(): return 1\n', 'X = 1\n', ['rewrite f']],
  ['a.py', 'X = 1\ntry:\n    import a\nexcept E:\n    a = 1\n', 'X = 1\n', ['rewrite ']],
  ['a.js', 'exports.f = () => 1;\nexports.g = () => 2;', 'exports.f = () => 1;', ['removed g']],
  [
    'a.py',
    'def f(): return 1\ndef g(): return f()\n',
    'def h(): return 1\ndef g(): return h()\n',
    ['neutral h', 'neutral g'],
  ],
  [
    'a.js',
    'function f(a, b) { return a }\nconst g = () => f(1, 2)',
    'function f(a) { return a }\nconst g = () => f(1)',
    ['rewrite f', 'rewrite g'],
  ],
  [
    'a.py',
    'def f(a):\n    check(a)\n    g(a)\ndef g(a):\n    h(a)\n',
    'def f(a):\n    g(a)\ndef g(a):\n    check(a)\n    h(a)\n',
    ['rewrite f', 'rewrite g'],
  ],
  ['a.rb', 'def f\n  1\nend\n\ndef g\n  2\nend\n', 'def f\n  1\nend\n', ['removed g']],
  ['a.rb', 'def f\n  1\nend\n', 'def f\n  1\nend\n\ndef g\n  2\nend\n', ['added g']],
])('finds the edits of %s: %j', async (path, before, after, expected) => {
  const edits = await editsOf(path, before, after);
  expect(edits.map(({ kind, name }) => `${kind} ${name}`)).toEqual(expected);
  const restored = applyEdits(
    after,
    edits.flatMap(({ undo }) => undo),
  );
  expect(await editsOf(path, before, restored)).toEqual([]);
});

test('an end that the diff puts after its function belongs to the edit of that function', async () => {
  const file = (last: string) =>
    `class A\n  def f(a)\n    if a\n      g(a)\n    else\n${last}\n  end\nend\n`;
  const edits = await editsOf('a.rb', file('      a\n    end.dup'), file('      a.dup\n    end'));
  expect(edits).toMatchObject([{ name: 'f', kind: 'rewrite' }]);
});

test('each hunk of a settings file is an edit, and its formatting is none', () => {
  const before = '{\n"a": 1,\n"b": 2,\n"c": 3,\n"d": 4\n}\n';
  const after = '{\n  "a": 5,\n  "b": 2,\n  "c": 6,\n  "d": 4\n}\n';
  expect(findDataEdits({ path: 'a.json', before, after }).map(({ line }) => line)).toEqual([2, 4]);
});

describe('an edit that does several things', () => {
  /** The function with each part undone alone. */
  async function undoneParts(language: string, before: string, after: string) {
    const [old, fresh] = [before, after].map(BODIES[language]);
    const [{ parts = [] }] = await editsOf(`a.${language}`, old, fresh);
    return parts.map(({ undo }) => applyEdits(fresh, undo).replace(/\s+/g, ' '));
  }

  test.each([
    ['ts', 'if (!a.ok) throw new E();', 'return b * 2;', 'return g(b) * 2;'],
    ['ts', 'await check(a);', 'return b * 2;', 'return g(b) * 2;'],
    ['py', 'if not a.ok:\n    raise E()', 'return b * 2', 'c = g(b)\nreturn c * 2'],
    ['go', 'if a < 0 {\npanic(a)\n}', 'return b * 2', 'return g(b) * 2'],
    ['rs', 'if a > 9 { return 0; }', 'b * 2', 'g(b) * 2'],
    ['rb', 'raise E unless a.ok', 'b * 2', 'g(b) * 2'],
    ['java', 'if (a < 0) {\n  throw new E();\n}', 'return b * 2;', 'return g(b) * 2;'],
  ])('in %s has a part for the lost %j', async (language, lost, before, after) => {
    expect(await undoneParts(language, `${lost}\n${before}`, after)).toContain(
      BODIES[language](`${lost}\n${after}`).replace(/\s+/g, ' '),
    );
  });

  test.each([
    ['ts', 'await g(a); return b + 1;', 'g(a); return b + 2;', 'await g(a); return b + 2;'],
    ['ts', 'return a && b.ok ? 1 : 0;', 'return a ? 2 : 0;', 'return a && b.ok ? 2 : 0;'],
    ['py', 'g(a, safe=1)\nreturn b', 'g(a)\nreturn h(b, 1)', 'g(a, safe=1) return h(b, 1)'],
    [
      'ts',
      'if (a) return; b.n++; g(1);',
      'b.n++; if (a) return; g(2);',
      'if (a) return; b.n++; g(2);',
    ],
    ['ts', 'if (a.no) return; g();', 'if (b < 0) return; g();', 'if (a.no) return; if (b < 0)'],
    ['go', 'g(escape(a))\nreturn b', 'g(a)\nreturn 1', 'g(escape(a)) return 1'],
  ])('in %s has a part for each of %j', async (language, before, after, undone) => {
    expect(await undoneParts(language, before, after)).toContainEqual(
      expect.stringContaining(undone),
    );
  });

  test('has a part for a decorator that goes beside an edit of the body', async () => {
    const after = 'def f(a):\n    return g(a, 1)\n';
    const [{ parts }] = await editsOf('a.py', '@staff\ndef f(a):\n    return a\n', after);
    expect(parts.map(({ undo }) => applyEdits(after, undo))).toContain(`@staff\n${after}`);
  });

  test.each([
    ['ts', 'g(a.slice());', 'const n = a.length;\ng(a);\na.length = n;'],
    ['py', 'a.sort()\nreturn a', 'return sorted(a)'],
    ['py', 'if a and b.ok:\n    g()', 'if not b.ok:\n    return\nif a:\n    g()'],
    ['ts', 'if (a) throw new E(); return b;', 'return b;'],
    ['ts', 'let c = 0; for (const n of a) c += n; return c;', 'return sum(a);'],
    ['ts', 'return g(a, b) + 1;', 'return h(a) + b;'],
    ['ts', 'const c = this.c; g(a); return this.c;', 'g(a); return this.c ?? b;'],
    ['rb', 'return 0 if a < 0\na', '[a, 0].max'],
  ])('in %s has no part where %j becomes %j', async (language, before, after) => {
    expect(await undoneParts(language, before, after)).toEqual([]);
  });
});

test.each([
  ['a.js', 'export function f() {}', 'f'],
  ['a.js', 'function f() {}\nmodule.exports = { f };', 'f'],
  ['a.js', 'function f() {}\nexport const g = () => f();', undefined],
  ['a.ts', 'export class A {\n  f() {}\n}', 'A'],
  ['a.ts', 'export class A {\n  private f() {}\n}', undefined],
  ['a.py', 'def f(): pass', 'f'],
  ['a.py', 'class _A:\n    x = 1\n    def f(self): pass', undefined],
  ['a.go', 'package a\nfunc F() {}', 'F'],
  ['a.go', 'package main\nfunc F() {}', undefined],
  ['a.rs', 'pub fn f() {}', 'f'],
  ['a.rs', 'pub(crate) fn f() {}', undefined],
  ['a.rb', 'class A\n  def f() = 1\nend\n', 'f'],
  ['a.rb', 'class A\n  private\n  def f() = 1\nend\n', undefined],
])('in %s, the function deleted from %j is public as %s', async (path, before, name) => {
  const edits = await editsOf(path, before, before.replace(/^.*\b(f|F)\((self)?\)[ :].*\n?/m, ''));
  expect(edits).toMatchObject([{ kind: 'removed' }]);
  expect(edits[0].publicName).toBe(name);
});
