import { openSync, writeSync } from 'node:fs';
import * as path from 'node:path';

/** Stands for all test files, as the start of a link. */
export const EVERY_TEST = '';
/** Stands for files that cannot be known, as the end of a link. */
export const ANYTHING = '*';

// Tests replace this with a mock.
const write = writeSync;

/** What one process saw its tests load and read: see README.md. */
export class ReadsFile {
  private readonly descriptor: number;
  private readonly written = new Set<string>();

  constructor(reports: string) {
    const name = `${process.pid}-${Math.random().toString(36).slice(2)}.reads`;
    this.descriptor = openSync(path.join(reports, name), 'a');
  }

  /** A worker may be killed at any time, so nothing is kept back. */
  link(from: string, to: string): void {
    const line = `${JSON.stringify({ from, to })}\n`;
    if (!this.written.has(line)) write(this.descriptor, line);
    this.written.add(line);
  }

  calls(test: string, functions: Iterable<string>): void {
    const ranBy = Object.fromEntries([...functions].map((name) => [name, '1']));
    write(this.descriptor, `${JSON.stringify({ tests: [test], ranBy })}\n`);
  }
}
