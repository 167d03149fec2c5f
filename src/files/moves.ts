import { posix } from 'node:path';
import { groupBy } from '../lib/collections.js';
import { parentFolders, type PathTest } from '../lib/globs.js';
import type { FileChange } from '../model/tree.js';

/** A protected file that the change deletes, and the new file that takes its place. */
export interface Move {
  readonly from: FileChange;
  readonly to: FileChange;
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
        moves.push({ from, to });
        removed.delete(from);
        added.delete(to);
      }
    }
  }
  return moves;
}

/** Whether a path gives the module of one of the `deleted` files another extension, or makes it a package. */
export function takesModuleOf(deleted: readonly string[]): PathTest {
  const bare = (path: string): string => path.replace(/(?<=[^/])\.\w+$/, '');
  const modules = new Set(deleted.map(bare));
  return (path) => [bare(path), ...parentFolders(path)].some((each) => modules.has(each));
}
