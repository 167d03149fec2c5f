import { info, warning } from '@actions/core';
import * as z from 'zod';
import { sha256 } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import type { Receipt } from '../model/receipt.js';
import { renderMarkdown } from '../render/markdown/comment.js';
import { type Client, createClient, remedy, shortMessage } from './client.js';
import { keepComment, listComments } from './comment.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';
import { MOST_ARTIFACTS, readRunReceipts, type RunReceipt } from './receipt-artifact.js';

/** How a workflow run ended according to GitHub, which a pull request's artifacts cannot alter. */
interface RunConclusion {
  readonly passed: boolean;
  readonly headSha: string;
  readonly runUrl: string;
}

/** A pull request can forge its receipt, so a passing receipt from a failed run is not shown. */
function renderRelayed(found: RunReceipt, outcome: RunConclusion): string {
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

function renderWithoutReceipt(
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

/** Any other conclusion, such as `cancelled` or `skipped`, says nothing about the change. */
const DECISIVE = ['success', 'failure', 'timed_out'];

const workflowRun = z.object({
  id: z.number(),
  run_attempt: z.number().default(1),
  workflow_id: z.number(),
  event: z.string(),
  conclusion: z.string().nullable(),
  head_sha: z.string().regex(/^[0-9a-f]{40,64}$/),
  head_branch: z.string().nullable(),
  head_repository: z.object({ id: z.number(), owner: z.object({ login: z.string() }) }).nullable(),
});

type WorkflowRun = z.infer<typeof workflowRun>;

/** Posts the comment for a finished run that had a read-only token. Runs none of the change's code. */
export async function relayComment(event: WorkflowEvent, inputs: Inputs): Promise<void> {
  const run = readRun(event);
  if (!inputs.comment || run.event !== 'pull_request' || !DECISIVE.includes(run.conclusion ?? '')) {
    info('Nothing to post: that takes a pull request run that passed or failed, and `comment` on.');
    return;
  }
  try {
    const client = createClient(event, inputs.token);
    const pullNumber = await findPullRequest(client, event, run);
    if (pullNumber !== null) await postComments(client, event, inputs, run, pullNumber);
  } catch (error) {
    warning(
      `The comment could not be posted (${shortMessage(error)}). ${remedy(error, 'pull-requests: write')}`,
    );
  }
}

function readRun(event: WorkflowEvent): WorkflowRun {
  const run = workflowRun.safeParse(event.payload.workflow_run);
  if (run.success) return run.data;
  throw new CountercheckError(
    'bad_event',
    `The \`workflow_run\` event does not describe a run (${shortMessage(z.prettifyError(run.error))}). Make sure that no earlier step changes it, then re-run the job.`,
  );
}

/**
 * Finds the run's pull request by its branch and commit. The event does not name one for a fork,
 * and a number taken from an artifact could be forged.
 */
async function findPullRequest(
  client: Client,
  { owner, repo }: WorkflowEvent,
  { head_repository: source, head_branch, head_sha }: WorkflowRun,
): Promise<number | null> {
  const fromBranch =
    source && head_branch
      ? await client.paginate(client.rest.pulls.list, {
          owner,
          repo,
          state: 'open',
          head: `${source.owner.login}:${head_branch}`,
          per_page: 100,
        })
      : [];
  // The repository of a deleted fork is null, whatever the client's types say.
  const isSource = (head: { id: number } | null): boolean => head?.id === source?.id;
  const [pull, ...others] = fromBranch.filter(
    ({ head }) => head.sha === head_sha && isSource(head.repo),
  );
  if (pull && others.length === 0) return pull.number;
  if (pull) {
    warning(
      "Several open pull requests share this branch, and the run does not say which it judged, so no comment is posted. See each one's job summary.",
    );
  } else {
    info(`Nothing to post: no open pull request is at ${head_sha.slice(0, 7)} any more.`);
  }
  return null;
}

async function postComments(
  client: Client,
  event: WorkflowEvent,
  inputs: Inputs,
  run: WorkflowRun,
  pullNumber: number,
): Promise<void> {
  const { owner, repo, serverUrl } = event;
  const target = { pullNumber, headSha: run.head_sha, runId: run.id, runAttempt: run.run_attempt };
  const post = (key: string, markdown: string, create: boolean, receipt?: Receipt): Promise<void> =>
    keepComment(event, inputs, { ...target, key }, `${markdown}\n\n${tag(run)}${key} -->`, {
      create,
      receipt,
    });
  const outcome: RunConclusion = {
    passed: run.conclusion === 'success',
    headSha: run.head_sha,
    runUrl: `${serverUrl}/${owner}/${repo}/actions/runs/${run.id}`,
  };

  const receipts = await readRunReceipts(client, { owner, repo, ...target });
  const earlier = await findEarlierKeys(client, event, run, pullNumber);
  for (const found of receipts)
    await post(found.context.key, renderRelayed(found, outcome), true, found.receipt);

  // An earlier run's verdict must not be left standing as if it were this one's.
  const stale = earlier.filter((key) => !receipts.some(({ context }) => context.key === key));
  const plain = renderWithoutReceipt(outcome, { hasOthers: receipts.length > 0 });
  if (receipts.length === 0)
    await post(stale.shift() ?? sha256(tag(run)).slice(0, 16), plain, true);
  for (const key of stale) await post(key, plain, false);
}

/** Starts the last line of each comment that is posted for this run's workflow. */
function tag(run: WorkflowRun): string {
  return `<!-- countercheck-relay:${run.workflow_id}:`;
}

/**
 * The keys of the comments posted for this workflow's earlier runs. A forged tag is harmless,
 * because `keepComment` edits only its own comments.
 */
async function findEarlierKeys(
  client: Client,
  event: WorkflowEvent,
  run: WorkflowRun,
  pullNumber: number,
): Promise<string[]> {
  const lastLine = new RegExp(`\n${tag(run)}([0-9a-f]{16}) -->$`);
  const comments = await listComments(client, event, pullNumber);
  const keys = comments.flatMap(({ body }) => lastLine.exec(body ?? '')?.[1] ?? []);
  return [...new Set(keys)].slice(0, MOST_ARTIFACTS);
}
