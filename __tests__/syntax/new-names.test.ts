import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { findAdditions, lendNames } from '../../src/syntax/new-names.js';

test.each([
  [
    'a helper and what it names, and nothing else',
    'a.py',
    'def fine(): return 1',
    'import math, os\nWEEK = 7\ndef weeks(): return math.ceil(WEEK)\ndef other(): pass\ndef fine(): return 2',
    'def fine(): return 1 import math WEEK = 7 def weeks(): return math.ceil(WEEK)',
  ],
  [
    'a method',
    'a.py',
    'class A:\n  def fine(s): return 1\nB = 1',
    'class A:\n  @property\n  def weeks(s): return 3\n  def fine(s): return 2\nB = 1',
    'class A: def fine(s): return 1 @property def weeks(s): return 3 B = 1',
  ],
  [
    'an import without the name that moved',
    'a.py',
    'def fine(): return 1',
    'from .b import fine, weeks',
    'def fine(): return 1 from .b import weeks',
  ],
  [
    'the export of an old function',
    'a.js',
    'function weeks() { return 1 }',
    'export function weeks() { return 2 }',
    'function weeks() { return 1 } export { weeks };',
  ],
  [
    'a CommonJS export',
    'a.js',
    "const { a } = require('b')\nmodule.exports = { fine }",
    "const { a, b } = require('b')\nconst weeks = () => b\nmodule.exports = { fine, weeks }",
    "const { a } = require('b') module.exports = { fine } const { b } = require('b'); const weeks = () => b; ;Object.assign(module.exports, { weeks });",
  ],
  [
    'a method with its types',
    'a.ts',
    "import type { A } from 'b';\nexport class C { fine() {} }",
    "import type { A, B } from 'b';\nexport type N = B;\nexport class C { weeks(): N {} fine() { 1 } }\nexport * from './d';",
    "import type { A } from 'b'; export class C { fine() {} weeks(): N {}; } import type { B } from 'b'; type N = B; export type { N }; export * from './d';",
  ],
  [
    'only the imports that are used',
    'a.go',
    'package a\nfunc fine() {}',
    'package a\nimport ("math"; "os")\nvar (n = 1)\nfunc weeks() { math.Ceil(n) }\nfunc fine() { os.Exit(1) }',
    'package a import "math" func fine() {} var n = 1 func weeks() { math.Ceil(n) }',
  ],
  [
    'a field and a numbered constant',
    'a.go',
    'package a\ntype L struct { a int }\nconst (\nA = iota\n)\n',
    'package a\ntype L struct { a, weeks int }\nconst (\nA = iota\nfine\n)',
    'package a type L struct { a int weeks int } const ( A = iota fine )',
  ],
  [
    'a method, a variant and one name of a list',
    'a.rs',
    'use b::c;\nenum E { A }\nimpl L { fn fine() {} }',
    'use b::{c, d};\nenum E { A, B }\nimpl L { fn fine() { 1 } pub fn weeks() { d(E::B) } }',
    'use b::c; enum E { B, A } impl L { fn fine() {} } use b::d; impl L { pub fn weeks() { d(E::B) } }',
  ],
])('the base is lent %s, in %s', async (_, path, before, after, expected) => {
  const additions = findAdditions(await parse(path, before), await parse(path, after));
  const text = lendNames([additions], ['fine(weeks())']).files.get(path);
  expect(text.replace(/\s+/g, ' ').trim()).toBe(expected);
  expect((await parse(path, text)).hasErrors).toBe(false);
});
