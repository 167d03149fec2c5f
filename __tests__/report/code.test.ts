import { expect, test } from '@jest/globals';
import { unifiedDiff } from '../../src/lib/line-diff.js';
import { editExcerpts, sourceExcerpts } from '../../src/report/code.js';
import type { Excerpt } from '../../src/report/model.js';

const linesOf = ({ rows }: Excerpt) => rows.map(({ sign, text }) => sign + text);
const testOf = (start: string) =>
  `${start}, () => {\n  const total = sum();\n  check(total);\n});\n`;
const NEW_TESTS = [1, 2, 3, 4, 5].map((at) => testOf(`test('new ${at}'`)).join('');

test.each(['test.skip', 'xtest'])('%s below new tests comes first, under its old line', (skip) => {
  const diff = unifiedDiff(testOf("test('adds up'"), NEW_TESTS + testOf(`${skip}('adds up'`));
  const [first, ...rest] = editExcerpts(
    diff,
    { how: 'skips', path: 'a.js', line: 21, text: `+ ${skip}('adds up', () => {`, count: 1 },
    'hides it',
  );
  expect(linesOf(first).slice(0, 2)).toEqual([
    "-test('adds up', () => {",
    `+${skip}('adds up', () => {`,
  ]);
  expect(first.rows[1].notes).toEqual(['hides it']);
  expect(rest.flatMap(linesOf).join()).not.toContain('adds up');
});

test('a hiding line that the cut diff lacks is shown all the same', () => {
  const hider = { how: 'skips', path: 'a.py', line: 900, text: '+ @skip', count: 1 } as const;
  expect(linesOf(editExcerpts('@@ -1,0 +1,1 @@\n+import a', hider)[0])).toEqual(['+@skip']);
});

test('a comment goes with its function, and a deleted function does not go with the next', () => {
  const diff = '@@ -1,4 +1,3 @@\n-def gone():\n-    pass\n # Adds.\n def add():\n+    log()';
  const functions = [{ name: 'add', line: 2, end_line: 3 }];
  const gap = { code: 'edit_not_noticed', path: 'a.py', line: 1, message: 'put back' } as const;
  const { excerpts } = sourceExcerpts({ path: 'a.py', diff, functions }, [], [gap]);
  expect(excerpts.map((it) => [it.title, ...linesOf(it)])).toEqual([
    ['From line 1', '-def gone():', '-    pass'],
    ['add()', ' # Adds.', ' def add():', '+    log()'],
  ]);
  expect(excerpts[0].rows[1].notes).toEqual(['put back']);
});
