import {
  contains,
  descendants,
  enclosingFunction,
  field,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { FoundTest } from '../../syntax/rules.js';
import { applyEdits, insertAt } from '../../syntax/text-edits.js';
import type { CanarySite, InnerCanary } from '../runner.js';

const MOST_CANARIES = 8;

/** Spreads out a table whose keys each list several names. */
export function byName<T>(groups: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(groups).flatMap(([names, value]) =>
      names.split(' ').map((name) => [name, value] as const),
    ),
  );
}

/** The distinct items, most frequent first; ties keep their order. */
export function byFrequency(items: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([item]) => item);
}

/** How new tests are written in one file. A statement is a template for `withValues`. */
interface TestWriter {
  /** A statement that must fail, for each use of a well-known assertion in the file. */
  readonly used: readonly string[];
  /** Matches those that expect an error, one of which is kept even if it is rare. */
  readonly expectsError?: RegExp;
  readonly fallback: string;
  /** The test whose name holds `word`. */
  write(word: string, statement: string): string;
}

/** One failing test for each of the most used assertions, and the words in their names. */
export function writeTests(
  { randomWord }: CanarySite,
  writer: TestWriter,
): { words: string[]; tests: string[] } {
  const ranked = byFrequency(writer.used.length > 0 ? writer.used : [writer.fallback]);
  const chosen = ranked.slice(0, MOST_CANARIES);
  const throwing = ranked.find((statement) => writer.expectsError?.test(statement));
  if (throwing !== undefined && !chosen.includes(throwing)) chosen.splice(-1, 1, throwing);
  const words = chosen.map(() => randomWord());
  return { words, tests: chosen.map((statement, at) => writer.write(words[at] ?? '', statement)) };
}

/** Fills `$a` and `$b` with two strings that differ, and `$m` and `$n` with rising numbers. */
export function withValues(template: string, randomWord: () => string, quote = '"'): string {
  const [a, b] = [randomWord(), randomWord()];
  const m = 10 + (parseInt(a.slice(0, 6), 36) % 400);
  const n = m + 2 + (parseInt(b.slice(0, 6), 36) % 400);
  const values: Record<string, string> = {
    $a: quote + a + quote,
    $b: quote + b + quote,
    $m: String(m),
    $n: String(n),
  };
  return template.replace(/\$[abmn]\b/g, (name) => values[name] ?? name);
}

/** New text, with the line endings of the file that it goes into. */
export function withLineEndingsOf(source: string, text: string): string {
  return source.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/** One use of an assertion in a file, with a statement of the same kind that must fail. */
export interface Assertion {
  readonly node: SyntaxNode;
  /** A template for `withValues`. A tab stands for one level of indentation. */
  readonly statement: string;
}

export interface Insertion {
  readonly offset: number;
  readonly text: string;
}

/** What planting inside tests needs to know about a file and its language. */
interface InnerPlanter {
  readonly tests: readonly FoundTest[];
  readonly assertions: readonly Assertion[];
  /** For a test in which none of the file's assertions can be used. */
  readonly fallback: string;
  /** Whether the runner could report this test under this id. A subtest's id is not its parent's. */
  reportsAs(test: FoundTest, id: string): boolean;
  /** Whether the assertion would compile and mean the same in this function. */
  fits(assertion: Assertion, callback: SyntaxNode): boolean;
  /** Null if a statement in this function's body would not be sure to run. */
  insert(statement: string, callback: SyntaxNode): Insertion[] | null;
}

/**
 * Gives each test another kind of assertion, because a test stops at its first failure. A test's own
 * kinds come first, since those are what a change would rig to make it pass, and then the file's.
 */
export function plantInside(site: CanarySite, planter: InnerPlanter): InnerCanary | null {
  const kinds = byFrequency(planter.assertions.map(({ statement }) => statement));
  const planted: { kind: string; node: SyntaxNode; ids: string[]; edits: Insertion[] }[] = [];
  for (const [{ node, callback, expectsFailure }, ids] of idsByTest(site.tests, planter)) {
    if (planted.length === Math.min(MOST_CANARIES, Math.max(kinds.length, 1))) break;
    // A failing subtest fails its parent, which would hide what the parent's own canary did.
    const overlaps = planted.some((it) => contains(it.node, node) || contains(node, it.node));
    if (!callback || expectsFailure || overlaps) continue;

    const usable = planter.assertions.filter(
      (use) => planted.every(({ kind }) => kind !== use.statement) && planter.fits(use, callback),
    );
    const own = usable.filter((use) => contains(node, use.node));
    const choices = new Set((own.length > 0 ? own : usable).map(({ statement }) => statement));
    const fallback = planted.length === 0 ? planter.fallback : undefined;
    const kind = kinds.find((each) => choices.has(each)) ?? fallback;
    const edits = kind && planter.insert(withValues(kind, site.randomWord), callback);
    if (edits) planted.push({ kind, node, ids, edits });
  }
  if (planted.length === 0) return null;
  const edits = planted.flatMap((each) => each.edits);
  return { source: withInsertions(site.source, edits), tests: planted.flatMap(({ ids }) => ids) };
}

/** An id that two tests could have is left out: naming the wrong one would accuse the change. */
function idsByTest(ids: readonly string[], planter: InnerPlanter): Map<FoundTest, string[]> {
  const found = new Map<FoundTest, string[]>();
  for (const id of ids) {
    const possible = planter.tests.filter((test) => planter.reportsAs(test, id));
    const certain = possible.filter(({ name, isConditional }) => name !== null && !isConditional);
    const [test, other] = possible.length > 1 && !/ #\d+$/.test(id) ? certain : possible;
    if (test && !other) found.set(test, [...(found.get(test) ?? []), id]);
  }
  return found;
}

export function withInsertions(source: string, insertions: readonly Insertion[]): string {
  const edits = insertions.map(({ offset, text }) =>
    insertAt(offset, withLineEndingsOf(source, text)),
  );
  return applyEdits(source, edits);
}

export function canReturn(callback: SyntaxNode): boolean {
  const exits = descendants(field(callback, 'body'), 'return_statement');
  return exits.some((exit) => enclosingFunction(exit) === callback);
}

/** The white space that the line of this offset starts with. */
export function indentAt(source: string, offset: number): string {
  const line = source.slice(source.lastIndexOf('\n', offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** Puts a statement first or last in a block that has braces. */
export function insertInBlock(
  source: string,
  block: SyntaxNode,
  statement: string,
  isFirst: boolean,
): Insertion[] {
  const indent = indentAt(source, (block.children[0] ?? block).start);
  const text = `\n${statement}`.replaceAll('\n', `\n${indent}`);
  const last = block.start + block.text.slice(0, -1).trimEnd().length;
  // Rust's inner attributes must stay in front.
  const attribute = block.children.findLast(({ type }) => type === 'inner_attribute_item');
  const offset = isFirst ? (attribute?.end ?? block.start + 1) : last;
  return [{ offset, text: /[\r\n]/.test(source.charAt(offset)) ? text : `${text}\n` }];
}
