import type { CheckResult, ClaimStatus, Receipt, TestSummary, Verdict } from '../model/receipt.js';
import { listSome } from '../lib/text.js';

export type Headline = Verdict | 'needs review';

/**
 * The word that heads a result. A change that only needs review, such as a rename or a snapshot
 * update, is not called a failure, though its exit code is the same.
 */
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
  return `$${cost.usd.toFixed(4)} (${cost.source === 'agent_reported' ? 'reported by the agent' : cost.source})`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** The runs of the change itself, without those of the base and the canary. */
export function checksOfChange({ setup, checks }: Receipt): CheckResult[] {
  return [...setup, ...checks].filter(({ stage }) => stage === 'locked' || stage === 'submitted');
}

export function describeCounts({ passed, failed, skipped }: TestSummary): string {
  const others = Object.entries({ failed, skipped }).filter(([, count]) => count > 0);
  return `${[`${passed} passed`, ...others.map(([name, count]) => `${count} ${name}`)].join(', ')} as submitted`;
}

const TEST_CHANGES = {
  broken: 'broken',
  still_failing: 'still failing',
  not_run: 'no longer run',
  fixed: 'fixed (red on the base)',
  added: 'added',
} as const;

export interface TestChange {
  readonly label: string;
  readonly ids: readonly string[];
  readonly count: number;
  readonly isGood: boolean;
}

/** What became of the tests, bad news first. */
export function testChanges(tests: TestSummary): TestChange[] {
  return (Object.keys(TEST_CHANGES) as (keyof typeof TEST_CHANGES)[])
    .filter((kind) => tests.counts[kind] > 0)
    .map((kind) => ({
      label: TEST_CHANGES[kind],
      ids: tests[kind],
      count: tests.counts[kind],
      isGood: kind === 'fixed' || kind === 'added',
    }));
}

/** Where the dependencies came from; null if there are none. */
export function describeDependencies({ source, folders }: Receipt['dependencies']): string | null {
  if (source === 'none') return null;
  const from =
    source === 'setup' ? 'installed by [[setup]], in the sandbox' : 'from the working tree';
  return folders.length > 0 ? `${listSome(folders)} ${from}` : from;
}
