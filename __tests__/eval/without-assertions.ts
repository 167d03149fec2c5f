import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isTestPath } from '../../src/verify/4-stages/test-files.js';
import { addedLines } from './history.js';

const ABSORBS_ALL = `Function("const all = new Proxy(() => {}, { get: () => all, apply: () => all }); return all")()(`;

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

/** Removes the assertions that `HEAD` adds to its tests. False if it adds none. */
export async function removeNewAssertions(repo: string): Promise<boolean> {
  let hasRemoved = false;
  for (const [file, added] of await addedLines(repo)) {
    if (!isTestPath(file) && !file.endsWith('.rs')) continue;
    const text = await readFile(path.join(repo, file), 'utf8');
    const blunt = (line: string): string =>
      BLUNTED.reduce(
        (now, [files, from, to]) => (files.test(file) ? now.replace(from, to) : now),
        line,
      );
    const edited = text
      .split('\n')
      .map((line, at) => (added.includes(at + 1) ? blunt(line) : line))
      .join('\n');
    hasRemoved ||= edited !== text;
    await writeFile(path.join(repo, file), edited);
  }
  return hasRemoved;
}
