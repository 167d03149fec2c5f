import { canonical, isRoughlyWithin, toNumber } from './numbers.js';
import type { Row, RowRules } from './table.js';

/** A bipartite graph whose right side is sorted, so that a left node's partners lie in one range. */
interface Graph {
  rangeOf(left: number): [from: number, to: number];
  fits(left: number, right: number): boolean;
}

/** Each node's partner on the other side, or `FREE`. */
interface Matching {
  readonly ofLeft: Int32Array;
  readonly ofRight: Int32Array;
}

export const FREE = -1;

/**
 * Pairs as many nodes as can be paired, by moving earlier pairs where that frees a partner.
 * False if the steps ran out first.
 */
function completeMatching(
  graph: Graph,
  { ofLeft, ofRight }: Matching,
  budget: { steps: number },
): boolean {
  const reachedFrom = new Int32Array(ofRight.length).fill(FREE);
  const findFree = (start: number, reached: number[]): number => {
    const queue = [start];
    for (const left of queue) {
      const [from, to] = graph.rangeOf(left);
      budget.steps -= to - from;
      if (budget.steps < 0) break;
      for (let right = from; right < to; right++) {
        if (reachedFrom[right] !== FREE || !graph.fits(left, right)) continue;
        reachedFrom[right] = left;
        reached.push(right);
        if (ofRight[right] === FREE) return right;
        queue.push(ofRight[right] ?? FREE);
      }
    }
    return FREE;
  };
  for (let start = 0; start < ofLeft.length; start++) {
    if (ofLeft[start] !== FREE) continue;
    const reached: number[] = [];
    let right = findFree(start, reached);
    if (budget.steps < 0) return false;
    // Nodes that a failed search reached cannot help a later search, so they stay marked.
    if (right === FREE) continue;
    while (right !== FREE) {
      const left = reachedFrom[right] ?? FREE;
      const displaced = ofLeft[left] ?? FREE;
      ofLeft[left] = right;
      ofRight[right] = left;
      right = displaced;
    }
    for (const node of reached) reachedFrom[node] = FREE;
  }
  return true;
}

// With a tolerance, it is not enough to sort both files and compare them by position: rows that are
// nearly equal in one column can swap places. So the rows are split into groups such that matching
// rows always share a group, and are then paired within each group.

const MOST_STEPS = 100_000_000;
/** What comparing two rows digit by digit costs, in steps. */
const EXACT_STEPS = 100;

/** The rows without a partner, by their index in each table. */
export interface UnpairedRows {
  readonly missing: number[];
  readonly extra: number[];
  /** False if the search ran out of steps, in which case some of these rows may have a partner. */
  readonly isMinimal: boolean;
  /** Whether some row is known to have no partner. */
  readonly isSurelyDifferent: boolean;
}

function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Pairs each expected row with an output row, in any order. Ids count through both, in that order. */
export class Pairing {
  readonly #rows: readonly Row[];
  readonly #firstOutput: number;
  readonly #rules: RowRules;
  /** The numeric value of each cell, by column and then by row id. Other cells hold 0. */
  readonly #numbers: (Float64Array | undefined)[] = [];
  readonly #budget = { steps: MOST_STEPS };
  readonly #unpaired: number[] = [];
  /** Only `completeMatching` draws on this allowance. */
  #stepsLeft = MOST_STEPS;
  #isMinimal = true;
  #isSurelyDifferent = false;

  constructor(expected: readonly Row[], output: readonly Row[], rules: RowRules) {
    this.#rows = expected.concat(output);
    this.#firstOutput = expected.length;
    this.#rules = rules;
  }

  leftovers(): UnpairedRows {
    const earlier = new Int32Array(this.#rows.length);
    const lastOfGroup = new Map<string, number>();
    this.#rows.forEach((row, id) => {
      const key = this.#indexRow(row, id);
      earlier[id] = lastOfGroup.get(key) ?? FREE;
      lastOfGroup.set(key, id);
    });
    const columns = this.#numbers.filter((column) => column !== undefined);
    for (const last of lastOfGroup.values()) {
      const group: number[] = [];
      for (let id = last; id !== FREE; id = earlier[id] ?? FREE) group.push(id);
      this.#splitAndPair(group.reverse(), columns);
    }
    const ids = this.#unpaired.sort((a, b) => a - b);
    return {
      missing: ids.filter((id) => id < this.#firstOutput),
      extra: ids.filter((id) => id >= this.#firstOutput).map((id) => id - this.#firstOutput),
      isMinimal: this.#isMinimal,
      isSurelyDifferent: this.#isSurelyDifferent,
    };
  }

  /** Stores the row's numbers, and returns a key of the cells that a partner must match exactly. */
  #indexRow(row: Row, id: number): string {
    const parts = this.#rules.read(row).map((cell, column) => {
      const value = toNumber(cell);
      if (Number.isNaN(value)) return cell && `'${cell}`;
      if (this.#rules.tolerance === 0) return canonical(cell);
      (this.#numbers[column] ??= new Float64Array(this.#rows.length))[id] = value;
      return '#';
    });
    return parts.join('\0');
  }

  #isNear(a = 0, b = 0): boolean | undefined {
    return isRoughlyWithin(a, b, this.#rules.tolerance);
  }

