import pLimit from 'p-limit';
import { declaringUtf8 } from '../languages/parse.js';
import { matrixOf } from '../config/matrix.js';
import type { Check } from '../config/schema.js';
import { allEnded } from '../lib/collections.js';
import { sha256 } from '../lib/digest.js';
import { toJson } from '../lib/json.js';
import { FILE_MODE } from '../model/tree.js';
import { type Copy, type CopyOrder, withCopy, type Workspace } from '../workspace/copy.js';
import { runWithRetries } from './attempts.js';
import type { Change } from './change.js';
import { findCreated } from './created-files.js';
import type { Install } from './install.js';
import type { CheckRun, Job, JobResult, Run } from './job.js';
import { measureCapacity } from './load.js';
import { keepProtected } from './rewrites.js';
import { runCheck } from './run-check.js';
import { useSession, type WithSession } from './session.js';
import { replayShards } from './shards/replay.js';
import { buildBase } from './shared-builds.js';
import { openRunCache, type RunCache } from './shortcuts/run-cache.js';
import { sideBySide } from './shortcuts/side-by-side.js';
import { openTools, type Tools } from './tools.js';

/** Checks that run in order in one copy. Those not named in `own` only prepare it. */
interface WorkerPlan {
  readonly checks: readonly Check[];
  readonly own: ReadonlySet<string>;
}

const namesOf = (checks: readonly Check[]): Set<string> => new Set(checks.map(({ name }) => name));

/** With several jobs, the runs of a matrix leave the stage's copy for copies of their own. */
function planWorkers(checks: readonly Check[], jobs: number): WorkerPlan[] {
  const isApart = (check: Check): boolean => jobs > 1 && matrixOf(check) !== undefined;
  const plain = checks.filter((check) => !isApart(check));
  const workers = plain.length > 0 ? [{ checks: plain, own: namesOf(plain) }] : [];
  for (const matrix of new Set(checks.filter(isApart).map(matrixOf))) {
    const runs = checks.filter((check) => matrixOf(check) === matrix);
    const first = checks.findIndex((check) => matrixOf(check) === matrix);
    const before = checks.slice(0, first).filter((check) => !isApart(check));
    // What must run again for each copy is run no more often than there are jobs.
    const count = before.length > 0 ? Math.min(jobs, runs.length) : runs.length;
    for (let worker = 0; worker < count; worker++) {
      const own = runs.filter((_, at) => at % count === worker);
      workers.push({ checks: [...before, ...own], own: namesOf(own) });
    }
  }
  return workers;
}

type CopyJob = Pick<Job, 'stage' | 'tree'> & Partial<Job>;

export interface Executor extends Tools {
  readonly run: Run;
  readonly cache: RunCache;
  /** For many short runs in one copy, with files edited between them. */
  readonly withSession: WithSession;
}

function remembering(run: Run): Run {
  const started = new Map<string, Promise<JobResult>>();
  return async (job) => {
    const asked = Object.entries({ ...job, reason: undefined }).filter(
      ([, it]) => it !== undefined,
    );
    const key = sha256(toJson(asked.sort(([a], [b]) => (a < b ? -1 : 1))));
    const running = started.get(key) ?? run(job);
    started.set(key, running);
    return { ...(await running), job };
  };
}

