import path from 'node:path';
import { matrixOf } from '../../config/matrix.js';
import { type Check, passedVariables } from '../../config/schema.js';
import { cacheFolder } from '../../lib/cache/cache.js';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { digestOf } from '../../lib/digest.js';
import { fromJson } from '../../lib/json.js';
import { listSome } from '../../lib/text.js';
import { VERSION } from '../../lib/version.js';
import { seenIn } from '../../model/run-result.js';
import { collectResults, testsOf } from '../../model/test-results.js';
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
import { loadEntry, saveEntry } from '../task-cache.js';
import type { Tools } from '../tools.js';
import {
  describeVerified,
  explainMiss,
  findTreeWithStrays,
  type Inputs,
  type Verified,
} from './verified.js';

/** Raise this when `CheckRun` changes, so that older records are simply not found. */
const FORMAT = 7;
/** The entries of tasks that go to other machines. A task whose entry is left behind runs there. */
const MOST_SHARED_BYTES = 24 * 2 ** 20;

/** Why a run says nothing of the next one. */
function whyUnrepeatable({ observed, result, rewritten }: CheckRun): string | undefined {
  if (result.network || result.ports) return 'can reach a live service';
  if (rewritten.length > 0)
    return `writes protected files (${listSome(rewritten.map((each) => each.path))})`;
  const hasEnded =
    observed.status === 'complete' || (observed.status === 'exit-code-only' && result.passed);
  return hasEnded ? undefined : 'did not run to its end';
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
  /** Why `load` found nothing, if an earlier verification might have served. */
  whyMissing(job: StoredJob): Promise<string | undefined>;
  /** Returns those that were worth storing. A verified change's go to other machines too. */
  save(job: StoredJob, runs: Runs, isVerified?: boolean): Promise<StoredRuns>;
}

const digestOfSetup = ({ rules: { file } }: Change): string => digestOf([file.setup, file.link]);

async function describeInputs(change: Change, tools: Tools): Promise<Inputs> {
  const { workspace, launcher, installs } = tools;
  const { source, dependencies } = installs.change;
  const { backend, enforced } = launcher.sandbox.facts;
  const [shared, passed] = [change.request.sharedBaselines, passedVariables(change.rules.file)];
  return {
    version: digestOf([VERSION, FORMAT]),
    dependencies:
      source === 'setup'
        ? digestOfSetup(change)
        : (await fingerprintDependencies(dependencies, workspace)).installed,
    environment: shared
      ? fingerprintMachine(shared.machine, workspace, passed)
      : fingerprintEnvironment(workspace, passed),
    sandbox: digestOf([backend, enforced]),
  };
}

