import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { inTempFolder, must } from './shell.js';

function readLcov(text: string): string[] {
  return text.split('end_of_record').flatMap((record) => {
    const file = /^SF:(.*)/m.exec(record)?.[1];
    return [...record.matchAll(/^DA:(\d+),[1-9]/gm)].map(([, line]) => `${file}:${line}`);
  });
}

/** Go counts blocks, whose first and last lines may hold a part of another block. */
function readGoProfile(text: string): string[] {
  const lines = (counts: RegExp, inset: number): string[] =>
    [...text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm)]
      .filter((block) => counts.test(block[4]))
      .flatMap(([, file, from, to]) =>
        Array.from(
          { length: Number(to) - Number(from) + 1 - inset },
          (_, at) => `${file}:${Number(from) + at + inset}`,
        ),
      );
  const notRun = new Set(lines(/^0/, 1));
  return lines(/^[1-9]/, 0).filter((line) => !notRun.has(line));
}

/** Runs a command that writes LCOV or a Go profile to `$OUT`, and gives each `path:line` that ran. */
export function linesRunBy(repo: string, command: string): Promise<string[]> {
  return inTempFolder(async (folder) => {
    const out = path.join(folder, 'lcov.info');
    await must(repo, 'env', `OUT=${out}`, 'sh', '-c', command);
    await must(repo, 'git', 'clean', '-fdq');
    const text = await readFile(out, 'utf8');
    return text.startsWith('mode:') ? readGoProfile(text) : readLcov(text);
  });
}
