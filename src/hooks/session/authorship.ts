/**
 * Tells an agent's edits from its user's. The agent's work is noted at each prompt and each stop:
 *
 * - What is still as noted remains the agent's, until the user commits it.
 * - What changed since, while the agent was waiting, is the user's.
 * - What changed at any other time, or at an unknown one, is the agent's.
 */
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { type FileChange, isSameVersion, redo, type TreeEdit, undo } from '../../model/tree.js';
import type { Source } from '../../workspace/source.js';
import { movesSince, readReflog } from './history.js';
import { keepObjects, mergeFile } from './store-history.js';

export interface Note {
  /** The agent's work, measured from the session's base. */
  readonly changes: readonly FileChange[];
  readonly reflogLength: number;
  /** Test files that the agent was asked to leave failing. They set the next task, so they join the base. */
  readonly handedOver?: readonly string[];
}

/** Whether the agent was waiting for its user at a time, in milliseconds since 1970. */
export type WasWaiting = (time: number) => boolean;

export interface Authorship {
  /** The edits that take the agent's work out of the working tree. */
  readonly undoing: readonly TreeEdit[];
  readonly movesBase: boolean;
  /** The paths that the agent has changed since the note. */
  readonly newWork: readonly string[];
}

/** Both versions of each file are kept in `folder`, as the user may overwrite them. */
export async function takeNote(
  { repository, store }: Source,
  changes: readonly FileChange[],
  folder: string,
): Promise<Note> {
  const versions = changes.flatMap(({ before, after }) => [before, after]);
  await keepObjects(store, versions, folder);
  return { changes, reflogLength: (await readReflog(repository)).length };
}

export function changedSince(note: Note | undefined, changes: readonly FileChange[]): string[] {
  const noted = new Map(note?.changes.map((change) => [change.path, change]));
  const edited = changes.filter(({ path, after }) => {
    const was = noted.get(path);
    noted.delete(path);
    return !was || !isSameVersion(was.after, after);
  });
  return [...edited.map(({ path }) => path), ...noted.keys()];
}

/** A program can set a file's modification time, but not its change time. A deletion changes the folder. */
function changedAt(file: string): number {
  try {
    return lstatSync(file).ctimeMs;
  } catch {
    return changedAt(path.dirname(file));
  }
}

/** `changes` are measured from the session's base. With `acceptsHead`, no commit is the agent's. */
export async function findAuthorship(
  { repository, store }: Source,
  { changes, headTree }: { changes: readonly FileChange[]; headTree: string },
  since: { note: Note | undefined; wasWaiting: WasWaiting; acceptsHead?: boolean },
): Promise<Authorship> {
  const { note, wasWaiting, acceptsHead = false } = since;
  const changed = changedSince(note, changes);
  const byUser = new Set(
    changed.filter((file) => wasWaiting(changedAt(path.join(repository.root, file)))),
  );
  const isMovedByUser = note && wasWaiting(changedAt(path.join(repository.gitDir, 'logs/HEAD')));
  const moves = isMovedByUser ? movesSince(await readReflog(repository), note) : [];
  const isHeadAccepted = acceptsHead || moves.some(({ action }) => action.startsWith('commit'));
  const accepted = isHeadAccepted ? await store.list(headTree) : undefined;
  const noted = new Map(note?.changes.map((change) => [change.path, change]));
  const handedOver = new Set(note?.handedOver);
  const newWork = changed.filter((file) => !byUser.has(file));
  const undoing = newWork.flatMap((file) => {
    const left = handedOver.has(file) && noted.get(file);
    return left ? redo(left) : [];
  });
  for (const change of changes.filter(({ path }) => !handedOver.has(path))) {
    const { path, after } = change;
    const left = noted.get(path);
    const committed = accepted && (accepted.get(path) ?? null);
    if (accepted && isSameVersion(committed, after)) continue;
    const isLeftAccepted = accepted && left && isSameVersion(committed, left.after);
    if (!byUser.has(path)) {
      undoing.push(isLeftAccepted ? { path, version: left.after } : undo(change));
    } else if (left && !isLeftAccepted) {
      // Both have edited this file. Where their lines clash, the user's are kept.
      const usersEdit = { path, before: left.after, after };
      const version = await mergeFile(store, usersEdit, change.before, 'edit wins');
      if (version) undoing.push({ path, version });
    }
  }
  return { undoing, newWork, movesBase: byUser.size + handedOver.size > 0 || isHeadAccepted };
}