export function openRunCache(change: Change, tools: Tools): RunCache {
  const { request, commits, rules } = change;
  const { store, host, repository } = tools.workspace;
  const fileOf = (key: string): string => path.join(cacheFolder(host.cacheDir, 'baselines'), key);
  const lastFile = (): string => fileOf(`verified-${digestOf(repository.root)}`);
  let described: Promise<Inputs> | undefined;
  let shared: Promise<StoredRuns> | undefined;
  const inputs = (): Promise<Inputs> => (described ??= describeInputs(change, tools));
  const isSandboxed = tools.launcher.sandbox.facts.backend !== 'none';

  async function loadShared(): Promise<StoredRuns> {
    const records = (await request.sharedBaselines?.load(commits.mergeBase)) ?? {};
    for (const entry of (records.tasks as string[] | undefined) ?? [])
      saveEntry(host, Buffer.from(entry, 'base64'));
    return records;
  }

  async function lastVerified(): Promise<Verified | undefined> {
    return (loadRecord(lastFile()) ?? (await shared)?.verified) as Verified | undefined;
  }

  /** The checks before it are no part of the key: whatever they alter is settled by real runs. */
  function keyOf(given: Inputs, tree: string, check: Check): string {
    const workers = matrixOf(check) ? (tools.jobs ?? 1) : 1;
    // The time limit grows with the number of shards, and a run that hit it is never stored.
    return digestOf([given, tree, { ...check, timeout_secs: 0 }, workers]);
  }

  async function find({ tree, checks }: StoredJob, from?: StoredRuns): Promise<Runs | undefined> {
    // A run on a clean install of this very tree is as good as one on the checkout's folders.
    const own = await inputs();
    const installed = { ...own, dependencies: digestOfSetup(change) };
    const runs = checks.flatMap((check) => {
      const record = [own, ...(rules.file.setup.length > 0 ? [installed] : [])]
        .map((given) => keyOf(given, tree, check))
        .map((key) => (from ? from[key] : loadRecord(fileOf(key))))
        .find(Boolean);
      return record ? [[check.name, fromCache(record)] as const] : [];
    });
    return runs.length === checks.length ? new Map(runs) : undefined;
  }

  async function findWithStrays({ checks }: StoredJob): Promise<Runs | undefined> {
    const last = await lastVerified();
    const tree = last && (await findTreeWithStrays(change, last, store));
    const runs = tree ? await find({ tree, checks }) : undefined;
    // Files that are not the base's were there when these tasks' entries were made.
    return runs && new Map([...runs].map(([name, run]) => [name, { ...run, taskRun: undefined }]));
  }

  async function saveRuns({ tree, checks }: StoredJob, runs: Runs): Promise<StoredRuns> {
    const saved: Record<string, string> = {};
    for (const check of checks) {
      const run = runs.get(check.name);
      if (!run || whyUnrepeatable(run)) continue;
      const key = keyOf(await inputs(), await store.treeOf(tree), check);
      saved[key] = toMaskedJson(run, tools.launcher.secrets);
      saveRecord(fileOf(key), saved[key]);
    }
    return saved;
  }

  function sharedEntries({ checks }: StoredJob, runs: Runs): string[] {
    let room = MOST_SHARED_BYTES;
    return checks
      .flatMap(({ name }) => runs.get(name)?.taskRun?.tasks ?? [])
      .flatMap(({ entry }) => (entry ? (loadEntry(host, entry) ?? []) : []))
      .sort((a, b) => a.length - b.length)
      .filter(({ length }) => (room -= length) >= 0)
      .map((content) => content.toString('base64'));
  }

  return {
    async load(job) {
      // Without a sandbox, any check can reach a service.
      if (!isSandboxed) return undefined;
      const wanted = { ...job, tree: await store.treeOf(job.tree) };
      const runs =
        (await find(wanted)) ??
        (await find(wanted, await (shared ??= loadShared()))) ??
        (await findWithStrays(job));
      for (const [name, { load }] of runs ?? []) if (load) tools.loads.set(name, load);
      return runs;
    },
    async whyMissing(job) {
      const last = await lastVerified();
      if (!last) return undefined;
      if (!isSandboxed) return 'no run is reused without a sandbox';
      return explainMiss(change, tools, { last, job, inputs: await inputs() });
    },
    async save(job, runs, isVerified) {
      const saved = await saveRuns(job, runs);
      if (!isVerified) return saved;
      const refusals = [...runs].map(
        ([name, run]) => [name, whyUnrepeatable(run) ?? null] as const,
      );
      const verified = await describeVerified(change, tools, await inputs(), refusals);
      saveRecord(lastFile(), verified);
      if (request.sharedBaselines && Object.keys(saved).length > 0) {
        const tasks = sharedEntries(job, runs);
        await request.sharedBaselines.save(commits.head, { ...saved, verified, tasks });
      }
      return saved;
    },
  };
}

/** The run as the base's, with the tests of its skipped tasks as its own base had them. */
function asBaseline({ leftOut, ...run }: CheckRun): CheckRun {
  const { packages, ...own } = run.result;
  const result = { ...own, stage: 'baseline' };
  if (!leftOut || !packages?.tests_left_out || run.observed.status === 'partial')
    return { ...run, result };
  const ran = seenIn(run.observed) ?? collectResults([], true);
  const runners = [...new Set([...ran.runners, ...leftOut.runnerOfFile.values()])].sort();
  const tests = {
    ...ran,
    runners,
    tests: new Map([...leftOut.tests, ...testsOf(ran)].map((test) => [test.id, test])),
    runnerOfFile: new Map([...leftOut.runnerOfFile, ...ran.runnerOfFile]),
  };
  return { ...run, result: { ...result, runners }, observed: { status: 'complete', tests } };
}

/** Once a verified change is committed, its own runs are the base's runs of the next one. */
export async function keepAsBaseline(
  { plan }: Change,
  { cache }: { readonly cache: RunCache },
  suite: readonly SuiteRuns[],
): Promise<void> {
  const runs = new Map(suite.map(({ check, submitted }) => [check.name, asBaseline(submitted)]));
  const isOfUse = [...runs.values()].some(({ observed, taskRun }) => seenIn(observed) ?? taskRun);
  const job = { tree: plan.submitted, checks: suite.map(({ check }) => check) };
  if (isOfUse) await cache.save(job, runs, true);
}
