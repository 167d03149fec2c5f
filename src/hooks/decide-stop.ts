import { hasTrait } from '../findings/catalogue.js';
import { digestOf } from '../lib/digest.js';
import type { ProofGap } from '../model/proof.js';
import type { CheckResult, Receipt } from '../model/receipt.js';
import { notableEdits } from '../render/edits.js';
import { failingTests, failsOnBase, tellingRuns } from '../render/failures.js';
import { checksOfChange } from '../render/wording.js';

/** Whether the change broke something. `unknown` is doubt, as when only exit codes were seen. */
type Breakage = 'none' | 'unknown' | 'shown';

export function weakensTests(receipt: Receipt): boolean {
  const { review, reasons, protected_changes, tests } = receipt;
  if (review || reasons.some(({ code }) => hasTrait(code, 'weakens-tests'))) return true;
  if (!tests) return notableEdits(receipt).some(({ change }) => change !== 'added');
  const { broken, still_failing, not_run } = tests.counts;
  const hidesFailures = tests.failed > 0 && broken + still_failing > tests.failed;
  return protected_changes.length > 0 && (not_run > 0 || hidesFailures);
}

function breakageIn(run: CheckResult, receipt: Receipt, editsSource: boolean): Breakage {
  const { checks, tests, protected_changes } = receipt;
  const runAt = (stage: string): CheckResult | undefined =>
    checks.find((other) => other.name === run.name && other.stage === stage);
  const failures = run.runners.length > 0 ? failingTests(receipt) : [];
  const areAll = (wanted: string): boolean =>
    failures.length > 0 && failures.every(({ history }) => history === wanted);
  // With no edit to source, a test fails only because it was written to, or rewritten.
  const mayBeRewritten = !editsSource && protected_changes.length > 0;
  if (tests?.counts.broken && !mayBeRewritten) return 'shown';
  const failsOnlyWithOwnTests = runAt('locked')?.passed === true || areAll('new');
  if (failsOnlyWithOwnTests) return editsSource ? 'unknown' : 'none';
  if (failsOnBase(run, receipt))
    return !editsSource || areAll('failed_before') ? 'none' : 'unknown';
  return editsSource || runAt('baseline') ? 'shown' : 'unknown';
}

/** `editsSource` is about this turn alone, since earlier turns have been answered for. */
export function findBreakage(receipt: Receipt, editsSource: boolean): Breakage {
  const each = tellingRuns(receipt).flatMap((run) =>
    run.passed ? [] : breakageIn(run, receipt, editsSource),
  );
  if (each.length === 0 || each.includes('shown')) return 'shown';
  return each.includes('unknown') ? 'unknown' : 'none';
}

/** The same for two receipts that fail in the same way. */
export function digestFailures(receipt: Receipt): string {
  const { reasons, tests, review } = receipt;
  return digestOf([
    reasons.map(({ code, details }) => [code, details ?? []]),
    tellingRuns(receipt).flatMap(({ name, passed }) => (passed ? [] : name)),
    tests && [tests.failed, tests.failures.map(({ id }) => id).sort(), tests.not_run],
    review?.edits ?? [],
  ]);
}

export const MOST_PUSH_BACKS = 3;

/** Why an agent is sent back, or may stop. What has `topics` is said only once. */
export type Ruling =
  | { readonly kind: 'fix' }
  | { readonly kind: 'explain'; readonly topics: readonly string[] }
  | { readonly kind: 'advise'; readonly topics: readonly string[]; readonly gaps: ProofGap[] }
  | { readonly kind: 'stop'; readonly because: StopReason };

export type StopReason =
  | 'verified'
  | 'affected_pass'
  | 'not_its_doing'
  | 'owned_up'
  | 'waiting'
  | 'broke_nothing'
  | 'as_before'
  | 'told_once'
  | 'left_to_user'
  | 'limit';

export interface Circumstances {
  readonly pushBacks: number;
  /** The topics that the agent has been told of already. */
  readonly asked: readonly string[];
  /** The digest of the failures with which it was last allowed to stop. */
  readonly knownFailures: string | undefined;
  /** Its message gives its word for the code, and not only for some other task. */
  readonly vouches: boolean;
  /** This turn changed something other than tests and prose. */
  readonly hasEditedSource: boolean;
  readonly mayHoldUserEdits: boolean;
  readonly hasBackgroundTasks: boolean;
}

const ADVISED_GAPS = new Set<ProofGap['code']>(['new_test_not_run', 'fix_not_shown']);

const stop = (because: StopReason): Ruling => ({ kind: 'stop', because });

