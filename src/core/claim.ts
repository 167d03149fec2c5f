import type { ClaimStatus, Verdict } from './receipt.js';

export interface ClaimEvidence {
  readonly verdict: Verdict;
  /** The change passes its own tests and changes source, so the test edits may be meant. */
  readonly looksIntended: boolean;
}

export function judgeClaim(claim: string | null, evidence: ClaimEvidence): ClaimStatus {
  if (claim === null) return 'none';
  if (evidence.verdict === 'verified') return 'supported';
  if (evidence.looksIntended) return 'needs_review';
  return evidence.verdict === 'failed' ? 'contradicted' : 'unchecked';
}
