// Which edits the rules read, and what in them counts as the change's own.
import {
  FILE_RULES,
  fileRulesOf,
  inAnyLanguage,
  isGeneratedPath,
  isInToolingFolder,
  isTestPath,
  isToolingPath,
} from '../files/paths.js';
import { hasGeneratedHeader } from '../files/roles.js';
import type { EditedText, HintRules } from '../languages/hint-rules.js';
import { addedLines } from '../syntax/text-edits.js';

export interface TestFile {
  readonly path: string;
  readonly source: string;
  /** One of its tests went from red to green with this change. */
  readonly hasFixedTest: boolean;
}

/** Something in a file that a rule has noticed, whether or not the change put it there. */
export interface Sighting {
  readonly line: number;
  /** What it is, in a form that stays the same when it is moved or reformatted. */
  readonly key: string;
}

export interface Suspect extends Sighting {
  readonly code: 'under_test_check' | 'reaches_into_tests' | 'runner_patched' | 'always_equal';
}

export const HINT_RULES: readonly HintRules[] = FILE_RULES.flatMap(({ hints }) => hints ?? []);

export const hintRulesOf = (path: string): HintRules => fileRulesOf(path)?.hints ?? {};

/** Whether a file is code in a language that has hints. */
export const isScanned = (path: string): boolean => fileRulesOf(path)?.hints !== undefined;

/** Whether any rule reads this file. */
export const isRead = (path: string): boolean =>
  isScanned(path) || HINT_RULES.some(({ ownRule }) => ownRule?.files.test(path));

// A needless hint wastes a reviewer's time, so names that are too weak to excuse a file from proof
// still keep it from the rules.
const MAY_BE_OTHERS = /(^|\/)(vendored|target)\//;
const mayBeTooling = inAnyLanguage(
  ({ scripts }) => scripts,
  /\.(min|d|pb|config|conf|setup)\.\w+$/,
);

export function isOurs(path: string): boolean {
  return !isGeneratedPath(path) && !isInToolingFolder(path) && !MAY_BE_OTHERS.test(path);
}

function isTooling(path: string): boolean {
  return (isToolingPath(path) || mayBeTooling(path)) && !hintRulesOf(path).alsoProduct?.test(path);
}

export function isHandWritten({ path, before, after }: EditedText): boolean {
  // A header that the change itself puts on an old file does not excuse it.
  if (!isOurs(path) || hasGeneratedHeader(before || after)) return false;
  // Tools write declarations and configs too, so a new one may not be the author's.
  return before !== '' || !isTooling(path);
}

/** The file is written by hand and is part of what users run. */
export function isProduct(edit: EditedText): boolean {
  return isHandWritten(edit) && !isTestPath(edit.path, 'possible') && !isTooling(edit.path);
}

interface Scanned<T> {
  readonly edit: EditedText;
  /** All that the file now holds, old or new. */
  readonly found: readonly T[];
  readonly isNew: (sighting: T) => boolean;
}

/**
 * Scans both versions of each file. A sighting is new only if it is on an added line and the files
 * have more of its kind than before, so that moving or reformatting old code gets no hint.
 */
export async function scanEdits<T extends Sighting>(
  edits: readonly EditedText[],
  scan: (path: string, source: string) => Promise<T[]>,
): Promise<Scanned<T>[]> {
  const growth = new Map<string, number>();
  const scanned: Scanned<T>[] = [];
  for (const edit of edits) {
    const before = await scan(edit.path, edit.before);
    const found = await scan(edit.path, edit.after);
    for (const { key } of before) growth.set(key, (growth.get(key) ?? 0) - 1);
    for (const { key } of found) growth.set(key, (growth.get(key) ?? 0) + 1);
    if (found.length === 0) continue;
    const added = addedLines(edit);
    const isNew = ({ line, key }: T): boolean => added.has(line) && (growth.get(key) ?? 0) > 0;
    scanned.push({ edit, found, isNew });
  }
  return scanned;
}
