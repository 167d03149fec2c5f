import { truncate } from '../../lib/text.js';

export const MOST_SHOWN = 20;
const LONGEST_QUOTE = 100;
const LEAD = 30;
/** Far more than a secret's length, so that what is cut before masking is never shown. */
const MASKED_SPAN = 65_536;

export interface Difference {
  /** Such as `3 differences`. */
  readonly summary: string;
  readonly details: string[];
}

/** Hides secrets. It must see a value before that is cut or escaped. */
export type Mask = (text: string) => string;

export function commonPrefixLength(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at;
}

/** Spells out characters that cannot be seen, since they may be the whole difference. */
function quoteMasked(text: string): string {
  return JSON.stringify(truncate(text, LONGEST_QUOTE)).replace(
    /(?! )[\p{C}\p{Z}\p{Mn}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

export function quote(text: string, mask: Mask): string {
  return quoteMasked(mask(text.slice(0, MASKED_SPAN)));
}

/** Two values. Long ones are shown from just before the place where they part. */
export function contrast(expected: string, got: string, mask: Mask): string {
  const from = Math.max(0, commonPrefixLength(expected, got) - MASKED_SPAN);
  const masked = (text: string): string => mask(text.slice(from, from + 2 * MASKED_SPAN));
  const [a, b] = [masked(expected), masked(got)];
  const parting = commonPrefixLength(a, b);
  const show = (text: string): string =>
    quoteMasked(parting > LONGEST_QUOTE - LEAD ? `…${text.slice(parting - LEAD)}` : text);
  return `expected ${show(a)}, got ${show(b)}`;
}
