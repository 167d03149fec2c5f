import * as fs from 'node:fs';
import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';
import type { Failure } from '../../shared/observer/report-file.cjs';

const BUILD_ERROR =
  /^\s*(?:\d+>)?(.+?)(?:\((\d+)[\d,]*\))? ?: error ([A-Za-z]+\d+: .*) \[[^\]]+proj[^\]]*\]\s*$/;

/** The error in a line of MSBuild's output. MSB4181 only repeats that a test failed. */
export function buildErrorIn(line: string, root: string): Failure | undefined {
  const [, place = '', number, message] = BUILD_ERROR.exec(line.slice(0, 4000)) ?? [];
  if (!message || message.startsWith('MSB4181')) return undefined;
  const file = place.startsWith(`${root}/`) ? path.relative(root, place) : undefined;
  return { id: file ?? 'build', file, line: number ? Number(number) : undefined, message };
}

/** The TRX files below a folder that were written after `since`. No symlink is followed. */
export function findResults(folder: string, since: number): string[] {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory())
      return /^(\.git|node_modules|obj)$/.test(entry.name) ? [] : findResults(file, since);
    return entry.isFile() && file.endsWith('.trx') && fs.statSync(file).mtimeMs > since ? file : [];
  });
}

/** The assembly that a report is of. Projects finish in any order, so reports are sorted by this. */
export const assemblyOf = (trx: string): string => /\bcodeBase="([^"]*)/.exec(trx)?.[1] ?? '';

export const hasFailure = (trx: string): boolean =>
  /<UnitTestResult [^>]*\boutcome="(Failed|Error|Timeout)"/.test(trx);

/** Whether the run broke off, or failed with no test to blame. */
export const isBroken = (trx: string): boolean =>
  /<Text>[^<]*run was aborted/.test(trx) ||
  (/<ResultSummary outcome="(Failed|Error|Aborted|Timeout)"/.test(trx) && !hasFailure(trx));

/** Gives a report the name that the project's own `trx` logger asks for, or removes it. */
export function handBack(file: string, prefix: string, logger: string | undefined): void {
  if (logger === undefined) {
    fs.unlinkSync(file);
    return;
  }
  const option = (name: string): string | undefined =>
    new RegExp(`;${name}=([^;]+)`, 'i').exec(logger)?.[1];
  const name =
    option('LogFileName') ??
    path.basename(file).replace(prefix, () => path.basename(option('LogFilePrefix') ?? prefix));
  const wanted = path.resolve(path.dirname(file), name);
  fs.mkdirSync(path.dirname(wanted), { recursive: true });
  fs.renameSync(file, wanted);
}
