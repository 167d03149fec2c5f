import { oneLine, plural, truncate } from '../../lib/text.js';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export type Style = keyof typeof CODES;
type Paint = (style: Style, text: string) => string;

export function painter(color: boolean): Paint {
  return (style, text) => (color ? `\u001b[${CODES[style]}m${text}\u001b[0m` : text);
}

/** No line is wider than this, after the two spaces that indent the body. */
export const LINE_WIDTH = 158;
export const INDENT = ' '.repeat(7);
const LABEL_WIDTH = 10;

export interface View {
  readonly paint: Paint;
  /** Show everything, as `--full` asks. */
  readonly isFull: boolean;
}

export const limit = ({ isFull }: View, usual: number): number => (isFull ? Infinity : usual);

/** Breaks text at spaces. Lines after the first hang under it, and any beyond `most` are cut. */
export function wrap(prefix: string, text: string, most = Infinity): string[] {
  const width = LINE_WIDTH - prefix.length;
  const lines: string[] = [];
  let rest = oneLine(text);
  while (rest.length > width && lines.length < most - 1) {
    const space = rest.lastIndexOf(' ', width);
    const end = space > 0 ? space : width;
    lines.push(rest.slice(0, end).toWellFormed());
    rest = rest.slice(end).trimStart().toWellFormed();
  }
  lines.push(truncate(rest, width));
  return lines.map((line, at) => (at === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}

export function field(label: string, text: string, most?: number): string[] {
  return wrap((label && `${label}:`).padEnd(LABEL_WIDTH), text, most);
}

/** A line of output. `line` must be printable already. */
export function quoted(line: string): string {
  return truncate(`${INDENT}| ${line.replaceAll('\t', '  ')}`, LINE_WIDTH).trimEnd();
}

/** A long line goes on in further ones, and breaks at a space where it has one. */
export function quotedWhole(line: string): string[] {
  const room = LINE_WIDTH - INDENT.length - 2;
  const part = new RegExp(`.{1,${room}}(?= |$)|.{1,${room}}`, 'gsu');
  return (line.replaceAll('\t', '  ').match(part) ?? ['']).map((it) =>
    `${INDENT}| ${it}`.trimEnd(),
  );
}

/** Renders the first `most` items, and counts the others. */
export function some<T>(
  items: readonly T[],
  most: number,
  noun: string,
  render: (item: T) => string | string[],
): string[] {
  const more = items.length - most;
  const lines = items.slice(0, most).flatMap(render);
  return more > 0 ? [...lines, `${INDENT}… and ${plural(more, `more ${noun}`)}`] : lines;
}
