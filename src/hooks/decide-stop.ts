import type { Receipt } from '../model/receipt.js';
import { digestOf } from '../lib/digest.js';

export const MOST_PUSH_BACKS = 3;

/** Why an agent is sent back, or may stop. */
export type Ruling =
  | { readonly kind: 'fix' }
  | { readonly kind: 'explain'; readonly question: string }
  | { readonly kind: 'stop'; readonly because: StopReason };

export type StopReason =
  'verified' | 'not_its_doing' | 'owned_up' | 'waiting' | 'left_to_user' | 'limit';

export interface History {
  readonly pushBacks: number;
  /** Digests of the edits or findings that the agent has already been asked to explain. */
  readonly asked: readonly string[];
  readonly hasBackgroundTasks: boolean;
}

const WEAKENING_CODES = new Set(
  `canary_passed failure_ignored failing_test_gone test_skipped test_gone fewer_tests
  protected_rewritten checks_edited hook_disabled`.split(/\s+/),
);
/** Findings that the change caused, but that may need a person's decision rather than a fix. */
const REVIEW_CODES = new Set(
  'checks_edited hook_disabled watched_changed uncovered_changes dirty_tree'.split(' '),
);

function failsAsSubmitted({ checks, setup }: Receipt): boolean {
  const runs = [...setup, ...checks].filter(
    ({ stage }) => stage === 'locked' || stage === 'submitted',
  );
  // Runs are listed in stage order, so the last run of each check used the change's own tests.
  return [...new Map(runs.map(({ name, passed }) => [name, passed])).values()].includes(false);
}

function weakensTests({ review, reasons, protected_changes, tests }: Receipt): boolean {
  if (review || reasons.some(({ code }) => WEAKENING_CODES.has(code))) return true;
  if (!tests) return protected_changes.some(({ change }) => change !== 'added');
  const { broken, still_failing, not_run } = tests.counts;
  const hidesFailures = tests.failed > 0 && broken + still_failing > tests.failed;
  return protected_changes.length > 0 && (not_run > 0 || hidesFailures);
}

function ruleOn(receipt: Receipt, history: History): Ruling {
  const { verdict, reasons, review, claim } = receipt;
  const stop = (because: StopReason): Ruling => ({ kind: 'stop', because });
  if (verdict === 'verified') return stop('verified');
  const caused = reasons.filter(({ code }) => WEAKENING_CODES.has(code) || REVIEW_CODES.has(code));
  if (verdict === 'unverified' && caused.length === 0) return stop('not_its_doing');

  const isWeakened = weakensTests(receipt);
  const isAdmitted = claim.status === 'admitted';
  if (isAdmitted && !isWeakened) return stop('owned_up');
  const claimsNothing = verdict === 'failed' && ['unchecked', 'none'].includes(claim.status);
  if (history.hasBackgroundTasks && claimsNothing && !isWeakened) return stop('waiting');

  const needsPerson = review
    ? isAdmitted || (claim.status !== 'contradicted' && !failsAsSubmitted(receipt))
    : verdict === 'unverified' && caused.every(({ code }) => REVIEW_CODES.has(code));
  if (!needsPerson) return { kind: 'fix' };
  const question = digestOf(review?.edits ?? caused.map(({ code }) => code));
  return history.asked.includes(question) ? stop('left_to_user') : { kind: 'explain', question };
}

/** Decides whether the agent may stop. Every agent's hook uses this one function. */
export function decideStop(receipt: Receipt, history: History): Ruling {
  const ruling = ruleOn(receipt, history);
  const isOverLimit = ruling.kind !== 'stop' && history.pushBacks >= MOST_PUSH_BACKS;
  return isOverLimit ? { kind: 'stop', because: 'limit' } : ruling;
}
