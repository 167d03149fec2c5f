import { writeFileSync } from 'node:fs';
import * as path from 'node:path';

/** Writes down a command that left no report: see README.md. */
export function noteMissed(reports: string, command: readonly string[]): void {
  writeFileSync(path.join(reports, `${process.pid}.missed`), command.join(' '));
}
