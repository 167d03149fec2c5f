import type { ParseStepResult } from 'papaparse';
import { loadParser } from '../../lib/parsers.js';
import { decode, type Side, Unreadable } from './text.js';
import { cellsMatch } from './numbers.js';

const MOST_CELLS = 20_000_000;
const MOST_COLUMNS = 16_384;
const CHUNK = 1024 * 1024;
const SAMPLE_ROWS = 20;
/** If two delimiters fit equally well, the earlier wins. A comma is often just part of a cell. */
const DELIMITERS = ['\t', ';', ',', '|'];
const DECIMAL_COMMA = /^[+-]?\d+,\d+(?:e[+-]?\d+)?$/i;
const DECIMAL_POINT = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** A row's cells joined by NUL, which no CSV holds. An array for each row would not fit in memory. */
export type Row = string;

export interface Table {
  readonly header: readonly string[];
  /** The rows below the header. Empty rows, and empty cells at the end of a row, are left out. */
  readonly rows: readonly Row[];
  /** Each row's number in the file, where the first is 1. */
  readonly rowNumbers: readonly number[];
  readonly decimalCommaColumns: readonly number[];
}

export function cellsOf(row: Row, most?: number): string[] {
  return row.split('\0', most);
}

function isFilled(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.trim() !== '');
}

/** Picks the delimiter that splits the header. Decimal commas mislead Papa Parse's own guess. */
function findDelimiter(text: string): string {
  const sample = text.slice(0, CHUNK).trimStart();
  const candidates = DELIMITERS.map((delimiter) => {
    const options = { delimiter, newline: '\n', preview: SAMPLE_ROWS } as const;
    const { data, errors } = loadParser('papaparse').parse<string[]>(sample, options);
    const [header = [], ...rows] = data.filter((cells) => isFilled(cells));
    const splits = header.length > 1 && !errors.some(({ row }) => row === 0);
    const isEven = rows.every((cells) => cells.length === header.length);
    return { delimiter, splits, isEven: Number(isEven), width: header.length };
  }).filter(({ splits }) => splits);
  return candidates.sort((a, b) => b.isEven - a.isEven || b.width - a.width)[0]?.delimiter ?? ',';
}

function forEachRow(
  text: string,
  { delimiter, side }: { delimiter: string; side: Side },
  visit: (cells: string[], rowNumber: number) => void,
): void {
  let [done, doneAtLastChunk] = [0, 0];
  // Parsing row by row lets each row's cells be freed at once. Chunks only limit a row's length.
  const step = ({ data, errors }: ParseStepResult<string[]>): void => {
    if (errors.length > 0) {
      const problem = `has a quote that is not closed, or text after one, in row ${done + 1}`;
      throw new Unreadable(side, problem, 'write each quote inside a quoted cell twice');
    }
    visit(data, ++done);
  };
  const chunk = (): void => {
    if (done === doneAtLastChunk && text) {
      const problem = `has a row of over a million characters, or a quote that is not closed, in row ${done + 1}`;
      throw new Unreadable(side, problem, 'close it, or use mode = "text"');
    }
    doneAtLastChunk = done;
  };
  // Papa Parse reads strings in chunks too, though its types offer that only for files.
  const options = { delimiter, newline: '\n', fastMode: false, chunkSize: CHUNK, chunk } as const;
  loadParser('papaparse').parse<string[]>(text, { ...options, step });
}

export function readTable(bytes: Uint8Array, side: Side): Table {
  const { text, isBinary } = decode(bytes, side);
  if (isBinary) {
    const problem = 'is binary (a workbook, say), or UTF-16 with no byte-order mark';
    throw new Unreadable(side, problem, 'save it as CSV in UTF-8');
  }
  const [directive = '', declared] = /^"?sep=([^"\n])"?[\t;,]*\n/i.exec(text) ?? [];
  const delimiter = declared ?? findDelimiter(text);
  const [rows, rowNumbers]: [Row[], number[]] = [[], []];
  const [withComma, withPoint] = [new Set<number>(), new Set<number>()];
  const noteDecimalMark = (cell: string, column: number): void => {
    if (DECIMAL_POINT.test(cell)) withPoint.add(column);
    // Spreadsheets save with semicolons only in locales where the comma is the decimal mark.
    else if (DECIMAL_COMMA.test(cell) && (delimiter === ';' || !THOUSANDS.test(cell))) {
      withComma.add(column);
    }
  };
  let header: string[] | undefined;
  let width = 0;
  forEachRow(text.slice(directive.length), { delimiter, side }, (cells, rowNumber) => {
    while (cells.at(-1) === '') cells.pop();
    if (!isFilled(cells)) return;
    width = Math.max(width, cells.length);
    if (width > MOST_COLUMNS) {
      throw new Unreadable(side, `has more than the limit of ${MOST_COLUMNS} columns`, 'split it');
    }
    if (width * rows.length >= MOST_CELLS) {
      throw new Unreadable(side, `has more than the limit of ${MOST_CELLS} cells`, 'split it');
    }
    if (!header) {
      // The header is copied, because a slice of a string keeps the whole string in memory.
      header = structuredClone(cells);
      return;
    }
    if (delimiter !== ',') cells.forEach(noteDecimalMark);
    rows.push(cells.join('\0'));
    rowNumbers.push(rowNumber);
  });
  const decimalCommaColumns = [...withComma].filter((column) => !withPoint.has(column));
  return { header: header ?? [], rows, rowNumbers, decimalCommaColumns };
}

/** Decides whether two rows match. Both files are read alike, so equal text always matches. */
export class RowRules {
  readonly tolerance: number;
  readonly #decimalCommaColumns: readonly number[];

  constructor(tables: readonly Table[], tolerance: number) {
    this.tolerance = tolerance;
    this.#decimalCommaColumns = [...new Set(tables.flatMap((table) => table.decimalCommaColumns))];
  }

  /** Splits a row into cells, and turns decimal commas into points. */
  read(row: Row): string[] {
    const cells = cellsOf(row);
    for (const column of this.#decimalCommaColumns) {
      const cell = cells[column];
      if (cell && DECIMAL_COMMA.test(cell)) cells[column] = cell.replace(',', '.');
    }
    return cells;
  }

  differingColumns(expected: Row, output: Row): number[] {
    if (expected === output) return [];
    const [a, b] = [this.read(expected), this.read(output)];
    const columns: number[] = [];
    for (let column = 0; column < Math.max(a.length, b.length); column++) {
      if (!cellsMatch(a[column] ?? '', b[column] ?? '', this.tolerance)) columns.push(column);
    }
    return columns;
  }
}
