// An ordinary approving review accepts the edits that the verdict comment was showing when it was
// given. It must also be of the commit being judged, since anyone with write access can edit a comment.
import { warning } from '@actions/core';
import type { Acceptance } from '../verify/request.js';
import { accessChecker, type Consent, NO_CONSENT, type ReviewedPull } from './accept.js';
import { type Client, createClient, isForbidden, shortMessage } from './client.js';
import { commentKey, findOwnComment, type Shown } from './comment.js';
import type { WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

type PullReview = Awaited<ReturnType<Client['rest']['pulls']['listReviews']>>['data'][number];

/** A review that only comments leaves the person's earlier one standing, as it does on GitHub. */
const DECISIVE = ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'];

function reasonToRefuse(review: PullReview, pull: ReviewedPull, shown: Shown): string | null {
  if (review.user?.type !== 'User') return 'a bot gave it, and only a person can accept';
  if (review.user.login === pull.user?.login) return "it is the author's own";
  if (review.commit_id !== pull.head.sha) return 'it is of an earlier commit, so approve again';
  const isLater = Date.parse(review.submitted_at ?? '') > Date.parse(shown.since);
  return isLater ? null : 'it came before these edits were shown, so approve again';
}

/** Reads the pull request's approvals. If they cannot be read, it warns and accepts nothing. */
export async function readApprovals(
  event: WorkflowEvent,
  inputs: Inputs,
  pull: ReviewedPull,
): Promise<Consent> {
  try {
    const client = createClient(event, inputs.token);
    const place = { pullNumber: pull.number, key: commentKey(event, inputs) };
    const shown = (await findOwnComment(client, event, inputs, place))?.shown;
    if (!shown) return NO_CONSENT;
    const query = { owner: event.owner, repo: event.repo, pull_number: pull.number, per_page: 100 };
    // They are listed oldest first, so each person's latest is the one that stays in the map.
    const reviews = await client.paginate(client.rest.pulls.listReviews, query);
    const latest = new Map(
      reviews.filter(({ state }) => DECISIVE.includes(state)).map((it) => [it.user?.login, it]),
    );
    const checkAccess = accessChecker(client, event);
    const { digest } = shown;
    const acceptances: Acceptance[] = [];
    const refusals: { digest: string; note: string }[] = [];
    for (const [login, review] of latest) {
      if (login === undefined || review.state !== 'APPROVED') continue;
      const why = reasonToRefuse(review, pull, shown) ?? (await checkAccess(login));
      if (why === null) acceptances.push({ digest, by: login });
      else refusals.push({ digest, note: `The approval by ${login} does not count: ${why}.` });
    }
    return { acceptances, refusals };
  } catch (error) {
    const remedy = isForbidden(error)
      ? 'Give the job `pull-requests: read` or `write`.'
      : 'Re-run the job to try again.';
    warning(
      `The pull request's reviews could not be read (${shortMessage(error)}), so no approval counts in this run. ${remedy}`,
    );
    return NO_CONSENT;
  }
}
