import { posix } from 'node:path';
import type { CheckFile } from '../../../config/schema.js';
import type { ObjectStore } from '../../../git/object-store.js';
import type { MixedFile } from '../../../languages/project-rules.js';
import { type KeyPath, lockManifest } from '../../../languages/manifests.js';
import { LANGUAGES, RUNNERS } from '../../../languages/table.js';
import { foldName } from '../../../lib/globs.js';
import type { Snapshot } from '../../../model/snapshot.js';
import {
  FILE_MODE,
  type FileChange,
  type FileVersion,
  SYMLINK_MODE,
  type TreeEdit,
  undo,
} from '../../../model/tree.js';
import { openFiles } from './base-files.js';
import { type Checkers, findCheckers } from './checkers.js';
import { endsWithTests, traceLaunch } from './launch.js';
import { buildHarnessLock, type HarnessLock, joinLocks, NO_HARNESS } from './lock.js';

export interface Harness {
  /** All that steers the runners and the checkers. */
  readonly lock: HarnessLock;
  readonly ofRunners: HarnessLock;
  readonly checkers: Checkers;
  /** The names of checks whose command leads to a known runner. */
  readonly testChecks: ReadonlySet<string>;
  /** By the name of a check, the names of those runners. */
  readonly runnersOf: ReadonlyMap<string, readonly string[]>;
  /** The names of checks in which no step comes after the tests. */
  readonly endingWithTests: ReadonlySet<string>;
  /** The scripts and Makefiles that lead to a runner. */
  readonly launchFiles: readonly string[];
}

export async function findHarness(
  store: ObjectStore,
  { baseTree, changes }: Pick<Snapshot, 'baseTree' | 'changes'>,
  file: CheckFile,
): Promise<Harness> {
  const base = openFiles(store, await store.list(baseTree));
  const launches = await Promise.all(file.check.map((check) => traceLaunch(check, base, RUNNERS)));
  const testChecks = file.check.filter((check, at) => check.report ?? launches[at]?.runners.size);
  const ofLockedStage = launches.filter((_, at) => file.check[at]?.tree === 'both');
  const ofRunners = file.harness
    ? await buildHarnessLock(ofLockedStage, RUNNERS, base)
    : NO_HARNESS;
  const checkers = await findCheckers(file.harness ? file.check : [], base, changes);
  return {
    lock: joinLocks(ofRunners, checkers.lock),
    ofRunners,
    checkers,
    endingWithTests: new Set(
      file.check.flatMap(({ name, report }, at) => {
        const launch = launches[at];
        return launch && endsWithTests(launch, report !== undefined) ? name : [];
      }),
    ),
    runnersOf: new Map(
      file.check.map(({ name }, at) => [
        name,
        RUNNERS.filter((it) => launches[at]?.runners.has(it)).map((it) => it.name),
      ]),
    ),
    launchFiles: launches.flatMap((launch) => [...launch.files]),
    testChecks: new Set(testChecks.map((check) => check.name)),
  };
}

/** A mixed file whose test keys the change edits. */
export interface ManifestChange {
  /** Between versions that hold only those keys. */
  readonly keysChange: FileChange;
  readonly edit: TreeEdit;
}

export async function storeFile(store: ObjectStore, text: string): Promise<FileVersion> {
  return { mode: FILE_MODE, id: await store.write(text) };
}

// With its package gone, such a file has nothing left to steer.
const PACKAGE_MANIFESTS = LANGUAGES.flatMap(({ project }) => project.soleManifest ?? []);

async function lockKeys(
  store: ObjectStore,
  change: FileChange,
  rule: MixedFile | readonly KeyPath[],
): Promise<ManifestChange | null> {
  const { path } = change;
  if (!change.after && PACKAGE_MANIFESTS.includes(posix.basename(path))) return null;
  // A new package needs its scripts, and has none of the base's to get round.
  const isLocked = ([first]: KeyPath): boolean => change.before !== null || first !== 'scripts';
  const textOf = await store.readTexts([change.before, change.after]);
  const [before, after] = [textOf(change.before), textOf(change.after)];
  const whole = { keysChange: change, edit: undo(change) };
  if (before === undefined || after === undefined || change.after?.mode === SYMLINK_MODE)
    return whole;
  let locked;
  try {
    if (!('lock' in rule)) locked = lockManifest(path, { before, after }, rule.filter(isLocked));
    else if (change.before && change.after) locked = rule.lock({ before, after });
    else return whole;
  } catch {
    // What we cannot read, a runner still might.
    return whole;
  }
  if (!locked) return null;
  return {
    keysChange: {
      path,
      before: change.before && (await storeFile(store, locked.keysBefore)),
      after: change.after && (await storeFile(store, locked.keysAfter)),
    },
    edit: { path, version: await storeFile(store, locked.merged) },
  };
}

export async function lockManifests(
  store: ObjectStore,
  changes: readonly FileChange[],
  lock: HarnessLock,
): Promise<ManifestChange[]> {
  const keysByName = new Map([...lock.manifestKeys].map(([name, keys]) => [foldName(name), keys]));
  const locked: ManifestChange[] = [];
  for (const change of changes) {
    const rule =
      lock.mixedFiles.find(({ matches }) => matches(change.path)) ??
      keysByName.get(foldName(posix.basename(change.path)));
    const found = rule && (await lockKeys(store, change, rule));
    if (found) locked.push(found);
  }
  return locked;
}
