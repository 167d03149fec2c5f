import type { Shortcoming } from '../findings/expectations.js';

/**
 * Something that a command must produce, such as a golden file. Create it before the command runs.
 */
export interface Expectation {
  /** Receives the command's raw output, with no secret masked. */
  readonly onOutput?: (chunk: Buffer) => void;
  shortcomings(): Shortcoming[] | Promise<Shortcoming[]>;
}
