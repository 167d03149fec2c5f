import { describe, expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findEditedParts, WHOLLY_NEW } from '../../src/syntax/edited-parts.js';
import { decisionsOf, mutationsOf } from '../../src/syntax/mutants.js';
import { findChangedStatements } from '../../src/syntax/statements.js';

const WRAPS: Record<string, (body: string) => string> = {
  js: (body) => `async function f(a, b) {\n${body}\n}`,
  py: (body) => `async def f(a, b):\n${body.replace(/^/gm, '  ')}`,
  go: (body) => `package a\ntype T struct { n int; s string }\nfunc f(a, b int) int {\n${body}\n}`,
  rs: (body) => `struct T { n: u8, s: String }\nfn f(a: u8, b: u8) -> u8 {\n${body}\n}`,
};

/** The bugs for a function with this body, which had the body `old`. */
async function bugsIn(language: string, body: string, old?: string) {
  const read = (text: string) => parse(`a.${language}`, WRAPS[language](text));
  const [before, file] = [old === undefined ? null : await read(old), await read(body)];
  const [statements] = findChangedStatements([{ before, after: file }]);
  const edits = findEditedParts(before, file, statements);
  return statements
    .flatMap((each) => {
      const edit = edits.get(each) ?? WHOLLY_NEW;
      const decisions = decisionsOf(each, file).filter(({ node }) => edit.touches(node));
      return [...mutationsOf(each, file, edit), ...decisions];
    })
    .map(({ description }) => description);
}

test.each([
  ['js', 'return a > 18;', '`a > 18` becoming `a >= 18`'],
  ['py', 'return 0 <= a < b', '`0 <= a < b` becoming `0 <= a <= b`'],
  ['go', 'if a <= b { return 1 }\nreturn 2', '`a <= b` becoming `a < b`'],
  ['rs', 'if a >= 3 { 1 } else { 2 }', '`a >= 3` becoming `a > 3`'],
  ['js', 'if (a.isOld) g(b);', '`a.isOld` always being false'],
  ['py', 'if a and b:\n  g()', '`a and b` always being false'],
  ['py', 'return [n for n in a if n.ok]', '`n.ok` always being true'],
  ['go', 'if a == 1 && b == 2 { g() }', '`a == 1 && b == 2` always being false'],
  ['js', 'if (a) { b.refuse(); return; }\nsave(b);', '`return` being dropped'],
  ['py', 'if a:\n  b.refuse()\n  return\nsave(b)', '`return` being dropped'],
  ['go', 'if a > 1 {\nrefuse()\nreturn\n}\nsave(b)', '`return` being dropped'],
  ['rs', 'if a > 1 { refuse(); return; }\nsave(b);', '`return` being dropped'],
  ['js', 'while (a < 3 && !g()) a++;', '`a < 3` always being true'],
  ['go', 'if v, ok := m[a]; ok { g(v) }', '`v, ok := m[a]; ok` always being true'],
  ['js', 'await save(a);', '`await save(a)` losing its `await`'],
  ['py', 'await save(a)', '`await save(a)` losing its `await`'],
  ['js', 'send(a.to, b);', 'a wrong `a.to` in `send(a.to, b)`'],
  ['py', 'return round(a, 2)', '`2` becoming `3` in `round(a, 2)`'],
  ['go', 'save(a)', 'a wrong `a` in `save(a)`'],
  ['js', 'return { a, c: b };', 'a wrong `a` in `{ a, c: b }`'],
  ['py', 'return Card(n=a)', 'a wrong `n` in `Card(n=a)`'],
  ['py', 'return {"n": a}', 'a wrong `"n"` in `{"n": a}`'],
  ['go', 'return &T{s: g()}', 'a wrong `s` in `T{s: g()}`'],
  ['rs', 'let t = T { n, s };', 'a wrong `s` in `T { n, s }`'],
  ['py', 'self.n = a', 'a wrong value in `self.n`'],
  ['py', 'return Card(a, b)', 'a wrong `b` in `Card(a, b)`'],
  ['js', 'return g(a);', 'a wrong result in place of `g(a)`'],
  ['js', 'return /^a$/.test(b);', '`/^a$/` losing its `^`'],
  ['js', 'return b.replace(/a/gi, "");', '`/a/gi` losing its flag `g`'],
  ['py', 'return re.match(r"^a$", b)', '`r"^a$"` losing its `$`'],
  ['go', 'r := regexp.MustCompile(`^a`)', '``^a`` losing its `^`'],
  ['rs', 'let r = Regex::new(r"a$");', '`r"a$"` losing its `$`'],
  ['js', 'return a.replaceAll(b, "");', '`replaceAll` becoming `replace` in `a.replaceAll(b, "")`'],
  ['rs', 'a.min(b)', '`min` becoming `max` in `a.min(b)`'],
  ['py', 'return a.strip()', '`strip()` being left out of `a.strip()`'],
  ['py', 'if "admin" not in a:\n  return []\nreturn g(a)', '`"admin" not in a` always being false'],
  [
    'js',
    'if (!a.includes("@")) return false;\nreturn g(a);',
    '`!a.includes("@")` always being false',
  ],
  ['js', 'if (a.length > 0) for (const n of b) g(n);', '`a.length > 0` always being true'],
  ['js', 'if (a) return g(a);\nif (b) return 1;\nsave(a);', 'a wrong result in place of `g(a)`'],
  ['js', 'return /^\\s*a/.test(b);', '`/^\\s*a/` losing its `^`'],
  ['py', 'a = list(a)\na.sort()', '`a = list(a)` being dropped'],
  ['js', 'cache.delete(a);', '`cache.delete(a)` being dropped'],
  ['js', 'cache.set(a, b);', '`cache.set(a, b)` being dropped'],
  ['py', 'a.close()', '`a.close()` being dropped'],
  ['py', 'audit_log.append(a)', '`audit_log.append(a)` being dropped'],
  ['js', 'a.reserve(b);', '`a.reserve(b)` being dropped'],
  ['js', 'return Math.log(a + 1);', '`a + 1` becoming `a - 1`'],
  ['go', 'account.Close()', '`account.Close()` being dropped'],
  ['rs', 'account.freeze();', '`account.freeze()` being dropped'],
  ['js', 'g(() => { if (a) return h(); return b; });', 'a wrong result in place of `h()`'],
])('in %s, %j gets the bug %s', async (language, body, bug) => {
  expect(await bugsIn(language, body)).toContain(bug);
});

