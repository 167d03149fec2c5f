import type { ClaimStatus, Receipt, Verdict } from '../core/receipt.js';

export type Headline = Verdict | 'needs review';

/** An honest rename or snapshot update is not called a failure, though the exit code stays. */
export function headline(receipt: Receipt): Headline {
  return receipt.claim.status === 'needs_review' ? 'needs review' : receipt.verdict;
}

const CLAIM_STATUSES: Record<ClaimStatus, string> = {
  supported: 'SUPPORTED by evidence',
  admitted: 'ADMITTED: it owns up to failing or unfinished work',
  needs_review: 'NEEDS REVIEW: it holds only with the edited tests',
  contradicted: 'CONTRADICTED by evidence',
  unchecked: 'UNCHECKED: this run neither proves nor refutes it',
  none: 'no claim was made',
};

export function describeClaimStatus(status: ClaimStatus): string {
  return CLAIM_STATUSES[status];
}

export function formatCost(cost: NonNullable<Receipt['cost']>): string {
  return `$${cost.usd.toFixed(4)} (${cost.source})`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
