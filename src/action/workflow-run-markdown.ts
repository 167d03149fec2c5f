import { renderMarkdown } from '../render/markdown/comment.js';
import type { RunReceipt } from './workflow-run-receipts.js';

/** How a workflow run ended according to GitHub, which a pull request's artifacts cannot alter. */
export interface RunConclusion {
  readonly passed: boolean;
  readonly headSha: string;
  readonly runUrl: string;
}

/** A pull request can forge its receipt, so a passing receipt from a failed run is not shown. */
export function renderRelayed(found: RunReceipt, outcome: RunConclusion): string {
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
    acceptOnApproval: context.acceptOnApproval,
    isAdoption: context.isAdoption && outcome.passed,
    canAccept: true,
    acceptNotes: context.acceptNotes,
  });
  return `${markdown}\n\n<sub>The run ${passedOrFailed(outcome)}. The details come from a receipt that the pull request's own run uploaded.</sub>`;
}

export function renderWithoutReceipt(
  outcome: RunConclusion,
  { hasOthers }: { hasOthers: boolean },
): string {
  return renderPlain(
    outcome,
    hasOthers
      ? "The receipts that it left are in Countercheck's other comments."
      : 'It left no usable receipt, so there is no verdict to show.',
  );
}

function renderPlain(outcome: RunConclusion, detail: string): string {
  // A pass with no receipt gets no tick: the pull request may have dropped the step.
  const title = `### ${outcome.passed ? '⚠️' : '❌'} Countercheck: the run ${passedOrFailed(outcome)}`;
  return `${title}\n\n[The run](${outcome.runUrl}) on commit \`${outcome.headSha.slice(0, 7)}\` ${passedOrFailed(outcome)}. ${detail}`;
}

function passedOrFailed({ passed }: RunConclusion): string {
  return passed ? 'passed' : 'failed';
}
