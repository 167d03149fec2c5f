// The contract of `code`, which every language with a parser passes. A new language adds one sample.
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { languageOf, outlineTests, parse } from '../../src/languages/parse.js';
import { LANGUAGES, RUNNERS } from '../../src/languages/table.js';
import {
  countBranch,
  countStatement,
  hasLoadCounter,
  instrument,
  switchOf,
  withLoadCheck,
} from '../../src/proof/instrument.js';
import { Builds } from '../../src/proof/builds.js';
import { NO_COVERAGE } from '../../src/proof/coverage.js';
import { planMutants } from '../../src/proof/mutants.js';
import { mutationsOf } from '../../src/syntax/mutants.js';
import { listImports } from '../../src/syntax/names.js';
import { findChangedStatements } from '../../src/syntax/statements.js';
import { newSource } from '../support/sources.js';

interface Sample {
  /** A file for each grammar. The first is the path of the samples below. */
  files: Record<string, string>;
  /** A source, and the paths that it loads. */
  imports: [string, string[]][];
  /** A function whose lines 3 to 5 are `if n > 1`, `save(n)` and the end of that block or a comment. Line 6 returns a number. */
  logic: string;
  /** The bugs on lines 3, 4 and 6, and the two in which the condition is fixed. */
  bugs: unknown[];
  /** The test `good` is on lines 2 to 5, with its decorators. `hollow` asserts nothing, and `off` is skipped. */
  tests: [path: string, source: string];
  /** Awkward statements, and the function that holds any mix of them. */
  wrap(body: string): string;
  lines: string[];
}

const WRONG = expect.stringContaining('_countercheck_wrong_');