/** The one way to run a change's checks: in a clean copy, in the sandbox, with protected files watched. */
export async function openExecutor(change: Change, opened: Workspace): Promise<Executor> {
  const tools = await openTools(change, opened);
  const { plan, request, snapshot, commits } = change;
  const { workspace, installs } = tools;
  const { store } = workspace;
  const cache = openRunCache(change, tools);
  const whenFree = pLimit(tools.jobs ?? 1);
  let building: Promise<string | null> | undefined;

  async function orderFor(job: CopyJob, install: Install): Promise<CopyOrder> {
    const { edits = new Map<string, string>(), treeEdits = [] } = job;
    const files = edits.size > 0 ? await store.list(job.tree) : undefined;
    const written = [...declaringUtf8(edits)].map(async ([path, text]) => ({
      path,
      version: { mode: files?.get(path)?.mode ?? FILE_MODE, id: await store.write(text) },
    }));
    // The base's own install is there to owe nothing to the change's, which the saved build rests on.
    const build =
      install === installs.change ? await (building ??= buildBase(change, tools)) : null;
    return {
      tree: await store.edit(job.tree, [...treeEdits, ...(await Promise.all(written))]),
      head:
        job.stage === 'baseline' || job.dependencies === 'base' ? commits.mergeBase : commits.head,
      dependencies: install.dependencies,
      isPinned: plan.isProtected,
      build,
    };
  }

  function inCopy<T>(
    order: CopyOrder,
    checks: readonly Check[],
    work: (copy: Copy) => Promise<T>,
  ): Promise<T> {
    // Builds that are kept outside the copy go by the age of its files, which must then be new.
    const mayBeWarm = checks.every(({ writes }) => writes.length === 0);
    request.signal?.throwIfAborted();
    request.onProgress?.({ kind: 'step', message: 'making a clean copy' });
    return withCopy(workspace, { ...order, ...(mayBeWarm && { snapshot }) }, work);
  }

  async function runWorker(
    job: Job,
    order: CopyOrder,
    worker: WorkerPlan,
  ): Promise<[string, CheckRun][]> {
    const isSubmitted = job.tree === plan.submitted;
    // No judge asks what these stages write.
    const isWatched = job.stage !== 'canary' && job.stage !== 'review';
    async function runIn(copy: Copy, check: Check): Promise<CheckRun> {
      const isOnlySubmitted = job.stage === 'locked' && isSubmitted && check.tree === 'submitted';
      const stage = isOnlySubmitted ? 'submitted' : job.stage;
      const endsWithTests = plan.endsWithTests(check.name, job.tree);
      const isWhole = job.narrowed?.has(check.name) === false;
      const steering = isWhole ? { ...job, select: undefined, reason: undefined } : job;
      const runners = plan.runnersOf.get(check.name);
      const site = { stage, tree: order.tree, copy, isWatched, steering, endsWithTests, runners };
      request.onProgress?.({
        kind: 'check_started',
        name: check.name,
        stage,
        reason: steering.reason,
      });
      const { isConfined, cachedTasks } = job;
      const run = await runCheck(check, { ...site, isConfined, cachedTasks }, tools);
      request.onProgress?.({
        kind: 'check_finished',
        result: run.result,
        keepGoing: job.keepGoing,
      });
      if (order.tree !== plan.submitted) return run;
      const created = findCreated(copy.root, await store.list(order.tree), snapshot.changes);
      return created.length > 0 ? { ...run, created } : run;
    }
    const runs = await runWithRetries(worker.checks, (work) =>
      inCopy(order, worker.checks, (copy) => work((check) => runIn(copy, check))),
    );
    const guarded = await keepProtected(runs, order.tree, change, store);
    return [...guarded].filter(([name]) => worker.own.has(name));
  }

  async function execute(job: Job): Promise<JobResult> {
    const { differ, source } = installs.facts;
    const own = job.dependencies === 'base' ? await installs.base() : null;
    const order = await orderFor(job, own && !own.failed ? own : installs.change);
    const workers = planWorkers(job.checks, whenFree.concurrency);
    // With no set number of jobs, each has one worker, and has waited for its turn already.
    const start = (worker: WorkerPlan): ReturnType<typeof runWorker> =>
      tools.jobs ? whenFree(runWorker, job, order, worker) : runWorker(job, order, worker);
    const ran = await allEnded(workers.map(start));
    const runs = new Map(ran.flat());
    const isWholeBase = job.stage === 'baseline' && !job.select && !job.keepGoing;
    if (isWholeBase && !own?.failed) await cache.save(job, runs);
    const hasBaseDependencies = own ? !own.failed : !differ && source !== 'setup';
    return { job, runs, hasBaseDependencies };
  }

  const withSession: WithSession = (job, use) =>
    whenFree(async () => {
      const order = await orderFor(job, installs.change);
      return inCopy(order, plan.checks, (copy) =>
        useSession(
          { stage: job.stage, tree: order.tree, copy, cachedTasks: job.cachedTasks },
          tools,
          use,
        ),
      );
    });
  const shards = request.shards?.results;
  const { backend } = tools.launcher.sandbox.facts;
  const capacity = measureCapacity(workspace.host.platform);
  const local = sideBySide(change, { ...tools, backend, capacity }, execute);
  const run = remembering(shards ? replayShards(change, tools, shards, local) : local);
  return { ...tools, run, cache, withSession };
}
