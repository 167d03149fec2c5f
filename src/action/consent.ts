// What people have accepted on a pull request, by a comment command or by an approving review.
import { warning } from '@actions/core';
import type { Token } from 'marked';
import type { Acceptance } from '../execute/request.js';
import { loadParser } from '../lib/parsers.js';
import type { Review } from '../model/receipt.js';
import { type Client, type Context, remedy, shortMessage } from './client.js';
import {
  type Comment,
  commentKey,
  findOwnComment,
  isVerdictComment,
  listComments,
  type Shown,
} from './comment.js';
import type { PullRequest } from './event.js';

const ANYWHERE = /\/countercheck[ \t]+accept[ \t]+([0-9a-f]{32})\b/gi;
const WHOLE_LINE = new RegExp(`^${ANYWHERE.source}$`, 'i');

/** HTML that quotes, hides or strikes out what it holds, over any number of paragraphs. */
const ASIDE =
  /<!--|-->|<(\/?)(?:blockquote|q|pre|code|tt|samp|kbd|details|del|s|strike)(?=[\s>])/gi;

/** Every digest that follows `/countercheck accept`, even inside a quotation or code. */
function mentionedDigests(comment: string): string[] {
  return [...comment.matchAll(ANYWHERE)].map(([, digest = '']) => digest.toLowerCase());
}

/** The digests of commands that the writer gave, rather than quoted, showed or hid. */
export function commandedDigests(comment: string): string[] {
  return plainText(comment)
    .split('\n')
    .flatMap((line) => WHOLE_LINE.exec(line.trim())?.[1]?.toLowerCase() ?? []);
}

/** The text of the top-level paragraphs, with a placeholder for all else. */
function plainText(markdown: string): string {
  let depth = 0;
  let isHidden = false;
  const read = (token: Token): string => {
    if (token.type === 'paragraph') return `\n${(token.tokens ?? []).map(read).join('')}\n`;
    if (token.type === 'br') return '\n';
    if (token.type === 'text' && depth === 0 && !isHidden) return token.raw;
    for (const [tag, slash] of token.type === 'html' ? token.raw.matchAll(ASIDE) : []) {
      if (slash === undefined) isHidden = tag === '<!--';
      else if (!isHidden) depth = Math.max(0, depth + (slash ? -1 : 1));
    }
    return '\ufffc';
  };
  return loadParser('marked').Lexer.lex(markdown).map(read).join('');
}

/** Looking up a person's access costs a request, and anyone can comment or approve. */
const MOST_STRANGERS = 30;

/** Whether GitHub associates a writer with the repository, which does not prove write access. */
function isMember(association: string): boolean {
  return ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);
}

/** Returns null for a person with write access, or else the reason to refuse. */
type AccessChecker = (login: string, association: string) => Promise<string | null>;

/** Makes a lookup that asks GitHub about each person once. */
function accessChecker({ client, repo }: Context): AccessChecker {
  const ask = async (username: string): Promise<string | null> => {
    try {
      const who = { ...repo, username };
      const { data } = await client.rest.repos.getCollaboratorPermissionLevel(who);
      // The maintain role is reported as `write`, and triage as `read`.
      return ['admin', 'write'].includes(data.permission) ? null : 'it takes write access';
    } catch (error) {
      warning(
        `The access of ${username} could not be looked up (${shortMessage(error)}), so they accept nothing in this run. ${remedy(error, 'metadata: read')}`,
      );
      return 'GitHub did not confirm their write access';
    }
  };
  const answers = new Map<string, string | null>();
  let strangers = 0;
  return async (login, association) => {
    if (!answers.has(login)) {
      // Only strangers are counted, so that they cannot crowd a member out.
      if (!isMember(association) && ++strangers > MOST_STRANGERS) {
        return `the access of only ${MOST_STRANGERS} people from outside is looked up`;
      }
      answers.set(login, await ask(login));
    }
    return answers.get(login) ?? null;
  };
}

const MOST_NOTES = 5;

type ReviewedPull = Pick<PullRequest, 'number' | 'user' | 'head'>;

/** An accept command or an approval. */
interface Vote extends Acceptance {
  readonly by: string;
  /** Why it does not count. Null if it does. */
  readonly refusal: string | null;
}

/** Why the comments that name this review's digest did not accept it. */
export function explainRefusals(votes: readonly Vote[], review: Review | null): string[] {
  if (!review || review.accepted) return [];
  const notes = votes.flatMap(({ digest, by, isApproval, refusal }) =>
    refusal !== null && digest === review.digest
      ? `The ${isApproval ? 'approval' : 'accept comment'} by ${by} does not count: ${refusal}.`
      : [],
  );
  return [...new Set(notes)].slice(0, MOST_NOTES);
}

