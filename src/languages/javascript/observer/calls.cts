// Notes which of the project's functions a test file runs: see shared/observer/README.md. V8 marks each
// one once, so this needs a process or a thread for each test file. Jest and Mocha give none, and the
// other ways are worse: a restart for each file trebles their time, counts by block miss inlined
// functions, and plain counts switch the optimiser off.
import type { Profiler, Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { ANYTHING, type ReadsFile } from '../../shared/observer/reads-file.cjs';
import { beforeCall } from './intercept.cjs';

/** What compilers call a default export that has no name. */
const DEFAULT = /^(_default\d*|default_\d+|__vite_ssr_export_default__)$/;

/** Uses V8's coverage, unless the project uses that: each reading of it resets it for all. */
export class CallCounter {
  private session: Session | undefined;
  private readonly needed = new Set<string>();
  private readonly loaded = new Set<string>();
  private readonly file: ReadsFile;
  private readonly own: (url: string) => string | undefined;

  constructor(file: ReadsFile, own: (url: string) => string | undefined) {
    this.file = file;
    this.own = own;
    if (process.env.NODE_V8_COVERAGE) return;
    const inspector = createRequire(__filename)('node:inspector') as { Session: typeof Session };
    const session = new inspector.Session();
    beforeCall(inspector.Session.prototype, 'post', (from: Session, [method]: [string]) => {
      if (from === session || !method.includes('Coverage')) return;
      this.session?.disconnect();
      this.session = undefined;
    });
    session.connect();
    session.post('Profiler.enable');
    session.post('Profiler.startPreciseCoverage', { callCount: false, detailed: false });
    this.session = session;
  }

  /** The test depends on all of this file, or on `ANYTHING`, whichever functions it runs. */
  need(file: string): void {
    this.needed.add(file);
  }

  /** The file is needed whole, unless it is seen to run as code. */
  load(file: string): void {
    this.loaded.add(file);
  }

  /** Writes down, for this test file, what has run so far. */
  credit(test: string | undefined): void {
    let scripts: Profiler.ScriptCoverage[] | undefined;
    this.session?.post('Profiler.takePreciseCoverage', (error, taken) => {
      if (!error) scripts = taken.result;
    });
    const ran = new Set<string>();
    for (const { url, functions } of scripts ?? []) {
      const file = /^(\/|file:)/.test(url) ? this.own(url) : undefined;
      if (file === undefined) continue;
      this.loaded.delete(file);
      for (const { functionName, ranges } of functions) {
        const [whole] = ranges;
        const name = /[\w$]+$/.exec(functionName)?.[0].replace(DEFAULT, 'default') ?? '';
        if (whole?.count && (name || whole.startOffset === 0)) ran.add(`${file}:${name}`);
      }
    }
    for (const file of [...this.needed, ...this.loaded])
      ran.add(file === ANYTHING ? file : `${file}:${ANYTHING}`);
    this.needed.clear();
    this.loaded.clear();
    if (scripts && test !== undefined) this.file.calls(test, ran);
  }
}