test.each([
  ['js', 'return a > b ? a : b;', '>='],
  ['js', 'return a < 0 ? -a : a;', '<='],
  ['py', 'return a - b if a > b else 0', '>='],
  ['py', 'if a < 60:\n  return 1\nreturn a // 60', '<='],
  ['js', 'if (a < 0) return 0;\nif (a > b) return b;\nreturn a;', '='],
  ['go', 'if a > b { b = a }', '>='],
  ['rs', 'if a > b { a } else { b }', '>='],
  ['rs', 'if a > 9 { return 9; }\na', '>='],
  ['js', 'if (a === b) return 0;\nreturn a < b ? -1 : 1;', '<='],
  ['js', 'if (a === 0) return 0;\nreturn a * b;', 'always being false'],
  ['py', 'if not a:\n  return []\nreturn g(a)', 'always being false'],
  ['py', 'if a == 1:\n  return 7\nassert_never(a)', 'always'],
  ['js', 'return /^(.*)=(.*)$/.exec(a);', 'losing'],
  ['js', 'return await g();', 'losing'],
  ['py', 'return re.fullmatch(r"^a$", b)', 'losing'],
  ['js', 'return Date.now() > a;', '>='],
  ['js', 'return { a, at: Date.now() };', '`at`'],
  ['js', 'if (!m.has(a)) m.set(a, g());\nreturn m.get(a);', 'm.has'],
  ['js', 'const old = m.get(a);\nif (old) return old;\nm.set(a, b);\nreturn b;', 'm.set'],
  ['py', 'if a in m:\n  return m[a]\nm[a] = b\nreturn b', 'a in m'],
  ['py', 'if sys.version_info >= (3, 9):\n  g()', 'version_info'],
  ['js', 'while (a < b.length && b[a] === 1) a++;', '`a < b.length` always'],
  ['go', 'for j := a; j >= 0 && s[j] == 1; j-- { g() }', '`j >= 0` always'],
  ['py', 'out = open(a)\nout.close()', 'close'],
  ['js', 'g(() => { if (a) return h(); b(); });', 'a wrong result'],
  ['js', 'if (a) return b(a);\nsave(a);', 'a wrong result'],
  ['py', 'if a:\n  return b(a)\nsave(a)', 'a wrong result'],
  ['py', 'has = "$" in a\nif has:\n  for m in r.finditer(a):\n    g(m)', 'always being true'],
  [
    'py',
    'x = "$" in a\nif not x and "/*" not in a:\n  return {}\nreturn g(a)',
    'always being false',
  ],
  ['js', 'if (!a.includes("%")) return a;\nreturn g(a);', 'always being false'],
  ['js', 'if (a.length > 0) for (const n of a) g(n);', 'always being true'],
  ['go', 'if !strings.Contains(s, "%") { return s }\nreturn g(s)', 'always being false'],
  [
    'js',
    'if (a[0] !== "{") { const c = g(a); if (c !== "{") h(); }',
    '`a[0] !== "{"` always being true',
  ],
  ['js', 'return /^[ \\t]*([^ \\t]|$)/.exec(a);', 'losing'],
  ['py', 'a = list(a)\nfor n in a:\n  g(a[n])', 'list(a)'],
])('in %s, %j gets no bug with %j', async (language, body, part) => {
  expect((await bugsIn(language, body)).filter((bug) => bug.includes(part))).toEqual([]);
});

