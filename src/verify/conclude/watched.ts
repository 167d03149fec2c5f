import { type CheckFile, RULES_FOLDER } from '../../config/schema.js';
import { type Finding, finding } from '../../findings/finding.js';
import { matchAny } from '../../lib/globs.js';
import { changeKind, type FileChange } from '../../model/tree.js';

/** Edits to files that a person wants to hear about. */
export function findWatchedEdits(file: CheckFile, changes: readonly FileChange[]): Finding[] {
  const isWatched = matchAny(file.watched);
  const edits = changes.filter(({ path }) => isWatched(path));
  if (edits.length === 0) return [];
  const needsReview = file.watched_mode === 'unverified' && edits.some(({ before }) => before);
  const names = edits.map((edit) => `${edit.path} (${changeKind(edit)})`);
  return [finding('watched_changed', { names, needsReview })];
}

/** Changed files that no check speaks for, once any check says what it covers. */
export function findUncovered(file: CheckFile, changes: readonly FileChange[]): Finding[] {
  if (file.check.every((check) => check.covers.length === 0)) return [];
  const changed = changes.map(({ path }) => path);
  // A check that was skipped speaks for nothing.
  const covers = file.check
    .filter(({ when }) => !when || changed.some(matchAny(when)))
    .flatMap((check) => check.covers);
  const scanned = [...file.forbid, ...file.coverage].flatMap((rule) => rule.paths);
  const isCovered = matchAny([RULES_FOLDER, ...covers, ...scanned]);
  const names = changed.filter((path) => !isCovered(path));
  const needsReview = file.uncovered === 'unverified';
  return names.length > 0 ? [finding('uncovered_changes', { names, needsReview })] : [];
}
