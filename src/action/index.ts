import { group, info, setFailed, setOutput, summary, warning } from '@actions/core';
import { CountercheckError, errorCode, explainError } from '../lib/errors.js';
import type { Environment } from '../lib/host.js';
import { oneLine, printable } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { describeReceipt } from '../render/headline.js';
import { withoutWorkflowCommands } from '../render/log.js';
import { renderMarkdown, renderMarkdownError } from '../render/markdown/comment.js';
import { describeShard, renderText } from '../render/text.js';
import { headline } from '../render/wording.js';
import { annotate, withoutCommands } from './annotations.js';
import { type Context, createClient, shortMessage } from './client.js';
import { commentKey, keepComment } from './comment.js';
import { readEvent, urlOfRun } from './event.js';
import { type Inputs, maskSecrets, readInputs, redact } from './inputs.js';
import { contributeShard, judgeCheckout, type Judgement } from './judge.js';
import { uploadReceipt } from './receipt-artifact.js';
import { warnOfWeakSandbox } from './sandbox.js';
import { relayComment } from './workflow-run.js';

async function runAction(env: Environment): Promise<void> {
  const event = readEvent(env);
  const inputs = readInputs(env);
  const [owner = '', repo = ''] = event.repository.split('/');
  const client = createClient(env.GITHUB_API_URL || 'https://api.github.com', inputs.token);
  const secrets = maskSecrets(env, inputs);
  const context: Context = { env, event, inputs, client, repo: { owner, repo }, secrets };
  // This event has a write token even for a fork's pull request, so none of its code is run.
  if (event.name === 'workflow_run' || inputs.relayRun) return relayComment(context);
  // Its text can still be edited, and the checkout is then the base branch.
  if (event.pullRequest?.merged) {
    info('This pull request is merged already, so its verdict is left as it is.');
    return;
  }

  const { shard } = inputs;
  if (shard) {
    await untilCancelled((signal) => contributeShard(context, shard, signal));
    info(`${describeShard(shard)} The job with \`gather: true\` gives it.`);
    return;
  }
  const judgement = await untilCancelled((signal) => judgeCheckout(context, signal)).catch(
    async (error: unknown) => {
      if (errorCode(error) !== 'cancelled') await publishError(context, explainError(error));
      throw error;
    },
  );
  warnOfWeakSandbox(judgement.receipt.sandbox);
  await publish(context, judgement);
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

async function publish(context: Context, judgement: Judgement): Promise<void> {
  const { event, inputs, secrets } = context;
  const { receipt, receiptPath, isAdoption, acceptNotes } = judgement;
  const { label, acceptFromAuthor, acceptOnApproval } = inputs;
  const canAccept = event.pullRequest !== null;
  // Nobody can run `show --full` on a runner, so the log has everything.
  const notes = [...(canAccept ? howToAccept(receipt) : []), ...acceptNotes].map(oneLine);
  const log = [renderText(receipt, { color: true, full: true }), ...notes].join('\n');
  info(withoutWorkflowCommands(log).trimEnd());

  const settings = { label, acceptFromAuthor, acceptOnApproval, isAdoption, acceptNotes };
  const receiptUrl = await group('Upload the receipt', () =>
    uploadReceipt(event, judgement, { key: commentKey(context), ...settings }),
  );
  const options = { ...settings, label: label ?? '', canAccept, receiptUrl };
  const markdown = redact(
    renderMarkdown(receipt, { ...options, runUrl: urlOfRun(event) }),
    secrets,
  );
  await writeSummary(markdown);
  await comment(context, markdown, receipt);

  setOutput('verdict', receipt.verdict);
  setOutput('proof', receipt.proof?.status ?? 'not_measured');
  setOutput('receipt-id', receipt.id);
  setOutput('receipt-path', receiptPath);
}

/** The receipt in the log suggests `--accept`, which a workflow cannot pass. */
function howToAccept({ review, check_file }: Receipt): string[] {
  if (!review || review.accepted || !check_file.locked) return [];
  return [`On a pull request, accept with the comment: /countercheck accept ${review.digest}`];
}

/** Reports an error in the summary, and replaces an earlier commit's verdict in the comment. */
async function publishError(context: Context, message: string): Promise<void> {
  const { event, secrets } = context;
  const run = { head: event.pullRequest?.head.sha ?? null, runUrl: urlOfRun(event) };
  await writeSummary(renderMarkdownError({ ...run, message: redact(message, secrets) }));
  // The runner masks a workflow's other secrets in summaries but not in comments.
  await comment(context, renderMarkdownError({ ...run, message: null }));
}

/** Without a receipt, no new comment is made. */
async function comment(context: Context, markdown: string, receipt?: Receipt): Promise<void> {
  const { pullRequest: pull, runId, runAttempt } = context.event;
  if (!pull) return;
  const target = { pullNumber: pull.number, headSha: pull.head.sha, runId, runAttempt };
  const options = { create: receipt !== undefined, receipt };
  await keepComment(context, { ...target, key: commentKey(context) }, markdown, options);
}

async function writeSummary(markdown: string): Promise<void> {
  try {
    await summary.addRaw(markdown, true).write();
  } catch (error) {
    warning(
      `The job summary could not be written (${shortMessage(error)}). The result is in this log.`,
    );
  }
}

function gate({ receipt, isAdoption }: Judgement, failOn: Inputs['failOn']): void {
  if (receipt.verdict === 'verified' || failOn === 'never' || isAdoption) return;
  if (receipt.verdict === 'unverified' && failOn === 'failed') return;
  const { sentence } = describeReceipt(receipt);
  const message = `Countercheck: ${headline(receipt)}: ${sentence} The job summary says what to do next.`;
  setFailed(withoutCommands(message));
}

await runAction(process.env).catch((error: unknown) => {
  setFailed(printable(explainError(error)));
});
