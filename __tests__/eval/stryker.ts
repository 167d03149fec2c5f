import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { addedLines, isSource } from './history.js';
import { must, withCpuTime } from './shell.js';

export interface StrykerResult {
  cpuMs: number;
  /** The mutants that met a test. */
  tried: number;
  /** The mutants that survive or that no test runs, each in words. */
  survivors: { path: string; line: number; message: string }[];
}

interface StrykerReport {
  files: Record<string, { source: string; mutants: StrykerMutant[] }>;
}

interface StrykerMutant {
  status: string;
  replacement: string;
  location: Record<'start' | 'end', { line: number; column: number }>;
}

/** Each run of consecutive lines, as Stryker's `--mutate` takes it. */
function rangesOf(file: string, lines: number[]): string[] {
  const starts = lines.filter((line) => !lines.includes(line - 1));
  const ends = lines.filter((line) => !lines.includes(line + 1));
  return starts.map((start, at) => `${file}:${start}-${ends[at]}`);
}

function describe({ status, replacement, location }: StrykerMutant, source: string): string {
  const { start, end } = location;
  const lines = source.split('\n').slice(start.line - 1, end.line);
  const after = (lines.at(-1)?.length ?? 0) - (end.column - 1);
  const original = lines.join('\n').slice(start.column - 1, -after || undefined);
  const brief = (code: string): string => code.replace(/\s+/g, ' ').slice(0, 100);
  return `${status}: \`${brief(original)}\` becomes \`${brief(replacement)}\``;
}

/** Runs `command` (Stryker's `run`) on the lines of source that `HEAD` adds. */
export async function runStryker(repo: string, command: string): Promise<StrykerResult> {
  const added = [...(await addedLines(repo))].filter(([file]) => isSource(file));
  const ranges = added.flatMap(([file, lines]) => rangesOf(file, lines));
  if (ranges.length === 0) return { cpuMs: 0, tried: 0, survivors: [] };
  const script = `${command} --reporters json --mutate "$0"`;
  const [, cpuMs] = await withCpuTime((prefix) =>
    must(repo, 'env', ...prefix, 'sh', '-c', script, ranges.join()),
  );
  const report: StrykerReport = JSON.parse(
    await readFile(path.join(repo, 'reports/mutation/mutation.json'), 'utf8'),
  );
  await must(repo, 'git', 'clean', '-fdq');

  const having = (...statuses: string[]) =>
    Object.entries(report.files).flatMap(([file, { source, mutants }]) =>
      mutants
        .filter(({ status }) => statuses.includes(status))
        .map((it) => ({ path: file, line: it.location.start.line, message: describe(it, source) })),
    );
  return {
    cpuMs,
    tried: having('Killed', 'Survived', 'Timeout').length,
    survivors: having('Survived', 'NoCoverage'),
  };
}
