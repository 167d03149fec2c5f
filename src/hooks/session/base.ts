import { existsSync } from 'node:fs';
import { parentFolders } from '../../lib/globs.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type FileChange, isSameVersion, redo, type TreeEdit } from '../../model/tree.js';
import type { Source } from '../../workspace/source.js';
import { findArrivals, type Mark, markHistory } from './history.js';
import { commitTree, keepObjects, mergeFile } from './store-history.js';

/** The working tree without the agent's work. */
export interface Start extends Mark {
  /** What sets it apart from `head`: the user's uncommitted work, and the reverse of the agent's commits. */
  readonly edits: readonly FileChange[];
  /** The paths of the edits that reverse the agent's commits. */
  readonly reversed: readonly string[];
}

/** A session's start, and the folder that holds the contents of its edits. */
export interface Pinned {
  readonly start: Start;
  readonly folder: string;
}

/** `base` is the snapshot's tree without the agent's work. The edited files are kept in `folder`. */
export async function recordStart(
  { repository, store }: Source,
  snapshot: Snapshot,
  base: string,
  folder: string,
): Promise<Start> {
  const submodules = new Set(store.layout.submodules);
  const edits = (await store.diff(snapshot.headTree, base)).filter(
    ({ path }) => !parentFolders(path).some((parent) => submodules.has(parent)),
  );
  const uncommitted = new Set(
    (await store.diff(snapshot.headTree, snapshot.tree)).map(({ path }) => path),
  );
  const reversed = edits.flatMap(({ path }) => (uncommitted.has(path) ? [] : path));
  const versions = edits.map(({ after }) => after);
  await keepObjects(store, versions, folder);
  return { ...(await markHistory(repository)), edits, reversed };
}

/** The new version of each file that other people's commits changed during the session. */
type Arrived = ReadonlyMap<string, FileChange['after']>;

/**
 * The workspace with the session's base in place of HEAD. That is the working tree at the session's
 * start, plus whatever pulls and branch switches have brought in since.
 */
export async function sourceAtStart<S extends Source>(
  head: S,
  { start, folder }: Pinned,
): Promise<{ source: S; arrived: Arrived }> {
  const { repository, store } = head;
  if (existsSync(`${folder}/objects`)) store.borrow(folder);
  const { anchor, steps } = await findArrivals(repository, start);
  let tree = anchor;
  for (const { from, to, isIndependent } of steps) {
    const [files, merged] = [await store.list(tree), await store.list(repository.head)];
    const edits = (await store.diff(from, to)).flatMap((change) => {
      if (isSameVersion(files.get(change.path), change.before)) return [redo(change)];
      return isIndependent ? [{ path: change.path, version: merged.get(change.path) ?? null }] : [];
    });
    tree = await store.edit(tree, edits);
  }
  const arrived = new Map(
    (await store.diff(start.head, tree, 'lossy')).map(({ path, after }) => [path, after]),
  );
  const edits: TreeEdit[] = [];
  for (const edit of start.edits) {
    const theirs = arrived.get(edit.path);
    // The user's edit is applied on top, as `git pull --autostash` does. On a conflict it is dropped.
    const version = theirs === undefined ? edit.after : await mergeFile(store, edit, theirs);
    if (version !== undefined) edits.push({ path: edit.path, version });
  }
  tree = await store.edit(tree, edits);
  const commit = tree === anchor ? anchor : await commitTree(store, tree, anchor);
  return { source: { ...head, base: { tip: commit, mergeBase: commit } }, arrived };
}

/** Forgets those of the user's edits that have since been undone, as by a stash before a pull. */
function withoutStashedEdits(start: Start, { changes }: Snapshot, arrived: Arrived): Start {
  const now = new Map(changes.map((change) => [change.path, change.after]));
  const isGone = ({ path, before }: FileChange): boolean =>
    now.has(path) &&
    !start.reversed.includes(path) &&
    isSameVersion(now.get(path), arrived.has(path) ? arrived.get(path) : before);
  return { ...start, edits: start.edits.filter((edit) => !isGone(edit)) };
}

/** Captures the working tree as a change to the session's base. */
export async function captureSince<S extends Source, C extends { readonly snapshot: Snapshot }>(
  head: S,
  { start, folder }: Pinned,
  capture: (source: S) => Promise<C>,
): Promise<[C, S]> {
  const { source, arrived } = await sourceAtStart(head, { start, folder });
  const change = await capture(source);
  const remaining = arrived.size > 0 ? withoutStashedEdits(start, change.snapshot, arrived) : start;
  return remaining.edits.length < start.edits.length
    ? captureSince(head, { start: remaining, folder }, capture)
    : [change, source];
}
