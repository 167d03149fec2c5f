import pLimit from 'p-limit';
import { allEnded } from '../../lib/collections.js';
import { digestOf } from '../../lib/digest.js';
import { FILE_MODE } from '../../model/tree.js';
import { type CopyOrder, newBuildCache, withCopy } from '../../workspace/copy.js';
import type { Change } from '../3-plan/change.js';
import type { CheckRun, Execute, Job, JobResult } from './job.js';
import { type Lane, planLanes } from './lanes.js';
import { openRunCache } from './run-cache.js';
import { runCheck } from './run-check.js';
import type { Tools } from './tools.js';

/** The one way to run a change's checks: in a clean copy, in the sandbox, with protected files watched. */
export function createExecutor(change: Change, tools: Tools): Execute {
  const { plan, request, snapshot } = change;
  const { workspace, installs } = tools;
  const { store } = workspace;
  const whenFree = pLimit(request.jobs ?? 1);
  // Jobs share a build cache only if they start from the same tree.
  const buildCaches = new Map<string, string>();
  const reusable = new Map<string, Promise<JobResult>>();

  async function treeOf({ tree, edits }: Job): Promise<string> {
    if (!edits) return tree;
    const files = await store.list(tree);
    const written = [...edits].map(async ([path, text]) => ({
      path,
      version: { mode: files.get(path)?.mode ?? FILE_MODE, id: await store.write(text) },
    }));
    return store.edit(tree, await Promise.all(written));
  }

  async function runLane(job: Job, order: CopyOrder, lane: Lane): Promise<[string, CheckRun][]> {
    const watched =
      job.tree === plan.submitted ? plan.submittedProtectedPaths : plan.protectedPaths;
    // Builds that are kept outside the copy go by the age of its files, which must then be new.
    const mayBeWarm = lane.checks.every(({ writes }) => writes.length === 0);
    request.signal?.throwIfAborted();
    const message = `making a clean copy for the ${job.stage} stage`;
    request.onProgress?.({ kind: 'step', message });
    return withCopy(workspace, { ...order, ...(mayBeWarm && { snapshot }) }, async (copy) => {
      const runs: [string, CheckRun][] = [];
      for (const check of lane.checks) {
        const stage =
          job.stage === 'locked' && check.tree === 'submitted' ? 'submitted' : job.stage;
        const endsWithTests = plan.endsWithTests(check.name, job.tree);
        const site = { stage, tree: order.tree, copy, watched, steering: job, endsWithTests };
        request.onProgress?.({ kind: 'check_started', name: check.name, stage });
        const run = await runCheck(check, site, tools);
        request.onProgress?.({ kind: 'check_finished', result: run.result });
        if (lane.own.has(check.name)) runs.push([check.name, run]);
      }
      return runs;
    });
  }

  async function run(job: Job): Promise<JobResult> {
    const isOfBase = job.stage === 'baseline' || job.dependencies === 'base';
    const isPlain = job.stage === 'baseline' && !job.select && !job.keepGoing;
    const cache = isPlain ? await openRunCache(change, tools, job) : undefined;
    const stored = job.mayReuse ? cache?.load() : undefined;
    if (stored) return { job, runs: stored, hasBaseDependencies: false };

    const own = job.dependencies === 'base' ? await installs.base() : null;
    const buildCache = buildCaches.get(job.tree) ?? newBuildCache(workspace);
    buildCaches.set(job.tree, buildCache);
    const order = {
      tree: await treeOf(job),
      head: isOfBase ? workspace.base.mergeBase : workspace.repository.head,
      dependencies: (own && !own.failed ? own : installs.change).dependencies,
      isPinned: plan.isProtected,
      buildCache,
    };
    const lanes = planLanes(job.checks, whenFree.concurrency);
    const ran = await allEnded(lanes.map((lane) => whenFree(runLane, job, order, lane)));
    const runs = new Map(ran.flat());
    if (!own?.failed) cache?.save(runs);
    const { differ, source } = installs.facts;
    return { job, runs, hasBaseDependencies: own ? !own.failed : !differ && source !== 'setup' };
  }

  return async (job) => {
    if (!job.mayReuse) return { ...(await run(job)), job };
    const key = digestOf(job);
    const started = reusable.get(key) ?? run(job);
    reusable.set(key, started);
    return { ...(await started), job };
  };
}
