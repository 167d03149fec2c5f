import type { Receipt } from '../model/receipt.js';
import { testChanges } from '../render/wording.js';

/**
 * What a search looks through. It comes from the receipt's own fields, because the page's labels
 * and sentences are much the same on every run, and would match them all.
 */
export function searchTextOf(receipt: Receipt): string {
  const { claim, repo, tests, review, proof, hints, reasons, notes } = receipt;
  const parts = [
    [receipt.seal, repo.base_ref, repo.base, repo.head, repo.pull_request_head, repo.tree],
    claim.text,
    [...reasons, ...notes].flatMap(({ message, details = [] }) => [message, ...details]),
    receipt.protected_changes.map(({ path }) => path),
    review && [...review.edits.map(({ path }) => path), ...review.failing_tests, ...review.not_run],
    tests && testChanges(tests).flatMap(({ ids }) => ids),
    tests?.failures.map(({ id }) => id),
    proof && [...proof.files.map(({ path }) => path), ...proof.red_to_green],
    proof?.gaps.map(({ path }) => path),
    hints.flatMap(({ path, message }) => [path, message]),
    [...receipt.setup, ...receipt.checks].map(({ name }) => name),
    receipt.skipped_checks,
  ];
  return [...new Set(parts.flat())].join('\n');
}
