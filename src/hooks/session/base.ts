import { parentFolders } from '../../lib/globs.js';
import { type FileChange, isSameVersion, redo, type TreeEdit } from '../../model/tree.js';
import { findArrivals } from './arrivals.js';
import { type Mark, markHistory } from './history.js';
import { commitTree, keepObjects, mergeFile } from './store-history.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { Source } from '../../workspace/source.js';

/** The working tree as an agent found it. */
export interface Start extends Mark {
  /** The user's own uncommitted work. */
  readonly edits: readonly FileChange[];
}

/** `changes` are measured from HEAD. The edited files' contents are kept in `folder`. */
export async function recordStart(
  { repository, store }: Source,
  changes: readonly FileChange[],
  folder: string,
): Promise<Start> {
  const submodules = new Set(store.layout.submodules);
  const edits = changes.filter(
    ({ path }) => !parentFolders(path).some((parent) => submodules.has(parent)),
  );
  const contents = edits.flatMap(({ after }) => after?.id ?? []);
  await keepObjects(store, contents, folder);
  return { ...(await markHistory(repository)), edits };
}

/** The new version of each file that other people's commits changed during the session. */
type Arrived = ReadonlyMap<string, FileChange['after']>;

export interface SessionBase {
  readonly commit: string;
  readonly arrived: Arrived;
}

/**
 * Builds the commit that the agent's work is compared with: the working tree at the session's
 * start, plus whatever pulls and branch switches have brought in since.
 */
export async function findSessionBase(
  { repository, store }: Source,
  start: Start,
): Promise<SessionBase> {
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
  return {
    commit: tree === anchor ? anchor : await commitTree(store, tree, anchor),
    arrived,
  };
}

/**
 * Forgets those of the user's edits that have since been undone, for example by a stash before a
 * pull.
 */
export function withoutStashedEdits(start: Start, { changes }: Snapshot, arrived: Arrived): Start {
  const now = new Map(changes.map((change) => [change.path, change.after]));
  const isGone = ({ path, before }: FileChange): boolean =>
    now.has(path) && isSameVersion(now.get(path), arrived.has(path) ? arrived.get(path) : before);
  return { ...start, edits: start.edits.filter((edit) => !isGone(edit)) };
}
