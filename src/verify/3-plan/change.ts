import type { ObjectStore } from '../../git/object-store.js';
import type { Project } from '../../runners/runner.js';
import type { Capture } from '../2-snapshot/capture.js';
import type { VerifyRequest } from '../request.js';
import { type Plan, planStages } from './plan.js';

/** Reads git trees. They never change, so a function that only reads them is still pure. */
export type TreeReader = Pick<ObjectStore, 'list' | 'diff' | 'readTexts'>;

/** A change, frozen, with the rules that it is judged by and the trees that its stages run on. */
export interface Change extends Omit<Capture, 'startedAt'> {
  readonly request: VerifyRequest;
  readonly plan: Plan;
  readonly trees: TreeReader;
}

export async function planChange(
  { rules, snapshot, commits }: Omit<Capture, 'startedAt'>,
  request: VerifyRequest,
  store: ObjectStore,
): Promise<Change> {
  const plan = await planStages(store, { rules, snapshot, commits }, request.shards?.count);
  return { request, rules, snapshot, commits, plan, trees: store };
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
