import type { Golden } from '../../config/schema.js';
import { doubt, failure, type Finding } from '../../model/verdict.js';
import { compareCsv } from './csv.js';
import { type Side, Unreadable } from './decode.js';
import type { Mask } from './difference.js';
import { compareText } from './text.js';

/** An unreadable output fails the change. An unreadable expected file only leaves it unverified. */
export function cannotCompare(golden: Golden, side: Side, problem: string): Finding {
  return side === 'output'
    ? failure('golden_unreadable', `cannot be compared: its output ${golden.output} ${problem}`)
    : doubt(
        'golden_unusable',
        `cannot be compared: its expected file ${golden.expected} ${problem}`,
      );
}

/** Returns null if the output matches the expected file. */
export function compareGolden(
  golden: Golden,
  { expected, output }: Record<Side, Buffer>,
  mask: Mask,
): Finding | null {
  if (expected.equals(output)) return null;
  try {
    const difference =
      golden.mode === 'csv'
        ? compareCsv(expected, output, golden, mask)
        : compareText(expected, output, mask);
    if (difference === null) return null;
    if (difference === 'undecided') {
      return doubt(
        'golden_undecided',
        `wrote ${golden.output}, where too many rows lie within the tolerance of each other to pair them: lower "tolerance", add an id column, or drop "sort_rows"`,
      );
    }
    const message = `wrote ${golden.output}, which does not match ${golden.expected} (${difference.summary})`;
    return failure('golden_mismatch', message, difference.details);
  } catch (error) {
    if (error instanceof Unreadable) return cannotCompare(golden, error.side, error.message);
    throw error;
  }
}
