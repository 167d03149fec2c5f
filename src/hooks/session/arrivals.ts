import { fetchedTips, linesOf, type Mark, readReflog, walk } from './history.js';
import type { Repository } from '../../git/repository.js';

/** The work of others that has reached HEAD since a mark. */
export interface Arrivals {
  /** The newest commit that holds none of the work done here. */
  readonly anchor: string;
  /** What came in beside it. `isApart`: that work does not build on any done here. */
  readonly steps: readonly { from: string; to: string; isApart: boolean }[];
}

/** A commit counts as made here unless it was there at the mark, or came from another repository. */
export async function findArrivals(repository: Repository, mark: Mark): Promise<Arrivals> {
  // A merge that is being resolved has brought its files already.
  const merging = await linesOf(repository, ['rev-parse', '-q', '--verify', 'MERGE_HEAD']);
  const heads = [repository.head, ...merging];
  if (heads.every((head) => head === mark.head)) return { anchor: mark.head, steps: [] };
  const reflog = await readReflog(repository);
  const moves = reflog.slice(0, -mark.reflogLength || undefined);
  const fetched = await fetchedTips(repository, moves, reflog.length > 0);
  const made = new Set(moves.flatMap((move) => (move.makesCommit ? move.commit : [])));
  const known = [mark.head, ...mark.tips];
  const isNews = (commit: string): boolean =>
    fetched.includes(commit) && !made.has(commit) && !known.includes(commit);
  const switchedTo = moves.find(
    ({ action, commit }, at) =>
      (action === 'checkout' || (action === 'reset' && isNews(commit))) &&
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
    if (!isOwn && from && !other) later.push({ from, to: commit, isApart: false });
  }
  const foundations = (tip: string): string[] => {
    const reached = new Set([tip]);
    for (const commit of reached) {
      if (holdsOwnWork.has(commit)) fresh.get(commit)?.forEach((parent) => reached.add(parent));
    }
    return [...reached].filter((commit) => !holdsOwnWork.has(commit));
  };

  // Only a switch, or a reset to newly fetched work, moves the anchor back: an amend must not drop a test.
  let anchor = (switchedTo && foundations(switchedTo)[0]) ?? mark.head;
  const steps: Arrivals['steps'][number][] = [];
  const newest = ['merge-base', '--independent', anchor, ...heads.flatMap(foundations)];
  for (const to of await linesOf(repository, newest)) {
    const [from] = await linesOf(repository, ['merge-base', anchor, to]);
    if (from === anchor) anchor = to;
    else if (from) steps.push({ from, to, isApart: true });
  }
  return { anchor, steps: [...steps, ...later] };
}
