// What each check's earlier runs on this working tree showed. It only ever chooses which tests to
// run: no verdict on a whole run rests on it.
import path from 'node:path';
import type { Check } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { CheckRun } from '../../execute/job.js';
import type { Executor } from '../../execute/run.js';
import { readFiles } from '../../files/trees.js';
import { syntaxOf } from '../../languages/parse.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { loadChecked, saveChecked } from '../../lib/cache/records.js';
import { digestOf } from '../../lib/digest.js';
import { fromJson } from '../../lib/json.js';
import { VERSION } from '../../lib/version.js';
import type { FileVersion } from '../../model/tree.js';
import { toMaskedJson } from '../../sandbox/mask.js';
import { fingerprintDependencies } from '../../workspace/dependencies/fingerprint.js';
import type { Reads } from './reads.js';

/** Raise this when `CheckRecord` changes, so that older records are simply not found. */
const FORMAT = 2;

/** Past this many edited files, a closer look at each is unlikely to save anything. */
export const MOST_EDITS = 40;

export type Listing = ReadonlyMap<string, FileVersion>;

/** A check's reads and results on one tree. Runs of its affected tests carry it on to later trees. */
export interface Trace {
  readonly tree: string;
  readonly dependencies: string;
  readonly reads: Reads;
  readonly run: CheckRun;
  /** Digests of the tree's edits to the base, if nothing was found against them. */
  readonly settled: readonly string[];
  /** The test files that must run again whatever changes. */
  readonly red: readonly string[] | 'all';
  /** The ids that failed in the base's whole run, if that did not pass. */
  readonly redOnBase: readonly string[] | undefined;
}

export interface CheckRecord {
  /** How long its last whole run took. */
  readonly durationMs: number;
  readonly trace?: Trace | undefined;
  /** Of a change that passed its own tests, but not the base's. It holds once that change is the base. */
  readonly ifAccepted?: Trace | undefined;
}

interface StoredTree {
  readonly listing: Listing;
  /** By their path, the edited files that have functions. Git holds no uncommitted version. */
  readonly texts: ReadonlyMap<string, string>;
}

/** A trace that holds for today's dependencies, with the files of its tree. */
export interface Known extends Trace, StoredTree {}

export class Records {
  readonly #change: Change;
  readonly #executor: Executor;
  readonly #baseTree: string;
  readonly #loaded = new Map<string, unknown>();

  constructor(change: Change, executor: Executor, baseTree: string) {
    this.#baseTree = baseTree;
    this.#change = change;
    this.#executor = executor;
  }

  #fileOf(subject: Check | string): string {
    const { host, repository } = this.#executor.workspace;
    const key = digestOf([VERSION, FORMAT, repository.root, subject]);
    return path.join(cacheFolder(host.cacheDir, 'reads'), key);
  }

  #load(subject: Check | string): unknown {
    const file = this.#fileOf(subject);
    if (!this.#loaded.has(file)) {
      const json = loadChecked(file)?.toString();
      this.#loaded.set(file, json && fromJson(json));
    }
    return this.#loaded.get(file);
  }

  async #dependencies(): Promise<string> {
    const { installs, workspace } = this.#executor;
    return (await fingerprintDependencies(installs.change.dependencies, workspace)).digest;
  }

  of(check: Check): CheckRecord | undefined {
    const record = this.#load(check) as CheckRecord | undefined;
    if (record?.ifAccepted?.tree !== this.#baseTree) return record;
    return { durationMs: record.durationMs, trace: record.ifAccepted };
  }

  async known(check: Check): Promise<Known | undefined> {
    const trace = this.of(check)?.trace;
    const tree = trace && (this.#load(trace.tree) as StoredTree | undefined);
    const isCurrent = tree && trace.dependencies === (await this.#dependencies());
    return isCurrent ? { ...trace, ...tree } : undefined;
  }

  save(check: Check, record: CheckRecord): void {
    const json = toMaskedJson(record, this.#executor.launcher.secrets);
    saveChecked(this.#fileOf(check), Buffer.from(json));
  }

  /** Stores the files of the change as submitted, for traces to refer to. */
  async saveTree(): Promise<Pick<Trace, 'tree' | 'dependencies'>> {
    const { plan, snapshot, trees } = this.#change;
    const tree = plan.submitted;
    const code = snapshot.changes.flatMap((it) => (syntaxOf(it.path)?.functions ? it.path : []));
    const stored: StoredTree = {
      listing: await trees.list(tree),
      texts: await readFiles(trees, tree, code.slice(0, MOST_EDITS)),
    };
    saveChecked(
      this.#fileOf(tree),
      Buffer.from(toMaskedJson(stored, this.#executor.launcher.secrets)),
    );
    return { tree, dependencies: await this.#dependencies() };
  }
}
