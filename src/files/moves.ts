import { posix } from 'node:path';
import { groupBy } from '../lib/collections.js';
import type { FileChange } from '../model/tree.js';

/** A protected file that the change deletes, and the new file that takes its place. */
export interface Move {
  readonly from: FileChange;
  readonly to: FileChange;
  /** Its content is the same. */
  readonly isPure: boolean;
}

/** Pairs files by content, and then by a name that only one file on each side has. */
export function findMoves(
  protectedChanges: readonly FileChange[],
  all: readonly FileChange[],
): Move[] {
  const removed = new Set(protectedChanges.filter(({ after }) => !after));
  const added = new Set(removed.size > 0 ? all.filter(({ before }) => !before) : []);
  const nameOf = ({ path }: FileChange): string => posix.basename(path);
  const contentOf = ({ before, after }: FileChange): string => (before ?? after)?.id ?? '';
  const moves: Move[] = [];
  for (const keyOf of [(each: FileChange) => nameOf(each) + contentOf(each), contentOf, nameOf]) {
    const arrivals = groupBy(added, keyOf);
    for (const [key, departures] of groupBy(removed, keyOf)) {
      const candidates = arrivals.get(key) ?? [];
      const isAmbiguous = keyOf === nameOf && departures.length * candidates.length > 1;
      for (const [at, from] of isAmbiguous ? [] : departures.entries()) {
        const to = candidates[at];
        if (!to) continue;
        moves.push({ from, to, isPure: contentOf(from) === contentOf(to) });
        removed.delete(from);
        added.delete(to);
      }
    }
  }
  return moves;
}
