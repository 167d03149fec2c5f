import type { Request, Requests } from './requests.js';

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
  return {
    input: input - cacheRead - cacheWrite,
    cacheRead,
    output,
    cacheWrite,
    longCacheWrite: 0,
  };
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
