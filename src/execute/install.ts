import { existsSync, mkdtempSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeRun } from '../checks/result.js';
import { passedVariables } from '../config/schema.js';
import type { ObjectStore } from '../git/object-store.js';
import {
  canBeStale,
  isDependencyFile,
  PACKAGE_FOLDERS,
  showsError,
  USUAL_DEPENDENCY_FOLDERS,
} from '../languages/dependencies.js';
import { BUILD_FOLDERS } from '../languages/shared/file-names.js';
import { isManifestName } from '../files/paths.js';
import { matchAny } from '../lib/globs.js';
import { isBelow, isWithin } from '../lib/paths.js';
import type { CheckResult, Receipt, StageName } from '../model/receipt.js';
import { redo } from '../model/tree.js';
import { credentialPaths } from '../sandbox/credentials.js';
import { withCopy, type Workspace } from '../workspace/copy.js';
import {
  type Dependencies,
  embedsProject,
  findDependencies,
} from '../workspace/dependencies/dependencies.js';
import { launch, type Launcher } from '../workspace/launch.js';
import type { Change } from './change.js';
import { editsInstallInput, findDependencyEdits } from './dependency-edits.js';
import type { CheckRun } from './job.js';
import { cannotDownload, type Surroundings } from './obstacles.js';

/** What it takes to run a command in a copy. */
export interface CommandTools {
  /** Git, copies and the cache. */
  readonly workspace: Workspace;
  /** The sandbox, and the secrets to keep from it. */
  readonly launcher: Launcher;
}

/** The dependencies of one side, and the set-up commands that made them. */
export interface Install {
  readonly source: Receipt['dependencies']['source'];
  readonly dependencies: Dependencies;
  readonly results: readonly CheckResult[];
  readonly failed?: CheckResult | undefined;
}

/** What the judges need to know of the dependencies. */
export interface SetupFacts extends Pick<Install, 'source' | 'failed'> {
  readonly folders: readonly string[];
  readonly failsOnBase: boolean;
  /** The manifests and lock files that the change edits. */
  readonly changedFiles: readonly string[];
  /**
   * Those among them that change the dependencies, where no set-up has installed the new ones. The
   * checks get the old packages of the `stale` ones. Of the others, a tool asks for what it lacks.
   */
  readonly uninstalled: Readonly<Record<'stale' | 'unfetched', readonly string[]>>;
  /** The set-up failed for want of its registry, where the change asks for other packages. */
  readonly cannotInstall: boolean;
  /** Whether the change's dependencies differ from what the base would install. */
  readonly differ: boolean;
  /** They hold a built copy of the project's own code. */
  readonly embedsProject: boolean;
  /** Names in `pass_env` that have no value. */
  readonly unsetVariables: readonly string[];
  readonly surroundings: Surroundings;
}

export interface Installs {
  readonly facts: SetupFacts;
  readonly change: Install;
  /** The base's own install, made at the first call. Null if no set-up runs. */
  base(): Promise<Install | null>;
  /** Every set-up command run so far. */
  results(): CheckResult[];
}

async function runSetup(
  { request, rules, plan, commits }: Change,
  { workspace, launcher }: CommandTools,
  stage: StageName,
  tree: string,
): Promise<Install> {
  const head = stage === 'baseline' ? commits.mergeBase : commits.head;
  const { setup, link } = rules.file;
  const packageCaches = mkdtempSync(`${workspace.scratch}/packages-`);
  const nothing = { ...findDependencies(workspace.repository.root, [], workspace), packageCaches };
  const room = { readable: [], writable: [packageCaches], variables: () => ({}) };
  const order = { tree, head, dependencies: nothing, isPinned: plan.isProtected, keep: true };
  return withCopy(workspace, order, async (copy) => {
    const results: CheckResult[] = [];
    for (const [index, step] of setup.entries()) {
      const name = setup.length > 1 ? `set-up ${index + 1}` : 'set-up';
      const command = { ...step, name, shell: 'sh' as const, network: true, writes: [] };
      request.onProgress?.({ kind: 'check_started', name, stage });
      const ran = await launch(command, copy, launcher, room);
      const result = describeRun(command, stage, copy, ran);
      request.onProgress?.({ kind: 'check_finished', result });
      results.push(result);
      if (!result.passed) break;
    }
    const found = findDependencies(copy.root, link, workspace, { trusted: false });
    const failed = results.find(({ passed }) => !passed);
    return { source: 'setup', dependencies: { ...found, packageCaches }, results, failed };
  });
}

/** The locked tree, but with the change's manifests whole: dependency edits go through. */
function setupTree({ plan, rules, snapshot }: Change, store: ObjectStore): Promise<string> {
  const isPinned = matchAny(rules.file.frozen);
  const held = new Set([...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path));
  const released = snapshot.changes.filter(
    ({ path }) =>
      held.has(path) &&
      isDependencyFile(path) &&
      !isPinned(path) &&
      !PACKAGE_FOLDERS.some((name) => path.includes(`${name}/`)),
  );
  return store.edit(plan.locked, released.map(redo));
}

