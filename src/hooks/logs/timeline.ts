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
