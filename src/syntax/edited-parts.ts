// Which part of a changed statement the change wrote. A bug in the rest of it says nothing of the change.
import { diffArrays } from 'diff';
import { groupBy } from '../lib/collections.js';
import { contains, isFunction, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './rules.js';
import { listStatements, scopeOf, type Statement } from './statements.js';

export interface EditedPart {
  /** The statement is no edit of an older one. */
  readonly isWhole: boolean;
  /** Whether the change wrote any of this node. */
  touches(node: SyntaxNode): boolean;
}

export const WHOLLY_NEW: EditedPart = { isWhole: true, touches: () => true };

/** Two statements are versions of one if they share this much of their words. */
const LEAST_LIKENESS = 0.5;
const MOST_PAIRS = 400;
const MOST_EDITS = 200;

function wordsOf({ parts }: Statement): SyntaxNode[] {
  const own = new Set(parts);
  return parts
    .filter((node) => !isFunction(node))
    .flatMap((node) =>
      node.children.some((it) => own.has(it)) || /_statement$/.test(node.type) ? node.tokens : node,
    )
    .filter(({ type }) => !/^([,;]|.*comment)$/.test(type))
    .sort((a, b) => a.start - b.start);
}

function compare(old: Statement, now: Statement): { likeness: number; written: SyntaxNode[] } {
  const [before, after] = [wordsOf(old), wordsOf(now)];
  const spell = ({ text }: SyntaxNode): string => text.replaceAll("'", '"');
  const runs = diffArrays(before, after, {
    comparator: (a, b) => spell(a) === spell(b),
    maxEditLength: MOST_EDITS,
  });
  const written = runs?.flatMap(({ added, value }) => (added ? value : [])) ?? after;
  const shorter = Math.max(1, Math.min(before.length, after.length));
  return { likeness: (after.length - written.length) / shorter, written };
}

/** Pairs each changed statement with the likest one that its function has lost. The rest are left out. */
export function findEditedParts(
  before: SourceFile | null,
  after: SourceFile,
  changed: readonly Statement[],
): Map<Statement, EditedPart> {
  const parts = new Map<Statement, EditedPart>();
  if (!before) return parts;
  const kindOf = (it: Statement): string => `${scopeOf(it).replace(/:\d+$/, '')} ${it.node.type}`;
  const isChanged = new Set(changed.map(({ node }) => node));
  const kept = new Set(
    listStatements(after).flatMap((it) => (isChanged.has(it.node) ? [] : kindOf(it) + it.shape)),
  );
  const lost = groupBy(
    listStatements(before).filter((it) => !kept.has(kindOf(it) + it.shape)),
    kindOf,
  );
  for (const [kind, statements] of groupBy(changed, kindOf)) {
    const olds = new Set(lost.get(kind));
    if (olds.size * statements.length > MOST_PAIRS) continue;
    const pairs = statements
      .flatMap((now) => [...olds].map((old) => ({ old, now, ...compare(old, now) })))
      .filter(({ likeness }) => likeness > LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness);
    for (const { old, now, written } of pairs) {
      if (parts.has(now) || !olds.delete(old)) continue;
      const touches = (node: SyntaxNode): boolean =>
        written.some((word) => contains(node, word) || contains(word, node));
      parts.set(now, { isWhole: false, touches });
    }
  }
  return parts;
}