/** The checkout's folders of these names that no copy gets. */
function leftOut(
  { rules, snapshot }: Change,
  root: string,
  parents: readonly string[],
  names: readonly string[],
): string[] {
  const isLinked = matchAny(rules.file.link);
  const isTracked = (folder: string): boolean =>
    snapshot.basePaths.some((path) => isWithin(path, folder));
  return [...new Set(parents.flatMap((parent) => names.map((name) => join(parent, name))))].filter(
    (folder) => !isLinked(folder) && existsSync(join(root, folder)) && !isTracked(folder),
  );
}

const checkFolders = ({ plan }: Change): string[] => ['.', ...plan.checks.map(({ cwd }) => cwd)];

function describeSurroundings(
  change: Change,
  { host, repository, sandbox }: Launcher,
  { missing }: Dependencies,
): Surroundings {
  return {
    home: host.home,
    isSandboxed: sandbox.facts.backend !== 'none',
    credentials: credentialPaths(host),
    unlinked: leftOut(change, repository.root, checkFolders(change), USUAL_DEPENDENCY_FOLDERS),
    builds: [],
    uninstalled: missing,
    isBehind: change.commits.tip !== change.commits.mergeBase,
    variables: Object.keys(host.env),
  };
}

/** Adds the checkout's ignored build folders. They only explain a failure, so a green run skips the search. */
export function withBuildFolders(
  setup: SetupFacts,
  change: Change,
  root: string,
  runs: readonly (CheckRun | undefined)[],
): SetupFacts {
  if (runs.every((run) => !run || run.result.exit_code === 0)) return setup;
  const { basePaths, changes } = change.snapshot;
  const packages = basePaths.filter((path) => isManifestName(basename(path))).map(dirname);
  const builds = leftOut(
    change,
    root,
    [...checkFolders(change), ...packages],
    BUILD_FOLDERS,
  ).filter((folder) => !changes.some(({ path }) => isBelow(path, folder)));
  return { ...setup, surroundings: { ...setup.surroundings, builds } };
}

function findUninstalled(
  { plan }: Change,
  edits: readonly string[],
  { results, dependencies }: Install,
): SetupFacts['uninstalled'] {
  // A set-up may go on after an installer has failed, and leave the machine's packages in its place.
  const hasInstalled =
    results.length > 0 && !results.some((it) => showsError(it.output_tail, 'installFailed'));
  const commands = plan.checks.flatMap(({ name, run }) => [
    run,
    ...(plan.runnersOf.get(name) ?? []),
  ]);
  const open = hasInstalled ? [] : edits;
  const stale = open.filter((path) =>
    canBeStale(path, { folders: dependencies.folders, commands }),
  );
  return { stale, unfetched: open.filter((path) => !stale.includes(path)) };
}

export async function install(change: Change, tools: CommandTools): Promise<Installs> {
  const { plan, request, rules, snapshot } = change;
  const { setup, link } = rules.file;
  const { host, repository, store } = tools.workspace;
  const edits = await findDependencyEdits(change);
  const isFresh = setup.length > 0 && (request.fresh || link.length === 0 || edits.length > 0);
  const linked = findDependencies(repository.root, isFresh ? [] : link, tools.workspace);
  const hasNewInput =
    setup.length > 0 && snapshot.changes.length > 0 && (await editsInstallInput(change));
  // An install that holds a copy of the project's code, or was generated from it, ages with any edit.
  const isOutdated = (): boolean =>
    hasNewInput || (snapshot.changes.length > 0 && embedsProject(linked));
  const needsSetup =
    plan.checks.length > 0 &&
    setup.length > 0 &&
    (isFresh || linked.missing.length > 0 || isOutdated());
  const ofChange: Install = needsSetup
    ? await runSetup(change, tools, 'locked', await setupTree(change, store))
    : {
        source: linked.folders.length > 0 ? 'working_tree' : 'none',
        dependencies: linked,
        results: [],
      };

  const { source, failed, dependencies } = ofChange;
  const changedFiles = snapshot.changes.map(({ path }) => path).filter(isDependencyFile);
  const holdsProject = source !== 'none' && embedsProject(dependencies);
  const uninstalled = findUninstalled(change, edits, ofChange);
  const installBase = (): Promise<Install> => runSetup(change, tools, 'baseline', plan.baseline);
  // Only the base can show whose fault a failed set-up is.
  let ofBase = failed ? await installBase() : null;
  let installing = ofBase && Promise.resolve(ofBase);
  return {
    facts: {
      source,
      failed,
      folders: dependencies.folders,
      failsOnBase: ofBase?.failed !== undefined,
      changedFiles,
      uninstalled,
      cannotInstall: failed !== undefined && edits.length > 0 && cannotDownload(failed.output_tail),
      differ:
        holdsProject ||
        (source === 'setup'
          ? changedFiles.length > 0 || hasNewInput
          : uninstalled.stale.length > 0),
      embedsProject: holdsProject,
      unsetVariables: passedVariables(rules.file).filter((name) => host.env[name] === undefined),
      surroundings: describeSurroundings(change, tools.launcher, dependencies),
    },
    change: ofChange,
    async base() {
      if (needsSetup) ofBase = await (installing ??= installBase());
      return ofBase;
    },
    results: () => [...ofChange.results, ...(ofBase?.results ?? [])],
  };
}
