import { truncate } from '../../lib/text.js';

export const MOST_SHOWN = 20;
const LONGEST_QUOTE = 100;
const LEAD = 30;
/**
 * How much text is masked before quoting. It is far longer than a secret, so no secret is cut in
 * half.
 */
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

/** Quotes two values side by side. Long ones start just before their first difference. */
export function contrast(expected: string, got: string, mask: Mask): string {
  const from = Math.max(0, commonPrefixLength(expected, got) - MASKED_SPAN);
  const masked = (text: string): string => mask(text.slice(from, from + 2 * MASKED_SPAN));
  const [a, b] = [masked(expected), masked(got)];
  const firstDifference = commonPrefixLength(a, b);
  const show = (text: string): string =>
    quoteMasked(
      firstDifference > LONGEST_QUOTE - LEAD ? `…${text.slice(firstDifference - LEAD)}` : text,
    );
  return `expected ${show(a)}, got ${show(b)}`;
}
