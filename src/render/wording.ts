import type { CheckResult, ClaimStatus, Receipt, TestSummary, Verdict } from '../model/receipt.js';
import { listSome, oneLine, truncate } from '../lib/text.js';

export type Headline = Verdict | 'needs review';

/**
 * The word that heads a result. A change that only needs review, such as a rename or a snapshot
 * update, is not called a failure, though its exit code is the same.
 */
export function headline({ review, claim, verdict }: Receipt): Headline {
  const kind = review?.accepted === false ? review.kind : undefined;
  if (kind === 'updated' || kind === 'removed') return 'needs review';
  if (kind === 'weakened' || kind === 'hidden') return verdict;
  return claim.status === 'needs_review' ? 'needs review' : verdict;
}

const CLAIM_STATUSES: Record<ClaimStatus, string> = {
  supported: 'the checks pass',
  admitted: 'ADMITTED: it owns up to failing or unfinished work',
  needs_review: 'NEEDS REVIEW: it holds only with the edited tests',
  contradicted: 'CONTRADICTED by evidence',
  unchecked: 'UNCHECKED: this run neither proves nor refutes it',
  none: 'no claim was made',
};

export function describeClaimStatus({ claim, review, reasons }: Receipt): string {
  if (claim.status === 'needs_review' && review?.kind === 'weakened')
    return 'WEAKENED: it holds only with the edited tests';
  // A review is also needed when tests vanish with no edit to them, or the base's still pass.
  const needsEdits = !!review?.edits.length && reasons.some(({ code }) => code === 'check_failed');
  return claim.status === 'needs_review' && !needsEdits
    ? 'NEEDS REVIEW: it holds only if a maintainer accepts the change'
    : CLAIM_STATUSES[claim.status];
}

const SHORTEST_OPENING = 20;

/** A claim on one line. A long one is cut to its opening and the sentence that decided its status. */
export function quoteClaim({ text, sentence }: Receipt['claim'], room: number): string {
  const lines = (text ?? '').split('\n').map(oneLine).filter(Boolean);
  // A title stays visibly apart from its body.
  const whole = lines.join(' / ');
  const deciding = oneLine(sentence ?? '');
  const start = truncate(whole, room);
  if (whole.length <= room || start.includes(deciding)) return start;
  const left = room - deciding.length - 3;
  const [opening = ''] = left < SHORTEST_OPENING ? [] : (lines[0] ?? '').split(/(?<=[.!?]) /);
  const cut = opening.length > left ? opening.slice(0, left).replace(/ \S*$/, '') : opening;
  return truncate(`${cut.toWellFormed()} … ${deciding}`.trimStart(), room);
}

/** What an acceptance without edits let through is missing proof, or else tests that vanished. */
export function waivesProof({ review }: Receipt): boolean {
  return review?.failing_checks.length === 0;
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

/** What to call the checks that run none of the change's code. */
export const INSPECTIONS = {
  forbid: 'Forbid rule',
  coverage: 'Coverage rule',
  readback: 'Read-back',
} as const;

const TREES: Partial<Record<string, string>> = {
  locked: "with the base's tests",
  submitted: 'on the change',
  baseline: 'on the base',
  retry: 'again, in case it is flaky',
  review: "with the change's tests on the base's code",
  canary: 'with a planted failure',
  proof: 'for the proof',
};

/** What a stage runs its checks on, in words that need no glossary. */
export function describeTree(stage: string): string {
  return (Object.hasOwn(TREES, stage) && TREES[stage]) || 'in another run';
}

export function describeStage(check: CheckResult, receipt: Receipt): string {
  if (receipt.setup.includes(check)) return 'during set-up';
  if (!receipt.check_file.locked) return "under the change's own check file";
  // Where no protected file changed, there is only one set of tests.
  if (check.stage === 'locked' && receipt.protected_changes.length === 0) return 'on the change';
  const hasTwin = receipt.checks.some(
    ({ name, stage }) => name === check.name && stage === 'locked',
  );
  return check.stage === 'submitted' && hasTwin
    ? "with the change's own tests"
    : describeTree(check.stage);
}

export function describeCounts({ passed, failed, skipped }: TestSummary): string {
  const others = Object.entries({ failed, skipped }).filter(([, count]) => count > 0);
  return [`${passed} passed`, ...others.map(([name, count]) => `${count} ${name}`)].join(', ');
}

const TEST_CHANGES = {
  broken: 'broken by this change',
  still_failing: 'failing before and now',
  not_run: 'no longer run',
  fixed: 'fixed (red on the base)',
  added: 'added',
} as const;

interface TestChange {
  readonly kind: keyof typeof TEST_CHANGES;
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
      kind,
      label: TEST_CHANGES[kind],
      ids: tests[kind],
      count: tests.counts[kind],
      isGood: kind === 'fixed' || kind === 'added',
    }));
}

/** The check file, or where the checks were found. */
export function describeRules({ path, origin, found_in = [] }: Receipt['check_file']): string {
  if (origin !== 'found') return path;
  return `found in ${listSome(found_in, 2) || 'the files'}`;
}

/** Where the dependencies came from; null if there are none. */
export function describeDependencies({ source, folders }: Receipt['dependencies']): string | null {
  if (source === 'none') return null;
  const from =
    source === 'setup' ? 'installed by [[setup]], in the sandbox' : 'from the working tree';
  return folders.length > 0 ? `${listSome(folders)} ${from}` : from;
}

/** Capitalises a message, unless it starts with a name. */
export function capitalise(message: string): string {
  return message.replace(/^[a-z](?=[a-z-]* )/, (letter) => letter.toUpperCase());
}

export function asSentence(message: string): string {
  return capitalise(message).replace(/(?<![.…])$/, '.');
}
