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

type Tokens = Omit<Request, 'model' | 'time'>;
export type Fields = Readonly<Record<string, unknown>>;

/** What has been learnt from a log so far. */
export interface Tally {
  readonly requests: Requests;
  readonly timeline: Timeline;
  model?: string | undefined;
  claim?: string | undefined;
  /** The agent's own total, in US dollars. */
  reported?: number;
}

/** Reads a log's records in order, and reports whether each one belongs to this format. */
interface LogReader {
  readonly read: (record: Fields, isSubagent: boolean) => boolean;
  /** The session's id, for a log that is rewritten as it grows. */
  sessionId?(): string | undefined;
  /** Where the logs of the subagents would be. */
  subagentFolder?(file: string): string | undefined;
}

export interface LogFormat {
  readonly agent: string;
  open(tally: Tally): LogReader;
}

// Most of these formats are undocumented and change, so a field of another type reads as absent.

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value ? (value as Fields) : {};
}

export function text(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

export function amount(value: unknown): number {
  return typeof value === 'number' && value > 0 && Number.isFinite(value) ? value : 0;
}

export function timeOf({ timestamp }: Fields): number {
  return amount(Date.parse(text(timestamp) ?? ''));
}

/** A message's text, whether it is a string or a list of parts. */
export function textOf(content: unknown): string | undefined {
  if (!Array.isArray(content)) return text(content);
  const parts = content.map(fields).filter(({ thought }) => !thought);
  return text(parts.flatMap((part) => text(part.text) ?? []).join('\n'));
}

/** Whether any part of a message passes a test. */
export function hasPart(content: unknown, isWanted: (part: Fields) => boolean): boolean {
  return Array.isArray(content) && content.map(fields).some(isWanted);
}

/** Token counts where the input includes what was read from the cache, and written to it. */
export function withCachedInput(input: number, read: number, output: number, written = 0): Tokens {
  const cacheRead = Math.min(read, input);
  const cacheWrite = Math.min(written, input - cacheRead);
  const uncached = input - cacheRead - cacheWrite;
  return { input: uncached, cacheRead, output, cacheWrite, longCacheWrite: 0 };
}

/**
 * When an agent was waiting for its user. A file that changed in such a wait is not the agent's
 * work. Times are in milliseconds since 1970, and 0 means that the log gave none.
 */
export class Timeline {
  readonly #waits: (readonly [from: number, to: number])[] = [];
  /** Infinity while a tool may be running. */
  #quietSince = 0;

  /** The model spoke, or a tool ended. */
  worked(time: number): void {
    this.#quietSince = time || Infinity;
  }

  calledTool(): void {
    this.#quietSince = Infinity;
  }

  prompted(time: number): void {
    if (time > this.#quietSince) this.#waits.push([this.#quietSince, time]);
    this.worked(time);
  }

  /** Whether the agent was waiting for one of the prompts that the log holds. */
  waitedAt(time: number): boolean {
    return this.#waits.some(([from, to]) => from < time && time < to);
  }

  /** Whether the agent had already done the last thing that the log holds. */
  hadEndedAt(time: number): boolean {
    return time > this.#quietSince;
  }
}
