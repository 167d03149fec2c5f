export interface ListItem {
  readonly value: string;
  readonly line: number;
}

/** Removes what a spreadsheet adds to a line: quotes around the cell, and trailing separators. */
function cellOf(line: string): string {
  const cell = line.trim().replace(/(?<![,;\s])[,;\s]+$|^[,;\s]+$/, '');
  return /^"([^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

/** One item a line, each once. Blank lines and lines that start with `#` are skipped. */
export function parseList(text: string): ListItem[] {
  const items = new Map<string, ListItem>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const value = cellOf(line);
    if (index === 0 && /^"?sep=.?"?$/i.test(value)) continue;
    if (value === '' || value.startsWith('#') || items.has(value)) continue;
    items.set(value, { value, line: index + 1 });
  }
  return [...items.values()];
}
