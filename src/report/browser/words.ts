import type { ClaimStatus } from '../../model/receipt.js';
import type { Outcome, Run, Tone } from '../model.js';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  verified: 'Verified',
  'needs review': 'Needs review',
  unverified: 'Unverified',
  failed: 'Failed',
  edited: 'Edited',
};
export const OUTCOMES = Object.keys(OUTCOME_NAMES) as Outcome[];

export const CLAIM_NAMES: Record<ClaimStatus, string> = {
  supported: 'Supported',
  contradicted: 'Contradicted',
  needs_review: 'Needs review',
  admitted: 'Admitted',
  unchecked: 'Unchecked',
  none: 'No claim',
};

export const PROOF_LABELS: Record<NonNullable<Run['proof']>, [Tone, string]> = {
  proven: ['good', 'Proven'],
  partial: ['doubt', 'Partly proven'],
  unproven: ['doubt', 'Unproven'],
  nothing_to_prove: ['plain', 'Nothing to prove'],
  not_measured: ['plain', 'Proof not measured'],
};

export const UNNAMED_AGENT = 'Not named';

export function outcomeClass(outcome: Outcome): string {
  return outcome.replace(' ', '-');
}

const whole = new Intl.NumberFormat('en-US');
const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export function number(value: number): string {
  return whole.format(value);
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Formats a cost. One above zero is never rounded down to zero. */
export function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? '<$0.01' : money.format(usd);
}

/** Formats a share. It reads 0% or 100% only if it is exactly that. */
export function percent(part: number, all: number): string {
  const rounded = Math.round((100 * part) / all);
  if (rounded === 0 && part > 0) return '<1%';
  return rounded === 100 && part < all ? '>99%' : `${rounded}%`;
}

export const DAY = { month: 'short', day: 'numeric' } as const;
export const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

/** A date format in the reader's language and time zone. */
export function dateFormat(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(undefined, options);
}

export const fullDate = dateFormat({ year: 'numeric', ...DAY });
export const clockTime = dateFormat(CLOCK);
