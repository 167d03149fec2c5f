import { groupBy } from '../lib/collections.js';
import type { TextEdit } from './text-edits.js';

/**
 * - `behaviour`: it plainly alters what the code does, as a deleted statement or another constant does.
 * - `rewrite`: it may be a refactor.
 * - `added`, `removed`: a whole function, class or constant.
 * - `neutral`: a rename, a move to another file, or logging, which no test is expected to notice.
 * - `inert`: imports, types and dead code. It is undone only with an edit that needs it.
 */
export type EditKind = 'behaviour' | 'rewrite' | 'added' | 'removed' | 'neutral' | 'inert';

/** All that a change does to one function, or to one statement or hunk outside any. */
export interface Edit {
  readonly path: string;
  /** The function, class or constant. Empty if it has no name. */
  readonly name: string;
  readonly isFunction: boolean;
  readonly kind: EditKind;
  /** Where it first differs, in the change's file. */
  readonly line: number;
  /** The first and the last line that it spans there. */
  readonly span: readonly [number, number];
  /** These turn the change's text into the base's. */
  readonly undo: readonly TextEdit[];
  readonly before: string;
  readonly after: string;
  /** A rewrite with no parser that brings other constants or operators, as few refactors do. */
  readonly altersLogic?: boolean;
  /** Where it does several things, those that plainly alter behaviour. Each needs its own evidence. */
  readonly parts?: readonly Edit[];
  /** A part that deletes a guard, which the rewritten code around it may have made needless. */
  readonly isGuard?: boolean;
  /** If it deletes a definition that other files could use: its name, or that of its class. */
  readonly publicName?: string | undefined;
}

export const spans = ({ span }: Edit, line: number): boolean => span[0] <= line && line <= span[1];

/** Tells whether any of these places lies in an edit. */
export function holdsAny(
  places: readonly { path: string | null; line: number | null }[],
): (edit: Edit) => boolean {
  const byPath = groupBy(places, ({ path }) => path ?? '');
  return (edit) => !!byPath.get(edit.path)?.some(({ line }) => spans(edit, line ?? 0));
}

export const namesIn = (text: string): Set<string> =>
  new Set(text.match(/[\p{L}_$][\p{L}\d_$]*/gu));

/** The items of each list that the other lacks, counting repeats. */
export function unmatched<T>(
  before: readonly T[],
  after: readonly T[],
  keyOf: (item: T) => string,
): [removed: T[], added: T[]] {
  const without = (items: readonly T[], others: readonly T[]): T[] => {
    const counts = new Map<string, number>();
    for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return items.filter((item) => {
      const left = counts.get(keyOf(item)) ?? 0;
      counts.set(keyOf(item), left - 1);
      return left <= 0;
    });
  };
  return [without(before, after), without(after, before)];
}
