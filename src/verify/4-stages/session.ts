import {
  closeSync,
  lstatSync,
  mkdtempSync,
  openSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { withoutRoot } from '../../checks/result.js';
import type { Check } from '../../config/schema.js';
import { CountercheckError } from '../../lib/errors.js';
import type { TestSelection } from '../../runners/observe.js';
import { readPlainFile } from '../../workspace/copy-files.js';
import type { Copy } from '../../workspace/copy.js';
import { type CheckRun, hitLimit, type Job } from './job.js';
import { runCheck } from './run-check.js';
import type { Tools } from './tools.js';

/** One run in a session. */
export interface Experiment {
  /** The text of the files that differ from the session's tree, by path. */
  readonly files: ReadonlyMap<string, string>;
  readonly checks: readonly Check[];
  readonly select: TestSelection | undefined;
  /** For all of its checks together. */
  readonly limitMs: number;
}

export interface ExperimentResult {
  readonly runs: readonly CheckRun[];
  /** What was written to the session's trace file. Null if that cannot be read. */
  readonly trace: string | null;
  /** A run that ran out of memory counts as one that ran out of time. */
  readonly timedOut: boolean;
  readonly durationMs: number;
}

/** A copy that is kept for many runs, so that each builds on what the last one compiled. */
export interface Session {
  /** A file that code in the copy may append to. */
  readonly traceFile: string;
  run(experiment: Experiment): Promise<ExperimentResult>;
}

export type WithSession = <T>(
  job: Pick<Job, 'stage' | 'tree' | 'treeEdits'>,
  use: (session: Session) => Promise<T>,
) => Promise<T>;

const LARGEST_FILE = 64 * 1024 * 1024;

/** Edits a copy in which checks have run, and may have left links to files outside it. */
class CopyEditor {
  readonly #root: string;
  /** What each edited file first held, or null if it is new. */
  readonly #originals = new Map<string, { content: Buffer; mode: number } | null>();
  #current: ReadonlyMap<string, string> = new Map();
  #clock = 0;

  constructor(root: string) {
    this.#root = root;
  }

  /** Makes these the only files that differ from the tree. */
  show(files: ReadonlyMap<string, string>): void {
    // Python and Make see an edit only if it comes in a later second than the last.
    this.#clock = Math.max(this.#clock + 1, Date.now() / 1000);
    for (const name of new Set([...this.#current.keys(), ...files.keys()])) {
      if (files.get(name) !== this.#current.get(name)) this.#write(name, files.get(name));
    }
    this.#current = files;
  }

  #write(name: string, text: string | undefined): void {
    const file = path.join(this.#root, name);
    if (realpathSync(path.dirname(file)) !== path.dirname(file)) {
      throw new CountercheckError(
        'copy_tampered',
        `a check put a link in the place of ${name}'s folder`,
      );
    }
    if (!this.#originals.has(name)) {
      const content = readPlainFile(file, LARGEST_FILE);
      const isThere = typeof content !== 'string';
      this.#originals.set(name, isThere ? { content, mode: lstatSync(file).mode } : null);
    }
    const original = this.#originals.get(name);
    const content = text ?? original?.content;
    rmSync(file, { force: true, recursive: true });
    if (content === undefined) return;
    const descriptor = openSync(file, 'wx', original?.mode);
    writeFileSync(descriptor, content);
    closeSync(descriptor);
    utimesSync(file, this.#clock, this.#clock);
  }
}

export async function useSession<T>(
  site: { readonly stage: Job['stage']; readonly tree: string; readonly copy: Copy },
  tools: Tools,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const editor = new CopyEditor(site.copy.root);
  const traceFolder = mkdtempSync(`${tools.workspace.scratch}/trace-`);
  const traceFile = path.join(traceFolder, 'trace');

  async function run({ files, checks, select, limitMs }: Experiment): Promise<ExperimentResult> {
    const startedAt = performance.now();
    editor.show(files);
    rmSync(traceFile, { force: true, recursive: true });
    writeFileSync(traceFile, '', { flag: 'wx' });
    const steering = { select, keepGoing: true, traceFolder };
    const runs: CheckRun[] = [];
    for (const check of checks) {
      const left = Math.max(1, limitMs - (performance.now() - startedAt)) / 1000;
      const limited = { ...check, timeout_secs: Math.min(check.timeout_secs, left) };
      const once = { ...limited, retries: 0, golden: undefined, budget: undefined };
      runs.push(
        await runCheck(once, { ...site, watched: [], steering, endsWithTests: true }, tools),
      );
      if (runs.some(hitLimit)) break;
    }
    const trace = readPlainFile(traceFile, LARGEST_FILE);
    return {
      runs,
      trace: typeof trace === 'string' ? null : withoutRoot(trace.toString(), site.copy),
      timedOut: runs.some(hitLimit),
      durationMs: performance.now() - startedAt,
    };
  }

  try {
    return await use({ traceFile, run });
  } finally {
    editor.show(new Map());
  }
}
