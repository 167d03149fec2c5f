import type { Golden } from '../../config/schema.js';
import { plural } from '../../lib/text.js';
import { cellsMatch, toNumber } from './numbers.js';
import { cellsOf, readTable, RowRules, type Table } from './table.js';
import { contrast, type Difference, type Mask, MOST_SHOWN, quote } from './text.js';
import { FREE, Pairing, type UnpairedRows } from './unordered.js';

const KEY_COLUMNS_TRIED = 3;
/** Above this many rows, we skip the search for reordered rows, which only improves a message. */
const MOST_ROWS_REORDERED = 50_000;

/** The indexes of an expected row and its output row. One is undefined if the other has no partner. */
type Pair = readonly [expected: number | undefined, output: number | undefined];

interface Comparison {
  readonly expected: Table;
  readonly output: Table;
  readonly rules: RowRules;
  readonly mask: Mask;
}

function compareHeaders({ expected, output, mask }: Comparison): Difference | null {
  const [wanted, got] = [expected.header, output.header];
  if (wanted.join('\0') === got.join('\0')) return null;
  if (got.length === 0) return { summary: 'the output is empty', details: [] };
  if (wanted.length === 0) return { summary: 'the expected file is empty', details: [] };
  const details: string[] = [];
  for (let at = 0; at < Math.max(wanted.length, got.length) && details.length < MOST_SHOWN; at++) {
    const [a = '', b = ''] = [wanted[at], got[at]];
    if (a !== b)
      details.push(`header, column ${at + 1}: ${contrast(a, b, mask)}${explain(a, b, 0)}`);
  }
  if (wanted.toSorted().join('\0') === got.toSorted().join('\0')) {
    details.push('the columns are the same, in another order');
  }
  return { summary: 'the header, which is the first row that is not empty, differs', details };
}

