import { fetchedTips, linesOf, type Mark, readReflog, walk } from './history.js';
import type { Repository } from '../../git/repository.js';

/** Other people's commits that have reached HEAD since a mark, by a pull, merge or branch switch. */
export interface Arrivals {
  /** The newest commit that holds none of the work done here. */
  readonly anchor: string;
  /** Other people's commits that the anchor lacks. `isIndependent` means that they build on no local work. */
  readonly steps: readonly { from: string; to: string; isIndependent: boolean }[];
}

/** A commit counts as made here unless it was there at the mark, or came from another repository. */
export async function findArrivals(repository: Repository, mark: Mark): Promise<Arrivals> {
  // During an unfinished merge, the other side's files are already in the working tree.
  const merging = await linesOf(repository, ['rev-parse', '-q', '--verify', 'MERGE_HEAD']);
  const heads = [repository.head, ...merging];
  if (heads.every((head) => head === mark.head)) return { anchor: mark.head, steps: [] };
  const reflog = await readReflog(repository);
  const moves = reflog.slice(0, -mark.reflogLength || undefined);
  const fetched = await fetchedTips(repository, moves, reflog.length > 0);
  const made = new Set(moves.flatMap((move) => (move.makesCommit ? move.commit : [])));
  const known = [mark.head, ...mark.tips];
  const isNewlyFetched = (commit: string): boolean =>
    fetched.includes(commit) && !made.has(commit) && !known.includes(commit);
  const switchedTo = moves.find(
    ({ action, commit }, at) =>
      (action === 'checkout' || (action === 'reset' && isNewlyFetched(commit))) &&
      commit !== (moves[at + 1]?.commit ?? mark.head),
  )?.commit;
  const ends = [...heads, switchedTo ?? mark.head];
  const fresh = await walk(repository, ends, known);
  const local = await walk(repository, ends, [...known, ...fetched]);

  const holdsOwnWork = new Set<string>();
  const later: Arrivals['steps'][number][] = [];
  for (const [commit, parents] of fresh) {
    const isOwn = made.has(commit) || local.has(commit);
    if (!isOwn && !parents.some((parent) => holdsOwnWork.has(parent))) continue;
    holdsOwnWork.add(commit);
    const [from, other] = parents;
    if (!isOwn && from && !other) later.push({ from, to: commit, isIndependent: false });
  }
  const ancestorsWithoutOwnWork = (tip: string): string[] => {
    const reached = new Set([tip]);
    for (const commit of reached) {
      if (holdsOwnWork.has(commit)) fresh.get(commit)?.forEach((parent) => reached.add(parent));
    }
    return [...reached].filter((commit) => !holdsOwnWork.has(commit));
  };

  // Only a branch switch, or a reset to newly fetched commits, may move the anchor backwards.
  // Otherwise the agent could remove a test from the base by amending a commit.
  let anchor = (switchedTo && ancestorsWithoutOwnWork(switchedTo)[0]) ?? mark.head;
  const steps: Arrivals['steps'][number][] = [];
  const newest = ['merge-base', '--independent', anchor, ...heads.flatMap(ancestorsWithoutOwnWork)];
  for (const to of await linesOf(repository, newest)) {
    const [from] = await linesOf(repository, ['merge-base', anchor, to]);
    if (from === anchor) anchor = to;
    else if (from) steps.push({ from, to, isIndependent: true });
  }
  return { anchor, steps: [...steps, ...later] };
}
