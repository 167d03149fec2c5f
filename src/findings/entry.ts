// The shape of one entry in the catalogue of findings.
import type { Reason, Verdict } from '../model/receipt.js';

/** What a code means to the code that acts on it. */
export type Trait =
  /** Another run of the same tree may end otherwise. */
  | 'transient'
  /** The change made the tests or the rules weaker. */
  | 'weakens-tests'
  /** The change caused it, but it may need a person's decision rather than a fix. */
  | 'needs-person'
  /** It comes from what the change did to test files, so no install could fix it. */
  | 'about-test-files'
  /** It excuses a failure by the base's run, which must then be a whole one, made just now. */
  | 'excuse'
  /** A command ran, and missed its golden file or budget. */
  | 'missed-expectation'
  /** The note could change a reviewer's mind, so a comment does not fold it. */
  | 'prominent'
  /** The note names tests that were not run, and the terminal labels it so. */
  | 'not-run'
  /** The note asks nothing of the reader, so the terminal keeps it for `--full`. */
  | 'quiet';

export interface Step {
  readonly who: NonNullable<Reason['who']>;
  /** Completes "The author must …". */
  readonly what: string;
}

export const author = (what: string): Step => ({ who: 'author', what });
export const maintainer = (what: string): Step => ({ who: 'maintainer', what });

export interface Entry<Facts> {
  /** The best verdict that is still possible. A finding that allows `verified` is a note. */
  readonly verdict: Verdict;
  /** Some facts call for a milder verdict. */
  readonly milder?: { readonly verdict: Verdict; readonly when: (facts: Facts) => boolean };
  readonly traits?: readonly Trait[];
  /** What happened, with no test id in it. A renderer adds a colon and the names of `tests`. */
  readonly says: (facts: Facts) => string;
  /** A note has no next step, so its sentence holds any advice. */
  readonly next?: Step | ((facts: Facts) => Step);
  /** Its line in docs/reference/findings.md, as Markdown. */
  readonly doc: string;
}

/** Facts with these names are also copied into the receipt. */
export type Recorded = Partial<Pick<Reason, 'check' | 'stage' | 'details' | 'has_cause'>> & {
  readonly tests?: readonly string[];
};

export function define<Facts extends object = object>(entry: Entry<Facts>): Entry<Facts> {
  return entry;
}
