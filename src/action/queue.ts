import { warning } from '@actions/core';
import { type Consent, NO_CONSENT, readAcceptComments } from './accept.js';
import { createClient, shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

/** The event names its pull request only in its branch: `gh-readonly-queue/main/pr-7-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d+)-[0-9a-f]+$/;

/**
 * What was accepted on the pull request that a merge queue is testing. Being queued accepts nothing:
 * the gate may not be required there, and the edits may have changed on meeting the rest of the queue.
 */
export async function readQueuedConsent(event: WorkflowEvent, inputs: Inputs): Promise<Consent> {
  const number = Number(QUEUE_BRANCH.exec(event.payload.merge_group?.head_ref ?? '')?.[1]);
  if (!number) return NO_CONSENT;
  try {
    const query = { owner: event.owner, repo: event.repo, pull_number: number };
    const { data } = await createClient(event, inputs.token).rest.pulls.get(query);
    return await readAcceptComments(event, inputs, { number, user: data.user });
  } catch (error) {
    warning(
      `The queued pull request could not be looked up (${shortMessage(error)}), so nothing that was accepted on it counts. Check that the job has \`pull-requests: read\`, then queue it again.`,
    );
    return NO_CONSENT;
  }
}
