import { warning } from '@actions/core';
import { type Consent, NO_CONSENT, readAcceptComments, type ReviewedPull } from './accept.js';
import { readApprovals } from './approvals.js';
import { createClient, shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

/** The event names its pull request only in its branch: `gh-readonly-queue/main/pr-7-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d+)-[0-9a-f]+$/;

async function findQueuedPull(event: WorkflowEvent, token: string): Promise<ReviewedPull | null> {
  const number = Number(QUEUE_BRANCH.exec(event.payload.merge_group?.head_ref ?? '')?.[1]);
  if (!number) return null;
  try {
    const query = { owner: event.owner, repo: event.repo, pull_number: number };
    const { user, head } = (await createClient(event, token).rest.pulls.get(query)).data;
    return { number, user, head };
  } catch (error) {
    warning(
      `The queued pull request could not be looked up (${shortMessage(error)}), so nothing that was accepted on it counts. Check that the job has \`pull-requests: read\`, then queue it again.`,
    );
    return null;
  }
}

/**
 * What people have accepted on this pull request, or on the one that a merge queue is testing. Being
 * queued accepts nothing, since the edits may have changed on meeting the rest of the queue.
 */
export async function readConsent(event: WorkflowEvent, inputs: Inputs): Promise<Consent> {
  const pull = event.pullRequest ?? (await findQueuedPull(event, inputs.token));
  if (!pull) return NO_CONSENT;
  const all = [
    await readAcceptComments(event, inputs, pull),
    inputs.acceptOnApproval ? await readApprovals(event, inputs, pull) : NO_CONSENT,
  ];
  return {
    acceptances: all.flatMap(({ acceptances }) => acceptances),
    refusals: all.flatMap(({ refusals }) => refusals),
  };
}
