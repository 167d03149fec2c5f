import { createHash } from 'node:crypto';
import { warning } from '@actions/core';
import { briefly, type Client, createClient, isForbidden } from './client.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

const WORKFLOW_LOGIN = 'github-actions[bot]';

/** Keeps this step's one comment on the pull request up to date. A failure only warns. */
export async function keepComment(
  event: WorkflowEvent,
  inputs: Inputs,
  markdown: string,
  { create }: { create: boolean },
): Promise<void> {
  if (!inputs.comment || !event.pullRequest) return;
  const marker = `<!-- countercheck:${createHash('sha256').update(event.step).digest('hex').slice(0, 16)} -->`;
  const body = `${marker}\n${markdown}`;
  const repository = { owner: event.owner, repo: event.repo };
  const thread = { ...repository, issue_number: event.pullRequest.number };
  try {
    const client = createClient(event, inputs.token);
    const id = await findOwnComment(client, thread, marker);
    if (id !== null)
      await client.rest.issues.updateComment({ ...repository, comment_id: id, body });
    else if (create) await client.rest.issues.createComment({ ...thread, body });
  } catch (error) {
    const remedy = isForbidden(error)
      ? 'Give the job `pull-requests: write`, or set `comment: false`. Pull requests from forks and Dependabot get a read-only token.'
      : 'Re-run the job to try again.';
    warning(
      `The comment could not be posted (${briefly(error)}). The result is in the job summary. ${remedy}`,
    );
  }
}

/** Anyone can write the marker, so the author has to match as well. */
async function findOwnComment(
  client: Client,
  thread: { owner: string; repo: string; issue_number: number },
  marker: string,
): Promise<number | null> {
  const marked = await client.paginate(
    client.rest.issues.listComments,
    { ...thread, per_page: 100 },
    (page) => page.data.filter((comment) => comment.body?.startsWith(marker)),
  );
  if (marked.length === 0) return null;
  const login = await ownLogin(client);
  return marked.findLast((comment) => comment.user?.login === login)?.id ?? null;
}

async function ownLogin(client: Client): Promise<string> {
  try {
    return (await client.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    // Only a person's token may ask who it is.
    if (isForbidden(error)) return WORKFLOW_LOGIN;
    throw error;
  }
}
