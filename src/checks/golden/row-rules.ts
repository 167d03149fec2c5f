import { cellsMatch } from './numbers.js';
import { cellsOf, type Row, type Table, withDecimalPoint } from './table.js';

/** When rows match. A cell means the same in both files, so that equal text always matches. */
export class RowRules {
  readonly tolerance: number;
  readonly #decimalCommaColumns: readonly number[];

  constructor(tables: readonly Table[], tolerance: number) {
    this.tolerance = tolerance;
    this.#decimalCommaColumns = [...new Set(tables.flatMap((table) => table.decimalCommaColumns))];
  }

  /** A row's cells, with decimal points. */
  read(row: Row): string[] {
    const cells = cellsOf(row);
    for (const column of this.#decimalCommaColumns) {
      const cell = cells[column];
      if (cell) cells[column] = withDecimalPoint(cell);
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
