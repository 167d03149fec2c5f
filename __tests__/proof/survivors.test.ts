import { expect, test } from '@jest/globals';
import { parse } from '../../src/languages/parse.js';
import { describeSurvivors, gapsOfSurvivors } from '../../src/proof/survivors.js';
import { descendants } from '../../src/syntax/nodes.js';
import { listStatements } from '../../src/syntax/statements.js';

const SOURCE =
  "function f(op) {\n  if (op === 'front') {\n    g(1);\n  }\n  h(2);\n  k(3);\n  h(2);\n}\n";

/** A survivor on each of these lines, which drops its statement. */
const survivorsAt = (...lines: number[]) => survivorsIn(SOURCE, lines);

async function survivorsIn(text: string, lines: number[]) {
  const source = { file: await parse('a.js', text) };
  return listStatements(source.file)
    .filter(({ node }) => lines.includes(node.line))
    .map((statement) => {
      const { node } = statement;
      const description = `no test notices ${node.text}`;
      const counted = { ...statement, counter: 0 };
      return { source, statement: counted, node, line: node.line, scope: 'f', description };
    });
}

test('survivors in one branch share a gap, and so do those with the same bug', async () => {
  const gaps = gapsOfSurvivors(await survivorsAt(2, 3, 5, 6, 7), { unnoticed: [] });
  expect(gaps.map(({ line, message }) => [line, /or .*$/.exec(message)?.[0]])).toEqual([
    [2, 'or g(1); at line 3'],
    [5, 'or the same at line 7'],
    [6, undefined],
  ]);
});

test('survivors side by side in a branch share a gap, and those in its two sides do not', async () => {
  const text = 'function f(a) {\n  if (a) {\n    g();\n    h();\n  } else {\n    k();\n  }\n}\n';
  const gaps = gapsOfSurvivors(await survivorsIn(text, [3, 4, 6]), { unnoticed: [] });
  expect(gaps.map(({ line }) => line)).toEqual([3, 6]);
});

test.each([
  ['f', [2]],
  ['other', [2, 4]],
])('a survivor in an argument of %s leaves gaps at %j', async (callee, lines) => {
  const text = `function f(now) {\n  while (now);\n}\n${callee}(true);\n`;
  const survivors = (await survivorsIn(text, [2, 4])).map((it) => {
    const node = descendants(it.node).find(({ text }) => /^(now|true)$/.test(text));
    return { ...it, node };
  });
  expect(gapsOfSurvivors(survivors, { unnoticed: [] }).map(({ line }) => line)).toEqual(lines);
});

test('an edit that no test notices speaks for the survivors in it', async () => {
  const unnoticed = [{ path: 'a.js', line: 2, span: [1, 5] }];
  expect(gapsOfSurvivors(await survivorsAt(3, 5, 6), { unnoticed })).toMatchObject([{ line: 6 }]);
});

test('the nearest test is the subtest that is most like the code, and never its parent', async () => {
  const tests = ['all > front', 'all > back', 'all'].map((it) => ({ id: `a.test.js > ${it}` }));
  const change = { snapshot: { changes: [] }, plan: {} };
  const reaches = new Map([[0, { tests: new Set(tests) }]]);
  const [mutant] = await survivorsAt(3);
  const [told] = await describeSurvivors({ change }, { reaches }, [
    { mutant, outcome: 'survived' },
  ]);
  expect(told.mutant.description).toContain('Nearest test: "front"');
});
