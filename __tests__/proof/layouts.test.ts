// Counters go into source of any layout. The languages' own compilers judge the result, since the
// grammars forgive a misplaced shebang and know nothing of encodings.
import { execFileSync } from 'node:child_process';
import { Script } from 'node:vm';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { declaringUtf8 } from '../../src/languages/parse.js';
import {
  countBranch,
  countStatement,
  instrument,
  withLoadCheck,
} from '../../src/proof/instrument.js';
import { describeWith } from '../support/programs.js';
import { newSource } from '../support/sources.js';

interface Layouts {
  tops: string[];
  /** Each `~` is a place where a line may end in one of `ends`. */
  statements: string[];
  ends: string[];
}

/** Random files, each with its counters and with its load check. */
async function instrumented(path: string, { tops, statements, ends }: Layouts): Promise<string[]> {
  const layout = fc.record({
    top: fc.constantFrom(...tops),
    body: fc.shuffledSubarray(statements, { minLength: 1 }),
    chosen: fc.array(fc.constantFrom(...ends), { minLength: 1 }),
    newline: fc.constantFrom('\n', '\r\n'),
    last: fc.constantFrom('', '\n'),
  });
  const texts: string[] = [];
  for (const { top, body, chosen, newline, last } of fc.sample(layout, { seed: 7, numRuns: 80 })) {
    let at = 0;
    const code = body.join('\n').replaceAll('~', () => chosen[at++ % chosen.length]);
    const source = await newSource(path, (top + code + last).replaceAll('\n', newline));
    const wraps = source.statements.flatMap((each) => [
      ...countStatement(each, source.file),
      ...each.decisions.map((it) => countBranch(it, source.file)),
    ]);
    for (const files of [instrument([{ source, wraps }], '/t'), new Map([withLoadCheck(source)])])
      texts.push(...declaringUtf8(files).values());
  }
  return texts;
}

test.each(['a.js', 'a.ts'])('%s compiles with its counters, whatever its layout', async (path) => {
  const texts = await instrumented(path, {
    tops: ['', '#!/usr/bin/env node\n', "'use strict' // Why.\n", '/* Why. */ '],
    statements: [
      'function f(a = 1) {\n  if (a === 0) return 1~\n  return a * 2~\n}~',
      'if (a) b()~\nelse if (c) d()~\nelse e()~',
      'if (a) { b() } else if (c) { d() }~',
      'for (const a of b) if (a) continue~',
      'while (a) a--~',
      'do a++~\nwhile (a < 3)~',
      'var g = (n) => n > 1 ? 2 : 3~',
      'var h = () => () => { throw a }~',
      'switch (a) {\n  case 1: b()~\n  default: c()~\n}',
      'class A extends B {\n  n = a || 2~\n  constructor() {\n    super()~\n  }\n}',
      'x: for (;;) break x~',
      'a = `b${c}\n`~',
    ],
    ends: ['', ' // Why.', ' /* Why. */', ' /* One. */ // Two.', '\n// Why.'],
  });
  const broken = texts.filter((text) => {
    try {
      return !new Script(text);
    } catch {
      return true;
    }
  });
  expect(broken.slice(0, 1)).toEqual([]);
});

describeWith(['python3'], 'Python', () => {
  test('compiles with its counters, and keeps its text, whatever its layout', async () => {
    const texts = await instrumented('a.py', {
      tops: [
        '',
        '# -*- coding: latin-1 -*-\n',
        '#!/usr/bin/env python\n# vim: set fileencoding=cp1252 :\n"""Doc."""\n',
        '\n# coding=iso-8859-15\nfrom __future__ import annotations\n',
        '"""One.\nTwo."""; a = 1\n',
        '"""Doc.""" "More."\nfrom __future__ import annotations\n',
      ].map((top) => `${top}größe = "é"\n`),
      statements: [
        'def f(a=1):~\n\tif a: return 1~\n\treturn a * \\\n 2~',
        'if a:~\n  b()~\nelif (c and~\n  d): e(); f()~\nelse: g()~',
        'for a in 1, 2:~\n  continue~',
        'for a in *b, c: d()~',
        'with (a() as b,~\n  c as d): e()~',
        'class A:~\n  n = 1 if a else 2~',
        '@a\nasync def g():~\n  async with a: yield b~',
        'try: a()~\nexcept E: raise~',
        'h = lambda a=1: a~',
      ],
      ends: ['', '  # Why.', '\n# Why.'],
    });
    const compile = `import json, sys
for text in json.load(sys.stdin):
    assert "\\xe9" in compile(text.encode(), "a.py", "exec").co_consts or "loaded" in text, text
print("all compile")`;
    const input = JSON.stringify(texts);
    expect(execFileSync('python3', ['-c', compile], { input }).toString()).toBe('all compile\n');
  });
});
