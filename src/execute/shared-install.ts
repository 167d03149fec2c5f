// The dependencies of a commit that is replayed. The checkout's serve if the commit asks for the same
// packages. Otherwise the set-up runs once, for all the neighbours that ask for the same.
import { mkdtempSync } from 'node:fs';
import { canBeStale, showsError } from '../languages/dependencies.js';
import { digestOf } from '../lib/digest.js';
import { removeTree } from '../lib/files.js';
import { findDependencies } from '../workspace/dependencies/dependencies.js';
import type { Change } from './change.js';
import { editsInstallInput, findDependencyEdits } from './dependency-edits.js';
import { type CommandTools, install, type Installs, type SetupFacts } from './install.js';
import { cannotDownload } from './obstacles.js';
import { type Checkout, replayOf } from './replayed.js';

export interface InstallFacts extends SetupFacts {
  /** The checks got the checkout's packages, though these files of the commit ask for others. */
  readonly unmatched?: readonly string[];
}

/** What a set-up made for an earlier commit, in a folder that outlasts that commit's run. */
interface Shared {
  readonly commit: string;
  readonly recipe: string;
  readonly folder: string;
  readonly installs: Installs;
}

const latest = new WeakMap<Checkout, Shared>();

const recipeOf = ({ rules: { file } }: Change): string => digestOf([file.setup, file.link]);

/** A set-up may go on after its installer has failed. */
const isComplete = ({ change: { failed, results } }: Installs): boolean =>
  !failed && !results.some(({ output_tail }) => showsError(output_tail, 'installFailed'));

/** The change as if it had started from another commit. */
async function since(change: Change, commit: string, tools: CommandTools): Promise<Change> {
  const changes = await tools.workspace.store.diff(commit, change.commits.head, 'lossy');
  return { ...change, snapshot: { ...change.snapshot, changes } };
}

/** Whether the set-up would do for this change what it did for the earlier commit. */
async function stillHolds(shared: Shared, change: Change, tools: CommandTools): Promise<boolean> {
  const { failed, embedsProject } = shared.installs.facts;
  // The change may mend a set-up that failed, unless the registry was out of reach.
  const mayBeMended = failed !== undefined && !cannotDownload(failed.output_tail);
  if (shared.recipe !== recipeOf(change) || embedsProject || mayBeMended) return false;
  const between = await since(change, shared.commit, tools);
  return (await findDependencyEdits(between)).length === 0 && !(await editsInstallInput(between));
}

async function reuse({ installs }: Shared, change: Change, tools: CommandTools): Promise<Installs> {
  const file = { ...change.rules.file, setup: [] };
  const { facts } = await install({ ...change, rules: { ...change.rules, file } }, tools);
  const { source, failed, dependencies, results } = installs.change;
  return {
    facts: {
      ...facts,
      source,
      failed,
      folders: dependencies.folders,
      failsOnBase: failed !== undefined,
      differ: false,
      embedsProject: false,
      surroundings: { ...facts.surroundings, uninstalled: dependencies.missing },
    },
    change: installs.change,
    // It was made before the change, so it owes nothing to it.
    base: () => Promise.resolve(installs.change),
    results: () => (failed ? [...results] : []),
  };
}

async function installToShare(
  change: Change,
  tools: CommandTools,
  checkout: Checkout,
): Promise<Installs> {
  const folder = mkdtempSync(`${checkout.scratch}/`);
  const workspace = { ...tools.workspace, scratch: folder };
  const installs = await install(change, { ...tools, workspace });
  if (installs.facts.source !== 'setup') return installs;
  const outdated = latest.get(checkout);
  latest.set(checkout, { commit: change.commits.head, recipe: recipeOf(change), folder, installs });
  if (outdated) await removeTree(outdated.folder);
  return installs;
}

/** Outside a replay, this is `install`. */
export async function installOrShare(change: Change, tools: CommandTools): Promise<Installs> {
  const { request, rules, plan } = change;
  const checkout = replayOf(request)?.checkout;
  if (!checkout) return install(change, tools);
  const { workspace } = tools;
  const { folders, missing } = findDependencies(
    workspace.repository.root,
    rules.file.link,
    workspace,
  );
  const editsOwn = (await findDependencyEdits(change)).length > 0;
  const canBorrow = !editsOwn && folders.length > 0 && missing.length === 0;
  const known = editsOwn ? undefined : latest.get(checkout);
  const shared = known && (await stillHolds(known, change, tools)) ? known : undefined;
  if (shared && (isComplete(shared.installs) || !canBorrow)) return reuse(shared, change, tools);

  const differing = await findDependencyEdits(await since(change, checkout.head, tools));
  if (canBorrow && !shared && differing.length > 0 && rules.file.setup.length > 0) {
    const fresh = { ...change, request: { ...request, fresh: true } };
    const own = await installToShare(fresh, tools, checkout);
    if (isComplete(own)) return own;
  }
  const installs = await installToShare(change, tools, checkout);
  if (installs.facts.source === 'setup') return installs;
  const commands = plan.checks.flatMap(({ name, run }) => [
    run,
    ...(plan.runnersOf.get(name) ?? []),
  ]);
  const unmatched = differing.filter((path) => canBeStale(path, { folders, commands }));
  const facts: InstallFacts = { ...installs.facts, unmatched };
  return { ...installs, facts };
}
