import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from '../../src/languages/parse.js';
import type { Proof } from '../../src/model/proof.js';
import { descendants, isFunction } from '../../src/syntax/nodes.js';
import { addedLines } from './history.js';
import { must } from './shell.js';

export interface StrykerComparison {
  durationMs: number;
  /** Changed functions in which a mutant of Stryker's survives or is never run. */
  functions: number;
  withGap: number;
  account: string[];
}

interface StrykerReport {
  files: Record<string, { source: string; mutants: StrykerMutant[] }>;
}

interface StrykerMutant {
  status: string;
  replacement: string;
  location: { start: { line: number } };
}

/** Each run of consecutive lines, as Stryker's `--mutate` takes it. */
function rangesOf(file: string, lines: number[]): string[] {
  const starts = lines.filter((line) => !lines.includes(line - 1));
  const ends = lines.filter((line) => !lines.includes(line + 1));
  return starts.map((start, at) => `${file}:${start}-${ends[at]}`);
}

/** Runs `command` (Stryker's `run`) on the changed lines of the files that the proof measured. */
export async function compareWithStryker(
  repo: string,
  command: string,
  proof: Proof,
): Promise<StrykerComparison> {
  const added = await addedLines(repo);
  const ranges = proof.files.flatMap((file) => rangesOf(file.path, added.get(file.path) ?? []));
  const startedAt = performance.now();
  await must(repo, 'sh', '-c', `${command} --reporters json --mutate "$0"`, ranges.join());
  const durationMs = Math.round(performance.now() - startedAt);
  const report: StrykerReport = JSON.parse(
    await readFile(path.join(repo, 'reports/mutation/mutation.json'), 'utf8'),
  );
  await must(repo, 'git', 'clean', '-fdq');

  const account = [`Stryker took ${durationMs} ms`];
  const hasGap = new Map<string, boolean>();
  for (const [file, { source, mutants }] of Object.entries(report.files)) {
    const functions = descendants((await parse(file, source))?.root).filter(isFunction);
    const functionAt = (line: number | null): number =>
      functions.find((each) => line !== null && each.line <= line && line <= each.endLine)?.line ??
      0;
    const gaps = proof.gaps.filter((gap) => gap.path === file && gap.code !== 'fix_not_shown');
    for (const { status, replacement, location } of mutants) {
      if (status !== 'Survived' && status !== 'NoCoverage') continue;
      const { line } = location.start;
      const isFound = gaps.some((gap) => functionAt(gap.line) === functionAt(line));
      hasGap.set(`${file}:${functionAt(line)}`, isFound);
      account.push(
        `Stryker ${status} at ${file}:${line}${isFound ? '' : ', with no gap'}: ${replacement.replace(/\s+/g, ' ').slice(0, 80)}`,
      );
    }
  }
  return {
    durationMs,
    functions: hasGap.size,
    withGap: [...hasGap.values()].filter(Boolean).length,
    account,
  };
}