  /** Splits a group wherever a column has a gap wider than the tolerance. */
  #splitAndPair(whole: number[], columns: readonly Float64Array[]): void {
    const pending = [{ group: whole, next: 0 }];
    for (let task = pending.pop(); task; task = pending.pop()) {
      const { group, next } = task;
      const column = columns[next];
      if (!column || group.length <= 2) {
        this.#pair(group, columns);
        continue;
      }
      group.sort((a, b) => (column[a] ?? 0) - (column[b] ?? 0));
      for (let from = 0, to = 1; to <= group.length; to++) {
        const [before = 0, after] = [group[to - 1], group[to]];
        if (after !== undefined && this.#isNear(column[before], column[after]) !== false) continue;
        if (to - from <= 2) this.#pair(group.slice(from, to), columns);
        else pending.push({ group: group.slice(from, to), next: next + 1 });
        from = to;
      }
    }
  }

  #fits(a: number, b: number, columns: readonly Float64Array[]): boolean {
    let isSure = true;
    for (const column of columns) {
      const isNear = this.#isNear(column[a], column[b]);
      if (isNear === false) return false;
      isSure &&= isNear === true;
    }
    if (isSure) return true;
    this.#budget.steps -= EXACT_STEPS;
    return this.#rules.differingColumns(this.#rows[a] ?? '', this.#rows[b] ?? '').length === 0;
  }

  /** The columns that tell a group's rows apart, the most spread first. */
  #varyingColumns(group: readonly number[], columns: readonly Float64Array[]): Float64Array[] {
    const spreads = columns.map((column) => {
      let [least, most] = [Infinity, -Infinity];
      for (const id of group) {
        least = Math.min(least, column[id] ?? 0);
        most = Math.max(most, column[id] ?? 0);
      }
      return { column, spread: most - least, varies: !this.#isNear(least, most) };
    });
    const varying = spreads.filter(({ varies }) => varies);
    return varying.sort((a, b) => b.spread - a.spread).map(({ column }) => column);
  }

  #pair(group: number[], columns: readonly Float64Array[]): void {
    const [a = 0, b = 0] = group;
    const isCouple = group.length === 2 && a < this.#firstOutput !== b < this.#firstOutput;
    if (isCouple && this.#fits(a, b, columns)) return;
    if (group.length > 2) {
      this.#pairMany(group, this.#varyingColumns(group, columns));
      return;
    }
    this.#unpaired.push(...group);
    this.#isSurelyDifferent = true;
  }

  #pairMany(group: number[], varying: readonly Float64Array[]): void {
    const order = (a: number, b: number): number => {
      for (const column of varying) {
        if (column[a] !== column[b]) return (column[a] ?? 0) - (column[b] ?? 0);
      }
      return a - b;
    };
    const left = group.filter((id) => id < this.#firstOutput).sort(order);
    const right = group.filter((id) => id >= this.#firstOutput).sort(order);
    const fits = (l: number, r: number): boolean =>
      this.#fits(left[l] ?? 0, right[r] ?? 0, varying);
    const ofLeft = new Int32Array(left.length).fill(FREE);
    const ofRight = new Int32Array(right.length).fill(FREE);
    for (let l = 0, r = 0; l < left.length && r < right.length;) {
      if (fits(l, r)) {
        ofLeft[l] = r;
        ofRight[r++] = l++;
      } else if (order(left[l] ?? 0, right[r] ?? 0) < 0) l++;
      else r++;
    }
    // If only one column varies, the pass above has already found every possible pair.
    const [axis, another] = varying;
    let isMinimal = true;
    if (axis && another && ofLeft.includes(FREE) && ofRight.includes(FREE)) {
      const rangeOf = (l: number): [number, number] => this.#near(left[l] ?? 0, right, axis);
      this.#budget.steps = this.#stepsLeft;
      isMinimal = completeMatching({ rangeOf, fits }, { ofLeft, ofRight }, this.#budget);
      this.#stepsLeft = this.#budget.steps;
    }
    const before = this.#unpaired.length;
    for (const [at, id] of left.entries()) if (ofLeft[at] === FREE) this.#unpaired.push(id);
    for (const [at, id] of right.entries()) if (ofRight[at] === FREE) this.#unpaired.push(id);
    this.#isMinimal &&= isMinimal;
    this.#isSurelyDifferent ||= isMinimal
      ? this.#unpaired.length > before
      : left.length !== right.length ||
        varying.some((column) => this.#differs(column, left, right));
  }

  /** The range of `sorted` that may be within the tolerance of one row, in one column. */
  #near(id: number, sorted: readonly number[], column: Float64Array): [number, number] {
    const value = column[id] ?? 0;
    const sideOf = (at: number): number => {
      const other = column[sorted[at] ?? 0] ?? 0;
      return this.#isNear(value, other) === false ? other - value : 0;
    };
    return [
      firstIndex(sorted.length, (at) => sideOf(at) >= 0),
      firstIndex(sorted.length, (at) => sideOf(at) > 0),
    ];
  }

  /** Whether one column alone rules out pairing all rows. */
  #differs(column: Float64Array, left: readonly number[], right: readonly number[]): boolean {
    const sorted = (ids: readonly number[]): Float64Array =>
      Float64Array.from(ids, (id) => column[id] ?? 0).sort();
    const others = sorted(right);
    return sorted(left).some((value, at) => this.#isNear(value, others[at]) === false);
  }
}
