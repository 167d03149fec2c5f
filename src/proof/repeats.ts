// A reader who is told one fact five times stops reading. A gap that follows from another is named in it.
import { listSome } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';

/** Tells the `effects` by their places in the first of the `causes`, if there is one. */
export function foldInto(
  [cause, ...others]: readonly ProofGap[],
  effects: readonly ProofGap[],
  words: string,
): [causes: ProofGap[], effects: ProofGap[]] {
  if (!cause) return [[], [...effects]];
  const places = effects.map(({ path, line }) => `${path ?? ''}:${line ?? 1}`);
  const more = places.length > 0 ? `; ${words} ${listSome(places, 5)}` : '';
  return [[{ ...cause, message: cause.message + more }, ...others], []];
}
