// What the page's script is given. All wording is done by then; every string is still untrusted.
import type { Proof, ProofLine } from '../model/proof.js';
import type { ClaimStatus, Verdict } from '../model/receipt.js';

export type Outcome = Verdict | 'needs review' | 'edited';
export type Tone = 'good' | 'bad' | 'doubt' | 'plain';

export interface Cost {
  /** What this run adds to the total. */
  readonly usd: number;
  /** What its session had cost before, which other runs count. */
  readonly earlierUsd: number;
  readonly isEstimate: boolean;
}

/** A run as the list, the chart and the agents' records need it. */
export interface Run {
  /** The receipt's id; for an edited one, whose id proves nothing, the name of its file. */
  readonly id: string;
  /** The id that an edited receipt gives itself, which a link to it would hold. */
  readonly statedId?: string;
  readonly outcome: Outcome;
  readonly time: number | null;
  /** The leading sentence, with the claim under it. */
  readonly title: string;
  readonly subtitle: string;
  readonly claim: ClaimStatus;
  readonly agent: string | null;
  readonly model: string | null;
  readonly cost: Cost | null;
  /** Null if the row has nothing to say about proof. */
  readonly proof: Proof['status'] | null;
  readonly fixed: number;
  readonly broken: number;
  /** The run's index among the packed details and search texts. */
  readonly slot: number;
}

export interface PageIndex {
  readonly project: string;
  readonly writtenAt: number;
  readonly version: string;
  /** How many runs each pack holds. */
  readonly packSize: number;
  /** Newest first. */
  readonly runs: readonly Run[];
  readonly unreadable: readonly { readonly name: string; readonly problem: string }[];
}

export type Fact = readonly [label: string, value: string | null, style?: 'code'];

/** Text of several lines, under a title that opens it. */
export interface Fold {
  /** Output opens at its end, where a runner sums up. */
  readonly kind: 'output' | 'message' | 'prose';
  readonly tone: Tone;
  readonly title: string;
  readonly note: string;
  readonly command?: string;
  readonly text: string;
  readonly isOpen: boolean;
}

/** A line of a diff. A removed line has its old number. */
export interface Row {
  readonly sign: '+' | '-' | ' ';
  readonly line: number | null;
  readonly text: string;
  state?: ProofLine['state'];
  /** What is wrong with the line, set under it. */
  notes?: readonly string[];
  readonly isFolded?: boolean;
}

/** Rows that follow each other, under the name of their function if they have one. */
export interface Excerpt {
  readonly title: string;
  readonly rows: readonly Row[];
  /** The last excerpts of a file may be folded together. */
  readonly isFolded?: boolean;
}

/** The diff of a file, under a title that opens it. */
export interface Code extends Pick<Fold, 'tone' | 'title' | 'note' | 'isOpen'> {
  readonly kind: 'code';
  readonly excerpts: readonly Excerpt[];
}

export type Block =
  | Fold
  | Code
  | { readonly kind: 'quote'; readonly text: string; readonly marked: string }
  | { readonly kind: 'facts'; readonly facts: readonly Fact[] }
  | {
      readonly kind: 'line';
      readonly tone: Tone;
      /** Words between backticks are set as code. */
      readonly text: string;
      /** Names or lines of evidence, set as code under the text. */
      readonly items?: readonly string[];
    };

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
}

/** What an opened run shows: its findings, and beside them how it was run. */
export interface RunDetails {
  readonly findings: readonly Section[];
  readonly context: readonly Section[];
}

/** One section, or none if it has nothing to say. An entry can be left out with `condition && entry`. */
export function section(title: string, entries: readonly (Block | false | null)[]): Section[] {
  const blocks = entries.flatMap((entry) => entry || []);
  return blocks.length > 0 ? [{ title, blocks }] : [];
}

export function line(tone: Tone, text: string, items: readonly string[] = []): Block {
  return { kind: 'line', tone, text, ...(items.length > 0 && { items }) };
}

/** A line of text over the first of `count` items, or null if there are none. */
export function listed(
  tone: Tone,
  text: string,
  items: readonly string[],
  count = items.length,
): Block | null {
  if (count === 0) return null;
  const more = count - items.length;
  return line(tone, text, more > 0 ? [...items, `… and ${more} more`] : items);
}

/** The facts that have a value. */
export function facts(entries: readonly Fact[]): Block {
  return { kind: 'facts', facts: entries.filter(([, value]) => value) };
}
