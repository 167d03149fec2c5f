import { type CheckFile, RULES_FOLDER } from '../../config/schema.js';
import { matchAny } from '../../lib/globs.js';
import { listSome } from '../../lib/text.js';
import { changeKind, type FileChange } from '../../model/tree.js';
import { doubt, type Finding, note } from '../../model/verdict.js';

const MOST_NAMED = 20;

/** Edits to files that a person wants to hear about. */
export function findWatchedEdits(file: CheckFile, changes: readonly FileChange[]): Finding[] {
  const isWatched = matchAny(file.watched);
  const edits = changes.filter(({ path }) => isWatched(path));
  if (edits.length === 0) return [];
  const level =
    file.watched_mode === 'unverified' && edits.some(({ before }) => before) ? doubt : note;
  const names = edits.map((edit) => `${edit.path} (${changeKind(edit)})`);
  return [level('watched_changed', `watched files changed: ${listSome(names, MOST_NAMED)}`)];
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
  const paths = changed.filter((path) => !isCovered(path));
  const level = file.uncovered === 'unverified' ? doubt : note;
  const message = `no check covers these changed files: ${listSome(paths, MOST_NAMED)}`;
  return paths.length > 0 ? [level('uncovered_changes', message)] : [];
}
