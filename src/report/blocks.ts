import type { Block, Fact, Section, Tone } from './model.js';

/** Lets a list leave an entry out with `condition && entry`. */
type Maybe<T> = T | false | null | undefined;

function present<T extends object>(entries: readonly Maybe<T>[]): T[] {
  return entries.flatMap((entry) => entry || []);
}

/** One section, or none if it has nothing to say. */
export function section(title: string, entries: readonly Maybe<Block>[]): Section[] {
  const blocks = present(entries);
  return blocks.length > 0 ? [{ title, blocks }] : [];
}

export function line(tone: Tone, text: string, items: readonly string[] = []): Block {
  return { kind: 'line', tone, text, ...(items.length > 0 && { items }) };
}

/** A line of text followed by a list, or null if the list is empty. */
export function listed(tone: Tone, text: string, items: readonly string[]): Block | null {
  return items.length > 0 ? line(tone, text, items) : null;
}

/** The facts that have a value. */
export function facts(entries: readonly [string, string | null, 'code'?][]): Block {
  const known = entries.flatMap(([label, value, code]): Fact[] =>
    value ? [{ label, value, ...(code && { isCode: true }) }] : [],
  );
  return { kind: 'facts', facts: known };
}
