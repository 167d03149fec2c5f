import { diffHunks } from '../lib/line-diff.js';

/** Replaces a range of a text. An empty range inserts. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Edits may not overlap. Insertions at one offset keep their order, and precede a replacement there. */
export function applyEdits(source: string, edits: readonly TextEdit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(source.slice(done, start), text);
    done = end;
  }
  return pieces.join('') + source.slice(done);
}

export function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** Text to put before and after a range of the source. */
export interface Wrap {
  readonly start: number;
  readonly end: number;
  readonly open: string;
  readonly close: string;
}

export function wrapIn(
  { start, end }: Pick<Wrap, 'start' | 'end'>,
  open: string,
  close = '',
): Wrap {
  return { start, end, open, close };
}

/** The numbers of the lines of `after` that are new. */
export function addedLines({ before, after }: Record<'before' | 'after', string>): Set<number> {
  return new Set(
    diffHunks(before, after, 0).flatMap(({ newStart, lines }) =>
      lines.filter((line) => line.startsWith('+')).map((_, at) => newStart + at),
    ),
  );
}