/** Explains why two cells differ, in cases where a person might take them for equal. */
function explain(a: string, b: string, tolerance: number): string {
  if (a.trim() === b.trim()) return ' (spaces count)';
  if (a.toLowerCase() === b.toLowerCase()) return ' (case counts)';
  const [short = '', long = ''] = [a, b].sort((x, y) => x.length - y.length);
  if (/^\d[.,]\d+E\+\d+$/i.test(short) && /^\d{12,}$/.test(long)) {
    return ' (a spreadsheet rounds long ids like this: format the column as text)';
  }
  const readings = (cell: string): string[] => [
    cell.replace(/[\s',]/g, ''),
    cell.replace(/[\s'.]/g, '').replace(',', '.'),
  ];
  const isAlike = (x: string): boolean =>
    [b, ...readings(b)].some((y) => cellsMatch(x, y, tolerance));
  if (/\d[\s',]\d/.test(`${a}|${b}`) && [a, ...readings(a)].some(isAlike)) {
    return ' (a thousands separator or an unclear decimal comma makes it text: write 1234.5)';
  }
  const isCode = [a, b].some((cell) => Number.isNaN(toNumber(cell)));
  const looksNear = a !== '' && b !== '' && Math.abs(Number(a) - Number(b)) <= tolerance;
  return isCode && looksNear ? ' (ids and codes are compared as text)' : '';
}

function describeCell([e = 0, o = 0]: Pair, column: number, comparison: Comparison): string {
  const { expected, output, rules, mask } = comparison;
  const a = cellsOf(expected.rows[e] ?? '')[column] ?? '';
  const b = cellsOf(output.rows[o] ?? '')[column] ?? '';
  const [row = 0, expectedRow = 0] = [output.rowNumbers[o], expected.rowNumbers[e]];
  const where = `row ${row}${row === expectedRow ? '' : ` (expected row ${expectedRow})`}`;
  const name = expected.header[column];
  const cause =
    column < expected.header.length
      ? explain(a, b, rules.tolerance)
      : ' (past the header: is a comma in a cell not quoted?)';
  return `${where}, column ${name ? quote(name, mask) : column + 1}: ${contrast(a, b, mask)}${cause}`;
}

function describeLoneRow([e, o = 0]: Pair, { expected, output, mask }: Comparison): string {
  const show = (row = ''): string => quote(cellsOf(row).join(','), mask);
  return e === undefined
    ? `row ${output.rowNumbers[o] ?? 0} is not expected: ${show(output.rows[o])}`
    : `expected row ${expected.rowNumbers[e] ?? 0} is missing: ${show(expected.rows[e])}`;
}

/** Each differing cell counts once, and so does each row without a partner. */
function listDifferences(
  pairs: Iterable<Pair>,
  comparison: Comparison,
): { total: number; details: string[] } {
  const { expected, output, rules } = comparison;
  const details: string[] = [];
  let total = 0;
  for (const pair of pairs) {
    const [e, o] = pair;
    if (e === undefined || o === undefined) {
      if (total++ < MOST_SHOWN) details.push(describeLoneRow(pair, comparison));
      continue;
    }
    for (const column of rules.differingColumns(expected.rows[e] ?? '', output.rows[o] ?? '')) {
      if (total++ < MOST_SHOWN) details.push(describeCell(pair, column, comparison));
    }
  }
  return { total, details };
}

function* inOrder({ expected, output }: Comparison): Generator<Pair> {
  for (let at = 0; at < Math.max(expected.rows.length, output.rows.length); at++) {
    yield [at < expected.rows.length ? at : undefined, at < output.rows.length ? at : undefined];
  }
}

/** Pairs unmatched rows for the message, if a column such as an id shows which belong together. */
function* byKey(
  { missing, extra }: UnpairedRows,
  { expected, output }: Comparison,
  isOrdered: boolean,
): Generator<Pair> {
  const partners = new Int32Array(expected.rows.length).fill(FREE);
  const isTaken = new Uint8Array(output.rows.length);
  for (let column = 0; column < KEY_COLUMNS_TRIED && !isTaken.includes(1); column++) {
    const keyOf = (row = ''): string => cellsOf(row, column + 1)[column] ?? '';
    const byCell = new Map<string, number>();
    const isKey = extra.every((o, seen) => byCell.set(keyOf(output.rows[o]), o).size > seen);
    for (const e of isKey ? missing : []) {
      const key = keyOf(expected.rows[e]);
      const o = byCell.get(key);
      if (!key || o === undefined || isTaken[o]) continue;
      partners[e] = o;
      isTaken[o] = 1;
    }
  }
  // With no such column, the place in the file is the best guess.
  const unclaimed = new Set(isOrdered && !isTaken.includes(1) ? extra : []);
  for (const e of missing.filter((row) => unclaimed.has(row))) {
    partners[e] = e;
    isTaken[e] = 1;
  }
  for (const e of missing) yield [e, partners[e] === FREE ? undefined : partners[e]];
  for (const o of extra) if (!isTaken[o]) yield [undefined, o];
}

/** Returns null if the files match, and `undecided` if too many rows are too close to pair. */
export function compareCsv(
  expectedBytes: Uint8Array,
  outputBytes: Uint8Array,
  { tolerance, sort_rows }: Pick<Golden, 'tolerance' | 'sort_rows'>,
  mask: Mask,
): Difference | 'undecided' | null {
  const expected = readTable(expectedBytes, 'expected');
  const output = readTable(outputBytes, 'output');
  const rules = new RowRules([expected, output], tolerance);
  const comparison = { expected, output, rules, mask };
  const inHeader = compareHeaders(comparison);
  if (inHeader) return inHeader;
  const [wanted, got] = [expected.rows.length, output.rows.length];
  const pairAll = (): UnpairedRows => new Pairing(expected.rows, output.rows, rules).leftovers();
  const leftovers = sort_rows ? pairAll() : undefined;
  if (leftovers && !leftovers.isMinimal && !leftovers.isSurelyDifferent) return 'undecided';
  const isSmall = Math.max(wanted, got) <= MOST_ROWS_REORDERED;
  // Compared by position, every row after a lost one would look wrong.
  const unpaired = leftovers ?? (wanted !== got && isSmall ? pairAll() : undefined);
  const pairs = unpaired ? byKey(unpaired, comparison, !sort_rows) : inOrder(comparison);
  const { total, details } = listDifferences(pairs, comparison);
  if (total === 0 && !leftovers?.isSurelyDifferent) return null;

  if (wanted !== got) {
    details.push(`expected ${plural(wanted, 'row')} below the header, got ${got}`);
  } else if (!sort_rows && isSmall && pairAll().missing.length === 0) {
    details.push('the rows are the same, in another order: sort_rows = true allows that');
  }
  const about = leftovers?.isMinimal === false ? 'up to ' : '';
  const shown = total > MOST_SHOWN ? `, the first ${MOST_SHOWN} shown` : '';
  return { summary: about + plural(total, 'difference') + shown, details };
}
