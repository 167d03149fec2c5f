import type { Finding } from '../model/verdict.js';

/**
 * Something that a command must produce, such as a golden file. Create it before the command runs.
 */
export interface Expectation {
  /** Receives the command's raw output, with no secret masked. */
  readonly onOutput?: (chunk: Buffer) => void;
  /**
   * Lists the ways in which the command fell short. Each message is written to follow the check's
   * name, as in `gave size = 9, above the maximum of 8`.
   */
  shortcomings(): Finding[] | Promise<Finding[]>;
}
