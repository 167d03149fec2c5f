import { mkdtempSync } from 'node:fs';
import { describeRun } from '../../checks/result.js';
import { isDependencyFile } from '../../workspace/dependencies/manifests.js';
import { matchAny } from '../../lib/globs.js';
import type { CheckResult, Receipt, Stage } from '../../model/receipt.js';
import { redo } from '../../model/tree.js';
import { withCopy } from '../../workspace/copy.js';
import {
  type Dependencies,
  embedsProject,
  findDependencies,
} from '../../workspace/dependencies/dependencies.js';
import { launch } from '../../workspace/launch.js';
import type { Run } from '../context/run.js';

type Inputs = Omit<Run, 'installs'>;

/** The dependencies of one side, and the set-up commands that made them. */
export interface Install {
  readonly source: Receipt['dependencies']['source'];
  readonly dependencies: Dependencies;
  readonly results: readonly CheckResult[];
  readonly failed: CheckResult | undefined;
}

export interface Installs {
  readonly change: Install;
  /** The manifests and lock files that the change edits. */
  readonly changedFiles: readonly string[];
  /** Whether the change's dependencies differ from what the base would install. */
  readonly differ: boolean;
  /** The base's own install, made at the first call. Null if no set-up runs. */
  base(): Promise<Install | null>;
  /** Every set-up command run so far. */
  results(): CheckResult[];
}

async function runSetup(run: Inputs, stage: Stage, tree: string, head: string): Promise<Install> {
  const { launcher, request, rules } = run;
  const { setup, link } = rules.file;
  const packageCaches = mkdtempSync(`${launcher.scratch}/packages-`);
  const nothing = { root: launcher.repository.root, folders: [], missing: [], packageCaches };
  const room = { readable: [], writable: [packageCaches], variables: () => ({}) };
  return withCopy(
    launcher,
    { tree, head, dependencies: nothing, isPinned: run.plan.isProtected, keep: true },
    async (copy) => {
      const results: CheckResult[] = [];
      for (const [index, step] of setup.entries()) {
        const name = setup.length > 1 ? `set-up ${index + 1}` : 'set-up';
        const command = { ...step, name, shell: 'sh' as const, network: true, writes: [] };
        request.onProgress?.({ kind: 'check_started', name, stage });
        const result = describeRun(
          command,
          stage,
          copy,
          await launch(command, copy, launcher, room),
        );
        request.onProgress?.({ kind: 'check_finished', result });
        results.push(result);
        if (!result.passed) break;
      }
      const dependencies = {
        ...findDependencies(copy.root, link, { trusted: false }),
        packageCaches,
      };
      return {
        source: 'setup',
        dependencies,
        results,
        failed: results.find(({ passed }) => !passed),
      };
    },
  );
}

/** The locked tree, but with the change's manifests whole: dependency edits go through. */
function setupTree({ launcher, plan, rules, snapshot }: Inputs): Promise<string> {
  const isPinned = matchAny([...rules.file.protected, ...rules.file.frozen]);
  const held = new Set([...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path));
  const released = snapshot.changes.filter(
    ({ path }) =>
      held.has(path) &&
      isDependencyFile(path) &&
      !isPinned(path) &&
      !path.includes('node_modules/'),
  );
  return launcher.store.edit(plan.locked, released.map(redo));
}

export async function install(run: Inputs): Promise<Installs> {
  const { launcher, plan, request, rules, snapshot } = run;
  const { setup, link } = rules.file;
  const { repository, base } = launcher;
  const isFresh = setup.length > 0 && (request.fresh || link.length === 0);
  const linked = findDependencies(repository.root, isFresh ? [] : link, { host: launcher.host });
  const needsSetup =
    plan.checks.length > 0 && (isFresh || (setup.length > 0 && linked.missing.length > 0));
  const change: Install = needsSetup
    ? await runSetup(run, 'locked', await setupTree(run), repository.head)
    : {
        source: linked.folders.length > 0 ? 'working_tree' : 'none',
        dependencies: linked,
        results: [],
        failed: undefined,
      };

  const changedFiles = snapshot.changes.map(({ path }) => path).filter(isDependencyFile);
  const installBase = (): Promise<Install> =>
    runSetup(run, 'baseline', plan.baseline, base.mergeBase);
  // Only the base can show whose fault a failed set-up is.
  let ofBase = change.failed ? await installBase() : null;
  let installing = ofBase && Promise.resolve(ofBase);
  return {
    change,
    changedFiles,
    differ:
      change.source !== 'none' && (changedFiles.length > 0 || embedsProject(change.dependencies)),
    async base() {
      if (needsSetup) ofBase = await (installing ??= installBase());
      return ofBase;
    },
    results: () => [...change.results, ...(ofBase?.results ?? [])],
  };
}
