import { type CheckFile, RULES_FOLDER } from './check-file/schema.js';
import { foldName, matchAny, matchAnyFolded, parentFolders, type PathTest } from './globs.js';
import type { FileChange } from './tree.js';

/** Which paths a stage takes from the base. */
export interface Protection {
  readonly covers: PathTest;
  /** For new files: on APFS a new `Tests/a.py` lands in `tests/`. */
  readonly coversFolded: PathTest;
}

export const isRulesPath: PathTest = matchAnyFolded([RULES_FOLDER]);

function protect(
  always: readonly string[],
  unless: readonly string[],
  exempt: PathTest,
): Protection {
  const build = (match: typeof matchAny): PathTest => {
    const isFixed = match([RULES_FOLDER, ...always]);
    const isListed = match(unless);
    return (path) => isFixed(path) || (isListed(path) && !exempt(path));
  };
  return { covers: build(matchAny), coversFolded: build(matchAnyFolded) };
}

export function lockedProtection(file: CheckFile): Protection {
  return protect(file.frozen, file.protected, matchAny(file.unprotected));
}

export function submittedProtection(file: CheckFile): Protection {
  return protect(file.frozen, [], () => false);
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
