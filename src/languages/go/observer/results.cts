import * as path from 'node:path';
import type { ReportFile } from '../../shared/observer/report-file.cjs';
import { type GoTest, isOpen, type PackageRun } from './package-run.cjs';

const OUTCOMES = {
  pass: 'passed',
  skip: 'skipped',
  fail: 'failed',
  run: 'failed',
  pause: 'failed',
} as const;

export interface FinishedPackage {
  readonly name: string;
  readonly run: PackageRun;
  /** The file of each test that it declares. */
  readonly files: ReadonlyMap<string, string>;
  readonly buildError: string | undefined;
  readonly isFilteredOut: (test: string) => boolean;
}

/** Returns whether the package died with tests perhaps still to run. */
export function reportPackage(report: ReportFile, finished: FinishedPackage): boolean {
  const { name, run, files, buildError, isFilteredOut } = finished;
  for (const file of new Set(files.values())) report.loaded(file);
  for (const [test, file] of files) {
    if (isFilteredOut(test)) report.deselected({ id: `${name}.${test}`, file });
  }
  const fileOf = (test: GoTest): string | undefined => files.get(test.name.split('/')[0] ?? '');
  const tests = run.tests.filter((test) => {
    if (test.name.startsWith('Benchmark')) return false;
    // It was still waiting for its turn when another test brought the package down.
    if (test.state === 'pause' && run.state !== 'pass') return false;
    // Up to Go 1.19, whatever a test prints in go's own format becomes an event.
    return files.size === 0 || fileOf(test) !== undefined;
  });
  for (const test of tests) {
    const outcome = OUTCOMES[test.state];
    const file = fileOf(test);
    const failure = outcome === 'failed' && explain(test, run, file);
    report.test({ id: `${name}.${test.name}`, outcome, file, ...failure });
  }
  const hasFailure = tests.some((test) => OUTCOMES[test.state] === 'failed');
  const hasFailed = run.state === 'fail';
  if (hasFailed && !hasFailure) report.error({ id: name, message: buildError ?? run.complaint });
  return hasFailed && (run.hasCrashed || tests.some(isOpen));
}

function explain(
  test: GoTest,
  run: PackageRun,
  file = '',
): { line: number | undefined; message: string | undefined } {
  const logs = test.items.filter((item) => typeof item === 'string');
  // A log and an error look alike, but a test more often ends on its error.
  const start = logs.map((line) => /^ {4}\S/.test(line)).lastIndexOf(true);
  const entry = logs.slice(Math.max(start, 0)).join('');
  const [, where = '', line, text = ''] = /^ {4}(\S+):(\d+): (.*)/s.exec(entry) ?? [];
  const unended = isOpen(test) ? 'The test started and never ended.' : '';
  const crash = run.hasCrashed && (unended || !entry) ? run.complaint : '';
  return {
    line: line && path.basename(where) === path.basename(file) ? Number(line) : undefined,
    message: crash || unended || text.replace(/\s+/g, ' ').trim() || undefined,
  };
}
