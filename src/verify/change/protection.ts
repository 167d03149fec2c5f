// Which paths are protected, and which edits must be undone to keep them as the base has them.
import { posix } from 'node:path';
import { escape } from 'minimatch';
import { type CheckFile, RULES_FOLDER } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import { takesModuleOf } from '../../files/moves.js';
import { findTestSupport, type TestSupport } from '../../files/test-support.js';
import { testOfSnapshot } from '../../files/tests.js';
import { readFiles } from '../../files/trees.js';
import type { ObjectStore } from '../../git/object-store.js';
import {
  foldName,
  matchAny,
  matchAnyFolded,
  parentFolders,
  type PathTest,
} from '../../lib/globs.js';
import type { FileChange } from '../../model/tree.js';
import type { HarnessLock } from './harness/lock.js';
import { readRules } from './rules.js';

/**
 * A branch that is behind its base still has its tests where they used to be, and the base's globs
 * may no longer reach there. Gives globs for the protected files that the base has since moved.
 */
export async function findMovedTests(
  store: ObjectStore,
  { rules, commits }: Pick<Change, 'rules' | 'commits'>,
): Promise<string[]> {
  const { tip, mergeBase } = commits;
  if (tip === mergeBase || rules.lockedTo !== tip) return [];
  const since = await store.diff(mergeBase, tip, 'lossy');
  const removed = since.filter(({ after }) => !after);
  if (removed.length === 0) return [];

  const isProtected = matchAny([...rules.file.protected, ...rules.file.frozen]);
  const arrivals = since.filter(({ path, before }) => !before && isProtected(path));
  const names = new Set(arrivals.map(({ path }) => posix.basename(path)));
  const contents = new Set(arrivals.map(({ after }) => after?.id));
  // An old check file that no longer parses has nothing to add.
  const old = await readRules(store, mergeBase, 'the merge base').catch(() => null);
  const wasProtected = matchAny([...(old?.file.protected ?? []), ...(old?.file.frozen ?? [])]);
  return removed
    .filter(({ path }) => !isProtected(path))
    .filter(({ path, before }) =>
      old ? wasProtected(path) : names.has(posix.basename(path)) || contents.has(before?.id),
    )
    .map(({ path }) => `./${escape(path)}`);
}

/** Which paths a stage takes from the base. */
export interface Protection {
  readonly covers: PathTest;
  /** For new files: on APFS a new `Tests/a.py` lands in `tests/`. */
  readonly coversFolded: PathTest;
}

/** The changed files that tests rest on, beside those that `listed` covers. */
export function inferProtection(
  store: ObjectStore,
  { rules, snapshot }: Pick<Change, 'rules' | 'snapshot'>,
  listed: Protection,
  reported: readonly string[],
): Promise<TestSupport> {
  const { changes, basePaths, baseTree, tree } = snapshot;
  return findTestSupport({
    changes,
    base: { paths: basePaths, read: (paths) => readFiles(store, baseTree, paths) },
    changed: {
      paths: changes.flatMap(({ path, after }) => (after ? path : [])),
      read: (paths) => readFiles(store, tree, paths),
    },
    isListed: listed.covers,
    isExempt: matchAny(rules.file.unprotected),
    reported: new Set(reported),
  });
}

/** Those of the base's files among these that would be locked if the change edited them. */
export async function inferUnedited(
  store: ObjectStore,
  { rules, snapshot }: Pick<Change, 'rules' | 'snapshot'>,
  listed: Protection,
  paths: readonly string[],
  reported: readonly string[],
): Promise<ReadonlySet<string>> {
  const files = await store.list(snapshot.baseTree);
  // A snapshot is protected if its test is.
  const asked = new Set(paths.flatMap((path) => [path, testOfSnapshot(path) ?? path]));
  const changes = [...asked].flatMap((path) => {
    const version = files.get(path);
    return version ? { path, before: version, after: version } : [];
  });
  const asIfEdited = { rules, snapshot: { ...snapshot, changes } };
  return (await inferProtection(store, asIfEdited, listed, reported)).locked;
}

/** `inferred` are paths that count as if `protected` listed them. */
export function lockedProtection(
  file: CheckFile,
  harness: HarnessLock,
  inferred: ReadonlySet<string> = new Set(),
): Protection {
  const isExempt = matchAny(file.unprotected);
  const build = (match: typeof matchAny, more: readonly string[]): PathTest => {
    const isFixed = match([RULES_FOLDER, ...file.frozen]);
    const matches = match([...file.protected, ...harness.globs, ...more]);
    const isListed: PathTest = (path) => inferred.has(path) || matches(path);
    const isSnapshot: PathTest = (path) => {
      const test = file.harness ? testOfSnapshot(path) : undefined;
      return test !== undefined && isListed(test);
    };
    return (path) => isFixed(path) || ((isListed(path) || isSnapshot(path)) && !isExempt(path));
  };
  return { covers: build(matchAny, []), coversFolded: build(matchAnyFolded, harness.shadows) };
}

export function submittedProtection(file: CheckFile): Protection {
  const globs = [RULES_FOLDER, ...file.frozen];
  return { covers: matchAny(globs), coversFolded: matchAnyFolded(globs) };
}

/** Whether a new path would take the place of one of `files`, or of a folder that holds one. */
function displaces(files: readonly string[]): PathTest {
  const folded = new Set(files.map(foldName));
  const folders = new Set([...folded].flatMap(parentFolders));
  return (path) => {
    const name = foldName(path);
    if (folded.has(name) || folders.has(name)) return true;
    return parentFolders(name).some((folder) => folded.has(folder));
  };
}

/** The changes that must be undone for protected paths to be exactly as the base has them. */
export function findProtectedChanges(
  changes: readonly FileChange[],
  basePaths: readonly string[],
  { covers, coversFolded }: Protection,
): FileChange[] {
  let takesPlace: PathTest | undefined;
  const deleted = changes.flatMap(({ path, after }) => (!after && covers(path) ? path : []));
  const takesModule = takesModuleOf(deleted);
  return changes.filter(({ path, before }) => {
    if (before) return covers(path);
    if (coversFolded(path) || takesModule(path)) return true;
    takesPlace ??= displaces(basePaths.filter(covers));
    return takesPlace(path);
  });
}
