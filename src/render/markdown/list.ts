import { listSome, plural, truncate } from '../../lib/text.js';
import type { Reason } from '../../model/receipt.js';
import { capitalise } from '../wording.js';
import { code, codeBlock, fold, prose } from './text.js';

const MOST_ITEMS = 10;
const MOST_NAMES = 5;
const OPEN_DETAIL_LINES = 8;
const OPEN_DETAILS_LIMIT = 800;
const DETAILS_LIMIT = 3000;

export function firstItems<T>(items: readonly T[], describe: (item: T) => string): string[] {
  const lines = items.slice(0, MOST_ITEMS).map(describe);
  if (items.length > MOST_ITEMS) lines.push(`and ${items.length - MOST_ITEMS} more in the receipt`);
  return lines;
}

/** The first items as a list, or nothing when there are none. */
export function bullets<T>(items: readonly T[], describe: (item: T) => string): string {
  return firstItems(items, describe)
    .map((line) => `- ${line}`)
    .join('\n')
    .trimEnd();
}

/** The first few untrusted names, on one line. */
export function names(items: readonly string[], total = items.length): string {
  const shown = items.slice(0, MOST_NAMES).map((item) => code(item, 120));
  return listSome(shown, MOST_NAMES, total);
}

/** Renders an untrusted message, and capitalises it unless it starts with a name. */
export function sentence(message: string): string {
  return prose(capitalise(message));
}

/** Drops details that an earlier reason gave, such as the same golden-file diff from both stages. */
export function withoutRepeatedDetails(reasons: readonly Reason[]): Reason[] {
  return reasons.map((reason, index) => {
    const lines = reason.details?.join('\n');
    if (!lines || lines !== reasons[index - 1]?.details?.join('\n')) return reason;
    return { code: reason.code, message: `${reason.message} (details as above)` };
  });
}

/** A reason's lines of evidence, folded when there are many. */
export function describeDetails({ details = [] }: Reason): string {
  const text = details.join('\n');
  if (text.trim() === '') return '';
  const lines = text.split('\n').length;
  const block = codeBlock(truncate(text, DETAILS_LIMIT), 'text');
  const isLong = lines > OPEN_DETAIL_LINES || text.length > OPEN_DETAILS_LIMIT;
  return isLong ? fold(`Details (${plural(lines, 'line')})`, null, block) : block;
}

/** One reason as a list item. Its details go outside the list, where a code block is safe. */
export function describeReason(reason: Reason): string {
  const details = describeDetails(reason);
  return sentence(reason.message) + (details && `\n\n${details}\n`);
}
