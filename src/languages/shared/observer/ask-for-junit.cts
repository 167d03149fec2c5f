import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { attempt, type Plan, print } from './relay.cjs';
import type { Settings } from './report-file.cjs';

export interface Request {
  readonly runner: string;
  /** The runner writes one such file. If the project wants it, it goes there and is then copied. */
  readonly ownFile: string | undefined;
  readonly bails: boolean;
  /** The arguments, given the file to ask for. That is null where the project has its own. */
  args(file: string | null): string[];
  /** Matches the error of a narrowed run that holds none of the tests. */
  readonly holdsNone?: RegExp | undefined;
}

/** Whether a program's version is at least this one. An older one is not asked for a report. */
export function isAtLeast(program: string, version: string): boolean {
  const printed = execFileSync(program, ['--version'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const found = /\d+\.\d+\.\d+/.exec(printed.toString())?.[0] ?? '';
  return found.localeCompare(version, 'en', { numeric: true }) >= 0;
}

/** The last value of a flag, written `--flag value` or `--flag=value`. */
export function valueOf(args: readonly string[], flag: string): string | undefined {
  return new RegExp(`.*\0${flag}[=\0]([^\0]+)`, 's').exec(`\0${args.join('\0')}`)?.[1];
}

/** Plans one start of a runner that writes JUnit XML: see standard-reports.ts. */
export function askForJUnit(settings: Settings, request: Request): Plan | null {
  const { runner, bails, holdsNone } = request;
  const own = request.ownFile && path.resolve(request.ownFile);
  if (own && fs.existsSync(own)) {
    if (!fs.lstatSync(own).isFile()) return null;
    fs.unlinkSync(own);
  }
  const name = path.join(settings.reports, `${Date.now()}-${Math.random().toString(36).slice(2)}`);
  const writeStart = (error?: string): void => {
    fs.writeFileSync(
      `${name}.start`,
      JSON.stringify({ runner, folder: process.cwd(), bails, error }),
    );
  };
  const args = request.args(own ? null : `${name}.xml`);
  fs.writeFileSync(`${name}.xml`, '');
  writeStart();

  let isEmpty = false;
  const readStderr = (line: string): void => {
    print(line, process.stderr);
    isEmpty ||= holdsNone?.test(line) ?? false;
  };
  const finish = (succeeded: boolean): boolean => {
    if (own)
      attempt(() => {
        fs.copyFileSync(own, `${name}.xml`);
      });
    if (succeeded) return false;
    const hasFailure = /<(failure|error)\b/.test(fs.readFileSync(`${name}.xml`, 'latin1'));
    if (!hasFailure && !isEmpty) writeStart('It failed, and not in a test.');
    return hasFailure ? settings.keepGoing && !bails : isEmpty;
  };
  return { args, stdout: { line: print }, stderr: { line: readStderr }, finish };
}
