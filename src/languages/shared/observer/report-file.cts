import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';

/** Writes down a command that left no report: see README.md. */
export function noteMissed(reports: string, command: readonly string[]): void {
  writeFileSync(path.join(reports, `${process.pid}.missed`), command.join(' '));
}

export interface TestSelection {
  readonly runners: readonly string[];
  readonly files: readonly string[];
  /** The files are quick enough to run whole, where a runner can tell files apart. */
  readonly wholeFiles?: boolean;
  readonly words: readonly string[];
  readonly tests: readonly string[];
  readonly keepsThresholds?: boolean;
  readonly idle?: readonly string[];
  readonly buildsUntested?: boolean;
}

export interface Settings {
  readonly reports: string;
  readonly root: string;
  readonly select: TestSelection | null;
  readonly keepGoing: boolean;
  readonly buildOnly: boolean;
  /** The source holds marks, which read the running test from COUNTERCHECK_TEST. */
  readonly isMarked: boolean;
  readonly tracesReads?: boolean;
}

export interface Failure {
  readonly id: string;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly message?: string | undefined;
}

export interface TestEvent extends Failure {
  /** A flaky test passed when the runner retried it. */
  readonly outcome: 'passed' | 'flaky' | 'failed' | 'skipped';
}

/** This only bounds the file. The engine masks a message, and then cuts it shorter. */
const MESSAGE_LIMIT = 2048;
const BUFFER_LIMIT = 65_536;

/** Null when this process is not to be observed. Its own children then never are. */
export function takeSettings(): Settings | null {
  const reports = process.env.COUNTERCHECK_REPORTS;
  if (!reports) return null;
  delete process.env.COUNTERCHECK_REPORTS;
  try {
    const stored = readFileSync(path.join(reports, 'settings.json'), 'utf8');
    return { ...(JSON.parse(stored) as Omit<Settings, 'reports'>), reports };
  } catch {
    return null;
  }
}

/** The report of one start of a runner. */
export class ReportFile {
  private readonly file: string;
  private pending = '';
  private tests = 0;
  private hasFailure = false;
  private readonly keepGoing: boolean;
  /** The runner ended with failures, and is to exit 0 all the same. */
  hidesFailure = false;
  readonly traits = new Set<'shares-process' | 'coverage-threshold'>();

  constructor(settings: Settings, runner: string) {
    const name = `${Date.now()}-${Math.random().toString(36).slice(2)}.jsonl`;
    this.file = path.join(settings.reports, name);
    this.keepGoing = settings.keepGoing;
    this.write({ event: 'start', runner });
    this.flush();
  }

  test(test: TestEvent): void {
    this.tests++;
    this.hasFailure ||= test.outcome === 'failed';
    this.write({ event: 'test', ...test, message: test.message?.slice(0, MESSAGE_LIMIT) });
  }

  loaded(file: string): void {
    this.write({ event: 'loaded', file });
  }

  deselected({ id, file }: Failure): void {
    this.write({ event: 'deselected', id, file });
  }

  error(error: Failure): void {
    this.hasFailure = true;
    this.write({ event: 'error', ...error, message: error.message?.slice(0, MESSAGE_LIMIT) });
  }

  end(stoppedEarly = false): void {
    this.hidesFailure = this.keepGoing && this.hasFailure && !stoppedEarly;
    this.write({ event: 'end', tests: this.tests, stoppedEarly, traits: [...this.traits] });
    this.flush();
  }

  flush(): void {
    try {
      appendFileSync(this.file, this.pending);
    } catch {
      // The report is then cut off, which is noticed. The tests' own result must not change.
    }
    this.pending = '';
  }

  private write(event: object): void {
    this.pending += `${JSON.stringify(event)}\n`;
    if (this.pending.length > BUFFER_LIMIT) this.flush();
  }
}
