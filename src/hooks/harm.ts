// What a failing receipt says of the agent's part in the failure.
import { hasTrait } from '../findings/catalogue.js';
import { digestOf } from '../lib/digest.js';
import type { CheckResult, Receipt } from '../model/receipt.js';
import { notableEdits } from '../render/edits.js';
import { failingTests, failsOnBase, tellingRuns } from '../render/failures.js';

/** Whether the change broke something. `unknown` is doubt, as when only exit codes were seen. */
export type Breakage = 'none' | 'unknown' | 'shown';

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
