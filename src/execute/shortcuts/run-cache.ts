import path from 'node:path';
import { matrixOf } from '../../config/matrix.js';
import { passedVariables } from '../../config/schema.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { digestOf } from '../../lib/digest.js';
import { fromJson } from '../../lib/json.js';
import { VERSION } from '../../lib/version.js';
import { toMaskedJson } from '../../sandbox/mask.js';
import {
  fingerprintDependencies,
  fingerprintEnvironment,
  fingerprintMachine,
} from '../../workspace/dependencies/fingerprint.js';
import type { Change } from '../change.js';
import type { SuiteRuns } from '../evidence.js';
import type { CheckRun, Job } from '../job.js';
import type { StoredRuns } from '../request.js';
import type { Tools } from '../tools.js';

/** Raise this when `CheckRun` changes, so that older records are simply not found. */
const FORMAT = 6;

/** A run that broke off says nothing of the next one, nor does one that could reach a service or wrote a protected file. */
function isRepeatable({ observed, result, rewritten }: CheckRun): boolean {
  if (result.network || result.ports || rewritten.length > 0) return false;
  return observed.status === 'complete' || (observed.status === 'exit-code-only' && result.passed);
}

function fromCache(record: unknown): CheckRun {
  const run = fromJson(String(record)) as CheckRun;
  return { ...run, result: { ...run.result, cached: true } };
}

type Runs = ReadonlyMap<string, CheckRun>;
type StoredJob = Pick<Job, 'tree' | 'checks'>;

export interface RunCache {
  /** The run of every check of the job, or nothing. */
  load(job: StoredJob): Promise<Runs | undefined>;
  /** Returns those that were worth storing. */
  save(job: StoredJob, runs: Runs): Promise<StoredRuns>;
}

/** All that a run depends on beside its tree and its checks. */
async function describeInputs({ rules: { file }, request }: Change, tools: Tools): Promise<object> {
  const { workspace, launcher, installs } = tools;
  const { source, dependencies } = installs.change;
  const { backend, enforced } = launcher.sandbox.facts;
  const [shared, passed] = [request.sharedBaselines, passedVariables(file)];
  return {
    version: [VERSION, FORMAT],
    dependencies:
      source === 'setup'
        ? [file.setup, file.link]
        : (await fingerprintDependencies(dependencies, workspace)).digest,
    environment: shared
      ? fingerprintMachine(shared.machine, workspace, passed)
      : fingerprintEnvironment(workspace, passed),
    sandbox: [backend, enforced],
  };
}

export function openRunCache(change: Change, tools: Tools): RunCache {
  const { request, commits } = change;
  const { store, host } = tools.workspace;
  const fileOf = (key: string): string => path.join(cacheFolder(host.cacheDir, 'baselines'), key);
  let inputs: Promise<object> | undefined;

  /** A check's key covers the checks before it, since they share its copy. */
  async function keysOf({ tree, checks }: StoredJob): Promise<[name: string, key: string][]> {
    inputs ??= describeInputs(change, tools);
    let key = digestOf([await inputs, await store.treeOf(tree)]);
    return checks.map((check) => {
      const workers = matrixOf(check) ? (tools.jobs ?? 1) : 1;
      // The time limit grows with the number of shards, and a run that hit it is never stored.
      key = digestOf([key, { ...check, timeout_secs: 0 }, workers]);
      return [check.name, key];
    });
  }

  return {
    async load(job) {
      // Without a sandbox, any check can reach a service.
      if (tools.launcher.sandbox.facts.backend === 'none') return undefined;
      const keys = await keysOf(job);
      const allIn = (records: StoredRuns = {}): Runs | undefined =>
        keys.every(([, key]) => records[key])
          ? new Map(keys.map(([name, key]) => [name, fromCache(records[key])]))
          : undefined;
      const own = Object.fromEntries(keys.map(([, key]) => [key, loadRecord(fileOf(key))]));
      const runs = allIn(own) ?? allIn(await request.sharedBaselines?.load(commits.mergeBase));
      for (const [name, { load }] of runs ?? []) if (load) tools.loads.set(name, load);
      return runs;
    },
    async save(job, runs) {
      const saved: Record<string, string> = {};
      for (const [name, key] of await keysOf(job)) {
        const run = runs.get(name);
        if (!run || !isRepeatable(run)) break;
        saved[key] = toMaskedJson(run, tools.launcher.secrets);
        saveRecord(fileOf(key), saved[key]);
      }
      return saved;
    },
  };
}

/** Once a verified change is committed, its own runs are the base's runs of the next one. */
export async function keepAsBaseline(
  { plan, request, commits }: Change,
  { cache }: { readonly cache: RunCache },
  suite: readonly SuiteRuns[],
): Promise<void> {
  const kept = suite.filter(({ check }) => check.tree === 'both');
  if (kept.every(({ submitted }) => submitted.observed.status === 'exit-code-only')) return;
  const job = { tree: plan.submitted, checks: kept.map(({ check }) => check) };
  const runs = kept.map(({ check, submitted }): [string, CheckRun] => [
    check.name,
    { ...submitted, result: { ...submitted.result, stage: 'baseline' } },
  ]);
  const saved = await cache.save(job, new Map(runs));
  if (Object.keys(saved).length > 0) await request.sharedBaselines?.save(commits.head, saved);
}
