import { createHash } from 'node:crypto';
import { group, setFailed, setOutput, setSecret } from '@actions/core';
import { CountercheckError, errorCode, explainError } from '../core/errors.js';
import type { Environment } from '../core/host.js';
import type { Receipt } from '../core/receipt.js';
import { oneLine, truncate } from '../core/text.js';
import { describeHost } from '../engine/host.js';
import type { VerifyResult } from '../engine/request.js';
import { verify } from '../engine/verify.js';
import { basicCredential } from '../git/commits.js';
import { openRepository } from '../git/repository.js';
import { renderMarkdown, renderMarkdownError } from '../render/markdown.js';
import { headline } from '../render/wording.js';
import { uploadReceipt } from './artifact.js';
import { findCommits } from './base.js';
import { type CommentTarget, keepComment } from './comment.js';
import { claimOf, readEvent, type WorkflowEvent } from './event.js';
import { type Inputs, readInputs } from './inputs.js';
import { logProgress, logReceipt } from './log.js';
import { writeSummary } from './summary.js';

const TOKEN_VARIABLES = ['ACTIONS_RUNTIME_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_TOKEN', 'GITHUB_TOKEN'];

export async function runAction(env: Environment): Promise<void> {
  const event = readEvent(env);
  const inputs = readInputs(env);
  const result = await untilCancelled((signal) => verifyCheckout(env, event, inputs, signal)).catch(
    async (error: unknown) => {
      if (errorCode(error) !== 'cancelled') await publishError(event, inputs, error);
      throw error;
    },
  );
  await publish(event, inputs, result);
  gate(result.receipt, inputs.failOn);
}

async function verifyCheckout(
  env: Environment,
  event: WorkflowEvent,
  inputs: Inputs,
  signal: AbortSignal,
): Promise<VerifyResult> {
  const secrets = maskSecrets(env, inputs.token);
  const host = describeHost(env);
  const repository = await openCheckout(inputs.workingDirectory, env);
  const access = { serverUrl: event.serverUrl, token: inputs.token };
  const commits = await findCommits(repository, event, inputs.base, access);
  return verify(
    {
      repo: inputs.workingDirectory,
      ...commits,
      claim: inputs.claim ?? claimOf(event.pullRequest),
      agent: inputs.agent,
      cost: inputs.cost,
      acceptances: [],
      sandbox: inputs.sandbox,
      requireClean: false,
      fresh: true,
      secrets,
      onProgress: logProgress,
      signal,
    },
    host,
  );
}

function maskSecrets(env: Environment, token: string): string[] {
  const secrets = [
    ...(token ? [token, basicCredential(token)] : []),
    ...TOKEN_VARIABLES.flatMap((name) => env[name] || []),
  ];
  secrets.forEach(setSecret);
  return secrets;
}

async function openCheckout(folder: string, env: Environment): ReturnType<typeof openRepository> {
  try {
    return await openRepository(folder, env);
  } catch (error) {
    if (errorCode(error) !== 'no_repository') throw error;
    throw new CountercheckError(
      'no_repository',
      `${explainError(error)} In a workflow, put actions/checkout before this step, and point \`working-directory\` at its \`path\`.`,
      error,
    );
  }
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

async function publish(event: WorkflowEvent, inputs: Inputs, result: VerifyResult): Promise<void> {
  const { receipt, receiptPath } = result;
  logReceipt(receipt);
  const receiptUrl = await group('Upload the receipt', () => uploadReceipt(event, result, { key: commentKey(event, inputs), label: inputs.label, acceptFromAuthor: inputs.acceptFromAuthor, isAdoption: false }));
  const markdown = renderMarkdown(receipt, { receiptUrl, runUrl: event.runUrl });
  await writeSummary(markdown);
  const target = commentTarget(event, inputs);
  if (target) await keepComment(event, inputs, target, markdown, { create: true });
  setOutput('verdict', receipt.verdict);
  setOutput('receipt-id', receipt.id);
  setOutput('receipt-path', receiptPath);
}

/** An earlier commit's verdict must not be left standing as if it were this one's. */
async function publishError(event: WorkflowEvent, inputs: Inputs, error: unknown): Promise<void> {
  const run = { head: event.pullRequest?.head.sha ?? null, runUrl: event.runUrl };
  await writeSummary(renderMarkdownError({ ...run, message: explainError(error) }));
  // The runner masks secrets in logs and summaries but not in comments, so the message stays out.
  const target = commentTarget(event, inputs);
  if (target) await keepComment(event, inputs, target, renderMarkdownError({ ...run, message: null }), {
    create: false,
  });
}

function commentKey(event: WorkflowEvent, inputs: Inputs): string {
  return createHash('sha256').update(event.step).update(inputs.variant).digest('hex').slice(0, 16);
}

function commentTarget(event: WorkflowEvent, inputs: Inputs): CommentTarget | null {
  const { pullRequest: pull, runId, runAttempt } = event;
  const key = commentKey(event, inputs);
  return pull && { pullNumber: pull.number, headSha: pull.head.sha, key, runId, runAttempt };
}

function gate(receipt: Receipt, failOn: Inputs['failOn']): void {
  if (receipt.verdict === 'verified' || failOn === 'never') return;
  if (receipt.verdict === 'unverified' && failOn === 'failed') return;
  const reasons = receipt.reasons.map((reason) => truncate(oneLine(reason.message), 500));
  setFailed(`Countercheck: ${headline(receipt)}: ${reasons.slice(0, 5).join('; ')}`);
}
