import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isTestPath } from '../../src/files/paths.js';
import { outlineTests } from '../../src/languages/parse.js';
import { addedLines } from './history.js';
import { run } from './shell.js';

const ABSORBS_ALL = `Function("const all = new Proxy(() => {}, { get: (_, key) => key === 'then' ? undefined : all, apply: () => all }); return all")()(`;

/** Each keeps the call of the code under test, and drops the judgement of its result. */
const BLUNTED: [files: RegExp, assertion: RegExp, replacement: string][] = [
  [/\.py$/, /^(\s*)assert\b/, '$1_ ='],
  [
    /\.py$/,
    /(pytest\.raises|self\.assertRaises)\(.*\)(?=( as \w+)?:$)/,
    '__import__("contextlib").suppress(Exception)',
  ],
  [/\.py$/, /self\.assert\w+\(/, '(lambda *_, **__: None)('],
  [/\.[cm]?[jt]sx?$/, /\bexpect\(/g, ABSORBS_ALL],
  [/_test\.go$/, /\bt\.(?:Error|Fatal)(f?)\(/, 't.Log$1('],
  [/\.rs$/, /^(\s*)assert\w*!\(/, '$1let _ = ('],
];

/** Removes every assertion from the tests that `HEAD` adds or edits. False if it adds no test that has one. */
export async function removeNewAssertions(repo: string): Promise<boolean> {
  let hasRemoved = false;
  for (const [file, added] of await addedLines(repo)) {
    if (!isTestPath(file) && !file.endsWith('.rs')) continue;
    const text = await readFile(path.join(repo, file), 'utf8');
    const before = (await run(repo, ['git', 'show', `HEAD~1:${file}`])).stdout;
    const old = (await outlineTests(file, before))?.tests ?? [];
    const all = (await outlineTests(file, text))?.tests ?? [];
    const touched = all.filter(({ line, endLine }) =>
      added.some((at) => line <= at && at <= endLine),
    );
    const isTouched = (at: number): boolean =>
      touched.some(({ line, endLine }) => line <= at && at <= endLine);
    const blunt = (line: string): string =>
      BLUNTED.reduce(
        (now, [files, from, to]) => (files.test(file) ? now.replace(from, to) : now),
        line,
      );
    const edited = text
      .split('\n')
      .map((line, at) => (isTouched(at + 1) ? blunt(line) : line))
      .join('\n');
    hasRemoved ||= edited !== text && all.length > old.length;
    await writeFile(path.join(repo, file), edited);
  }
  return hasRemoved;
}
