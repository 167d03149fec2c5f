// An ordinary approving review accepts the edits that the verdict comment was showing when it was
// given. Anyone with write access can edit a comment, so the approval must also be of the commit being
// judged, and the engine alone decides whether an approval may accept such edits.
import type { Acceptance } from '../execute/request.js';
import type { Consent, ReviewedPull } from './accept.js';
import type { AccessChecker } from './access.js';
import type { Client } from './client.js';
import type { Shown } from './comment.js';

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

/** What a pull request's reviews accept of the edits that its comment shows. */
export async function weighReviews(
  reviews: readonly PullReview[],
  pull: ReviewedPull,
  shown: Shown,
  checkAccess: AccessChecker,
): Promise<Consent> {
  // They are listed oldest first, so each person's latest is the one that stays in the map.
  const latest = new Map(
    reviews.filter(({ state }) => DECISIVE.includes(state)).map((it) => [it.user?.login, it]),
  );
  const { digest } = shown;
  const acceptances: Acceptance[] = [];
  const refusals: { digest: string; note: string }[] = [];
  for (const [login, review] of latest) {
    if (login === undefined || review.state !== 'APPROVED') continue;
    const why =
      reasonToRefuse(review, pull, shown) ?? (await checkAccess(login, review.author_association));
    if (why === null) acceptances.push({ digest, by: login, isApproval: true });
    else refusals.push({ digest, note: `The approval by ${login} does not count: ${why}.` });
  }
  return { acceptances, refusals };
}