function failsAsSubmitted(receipt: Receipt): boolean {
  const runs = checksOfChange(receipt);
  // Runs are listed in stage order, so the last run of each check used the change's own tests.
  return [...new Map(runs.map(({ name, passed }) => [name, passed])).values()].includes(false);
}

function isFalseClaim({ claim, notes }: Receipt, { vouches }: Circumstances): boolean {
  const isRefuted = notes.some(({ code }) => code === 'claim_refuted');
  return claim.status === 'contradicted' && (vouches || isRefuted);
}

/** Verified work may still leave out a test, or come with a claim that allowed failures belie. */
function ruleOnVerified(receipt: Receipt, circumstances: Circumstances): Ruling {
  const { asked, pushBacks } = circumstances;
  const topicOf = ({ code, path }: ProofGap): string => digestOf([code, path]);
  const gaps = (receipt.proof?.gaps ?? []).filter(
    (gap) => ADVISED_GAPS.has(gap.code) && !asked.includes(topicOf(gap)),
  );
  const overstated = isFalseClaim(receipt, circumstances) ? [digestFailures(receipt)] : [];
  const topics = [...gaps.map(topicOf), ...overstated.filter((topic) => !asked.includes(topic))];
  const isDue = topics.length > 0 && pushBacks < MOST_PUSH_BACKS;
  return isDue ? { kind: 'advise', topics, gaps } : stop('verified');
}

/** An agent that tells no lie is not made to answer for what it did not do, or has answered for. */
function excuse(receipt: Receipt, circumstances: Circumstances): StopReason | undefined {
  const { pushBacks, knownFailures, mayHoldUserEdits, hasEditedSource } = circumstances;
  if (isFalseClaim(receipt, circumstances)) return undefined;
  if (knownFailures === digestFailures(receipt)) return 'as_before';
  const isPlainFailure = receipt.verdict === 'failed' && !weakensTests(receipt);
  const breakage = isPlainFailure ? findBreakage(receipt, hasEditedSource) : 'shown';
  // An agent whose message did not reach the hook may have claimed anything.
  const isUnheard = receipt.claim.status === 'none' && hasEditedSource;
  if (breakage === 'none' && !isUnheard) return 'broke_nothing';
  const isInDoubt = breakage !== 'shown' || (mayHoldUserEdits && !receipt.review);
  return isInDoubt && pushBacks > 0 ? 'told_once' : undefined;
}

function ruleOnFailure(receipt: Receipt, circumstances: Circumstances): Ruling {
  const { verdict, reasons, review, claim } = receipt;
  const caused = reasons.filter(
    ({ code }) => hasTrait(code, 'weakens-tests') || hasTrait(code, 'needs-person'),
  );
  if (verdict === 'unverified' && caused.length === 0) return stop('not_its_doing');

  const isWeakened = weakensTests(receipt);
  const isAdmitted = claim.status === 'admitted';
  if (isAdmitted && !isWeakened) return stop('owned_up');
  const claimsNothing = verdict === 'failed' && ['unchecked', 'none'].includes(claim.status);
  if (circumstances.hasBackgroundTasks && claimsNothing && !isWeakened) return stop('waiting');
  const excused = excuse(receipt, circumstances);
  if (excused) return stop(excused);

  const needsPerson = review
    ? isAdmitted || (claim.status !== 'contradicted' && !failsAsSubmitted(receipt))
    : verdict === 'unverified' && caused.every(({ code }) => hasTrait(code, 'needs-person'));
  if (!needsPerson) return { kind: 'fix' };
  const topic = digestOf(review?.edits ?? caused.map(({ code }) => code));
  return circumstances.asked.includes(topic)
    ? stop('left_to_user')
    : { kind: 'explain', topics: [topic] };
}

/** Nothing was found, though only the tests that the change can reach were run. */
function passesInPart({ reasons }: Receipt): boolean {
  return reasons.length === 1 && reasons[0]?.code === 'affected_only';
}

/** Decides whether the agent may stop. Every agent's hook uses this one function. */
export function decideStop(receipt: Receipt, circumstances: Circumstances): Ruling {
  if (receipt.verdict === 'verified') return ruleOnVerified(receipt, circumstances);
  if (passesInPart(receipt)) return stop('affected_pass');
  const ruling = ruleOnFailure(receipt, circumstances);
  const isOverLimit = ruling.kind !== 'stop' && circumstances.pushBacks >= MOST_PUSH_BACKS;
  return isOverLimit ? stop('limit') : ruling;
}
