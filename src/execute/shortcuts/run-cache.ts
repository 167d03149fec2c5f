import path from 'node:path';
import { matrixOf } from '../../config/matrix.js';
import { type Check, passedVariables } from '../../config/schema.js';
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
const FORMAT = 5;

/** A run that broke off says nothing of the next one, nor does one that could reach a service or wrote a protected file. */
function isRepeatable({ observed, result, rewritten }: CheckRun): boolean {
  if (result.network || rewritten.length > 0) return false;
  return observed.status === 'complete' || (observed.status === 'exit-code-only' && result.passed);
}

function fromCache(record: unknown): CheckRun {
  const run = fromJson(String(record)) as CheckRun;
  return { ...run, result: { ...run.result, cached: true } };
}

export interface RunCache {
  /** The run of every check of the job, or nothing. */
  load(): Promise<Map<string, CheckRun> | undefined>;
  /** Returns those that were worth storing. */
  save(runs: ReadonlyMap<string, CheckRun>): StoredRuns;
}

/** A check's key covers the checks before it, since they share its copy. */
export async function openRunCache(
  change: Change,
  tools: Tools,
  job: Pick<Job, 'tree' | 'checks'>,
  watched = change.plan.protectedPaths,
): Promise<RunCache> {
  const { workspace, launcher, installs } = tools;
  const { source, dependencies } = installs.change;
  const { file } = change.rules;
  const { backend, enforced } = launcher.sandbox.facts;
  const [shared, passed] = [change.request.sharedBaselines, passedVariables(file)];
  let key = digestOf({
    version: [VERSION, FORMAT],
    tree: await workspace.store.treeOf(job.tree),
    watched: watched.toSorted(),
    dependencies:
      source === 'setup'
        ? [file.setup, file.link]
        : (await fingerprintDependencies(dependencies, workspace)).digest,
    environment: shared
      ? fingerprintMachine(shared.machine, workspace, passed)
      : fingerprintEnvironment(workspace, passed),
    sandbox: [backend, enforced],
  });
  const workers = (check: Check): number => (matrixOf(check) ? (change.request.jobs ?? 1) : 1);
  const folder = cacheFolder(workspace.host.cacheDir, 'baselines');
  const entries = job.checks.map((check) => {
    // The time limit grows with the number of shards, and a run that hit it is never stored.
    key = digestOf([key, { ...check, timeout_secs: 0 }, workers(check)]);
    return { name: check.name, key, file: path.join(folder, key) };
  });
  const allOf = (records: readonly unknown[]): Map<string, CheckRun> | undefined =>
    records.every(Boolean)
      ? new Map(entries.map(({ name }, at) => [name, fromCache(records[at])]))
      : undefined;
  return {
    async load() {
      // Without a sandbox, any check can reach a service.
      if (backend === 'none') return undefined;
      const own = allOf(entries.map(({ file: record }) => loadRecord(record)));
      const others = own ? undefined : await shared?.load(change.commits.mergeBase);
      return others ? allOf(entries.map((entry) => others[entry.key])) : own;
    },
    save(runs) {
      const saved: Record<string, string> = {};
      for (const entry of entries) {
        const run = runs.get(entry.name);
        if (!run || !isRepeatable(run)) break;
        saved[entry.key] = toMaskedJson(run, tools.launcher.secrets);
        saveRecord(entry.file, saved[entry.key]);
      }
      return saved;
    },
  };
}

/** Once a verified change is committed, its own runs are the base's runs of the next one. */
export async function keepAsBaseline(
  change: Change,
  tools: Tools,
  suite: readonly SuiteRuns[],
): Promise<void> {
  const { submitted: tree, submittedProtectedPaths } = change.plan;
  const kept = suite.filter(({ check }) => check.tree === 'both');
  if (kept.every(({ submitted }) => submitted.observed.status === 'exit-code-only')) return;
  const job = { tree, checks: kept.map(({ check }) => check) };
  const runs = kept.map(({ check, submitted }): [string, CheckRun] => [
    check.name,
    { ...submitted, result: { ...submitted.result, stage: 'baseline' } },
  ]);
  const saved = (await openRunCache(change, tools, job, submittedProtectedPaths)).save(
    new Map(runs),
  );
  if (Object.keys(saved).length > 0)
    await change.request.sharedBaselines?.save(change.commits.head, saved);
}