const SAMPLES: Record<string, Sample> = {
  javascript: {
    files: {
      'a.ts': 'const a = <number>b;',
      'a.jsx': 'const a = <b c="d" />;',
      'a.tsx': 'const a: B = <b />;',
    },
    imports: [
      ["import a from './a'; export * from './b'; import type C from './c';", ['./a', './b']],
      ["require('./a' + '.js'); import(`./b/${c}.js`); // require('./d')", ['./a.js', './b/*']],
    ],
    logic: "import 'b';\nfunction f(n): number {\nif (n > 1) {\nsave(n);\n}\nreturn n;\n}",
    bugs: ['n >= 1', WRONG, '{}', WRONG, 'true', 'false'],
    tests: [
      'a.test.js',
      "import { f } from './a';\ntest('good', () => {\nf();\nexpect(f()).toBe(1);\n});\ntest('hollow', () => f());\ntest.skip('off', () => f());",
    ],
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
  python: {
    files: { 'a.py': '\uFEFFdef a(): pass\r\n' },
    imports: [
      [
        'import a.b as c\nfrom ..d import e\nfrom . import f',
        ['a/b', './../d', './../d/e', './', './f'],
      ],
    ],
    logic: 'import b\ndef f(n) -> int:\n if n > 1:\n  save(n)\n # Done.\n return n',
    bugs: ['n >= 1', WRONG, 'pass', WRONG, 'True', 'False'],
    tests: [
      'test_a.py',
      'import a, pytest\n@pytest.mark.a\n@pytest.mark.b\ndef test_good():\n assert a.f()\ndef test_hollow(): a.f()\n@pytest.mark.skip\ndef test_off(): a.f()',
    ],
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
  go: {
    files: { 'a.go': 'package a\nfunc A[T any]() {}\n' },
    imports: [['package a\nimport b "c/d"', ['c/d']]],
    logic: 'package a\nfunc f(n int) int {\nif n > 1 {\nsave(n)\n}\nreturn n\n}',
    bugs: [
      'n >= 1',
      'n + 1',
      'if false { save(n) }',
      'n + 1',
      '(true || n > 1)',
      '(false && n > 1)',
    ],
    tests: [
      'a_test.go',
      'package a\nfunc TestGood(t *testing.T) {\nF()\nt.Fail()\n}\nfunc TestHollow(t *testing.T) { F() }\nfunc TestOff(t *testing.T) { t.Skip() }',
    ],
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
  rust: {
    files: { 'a.rs': 'fn a<T>() {}' },
    imports: [['#[path = "b.rs"] mod c;\n#[cfg(test)] mod tests;', ['./b.rs', './a/b.rs']]],
    logic: 'use b;\nfn f(n: u8) -> u8 {\nif n > 1 {\nsave(n);\n}\nn\n}',
    bugs: [
      'n >= 1',
      'n + 1',
      'if false { save(n); }',
      'n + 1',
      '(true || n > 1)',
      '(false && n > 1)',
    ],
    tests: [
      'a.rs',
      'use a::f;\n#[test]\n// Why.\nfn good() { assert!(f());\n}\n#[test] fn hollow() { f(); }\n#[test] #[ignore] fn off() { f(); }',
    ],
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

async function expectToParse(files: Iterable<[string, string]>): Promise<void> {
  for (const [path, text] of files) {
    expect({ text, hasErrors: (await parse(path, text)).hasErrors }).toEqual({
      text,
      hasErrors: false,
    });
  }
}

const PARSED = LANGUAGES.filter(({ code }) => code);

test('each language with a parser has a sample', () => {
  expect(PARSED.map(({ name }) => name).sort()).toEqual(Object.keys(SAMPLES).sort());
});

describe.each(PARSED)('$name', ({ name, code }) => {
  const sample = SAMPLES[name];
  const [path] = Object.keys(sample.files);

  test('parses a file with each of its grammars', async () => {
    const paths = Object.keys(sample.files);
    expect(code.grammars.filter(({ files }) => !paths.some((it) => files.test(it)))).toEqual([]);
    expect(paths.map(languageOf)).toEqual(paths.map(() => name));
    await expectToParse(Object.entries(sample.files));
  });

  test.each(sample.imports)('lists the imports of %j', async (source, expected) => {
    expect(listImports(await parse(path, source))).toEqual(expected);
  });

  test('finds the statements that run, and no import or declaration', async () => {
    const { statements } = await newSource(path, sample.logic);
    expect(statements.map(({ lines }) => lines)).toEqual([[3], [4], [6]]);
  });

  test('blames an edit on the inner statement alone, and a change of layout on none', async () => {
    const before = await parse(path, sample.logic);
    const after = await parse(path, sample.logic.replace('save', 'drop').replace(' > ', '>'));
    const [changed] = findChangedStatements([{ before, after }]);
    expect(changed.map(({ lines }) => lines)).toEqual([[4]]);
  });

  test('plants a bug in a condition, a call and a result', async () => {
    const { file, statements } = await newSource(path, sample.logic);
    const bugs = [
      ...statements.flatMap((each) => mutationsOf(each, file)),
      ...statements.flatMap(({ decisions }) => decisions),
    ];
    expect(bugs.map(({ text }) => text)).toEqual(sample.bugs);
  });

  test('outlines tests, with their lines, skips and assertions', async () => {
    const { tests } = await outlineTests(...sample.tests);
    expect(tests).toMatchObject([
      {
        name: expect.stringMatching(/good$/i),
        line: 2,
        endLine: 5,
        skip: null,
        isConditional: false,
      },
      { name: expect.stringMatching(/hollow$/i), skip: null },
      { name: expect.stringMatching(/off$/i), skip: { conditionModules: [] } },
    ]);
    expect(tests.slice(0, 2).map((each) => each.assertions(() => false))).toEqual(['some', 'none']);
  });

  test('names only runners that exist', () => {
    const known = RUNNERS.map((runner) => runner.name);
    expect(code.instrumentation.knowsFileUnder.filter((it) => !known.includes(it))).toEqual([]);
  });

  test('has a counter for each statement that has a place for one', async () => {
    const { file, statements } = await newSource(path, sample.wrap(sample.lines.join('\n')));
    const uncounted = statements.filter(
      (each) => each.placement.kind !== 'none' && countStatement(each, file).length === 0,
    );
    expect(uncounted.map(({ node }) => node.text)).toEqual([]);
  });

  if (code.instrumentation.switches)
    test('holds its mutants in one build, but for those in a declaration', async () => {
      const source = await newSource(path, sample.wrap(sample.lines.join('\n')));
      const reaches: any = new Map(
        source.statements.map(({ counter }) => [counter, { tests: new Set() }]),
      );
      const mutants = planMutants([source], { ...NO_COVERAGE, reaches }).filter(
        ({ description }) => !description.includes(':= 0'),
      );
      const builds = new Builds(mutants);
      const planted = mutants.map((it) => builds.plant([it], { traceFile: '/trace' } as any));
      expect(new Set(planted.map(({ files }) => files.get(path))).size).toBe(1);
      expect(new Set(planted.map(({ switches }) => switches.join())).size).toBe(mutants.length);
      await expectToParse(planted[0].files);
    });

  test('any mix of statements still parses with its counters, its switches and each bug', async () => {
    const property = fc.asyncProperty(
      fc.shuffledSubarray(sample.lines, { minLength: 1 }),
      async (lines) => {
        const source = await newSource(path, sample.wrap(lines.join('\n')));
        const { file, statements } = source;
        const counters = statements.flatMap((each) => [
          ...countStatement(each, file),
          ...each.decisions.map((it) => countBranch(it, file)),
        ]);
        const switches = statements.flatMap((each) =>
          mutationsOf(each, file)
            .filter((it, at, all) => it.node.start > each.node.start || at === all.length - 1)
            .flatMap((it) => switchOf({ ...it, id: 99 }, each, file, ['a\tb']) ?? []),
        );
        const mutants = statements.flatMap((each) =>
          [...mutationsOf(each, file), ...each.decisions].map(({ node: { start, end }, text }) => ({
            wraps: countStatement(each, file),
            mutations: [{ start, end, text }],
          })),
        );
        for (const plan of [{ wraps: counters }, { wraps: switches }, ...mutants]) {
          await expectToParse(instrument([{ source, ...plan }], '/trace'));
        }
        if (hasLoadCounter(source)) await expectToParse([withLoadCheck(source)]);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 3 });
  });
});