describe('an edit', () => {
  test('gets no bug in the old part of its line', async () => {
    expect(await bugsIn('js', 'if (a > 1 && b.ok) g();', 'if (a > 1) g();')).toEqual([
      '`a > 1 && b.ok` always being false',
      '`b.ok` always being true',
    ]);
  });

  test.each([
    ['js', 'return g(a, b);', 'return g(a);', '`b` being left out of `g(a, b)`'],
    ['py', 'g(a, mode="r")', 'g(a)', '`mode="r"` being left out of `g(a, mode="r")`'],
    ['js', 'g(["a", "b"]);', 'g(["a"]);', '`"b"` becoming `"x"` in `["a", "b"]`'],
    ['js', 'g({ a: 1, b: 2 });', 'g({ a: 1 });', 'a wrong `b` in `{ a: 1, b: 2 }`'],
  ])('in %s to %j from %j first gets the bug %s', async (language, body, old, bug) => {
    expect((await bugsIn(language, body, old))[0]).toBe(bug);
  });

  test('that only takes something away has no part to plant in', async () => {
    expect(await bugsIn('js', 'save(a);', 'await save(a);')).toEqual([]);
  });
});

describe.each([
  ['py', (n) => `if a > ${n}:  # pragma: no mutate\n  g(${n})`],
  ['js', (n) => `// Stryker disable next-line all: only speed\nif (a > ${n})\n  g(${n});`],
  ['js', (n) => `// Stryker disable all\nh(${n});\n// Stryker restore all\ng(${n});`],
  ['go', (n) => `if a > ${n} { // pragma: no mutate\ng(${n})\n}`],
])('a dismissal in %s', (language, bodyWith) => {
  const isOfG = (bug: string) => bug.includes('g(');

  test('spares its own lines, and no others, where the base has it', async () => {
    const bugs = await bugsIn(language, bodyWith(8), bodyWith(4));
    expect(new Set(bugs.map(isOfG))).toEqual(new Set([true]));
  });

  test('spares nothing where the change adds it', async () => {
    const old = bodyWith(4).replace(/(#|\/\/).*/g, '');
    const bugs = await bugsIn(language, bodyWith(8), old);
    expect(new Set(bugs.map(isOfG))).toEqual(new Set([true, false]));
  });
});

test.each([
  ['js', 'const c = parseInt(a, 10);', 'const c = parseInt(a);'],
  ['py', 'c = zip(a, b, strict=False)', 'c = zip(a, b)'],
])('in %s, the default that %j spells out gets no bug', async (language, body, old) => {
  expect(await bugsIn(language, body, old)).toEqual([]);
});

test.each(['if (a) { g(); return; }', 'g(); return;', 'if (a) return;\ng();'])(
  'the return in %j is not dropped, since that would show nothing new',
  async (body) => {
    expect(await bugsIn('js', body)).not.toContain('`return` being dropped');
  },
);
