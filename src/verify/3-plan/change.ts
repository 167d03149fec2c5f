import type { ObjectStore } from '../../git/object-store.js';
import type { Project } from '../../runners/runner.js';
import type { Capture } from '../2-snapshot/capture.js';
import type { VerifyRequest } from '../request.js';
import { openFiles } from './harness/base-files.js';
import { type Plan, planStages } from './plan.js';
import { findSureRunners } from './sure-runners.js';

/** Reads git trees. They never change, so a function that only reads them is still pure. */
export type TreeReader = Pick<ObjectStore, 'list' | 'diff' | 'readTexts'>;

/** A change, frozen, with the rules that it is judged by and the trees that its stages run on. */
export interface Change extends Omit<Capture, 'startedAt'> {
  readonly request: VerifyRequest;
  readonly plan: Plan & {
    /** By the name of a check, the runners that it cannot pass without starting. */
    readonly sureRunners?: ReadonlyMap<string, Record<'locked' | 'submitted', readonly string[]>>;
  };
  readonly trees: TreeReader;
}

export async function planChange(
  { rules, snapshot, commits }: Omit<Capture, 'startedAt'>,
  request: VerifyRequest,
  store: ObjectStore,
): Promise<Change> {
  const plan = await planStages(store, { rules, snapshot, commits }, request.shards?.count);
  const locked = openFiles(store, await store.list(plan.locked));
  const submitted = openFiles(store, await store.list(plan.submitted));
  const sureRunners = new Map<string, Record<'locked' | 'submitted', string[]>>();
  for (const check of plan.checks) {
    sureRunners.set(check.name, {
      locked: await findSureRunners(check, locked),
      submitted: await findSureRunners(check, submitted),
    });
  }
  return { request, rules, snapshot, commits, plan: { ...plan, sureRunners }, trees: store };
}

export async function baseProject({ plan, trees }: Change): Promise<Project> {
  const files = await trees.list(plan.baseline);
  return {
    paths: [...files.keys()],
    async read(paths) {
      const textOf = await trees.readTexts(paths.map((path) => files.get(path)));
      return paths.map((path) => textOf(files.get(path)) ?? '');
    },
  };
}
