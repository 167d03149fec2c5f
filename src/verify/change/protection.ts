import { type CheckFile, RULES_FOLDER } from '../../config/schema.js';
import { testOfSnapshot } from '../../files/tests.js';
import {
  foldName,
  matchAny,
  matchAnyFolded,
  parentFolders,
  type PathTest,
} from '../../lib/globs.js';
import type { FileChange } from '../../model/tree.js';
import type { HarnessLock } from './harness/lock.js';

/** Which paths a stage takes from the base. */
export interface Protection {
  readonly covers: PathTest;
  /** For new files: on APFS a new `Tests/a.py` lands in `tests/`. */
  readonly coversFolded: PathTest;
}

export const isRulesPath: PathTest = matchAnyFolded([RULES_FOLDER]);

export function lockedProtection(file: CheckFile, harness: HarnessLock): Protection {
  const isExempt = matchAny(file.unprotected);
  const build = (match: typeof matchAny, more: readonly string[]): PathTest => {
    const isFixed = match([RULES_FOLDER, ...file.frozen]);
    const isListed = match([...file.protected, ...harness.globs, ...more]);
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
  return changes.filter(({ path, before }) => {
    if (before) return covers(path);
    if (coversFolded(path)) return true;
    takesPlace ??= displaces(basePaths.filter(covers));
    return takesPlace(path);
  });
}
