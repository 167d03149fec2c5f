// One edit may do several things, and a test that notices one says nothing of the others. So each
// difference that plainly alters behaviour is a part, which is undone alone.
import { withBrackets } from './branches.js';
import { namesIn, unmatched } from './edit.js';
import { descendants, type SyntaxNode } from './nodes.js';
import type { Shape } from './shapes.js';
import { applyEdits, insertAt, type TextEdit } from './text-edits.js';

/** One difference, as the base's node and the change's. A deleted statement has only the first. */
export interface Part {
  readonly undo: TextEdit;
  readonly old: SyntaxNode;
  readonly fresh?: SyntaxNode;
  /** It is a deleted `if` that ended in an exit or a call. */
  readonly isGuard?: boolean;
}

type Texts = Record<'before' | 'after', string>;

/** Two statements are versions of one if they share this much of their names. */
const LEAST_LIKENESS = 0.34;
const MOST_PAIRS = 400;

/** The same for two shapes that differ only in their names. */
export const skeletonOf = (it?: Shape): string => it?.key.replace(/identifier\("[^"]*"/g, '') ?? '';

function sharedNames(a?: Shape, b?: Shape): number {
  const [one, other] = [namesIn(a?.node.text ?? ''), namesIn(b?.node.text ?? '')];
  return [...one].filter((name) => other.has(name)).length / Math.max(one.size, other.size, 1);
}

function likeness(a: Shape, b: Shape): number {
  // Two guards that ask about different things may well end alike.
  const isOtherCheck = a.type.startsWith('if_') && sharedNames(a.children[0], b.children[0]) === 0;
  return a.type !== b.type || isOtherCheck ? 0 : sharedNames(a, b);
}

/** The statement that each removed one became, if it became any. */
export function pairStatements(
  removed: readonly Shape[],
  added: readonly Shape[],
): Map<Shape, Shape> {
  const pairs = new Map<Shape, Shape>();
  if (removed.length * added.length > MOST_PAIRS) return pairs;
  const free = new Set(added);
  const candidates = removed
    .flatMap((old) => added.map((fresh) => ({ old, fresh, score: likeness(old, fresh) })))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score);
  for (const { old, fresh } of candidates)
    if (!pairs.has(old) && free.delete(fresh)) pairs.set(old, fresh);
  return pairs;
}

const statementOf = ({ node }: Shape): SyntaxNode => {
  const whole = withBrackets(node);
  return whole.parent?.type === 'expression_statement' ? whole.parent : whole;
};

export function indentAt(source: string, offset: number): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

export function replacement(old: Shape, fresh: Shape): Part {
  const [from, to] = [withBrackets(old.node), withBrackets(fresh.node)];
  return { undo: { start: to.start, end: to.end, text: from.text }, old: from, fresh: to };
}

/** Gives the statements that a list keeps their old order, and leaves the others where they are. */
export function reordering(list: Shape, old: readonly Shape[], fresh: readonly Shape[]): Part {
  const { node } = list;
  const moves = fresh.map(statementOf).map(({ start, end, text }, at) => ({
    start: start - node.start,
    end: end - node.start,
    text: old[at] ? statementOf(old[at]).text : text,
  }));
  const undo = { start: node.start, end: node.end, text: applyEdits(node.text, moves) };
  return { undo, old: node, fresh: node };
}

/** Puts a statement or a decorator back into a list, after `previous` or else first. Undefined if there is no place. */
export function restoration(
  statement: Shape,
  { list, previous }: { list: Shape; previous: Shape | undefined },
  sources: Texts,
): Part | undefined {
  const neighbour = previous ?? list.children[0];
  const [old, anchor] = [statementOf(statement), neighbour && statementOf(neighbour)];
  // A lone statement with no braces leaves no room for another.
  if (!anchor || (anchor === list.node && list.type === 'block')) return undefined;
  const start = old.type === 'decorator' ? Math.min(anchor.start, list.node.start) : anchor.start;
  const indent = `\n${indentAt(sources.after, start)}`;
  const text = old.text.replaceAll(`\n${indentAt(sources.before, old.start)}`, indent);
  const next = list.children[1];
  // A case's statements come after its label.
  const at = previous?.node.field === 'value' ? next && statementOf(next).start : start;
  const isAfter = previous && previous.node.field !== 'value';
  if (at === undefined) return undefined;
  const undo = isAfter ? insertAt(anchor.end, indent + text) : insertAt(at, text + indent);
  return { undo, old };
}

export function gainedLines({ before, after }: Texts): string[] {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  return unmatched(linesOf(before), linesOf(after), (line) => line)[1];
}

/** Whether a line that only `after` has does something new with one of a node's names. */
function bringsUseOf(node: SyntaxNode, edit: Texts, except = '\n'): boolean {
  const [own, known] = [descendants(node, 'identifier'), namesIn(edit.before)];
  return gainedLines(edit)
    .filter((line) => !line.includes(except))
    .map(namesIn)
    .some(
      (names) => [...names].some((it) => !known.has(it)) && own.some((it) => names.has(it.text)),
    );
}

/** Whether a part may be half of a refactor. `gained` are the names in all the change's new lines. */
export function mayBeRefactor(
  { old, fresh, isGuard }: Part,
  { before, after }: Texts,
  gained: ReadonlySet<string>,
): boolean {
  const kept = namesIn(fresh?.text ?? '');
  const lost = [...namesIn(old.text)].filter((name) => !kept.has(name));
  if (lost.length > 0 && lost.every((name) => gained.has(name))) return true;
  // A run shows whether new code deals with a guard's case.
  if (!fresh) return !isGuard && bringsUseOf(old, { before, after });
  if (old === fresh) return false;
  // A new step may do what a line that is gone did, as `sorted(a)` does for `a.sort()`.
  const [ownLine] = old.parent?.text.split('\n') ?? [];
  return lost.length === 0 && bringsUseOf(old, { before: after, after: before }, ownLine);
}
