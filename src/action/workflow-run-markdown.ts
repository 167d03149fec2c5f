import { renderMarkdown } from '../render/markdown/comment.js';
import type { RunReceipt } from './workflow-run-receipts.js';

/** What GitHub itself says of a run. */
export interface Outcome {
  readonly passed: boolean;
  readonly headSha: string;
  readonly runUrl: string;
}

/** Anyone can seal a receipt, so one that is better news than the run's conclusion is not shown. */
export function renderRelayed(found: RunReceipt, outcome: Outcome): string {
  const { receipt, context, artifactId } = found;
  const isGoodNews = receipt.verdict === 'verified' || receipt.claim.status === 'supported';
  if (isGoodNews && !outcome.passed) {
    return renderPlain(
      outcome,
      "This job's receipt reports no fault, but a receipt cannot overrule its run. Another job or step may be the cause.",
    );
  }
  const markdown = renderMarkdown(receipt, {
    receiptUrl: `${outcome.runUrl}/artifacts/${artifactId}`,
    runUrl: outcome.runUrl,
    ...(context.label ? { label: context.label } : {}),
    acceptFromAuthor: context.acceptFromAuthor,
    isAdoption: context.isAdoption && outcome.passed,
    canAccept: true,
    acceptNotes: context.acceptNotes,
  });
  return `${markdown}\n\n<sub>The run ${word(outcome)}. The details come from a receipt that the pull request's own run uploaded.</sub>`;
}

export function renderWithoutReceipt(
  outcome: Outcome,
  { hasOthers }: { hasOthers: boolean },
): string {
  return renderPlain(
    outcome,
    hasOthers
      ? "The receipts that it left are in Countercheck's other comments."
      : 'It left no usable receipt, so there is no verdict to show.',
  );
}

function renderPlain(outcome: Outcome, detail: string): string {
  // A pass with no receipt gets no tick: the pull request may have dropped the step.
  const title = `### ${outcome.passed ? '⚠️' : '❌'} Countercheck: the run ${word(outcome)}`;
  return `${title}\n\n[The run](${outcome.runUrl}) on commit \`${outcome.headSha.slice(0, 7)}\` ${word(outcome)}. ${detail}`;
}

function word({ passed }: Outcome): string {
  return passed ? 'passed' : 'failed';
}
