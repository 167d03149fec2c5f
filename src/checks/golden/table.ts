import Papa from 'papaparse';
import { decode, type Side, Unreadable } from './decode.js';

const MOST_CELLS = 20_000_000;
const MOST_COLUMNS = 16_384;
const CHUNK = 1024 * 1024;
const SAMPLE_ROWS = 20;
/** In a tie the earlier wins: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', ',', '|'];
const DECIMAL_COMMA = /^[+-]?\d+,\d+(?:e[+-]?\d+)?$/i;
const DECIMAL_POINT = /^[+-]?\d*\.\d+(?:e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** A row's cells joined by NUL, which no CSV holds. An array for each row would not fit in memory. */
export type Row = string;

export interface Table {
  readonly header: readonly string[];
  /** Those below the header, without empty rows and without empty cells at their ends. */
  readonly rows: readonly Row[];
  /** Each row's number in the file, where the first is 1. */
  readonly rowNumbers: readonly number[];
  readonly decimalCommaColumns: readonly number[];
}

export function cellsOf(row: Row, most?: number): string[] {
  return row.split('\0', most);
}

export function withDecimalPoint(cell: string): string {
  return DECIMAL_COMMA.test(cell) ? cell.replace(',', '.') : cell;
}

function isFilled(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.trim() !== '');
}

/** Papa Parse's own guess is misled by decimal commas, so the header has the first say. */
function findDelimiter(text: string): string {
  const sample = text.slice(0, CHUNK).trimStart();
  const candidates = DELIMITERS.map((delimiter) => {
    const options = { delimiter, newline: '\n', preview: SAMPLE_ROWS } as const;
    const { data, errors } = Papa.parse<string[]>(sample, options);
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
  // Row by row, so that cells are garbage at once. Chunks only bound the length of a row.
  const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
    if (errors.length > 0) {
      const problem = `has a quote that is not closed, or text after one, in row ${done + 1}`;
      throw new Unreadable(side, `${problem}: write a quote inside a quoted cell as ""`);
    }
    visit(data, ++done);
  };
  const chunk = (): void => {
    if (done === doneAtLastChunk && text) {
      const problem = `has a row of over a million characters, or a quote that is not closed, in row ${done + 1}`;
      throw new Unreadable(side, `${problem}: close it, or use mode = "text"`);
    }
    doneAtLastChunk = done;
  };
  // Papa Parse reads strings in chunks too, though its types offer that only for files.
  const options = {
    delimiter,
    newline: '\n',
    fastMode: false,
    chunkSize: CHUNK,
    chunk,
    step,
  } as const;
  Papa.parse<string[]>(text, options);
}

export function readTable(bytes: Uint8Array, side: Side): Table {
  const { text, isBinary } = decode(bytes, side);
  if (isBinary) {
    const problem = 'is binary (a workbook, say), or UTF-16 with no byte-order mark';
    throw new Unreadable(side, `${problem}: save it as CSV in UTF-8`);
  }
  const [directive = '', declared] = /^"?sep=([^"\n])"?[\t;,]*\n/i.exec(text) ?? [];
  const delimiter = declared ?? findDelimiter(text);
  const [rows, rowNumbers]: [Row[], number[]] = [[], []];
  const [withComma, withPoint] = [new Set<number>(), new Set<number>()];
  const noteDecimalMark = (cell: string, column: number): void => {
    if (DECIMAL_POINT.test(cell)) withPoint.add(column);
    // Spreadsheets save with semicolons just where the comma is the decimal mark.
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
      throw new Unreadable(side, `has more than the limit of ${MOST_COLUMNS} columns: split it`);
    }
    if (width * rows.length >= MOST_CELLS) {
      throw new Unreadable(side, `has more than the limit of ${MOST_CELLS} cells: split it`);
    }
    if (!header) {
      // A copy, since a slice would keep the whole text in memory.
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
