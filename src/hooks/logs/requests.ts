import { hash } from 'node:crypto';

/** One call to a model. `input` leaves out what was read from or written to the cache. */
export interface Request {
  readonly model: string;
  /** Milliseconds since 1970, or 0 if the log does not say. */
  readonly time: number;
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  readonly longCacheWrite: number;
}

const ROW = 10;
const ROWS_PER_PAGE = 16_384;
const LARGEST = 2 ** 32 - 1;

/** The requests of a log, each counted once. They are stored compactly, as there may be a million. */
export class Requests {
  readonly #pages: Uint32Array[] = [];
  readonly #models = new Map<string, number>();
  #count = 0;

  /** If several requests share an id, the one with the highest rank counts. On a tie, the last does. */
  add(id: string | undefined, request: Request, rank = 0): void {
    const { model, time, input, output, cacheRead, cacheWrite, longCacheWrite } = request;
    const tokens = [input, output, cacheRead, cacheWrite, longCacheWrite];
    if (!tokens.some(Boolean)) return;
    if (!this.#models.has(model)) this.#models.set(model, this.#models.size);
    if (this.#count % ROWS_PER_PAGE === 0) this.#pages.push(new Uint32Array(ROW * ROWS_PER_PAGE));
    const digest = hash('sha256', id ?? `\0${this.#count}`);
    const key = [digest.slice(0, 8), digest.slice(8, 16)].map((half) => parseInt(half, 16));
    const row = [...key, rank, this.#models.get(model) ?? 0, time / 1000, ...tokens];
    const fitted = row.map((value) => Math.min(value, LARGEST));
    this.#pages.at(-1)?.set(fitted, (this.#count++ % ROWS_PER_PAGE) * ROW);
  }

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  *distinct(): Generator<Request> {
    const cell = (row: number, column: number): number =>
      this.#pages[Math.floor(row / ROWS_PER_PAGE)]?.[(row % ROWS_PER_PAGE) * ROW + column] ?? 0;
    const byId = (a: number, b: number): number =>
      cell(a, 0) - cell(b, 0) || cell(a, 1) - cell(b, 1);
    const order = new Uint32Array(this.#count)
      .map((_, row) => row)
      .sort((a, b) => byId(a, b) || cell(b, 2) - cell(a, 2) || b - a);
    const models = [...this.#models.keys()];
    let previous: number | undefined;
    for (const row of order) {
      if (previous !== undefined && byId(previous, row) === 0) continue;
      previous = row;
      yield {
        model: models[cell(row, 3)] ?? '',
        time: cell(row, 4) * 1000,
        input: cell(row, 5),
        output: cell(row, 6),
        cacheRead: cell(row, 7),
        cacheWrite: cell(row, 8),
        longCacheWrite: cell(row, 9),
      };
    }
  }
}
