import { info, warning } from '@actions/core';
import * as z from 'zod';
import { sha256 } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import type { Receipt } from '../model/receipt.js';
import { renderMarkdown } from '../render/markdown/comment.js';
import { type Context, remedy, shortMessage } from './client.js';
import { keepComment, listComments } from './comment.js';
import { urlOfRun } from './event.js';
import { MOST_ARTIFACTS, readRunReceipts, type RunReceipt } from './receipt-artifact.js';

/** How a workflow run ended according to GitHub, which a pull request's artifacts cannot alter. */
interface RunConclusion {
  readonly ending: 'passed' | 'failed';
  readonly headSha: string;
  readonly runUrl: string;
}

/** A pull request can forge its receipt, so a passing receipt from a failed run is not shown. */
function renderRelayed({ receipt, context, artifactId }: RunReceipt, run: RunConclusion): string {
  const isGoodNews = receipt.verdict === 'verified' || receipt.claim.status === 'supported';
  if (isGoodNews && run.ending === 'failed') {
    return renderPlain(
      run,
      "This job's receipt reports no fault, but a receipt cannot overrule its run. Another job or step may be the cause.",
    );
  }
  const markdown = renderMarkdown(receipt, {
    ...context,
    receiptUrl: `${run.runUrl}/artifacts/${artifactId}`,
    runUrl: run.runUrl,
    label: context.label ?? '',
    isAdoption: context.isAdoption && run.ending === 'passed',
    canAccept: true,
  });
  return `${markdown}\n\n<sub>The run ${run.ending}. The details come from a receipt that the pull request's own run uploaded.</sub>`;
}

function renderPlain({ ending, headSha, runUrl }: RunConclusion, detail: string): string {
  // A pass with no receipt gets no tick: the pull request may have dropped the step.
  const title = `### ${ending === 'passed' ? '⚠️' : '❌'} Countercheck: the run ${ending}`;
  return `${title}\n\n[The run](${runUrl}) on commit \`${headSha.slice(0, 7)}\` ${ending}. ${detail}`;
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

async function describeRun({ client, repo, event, inputs }: Context): Promise<unknown> {
  if (inputs.relayRun === null) return event.payload.workflow_run;
  try {
    return (await client.rest.actions.getWorkflowRun({ ...repo, run_id: inputs.relayRun })).data;
  } catch (error) {
    const message = `Run ${inputs.relayRun} could not be read (${shortMessage(error)}). ${remedy(error, 'actions: read')}`;
    throw new CountercheckError('bad_input', message, error);
  }
}

/** Posts the comment for a finished run that had a read-only token. Runs none of the change's code. */
export async function relayComment(context: Context): Promise<void> {
  const { inputs } = context;
  const { data: run, error: invalid } = workflowRun.safeParse(await describeRun(context));
  if (!run) {
    throw new CountercheckError(
      'bad_event',
      `The \`workflow_run\` event does not describe a run (${shortMessage(z.prettifyError(invalid))}). Make sure that no earlier step changes it, then re-run the job.`,
    );
  }
  if (!inputs.comment || run.event !== 'pull_request' || !DECISIVE.includes(run.conclusion ?? '')) {
    info('Nothing to post: that takes a pull request run that passed or failed, and `comment` on.');
    return;
  }
  try {
    const pullNumber = await findPullRequest(context, run);
    if (pullNumber !== null) await postComments(context, run, pullNumber);
  } catch (error) {
    warning(
      `The comment could not be posted (${shortMessage(error)}). ${remedy(error, 'pull-requests: write')}`,
    );
  }
}

/**
 * Finds the run's pull request by its branch and commit. The event does not name one for a fork,
 * and a number taken from an artifact could be forged.
 */
async function findPullRequest(
  { client, repo }: Context,
  { head_repository: source, head_branch, head_sha }: WorkflowRun,
): Promise<number | null> {
  const head = source && head_branch && `${source.owner.login}:${head_branch}`;
  const query = { ...repo, state: 'open', per_page: 100 } as const;
  const fromBranch = head ? await client.paginate(client.rest.pulls.list, { ...query, head }) : [];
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

async function postComments(context: Context, run: WorkflowRun, pullNumber: number): Promise<void> {
  const target = { pullNumber, headSha: run.head_sha, runId: run.id, runAttempt: run.run_attempt };
  // This starts the last line of each comment that is posted for the run's workflow. A forged tag is
  // harmless, because `keepComment` edits only its own comments.
  const tag = `<!-- countercheck-relay:${run.workflow_id}:`;
  const post = (key: string, text: string, create: boolean, receipt?: Receipt): Promise<void> =>
    keepComment(context, { ...target, key }, `${text}\n\n${tag}${key} -->`, { create, receipt });
  const outcome: RunConclusion = {
    ending: run.conclusion === 'success' ? 'passed' : 'failed',
    headSha: run.head_sha,
    runUrl: urlOfRun(context.event, run.id),
  };
  const receipts = await readRunReceipts(context, target);
  const lastLine = new RegExp(`\n${tag}([0-9a-f]{16}) -->$`);
  const comments = await listComments(context, pullNumber);
  const earlier = new Set(comments.flatMap(({ body }) => lastLine.exec(body ?? '')?.[1] ?? []));
  for (const found of receipts)
    await post(found.context.key, renderRelayed(found, outcome), true, found.receipt);

  // An earlier run's verdict must not be left standing as if it were this one's.
  const stale = [...earlier]
    .slice(0, MOST_ARTIFACTS)
    .filter((key) => !receipts.some((found) => found.context.key === key));
  const plain = renderPlain(
    outcome,
    receipts.length > 0
      ? "The receipts that it left are in Countercheck's other comments."
      : 'It left no usable receipt, so there is no verdict to show.',
  );
  if (receipts.length === 0) await post(stale.shift() ?? sha256(tag).slice(0, 16), plain, true);
  for (const key of stale) await post(key, plain, false);
}
