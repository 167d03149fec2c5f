import { warning } from '@actions/core';
import { type Consent, NO_CONSENT, type ReviewedPull, weighComments } from './accept.js';
import { accessChecker } from './access.js';
import { weighReviews } from './approvals.js';
import { type Client, createClient, remedy, shortMessage } from './client.js';
import { commentKey, findOwnComment, listComments } from './comment.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

/** The event names its pull request only in its branch: `gh-readonly-queue/main/pr-7-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d+)-[0-9a-f]+$/;

/**
 * What people have accepted on this pull request, or on the one that a merge queue is testing. Being
 * queued accepts nothing, since the edits may have changed on meeting the rest of the queue. If any
 * part cannot be read, it warns and accepts nothing.
 */
export async function readConsent(event: WorkflowEvent, inputs: Inputs): Promise<Consent> {
  const queued = QUEUE_BRANCH.exec(event.payload.merge_group?.head_ref ?? '')?.[1];
  const number = event.pullRequest?.number ?? Number(queued);
  if (!number) return NO_CONSENT;
  try {
    const client = createClient(event, inputs.token);
    const query = { owner: event.owner, repo: event.repo, pull_number: number };
    const { user, head } = event.pullRequest ?? (await client.rest.pulls.get(query)).data;
    return await gatherConsent(client, event, inputs, { number, user, head });
  } catch (error) {
    warning(
      `What was accepted on pull request #${number} could not be read (${shortMessage(error)}), so no comment or approval counts in this run. ${remedy(error, 'pull-requests: read')}`,
    );
    return NO_CONSENT;
  }
}

async function gatherConsent(
  client: Client,
  event: WorkflowEvent,
  inputs: Inputs,
  pull: ReviewedPull,
): Promise<Consent> {
  const comments = await listComments(client, event, pull.number);
  const checkAccess = accessChecker(client, event);
  let approved = NO_CONSENT;
  const own = inputs.acceptOnApproval
    ? await findOwnComment(client, inputs, comments, commentKey(event, inputs))
    : undefined;
  if (own?.shown) {
    const query = { owner: event.owner, repo: event.repo, pull_number: pull.number, per_page: 100 };
    const reviews = await client.paginate(client.rest.pulls.listReviews, query);
    approved = await weighReviews(reviews, pull, own.shown, checkAccess);
  }
  const barred = inputs.acceptFromAuthor ? undefined : pull.user?.login;
  const commanded = await weighComments(comments, barred, checkAccess);
  return {
    acceptances: [...commanded.acceptances, ...approved.acceptances],
    refusals: [...commanded.refusals, ...approved.refusals],
  };
}
