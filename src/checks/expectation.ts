import type { Finding } from '../model/verdict.js';

/** Something that a command must produce. It is made before the command runs. */
export interface Expectation {
  /** Gets output that is not masked. */
  readonly onOutput?: (chunk: Buffer) => void;
  /** Each message goes on from the check's name, as in `gave size = 9, above the maximum of 8`. */
  shortcomings(): Finding[] | Promise<Finding[]>;
}