/** What the accept commands among a pull request's comments accept. */
async function weighComments(
  all: readonly Comment[],
  barredAuthor: string | undefined,
  checkAccess: AccessChecker,
): Promise<Vote[]> {
  const comments = all.filter(
    ({ body = '' }) => !isVerdictComment(body) && mentionedDigests(body)[0],
  );
  const votes: Vote[] = [];
  // Only a few refusals are reported, so those of members come first.
  const rank = (comment: Comment): number => Number(!isMember(comment.author_association));
  for (const comment of comments.toSorted((a, b) => rank(a) - rank(b))) {
    const { body = '', user } = comment;
    if (!user) continue;
    const objection =
      reasonToRefuseComment(comment, barredAuthor) ??
      (await checkAccess(user.login, comment.author_association));
    // Markdown can be slow to parse, so only comments by people who may accept are parsed.
    const given = objection === null ? commandedDigests(body) : [];
    const why = objection ?? 'the command must be a line of its own, outside quotes and code';
    for (const digest of new Set(mentionedDigests(body))) {
      votes.push({ digest, by: user.login, refusal: given.includes(digest) ? null : why });
    }
  }
  return votes;
}

function reasonToRefuseComment(comment: Comment, barredAuthor: string | undefined): string | null {
  if (comment.user?.type !== 'User' || comment.performed_via_github_app) {
    return 'a bot or an app posted it, and only a person can accept';
  }
  if (comment.user.login === barredAuthor) {
    return "the pull request's author can accept only under accept-from-author: true";
  }
  // Anyone with write access can edit another person's comment.
  return comment.updated_at === comment.created_at ? null : 'it was edited, so post a new one';
}

// An ordinary approving review accepts the edits that the verdict comment was showing when it was
// given. Anyone with write access can edit a comment, so the approval must also be of the commit being
// judged, and the engine alone decides whether an approval may accept such edits.

type PullReview = Awaited<ReturnType<Client['rest']['pulls']['listReviews']>>['data'][number];

/** A review that only comments leaves the person's earlier one standing, as it does on GitHub. */
const DECISIVE = ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'];

function reasonToRefuseReview(review: PullReview, pull: ReviewedPull, shown: Shown): string | null {
  if (review.user?.type !== 'User') return 'a bot gave it, and only a person can accept';
  if (review.user.login === pull.user?.login) return "it is the author's own";
  if (review.commit_id !== pull.head.sha) return 'it is of an earlier commit, so approve again';
  const isLater = Date.parse(review.submitted_at ?? '') > Date.parse(shown.since);
  return isLater ? null : 'it came before these edits were shown, so approve again';
}

/** What a pull request's reviews accept of the edits that its comment shows. */
async function weighReviews(
  { client, repo }: Context,
  pull: ReviewedPull,
  shown: Shown,
  checkAccess: AccessChecker,
): Promise<Vote[]> {
  const query = { ...repo, pull_number: pull.number, per_page: 100 };
  const reviews = await client.paginate(client.rest.pulls.listReviews, query);
  // They are listed oldest first, so each person's latest is the one that stays in the map.
  const latest = new Map(
    reviews.filter(({ state }) => DECISIVE.includes(state)).map((it) => [it.user?.login, it]),
  );
  const votes: Vote[] = [];
  for (const [by, review] of latest) {
    if (by === undefined || review.state !== 'APPROVED') continue;
    const refusal =
      reasonToRefuseReview(review, pull, shown) ??
      (await checkAccess(by, review.author_association));
    votes.push({ digest: shown.digest, by, isApproval: true, refusal });
  }
  return votes;
}

/** The event names its pull request only in its branch: `gh-readonly-queue/main/pr-7-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d+)-[0-9a-f]+$/;

/**
 * What people have accepted on this pull request, or on the one that a merge queue is testing. Being
 * queued accepts nothing, since the edits may have changed on meeting the rest of the queue. If any
 * part cannot be read, it warns and accepts nothing.
 */
export async function readVotes(context: Context): Promise<Vote[]> {
  const { client, repo, event, inputs } = context;
  const queued = QUEUE_BRANCH.exec(event.payload.merge_group?.head_ref ?? '')?.[1];
  const number = event.pullRequest?.number ?? Number(queued);
  if (!number) return [];
  try {
    const { user, head } =
      event.pullRequest ?? (await client.rest.pulls.get({ ...repo, pull_number: number })).data;
    const comments = await listComments(context, number);
    const checkAccess = accessChecker(context);
    const own = inputs.acceptOnApproval
      ? await findOwnComment(context, comments, commentKey(context))
      : undefined;
    const approvals = own?.shown
      ? await weighReviews(context, { number, user, head }, own.shown, checkAccess)
      : [];
    const barred = inputs.acceptFromAuthor ? undefined : user?.login;
    return [...(await weighComments(comments, barred, checkAccess)), ...approvals];
  } catch (error) {
    warning(
      `What was accepted on pull request #${number} could not be read (${shortMessage(error)}), so no comment or approval counts in this run. ${remedy(error, 'pull-requests: read')}`,
    );
    return [];
  }
}
