import { existsSync } from 'node:fs';
import path from 'node:path';
import { runCommandCheck } from '../checks/command.js';
import type { Check } from '../core/check-file/schema.js';
import { matchAny } from '../core/globs.js';
import type { CheckRun, Evidence } from '../core/judge/evidence.js';
import type { Surroundings } from '../core/judge/obstacles.js';
import type { Stage } from '../core/receipt.js';
import type { Focus } from '../runners/observe.js';
import { withCopy } from '../workspace/copy.js';
import type { Dependencies } from '../workspace/dependencies.js';
import type { Run } from './run.js';

export interface StageOrder {
  readonly stage: Stage;
  readonly tree: string;
  readonly checks: readonly Check[];
  /** For a run of the base: its commit, and the dependencies that it gets. */
  readonly ofBase?: Dependencies | undefined;
  readonly focus?: ReadonlyMap<string, Focus>;
}

/** Runs checks in order, in one clean copy. The runs are keyed by the checks' names. */
export async function runStage(run: Run, order: StageOrder): Promise<Map<string, CheckRun>> {
  const { launcher, plan, request, snapshot, installs } = run;
  const { stage, tree, checks } = order;
  const runs = new Map<string, CheckRun>();
  if (checks.length === 0) return runs;
  const dependencies = order.ofBase ?? installs.change.dependencies;
  const head = order.ofBase ? launcher.base.mergeBase : launcher.repository.head;
  const watched =
    stage === 'locked' || stage === 'baseline' ? snapshot.basePaths.filter(plan.isProtected) : [];
  request.onProgress?.({ kind: 'step', message: `making a clean copy for the ${stage} stage` });
  await withCopy(
    launcher,
    { tree, head, dependencies, isPinned: plan.isProtected },
    async (copy) => {
      for (const check of checks) {
        const named = stage === 'locked' && check.tree === 'submitted' ? 'submitted' : stage;
        const focus = order.focus?.get(check.name) ?? null;
        request.onProgress?.({ kind: 'check_started', name: check.name, stage: named });
        const ran = await runCommandCheck(check, {
          stage: named,
          tree,
          copy,
          launcher,
          watched,
          focus,
        });
        request.onProgress?.({ kind: 'check_finished', result: ran.result });
        runs.set(check.name, ran);
      }
    },
  );
  return runs;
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
  const locked = await runStage(run, { stage: 'locked', tree: plan.locked, checks: lockedChecks });
  const submitted = isOneTree
    ? locked
    : await runStage(run, { stage: 'submitted', tree: plan.submitted, checks });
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
