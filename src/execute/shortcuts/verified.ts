// A note of a working tree's last verified change, from which the next one learns why it is not its base.
import { isCodePath, isTestPath } from '../../files/paths.js';
import type { ObjectStore } from '../../git/object-store.js';
import { digestOf } from '../../lib/digest.js';
import { listSome } from '../../lib/text.js';
import { inheritedVariables } from '../../sandbox/environment.js';
import { programFolders } from '../../workspace/dependencies/fingerprint.js';
import type { Change } from '../change.js';
import type { Job } from '../job.js';
import type { Tools } from '../tools.js';

/** All that a run depends on beside its tree and its check. */
export type Inputs = Record<'version' | 'dependencies' | 'environment' | 'sandbox', string>;

export interface Verified {
  readonly tree: string;
  /** The commit that it started from. */
  readonly parent: string;
  /** The id of each changed file, or null if it was deleted. */
  readonly files: readonly (readonly [path: string, id: string | null, isNew: boolean])[];
  readonly inputs: Inputs;
  /** The digest of each variable that its checks got from the shell. */
  readonly variables: Readonly<Record<string, string>>;
  /** For each check that ran, why its run was not stored. */
  readonly refusals: readonly (readonly [name: string, why: string | null])[];
}

function digestVariables({ workspace }: Tools): Verified['variables'] {
  const all = { ...inheritedVariables(workspace, false), PATH: programFolders(workspace.host) };
  return Object.fromEntries(Object.entries(all).map(([name, it]) => [name, digestOf([it])]));
}

export async function describeVerified(
  { plan, commits, snapshot }: Change,
  tools: Tools,
  inputs: Inputs,
  refusals: Verified['refusals'],
): Promise<Verified> {
  return {
    tree: await tools.workspace.store.treeOf(plan.submitted),
    parent: commits.mergeBase,
    files: snapshot.changes.map(({ path, before, after }) => [path, after?.id ?? null, !before]),
    inputs,
    variables: digestVariables(tools),
    refusals,
  };
}

/** The files in which the base differs from the verified change. Undefined if its parent is gone. */
async function findDiffering(
  { commits }: Change,
  { parent, files }: Verified,
  store: ObjectStore,
): Promise<{ path: string; isLeftOut: boolean }[] | undefined> {
  const since = await store.diff(parent, commits.mergeBase).catch(() => undefined);
  if (!since) return undefined;
  const committed = new Map(since.map(({ path, after }) => [path, after?.id ?? null]));
  const differing = files
    .filter(([path, id]) => committed.get(path) !== id)
    .map(([path, , isNew]) => ({ path, isLeftOut: isNew && !committed.has(path) }));
  for (const [path] of files) committed.delete(path);
  return [...differing, ...[...committed.keys()].map((path) => ({ path, isLeftOut: false }))];
}

/**
 * The verified tree, if it was committed but for some untracked files that are no tests, such as notes
 * or a tool's output. Those cannot make a test that passes with the change fail on the base unseen.
 */
export async function findTreeWithStrays(
  change: Change,
  last: Verified,
  store: ObjectStore,
): Promise<string | undefined> {
  if (last.parent === change.commits.mergeBase) return undefined;
  const differing = await findDiffering(change, last, store);
  const areStrays = differing?.every(
    ({ path, isLeftOut }) =>
      isLeftOut && !change.plan.isProtected(path) && !isCodePath(path) && !isTestPath(path),
  );
  return areStrays ? last.tree : undefined;
}

export async function explainMiss(
  change: Change,
  tools: Tools,
  { last, job, inputs }: { last: Verified; job: Pick<Job, 'tree' | 'checks'>; inputs: Inputs },
): Promise<string | undefined> {
  const { store } = tools.workspace;
  const refusals = new Map(last.refusals);
  const refused = job.checks.find(({ name }) => refusals.get(name));
  if (refused)
    return `no run of "${refused.name}" is stored, since it ${refusals.get(refused.name) ?? ''}`;
  const since = (why: string): string => `the last verified run is not reused, since ${why}`;
  const isCommitted =
    last.tree === (await store.treeOf(job.tree)) || (await findTreeWithStrays(change, last, store));
  if (!isCommitted) {
    if (last.parent === change.commits.mergeBase) return undefined;
    const paths = (await findDiffering(change, last, store))?.map(({ path }) => path) ?? [];
    return since(`the base differs from it${paths.length > 0 ? ` in ${listSome(paths)}` : ''}`);
  }
  const now = digestVariables(tools);
  const variables = Object.keys({ ...now, ...last.variables }).filter(
    (name) => now[name] !== last.variables[name],
  );
  const folders = listSome(tools.installs.facts.folders);
  const causes: Inputs = {
    version: 'another release of Countercheck made it',
    dependencies: `it had other dependencies${folders && ` in ${folders}`}`,
    environment:
      variables.length > 0
        ? `it had another ${listSome(variables)}`
        : 'the programs on PATH, the machine or a variable in pass_env have changed',
    sandbox: 'it had another sandbox',
  };
  const names = Object.keys(causes) as (keyof Inputs)[];
  const changed = names.find((name) => inputs[name] !== last.inputs[name]);
  if (changed) return since(causes[changed]);
  const unrun = job.checks.find(({ name }) => !refusals.has(name));
  return since(
    unrun ? `"${unrun.name}" did not run in it` : 'a check was edited, or the cache was trimmed',
  );
}
