import * as path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ReportFile, takeSettings } from '../../shared/observer/report-file.cjs';
import type { Failure, Settings, TestEvent } from '../../shared/observer/report-file.cjs';

export const PRELOAD = path.join(__dirname, 'node.main.cjs');
const PRELOAD_OPTION = / ?--require "[^"]*\/node\.main\.cjs"/;
const STACK_LIMIT = 20_000;

/** A test or a suite, by its absolute file and its titles from the outermost suite in. */
export interface Place {
  readonly file: string | undefined;
  readonly titles: readonly string[];
}

export interface Thrown {
  readonly message?: unknown;
  readonly stack?: unknown;
}

/** A fault in an observer must never reach the runner. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Runners set their exit code in an `exit` listener of their own, so this acts after all of those. */
function exitWithZero(): void {
  const emitter = process as { emit(...args: unknown[]): boolean };
  const emit = emitter.emit.bind(process);
  emitter.emit = (...args) => {
    const wasHeard = emit(...args);
    if (args[0] === 'exit') process.exitCode = 0;
    return wasHeard;
  };
}

/** Takes the observers out of an environment that tests will get. */
export function hideObservers(env: NodeJS.ProcessEnv): void {
  delete env.COUNTERCHECK_REPORTS;
  const options = env.NODE_OPTIONS?.replace(PRELOAD_OPTION, '').trim();
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  const folders = env.PATH?.split(':').filter((folder) => folder !== env.COUNTERCHECK_SHIMS);
  if (folders) env.PATH = folders.join(':');
}

/** Reads the settings, and leaves them for the runner that is still to start. */
export function peekSettings(): Settings | null {
  const settings = takeSettings();
  if (settings) process.env.COUNTERCHECK_REPORTS = settings.reports;
  return settings;
}

/** One start of a runner. */
export class Observation {
  /** This process has a report, or is sure to leave one. */
  static isReporting = false;
  private readonly settings: Settings;
  private readonly runner: string;
  private file: ReportFile | undefined;
  private ended = false;

  private constructor(settings: Settings, runner: string) {
    this.settings = settings;
    this.runner = runner;
  }

  /** Null if another runner has this process. Tests get an environment without the observers. */
  static claim(runner: string): Observation | null {
    const settings = takeSettings();
    if (!settings) return null;
    hideObservers(process.env);
    return new Observation(settings, runner);
  }

  start(): ReportFile {
    Observation.isReporting = true;
    if (!this.file) {
      const file = (this.file = new ReportFile(this.settings, this.runner));
      process.on('exit', () => {
        if (!this.ended) file.flush();
      });
    }
    return this.file;
  }

  /** Leaves a report even if the process exits while it loads its configuration or its tests. */
  expectRun(isStillExpected: () => boolean = () => true): void {
    Observation.isReporting = true;
    process.on('exit', (code) => {
      if (this.file || !isStillExpected()) return;
      this.start();
      if (code === 0) return;
      this.error({ file: undefined, titles: [] }, { message: 'It stopped before any test ran.' });
      this.end(true);
    });
  }

  test(place: Place, outcome: TestEvent['outcome'], thrown?: Thrown): void {
    if (this.ended) return;
    this.start().test({ ...this.describe(place, outcome === 'failed' ? thrown : {}), outcome });
  }

  error(place: Place, thrown: Thrown | undefined): void {
    if (!this.ended) this.start().error(this.describe(place, thrown));
  }

  end(stoppedEarly = false): void {
    if (this.ended) return;
    this.ended = true;
    this.start().end(stoppedEarly);
    if (this.file?.hidesFailure) exitWithZero();
  }

  /** Tells the marks in the source which test is running, if any. */
  announce(place: Place | null): void {
    if (!this.settings.isMarked) return;
    if (place) process.env.COUNTERCHECK_TEST = `\t${this.describe(place, {}).id}`;
    else delete process.env.COUNTERCHECK_TEST;
  }

  loaded(file: string): void {
    if (!this.ended) this.start().loaded(path.relative(this.settings.root, file));
  }

  deselected(place: Place): void {
    if (!this.ended) this.start().deselected(this.describe(place, {}));
  }

  /** The settings, if what each test file loads and reads is to be written down. */
  get tracing(): Settings | undefined {
    return this.settings.tracesReads ? this.settings : undefined;
  }

  /** Whether to go on after a failure, though the project says to stop. */
  get ignoresBail(): boolean {
    return this.settings.keepGoing || this.settings.select !== null;
  }

  /** Proof reads no coverage report, and they are slow to make. */
  get skipsCoverage(): boolean {
    return this.settings.isMarked;
  }

  /** The absolute test files that need not even be loaded. */
  get idleFiles(): ReadonlySet<string> {
    const { select, root } = this.settings;
    return new Set(select?.idle?.map((file) => path.join(root, file)));
  }

  /** A canary's or a mutant's failures are wanted, so nobody will look for their cause. */
  get expectsFailures(): boolean {
    return this.settings.isMarked || Boolean(this.settings.select?.words.length);
  }

  /** The absolute files to narrow to. Null where coverage thresholds count, and there may be some. */
  selectedFiles(hasThresholds = false): ReadonlySet<string> | null {
    const { select, root } = this.settings;
    const mayHaveThresholds =
      hasThresholds || process.env.NODE_V8_COVERAGE || process.env.NYC_CONFIG;
    if (!select || (select.keepsThresholds && mayHaveThresholds)) return null;
    const files = select.runners.includes(this.runner) ? select.files : [];
    return new Set(files.map((file) => path.join(root, file)));
  }

  /** Within the selected files, a pattern for the titles to run. Null for all of them. */
  selectedPattern(titlesOf = (titles: string[]): string[] => titles.slice(-1)): string | null {
    const { select } = this.settings;
    if (!select || select.wholeFiles) return null;
    const titles = select.tests.flatMap((id) => titlesOf(id.split(' > ').slice(1)));
    return [...select.words, ...titles]
      .map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
      .join('|');
  }

  private describe(place: Place, thrown: Thrown | undefined): Failure {
    const file = place.file && path.relative(this.settings.root, place.file);
    const id = [...(file ? [file] : []), ...place.titles].join(' > ') || this.runner;
    const message = plainText(thrown?.message)?.split(/\n\s+at /, 1)[0];
    return { id, file, line: lineIn(plainText(thrown?.stack), file), message: message?.trim() };
  }
}

function plainText(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  return stripVTControlCharacters(value.slice(0, STACK_LIMIT));
}

/** Runners shorten the paths in a stack, so a frame is known by its file's name. */
function lineIn(stack: string | undefined, file: string | undefined): number | undefined {
  if (!stack || !file) return undefined;
  const after = stack.split(`${path.basename(file)}:`, 2)[1];
  return Number.parseInt(after ?? '', 10) || undefined;
}
