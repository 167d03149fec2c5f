import { group, info, setFailed, setOutput } from '@actions/core';
import { CountercheckError, errorCode, explainError } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { describeReceipt } from '../render/headline.js';
import { renderMarkdown, renderMarkdownError } from '../render/markdown/comment.js';
import { describeShard } from '../render/text.js';
import { headline } from '../render/wording.js';
import { annotate, withoutCommands } from './annotations.js';
import { commentKey, type CommentTarget, keepComment } from './comment.js';
import { readEvent, type WorkflowEvent } from './event.js';
import { type Inputs, readInputs } from './inputs.js';
import { contributeShard, judgeCheckout, type Judgement } from './judge.js';
import { logReceipt, writeSummary } from './log.js';
import { uploadReceipt } from './receipt-artifact.js';
import { warnOfWeakSandbox } from './sandbox.js';
import { maskSecrets, redact } from './secrets.js';
import { relayComment } from './workflow-run.js';

export async function runAction(env: Environment): Promise<void> {
  const event = readEvent(env);
  const inputs = readInputs(env);
  const secrets = maskSecrets(env, inputs);
  // This event has a write token even for a fork's pull request, so none of the change's code is
  // run.
  if (event.name === 'workflow_run') return relayComment(event, inputs);
  // Its text can still be edited, and the checkout is then the base branch.
  if (event.pullRequest?.merged) {
    info('This pull request is merged already, so its verdict is left as it is.');
    return;
  }

  const step = { env, event, inputs, secrets };
  const { shard } = inputs;
  if (shard) {
    await untilCancelled((signal) => contributeShard({ ...step, signal }, shard));
    info(`${describeShard(shard)} The job with \`gather: true\` gives it.`);
    return;
  }
  const judgement = await untilCancelled((signal) => judgeCheckout({ ...step, signal })).catch(
    async (error: unknown) => {
      const message = redact(explainError(error), secrets);
      if (errorCode(error) !== 'cancelled') await publishError(event, inputs, message);
      throw error;
    },
  );
  warnOfWeakSandbox(judgement.receipt.sandbox);
  await publish(event, inputs, judgement, secrets);
  gate(judgement, inputs.failOn);
  // Annotations come last, because GitHub shows only a step's first ten errors and warnings.
  annotate(judgement.receipt);
}

/** The runner cancels a job with SIGINT, then SIGTERM. Either must end the checks' processes. */
async function untilCancelled<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => {
    const message = 'The job was cancelled before there was a verdict. Re-run it to get one.';
    controller.abort(new CountercheckError('cancelled', message));
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
  try {
    return await work(controller.signal);
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel);
    controller.signal.throwIfAborted();
  }
}

async function publish(
  event: WorkflowEvent,
  inputs: Inputs,
  judgement: Judgement,
  secrets: readonly string[],
): Promise<void> {
  const { receipt, receiptPath, isAdoption, acceptNotes } = judgement;
  const { label, acceptFromAuthor, acceptOnApproval } = inputs;
  const target = commentTarget(event, inputs);
  logReceipt(receipt, [...(target ? howToAccept(judgement) : []), ...acceptNotes]);
  const key = commentKey(event, inputs);
  const context = { key, label, acceptFromAuthor, acceptOnApproval, isAdoption, acceptNotes };
  const receiptUrl = await group('Upload the receipt', () =>
    uploadReceipt(event, judgement, context),
  );
  const rendered = renderMarkdown(receipt, {
    receiptUrl,
    runUrl: event.runUrl,
    acceptFromAuthor,
    acceptOnApproval,
    isAdoption,
    canAccept: target !== null,
    acceptNotes,
    ...(label !== null && { label }),
  });
  const markdown = redact(rendered, secrets);
  await writeSummary(markdown);
  if (target) await keepComment(event, inputs, target, markdown, { create: true, receipt });
  setOutput('verdict', receipt.verdict);
  setOutput('proof', receipt.proof?.status ?? 'not_measured');
  setOutput('receipt-id', receipt.id);
  setOutput('receipt-path', receiptPath);
}

/**
 * The receipt in the log suggests `--accept`, which a workflow cannot pass, so this names the
 * comment.
 */
function howToAccept({ receipt: { review, check_file } }: Judgement): string[] {
  if (!review || review.accepted || !check_file.locked) return [];
  return [`On a pull request, accept with the comment: /countercheck accept ${review.digest}`];
}

/** Reports an error in the summary, and replaces an earlier commit's verdict in the comment. */
async function publishError(event: WorkflowEvent, inputs: Inputs, message: string): Promise<void> {
  const run = { head: event.pullRequest?.head.sha ?? null, runUrl: event.runUrl };
  await writeSummary(renderMarkdownError({ ...run, message }));
  // The runner masks a workflow's other secrets in summaries but not in comments.
  const markdown = renderMarkdownError({ ...run, message: null });
  const target = commentTarget(event, inputs);
  if (target) await keepComment(event, inputs, target, markdown, { create: false });
}

function commentTarget(event: WorkflowEvent, inputs: Inputs): CommentTarget | null {
  const { pullRequest: pull, runId, runAttempt } = event;
  const key = commentKey(event, inputs);
  return pull && { pullNumber: pull.number, headSha: pull.head.sha, key, runId, runAttempt };
}

function gate({ receipt, isAdoption }: Judgement, failOn: Inputs['failOn']): void {
  if (receipt.verdict === 'verified' || failOn === 'never' || isAdoption) return;
  if (receipt.verdict === 'unverified' && failOn === 'failed') return;
  const { sentence } = describeReceipt(receipt);
  setFailed(
    withoutCommands(
      `Countercheck: ${headline(receipt)}: ${sentence} The job summary says what to do next.`,
    ),
  );
}
