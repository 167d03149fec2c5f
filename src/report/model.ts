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

interface Fact {
  readonly label: string;
  readonly value: string;
  readonly isCode?: boolean;
}

/** Text of several lines, under a title that opens it. */
export interface Fold {
  /** Output opens at its end, where a runner sums up. */
  readonly kind: 'output' | 'message' | 'diff';
  readonly tone: Tone;
  readonly title: string;
  readonly note: string;
  readonly command?: string;
  readonly text: string;
  readonly isOpen: boolean;
}

/** The changed lines of a file, under a title that opens them. */
export interface Source extends Pick<Fold, 'tone' | 'title' | 'note' | 'isOpen'> {
  readonly kind: 'source';
  readonly lines: readonly ProofLine[];
}

export type Block =
  | Fold
  | Source
  | { readonly kind: 'quote'; readonly text: string }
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

/** Lets a list leave an entry out with `condition && entry`. */
type Maybe<T> = T | false | null | undefined;

function present<T extends object>(entries: readonly Maybe<T>[]): T[] {
  return entries.flatMap((entry) => entry || []);
}

/** One section, or none if it has nothing to say. */
export function section(title: string, entries: readonly Maybe<Block>[]): Section[] {
  const blocks = present(entries);
  return blocks.length > 0 ? [{ title, blocks }] : [];
}

export function line(tone: Tone, text: string, items: readonly string[] = []): Block {
  return { kind: 'line', tone, text, ...(items.length > 0 && { items }) };
}

/** A line of text followed by a list, or null if the list is empty. */
export function listed(tone: Tone, text: string, items: readonly string[]): Block | null {
  return items.length > 0 ? line(tone, text, items) : null;
}

/** The facts that have a value. */
export function facts(entries: readonly [string, string | null, 'code'?][]): Block {
  const known = entries.flatMap(([label, value, code]): Fact[] =>
    value ? [{ label, value, ...(code && { isCode: true }) }] : [],
  );
  return { kind: 'facts', facts: known };
}
