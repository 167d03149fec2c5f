import { existsSync } from 'node:fs';
import path from 'node:path';
import { runCommandCheck } from './run-check.js';
import type { Check } from '../../config/schema.js';
import { matchAny } from '../../lib/globs.js';
import type { CheckRun, Evidence } from './evidence.js';
import type { Surroundings } from './suite/obstacles.js';
import type { Stage } from '../../model/receipt.js';
import type { Focus } from '../../runners/observe.js';
import { withCopy } from '../../workspace/copy.js';
import type { Dependencies } from '../../workspace/dependencies/dependencies.js';
import { allEnded, type Lane, planLanes } from './lanes.js';
import type { Run } from '../context/run.js';

export interface StageOrder {
  readonly stage: Stage;
  readonly tree: string;
  readonly checks: readonly Check[];
  /** For a run of the base: its commit, and the dependencies that it gets. */
  readonly ofBase?: Dependencies | undefined;
  readonly focus?: ReadonlyMap<string, Focus>;
}

async function runLane(run: Run, order: StageOrder, lane: Lane): Promise<[string, CheckRun][]> {
  const { launcher, plan, request, snapshot, installs } = run;
  const { stage, tree, ofBase } = order;
  const watched = stage === 'locked' || stage === 'baseline' ? plan.protectedPaths : [];
  const isSubmitted = !ofBase && (stage === 'canary' || tree === plan.submitted);
  const contents = {
    tree,
    head: ofBase ? launcher.base.mergeBase : launcher.repository.head,
    dependencies: ofBase ?? installs.change.dependencies,
    isPinned: plan.isProtected,
    // Builds that are kept outside the copy go by the age of its files, which must then be new.
    snapshot: lane.checks.some(({ writes }) => writes.length > 0) ? undefined : snapshot,
    buildCache: isSubmitted ? run.buildCache : undefined,
  };
  request.signal?.throwIfAborted();
  request.onProgress?.({ kind: 'step', message: `making a clean copy for the ${stage} stage` });
  return withCopy(launcher, contents, async (copy) => {
    const runs: [string, CheckRun][] = [];
    for (const check of lane.checks) {
      const named = stage === 'locked' && check.tree === 'submitted' ? 'submitted' : stage;
      const focus = order.focus?.get(check.name) ?? null;
      request.onProgress?.({ kind: 'check_started', name: check.name, stage: named });
      const context = { stage: named, tree, copy, launcher, watched, focus };
      const ran = await runCommandCheck(check, context);
      request.onProgress?.({ kind: 'check_finished', result: ran.result });
      if (lane.own.has(check)) runs.push([check.name, ran]);
    }
    return runs;
  });
}

/** Runs checks in order, in a clean copy. The runs are keyed by the checks' names. */
export async function runStage(run: Run, order: StageOrder): Promise<Map<string, CheckRun>> {
  const lanes = planLanes(order.checks, run.inTurn.concurrency);
  const runs = await allEnded(lanes.map((lane) => run.inTurn(runLane, run, order, lane)));
  return new Map(runs.flat());
}

/** The `wanted` checks, and those before them that may build what they need. */
export function withPrerequisites(checks: readonly Check[], wanted: ReadonlySet<string>): Check[] {
  const last = checks.findLastIndex((check) => wanted.has(check.name));
  return checks
    .slice(0, last + 1)
    .filter((check) => check.tree === 'both' || wanted.has(check.name));
}

const USUAL_DEPENDENCY_FOLDERS = ['node_modules', '.venv', 'venv'];

function describeSurroundings({ launcher, installs, plan, rules, snapshot }: Run): Surroundings {
  const { host, repository, sandbox } = launcher;
  const isLinked = matchAny(rules.file.link);
  const isTracked = (folder: string): boolean => snapshot.basePaths.some(matchAny([folder]));
  const unlinked = ['.', ...plan.checks.map(({ cwd }) => cwd)]
    .flatMap((cwd) => USUAL_DEPENDENCY_FOLDERS.map((name) => path.join(cwd, name)))
    .filter(
      (folder) =>
        !isLinked(folder) && existsSync(path.join(repository.root, folder)) && !isTracked(folder),
    );
  return {
    home: host.home,
    isSandboxed: sandbox.facts.backend !== 'none',
    unlinked: [...new Set(unlinked)],
    uninstalled: installs.change.dependencies.missing,
  };
}

/** Runs the change with the base's tests and with its own; with `lock` off, only with its own. */
export async function runChange(run: Run, { lock }: { lock: boolean }): Promise<Evidence[]> {
  const { plan } = run;
  if (run.installs.change.failed) return [];
  const { checks } = plan;
  const surroundings = describeSurroundings(run);
  const isOneTree = lock && plan.locked === plan.submitted;
  const lockedChecks = isOneTree ? checks : checks.filter((check) => lock && check.tree === 'both');
  const inLocked = runStage(run, { stage: 'locked', tree: plan.locked, checks: lockedChecks });
  const [locked, submitted] = await allEnded([
    inLocked,
    isOneTree ? inLocked : runStage(run, { stage: 'submitted', tree: plan.submitted, checks }),
  ]);
  return checks.flatMap((check) => {
    const asSubmitted = submitted.get(check.name);
    const asLocked = check.tree === 'both' ? locked.get(check.name) : undefined;
    const isKnown = asSubmitted?.ledger?.runners.some((runner) => runner !== 'junit') ?? false;
    const takesCanary = isKnown && run.rules.file.canary;
    return asSubmitted
      ? [{ check, surroundings, locked: asLocked, submitted: asSubmitted, takesCanary }]
      : [];
  });
}
