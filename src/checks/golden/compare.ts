import type { Golden } from '../../config/schema.js';
import type { Shortcoming } from '../../findings/expectations.js';
import { compareCsv } from './csv.js';
import { type Side, Unreadable } from './decode.js';
import type { Mask } from './difference.js';
import { compareText } from './text.js';

/** An unreadable output fails the change. An unreadable expected file only leaves it unverified. */
export function cannotCompare(golden: Golden, { side, message, remedy }: Unreadable): Shortcoming {
  const [code, file] =
    side === 'output'
      ? (['golden_unreadable', `output ${golden.output}`] as const)
      : (['golden_unusable', `expected file ${golden.expected}`] as const);
  return { code, message: `cannot use its ${file}, which ${message}`, remedy };
}

/** Returns null if the output matches the expected file. */
export function compareGolden(
  golden: Golden,
  { expected, output }: Record<Side, Buffer>,
  mask: Mask,
): Shortcoming | null {
  if (expected.equals(output)) return null;
  try {
    const difference =
      golden.mode === 'csv'
        ? compareCsv(expected, output, golden, mask)
        : compareText(expected, output, mask);
    if (difference === null) return null;
    if (difference === 'undecided') {
      const message = `wrote ${golden.output}, where too many rows lie within the tolerance of each other to pair them`;
      return { code: 'golden_undecided', message };
    }
    const message = `wrote ${golden.output}, which does not match ${golden.expected} (${difference.summary})`;
    return { code: 'golden_mismatch', message, details: difference.details };
  } catch (error) {
    if (error instanceof Unreadable) return cannotCompare(golden, error);
    throw error;
  }
}
