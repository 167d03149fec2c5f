import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findChangedStatements } from '../../src/syntax/statements.js';

const NO = '  # pragma: no cover';
const NEXT = '/* istanbul ignore next */\n';
const MAIN = 'if __name__ == "__main__":\n';

test.each([
  ['a new pragma', 'a.py', 'def f():\n  a()', `def f():${NO}\n  b()`, [2]],
  ['a pragma in a new file', 'a.js', '', `${NEXT}function f() { a(); }`, [2]],
  ['a new c8 comment', 'a.ts', 'a();', '/* c8 ignore next */\nb();', [2]],
  [
    'a pragma in a string',
    'a.go',
    'package a',
    'package a\nfunc f() { g("pragma: no cover") }',
    [2],
  ],
  ['a second pragma', 'a.py', `a()${NO}`, `a()${NO}\nb()${NO}`, [2]],
  [
    'a pragma taken from a function',
    'a.js',
    `${NEXT}function f() {}`,
    `${NEXT}function g() { b(); }\nfunction f() {}`,
    [2],
  ],
  ['a pragma taken from a line', 'a.py', `a()${NO}`, `b()${NO}\na()`, [1, 2]],
  [
    "the first line's pragma",
    'a.py',
    `def f():\n  a()${NO}\n  b()`,
    `def f():\n  a()${NO}\n  c()`,
    [3],
  ],
  ['a new main guard with logic', 'a.py', '', `${MAIN}  a = b + 1`, [2]],
  ['the other side of a main guard', 'a.py', `${MAIN}  a()`, `${MAIN}  a()\nelse:\n  b()`, [4]],
  ['the other side of TYPE_CHECKING', 'a.py', '', 'if TYPE_CHECKING:\n  A = B\nelse:\n  b()', [4]],
  [
    'a TYPE_CHECKING that is true',
    'a.py',
    '',
    'TYPE_CHECKING = True\nif TYPE_CHECKING:\n  b()',
    [2, 3],
  ],
  [
    "an edit under the base's pragma",
    'a.py',
    `def f():${NO}\n  a()`,
    `def f(x):${NO}\n  b()\n  c()`,
    [],
  ],
  [
    "an edit of the pragma's line",
    'a.py',
    `def f():\n  return 1${NO}`,
    `def f():\n  return 2${NO}`,
    [],
  ],
  [
    "an edit under the base's comment",
    'a.js',
    `${NEXT}const f = () => a();`,
    `\n${NEXT}const f = () => b();`,
    [],
  ],
  ['a pragma on old code', 'a.py', 'def f():\n  a()', `def f():${NO}\n  a()`, []],
  ["an edit under the base's main guard", 'a.py', `${MAIN}  a()`, `${MAIN}  b = c + 1`, []],
  ['a new guard that only starts the program', 'a.py', '', `${MAIN}  sys.exit(main())`, []],
  ['the same in JavaScript', 'a.js', '', 'if (require.main === module) {\n  main();\n}', []],
])('%s in %s', async (_, path, was, is, lines) => {
  const [found] = findChangedStatements([
    { before: await parse(path, was), after: await parse(path, is) },
  ]);
  expect(found.map((each) => each.lines[0])).toEqual(lines);
});
