import type { Review } from '../model/receipt.js';
import type { Acceptance } from '../execute/request.js';
import { commandedDigests, mentionedDigests } from './accept-command.js';
import { type AccessChecker, isMember } from './access.js';
import { type Comment, isVerdictComment } from './comment.js';
import type { PullRequest } from './event.js';

const MOST_NOTES = 5;

export type ReviewedPull = Pick<PullRequest, 'number' | 'user' | 'head'>;

export interface Consent {
  readonly acceptances: readonly Acceptance[];
  /** Comments and approvals that don't count, each with a sentence that says why. */
  readonly refusals: readonly { readonly digest: string; readonly note: string }[];
}

export const NO_CONSENT: Consent = { acceptances: [], refusals: [] };

/** Why the comments that name this review's digest did not accept it. */
export function acceptNotes({ refusals }: Consent, review: Review | null): string[] {
  if (!review || review.accepted) return [];
  const notes = refusals.filter(({ digest }) => digest === review.digest).map(({ note }) => note);
  return [...new Set(notes)].slice(0, MOST_NOTES);
}

/** What the accept commands among a pull request's comments accept. */
export async function weighComments(
  all: readonly Comment[],
  barredAuthor: string | undefined,
  checkAccess: AccessChecker,
): Promise<Consent> {
  const comments = all.filter(
    ({ body = '' }) => !isVerdictComment(body) && mentionedDigests(body)[0],
  );
  const acceptances: Acceptance[] = [];
  const refusals: { digest: string; note: string }[] = [];
  // Only a few refusals are reported, so those of members come first.
  const rank = (comment: Comment): number => Number(!isMember(comment.author_association));
  for (const comment of comments.toSorted((a, b) => rank(a) - rank(b))) {
    const { body = '', user } = comment;
    if (!user) continue;
    const objection =
      reasonToRefuse(comment, barredAuthor) ??
      (await checkAccess(user.login, comment.author_association));
    // Markdown can be slow to parse, so only comments by people who may accept are parsed.
    const given = objection === null ? commandedDigests(body) : [];
    const why = objection ?? 'the command must be a line of its own, outside quotes and code';
    const note = `The accept comment by ${user.login} does not count: ${why}.`;
    for (const digest of new Set(mentionedDigests(body))) {
      if (given.includes(digest)) acceptances.push({ digest, by: user.login });
      else refusals.push({ digest, note });
    }
  }
  return { acceptances, refusals };
}

function reasonToRefuse(comment: Comment, barredAuthor: string | undefined): string | null {
  if (comment.user?.type !== 'User' || comment.performed_via_github_app) {
    return 'a bot or an app posted it, and only a person can accept';
  }
  if (comment.user.login === barredAuthor) {
    return "the pull request's author can accept only under accept-from-author: true";
  }
  // Anyone with write access can edit another person's comment.
  return comment.updated_at === comment.created_at ? null : 'it was edited, so post a new one';
}
