/** A top-level statement, with all that is indented under it. */
export interface Block {
  /** Its first line, without strings and comments. */
  readonly head: string;
  readonly start: number;
  /** Where its last line of code ends, before the line break. */
  readonly end: number;
  /** One level of its body's indentation. Null if it has no indented body. */
  readonly indent: string | null;
  readonly isDecorated: boolean;
}

export interface Outline {
  /** The source with strings and comments blanked, at the same offsets. */
  readonly code: string;
  readonly blocks: readonly Block[];
}

// An unclosed string runs to the end, so that no text is scanned twice.
const STRING_OR_COMMENT =
  /#[^\r\n]*|("""|''')(?:\\[^]|[^])*?(?:\1|$)|(["'])(?:\\\r\n|\\[^]|[^\n])*?(?:\2|(?=\n)|$)/g;

export function outlinePython(source: string): Outline {
  const code = source
    .replace(STRING_OR_COMMENT, (text) => (text.startsWith('#') ? ' ' : '"').repeat(text.length))
    .replace(/^\uFEFF/, '"');
  const blocks: { -readonly [Key in keyof Block]: Block[Key] }[] = [];
  let depth = 0;
  let isContinued = false;
  for (const { 0: line, index } of code.matchAll(/[^\r\n]+/g)) {
    const text = line.trimStart();
    if (!text) continue;
    const last = blocks.at(-1);
    const end = index + line.length;
    const startsStatement = depth === 0 && !isContinued;
    if (!last || (startsStatement && text === line)) {
      const isDecorated = last?.head.startsWith('@') ?? false;
      blocks.push({ head: text, start: index, end, indent: null, isDecorated });
    } else {
      last.end = end;
      if (startsStatement) last.indent ??= line.slice(0, -text.length);
    }
    for (const [bracket] of line.matchAll(/[()[\]{}]/g)) depth += '([{'.includes(bracket) ? 1 : -1;
    isContinued = line.endsWith('\\');
  }
  return { code, blocks };
}
