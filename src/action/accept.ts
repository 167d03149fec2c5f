import { warning } from '@actions/core';
import type { Review } from '../model/receipt.js';
import type { Acceptance } from '../verify/request.js';
import { commandedDigests, mentionedDigests } from './accept-command.js';
import { shortMessage, type Client, createClient, isForbidden } from './client.js';
import { isVerdictComment } from './comment.js';
import type { PullRequest, WorkflowEvent } from './event.js';
import type { Inputs } from './inputs.js';

/** Looking up a person's access costs a request, and anyone can comment. */
const MOST_PEOPLE = 30;
const MOST_NOTES = 5;
const MEMBER_ASSOCIATIONS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

type Comment = Awaited<ReturnType<Client['rest']['issues']['listComments']>>['data'][number];

export type ReviewedPull = Pick<PullRequest, 'number' | 'user' | 'head'>;

export interface Consent {
  readonly acceptances: readonly Acceptance[];
  /** Comments and approvals that don't count, each with a sentence that says why. */
  readonly refusals: readonly { readonly digest: string; readonly note: string }[];
}

export const NO_CONSENT: Consent = { acceptances: [], refusals: [] };

/**
 * Reads the pull request's accept comments. If they cannot be read, it warns and accepts nothing.
 */
export async function readAcceptComments(
  event: WorkflowEvent,
  inputs: Inputs,
  pull: ReviewedPull,
): Promise<Consent> {
  try {
    const client = createClient(event, inputs.token);
    const comments = await client.paginate(
      client.rest.issues.listComments,
      { owner: event.owner, repo: event.repo, issue_number: pull.number, per_page: 100 },
      (page) =>
        page.data.filter(({ body = '' }) => !isVerdictComment(body) && mentionedDigests(body)[0]),
    );
    const barred = inputs.acceptFromAuthor ? undefined : pull.user?.login;
    return await collectConsent(comments, barred, accessChecker(client, event));
  } catch (error) {
    const remedy = isForbidden(error)
      ? 'Give the job `pull-requests: read` or `write`.'
      : 'Re-run the job to try again.';
    warning(
      `The pull request's comments could not be read (${shortMessage(error)}), so no \`/countercheck accept\` counts in this run. ${remedy}`,
    );
    return NO_CONSENT;
  }
}

/** Why the comments that name this review's digest did not accept it. */
export function acceptNotes({ refusals }: Consent, review: Review | null): string[] {
  if (!review || review.accepted) return [];
  const notes = refusals.filter(({ digest }) => digest === review.digest).map(({ note }) => note);
  return [...new Set(notes)].slice(0, MOST_NOTES);
}

type AccessChecker = (login: string) => Promise<string | null>;

async function collectConsent(
  comments: readonly Comment[],
  barredAuthor: string | undefined,
  checkAccess: AccessChecker,
): Promise<Consent> {
  const acceptances: Acceptance[] = [];
  const refusals: { digest: string; note: string }[] = [];
  // Members' comments are checked first, so that strangers cannot use up the limited lookups. The
  // association is only used for ordering: it does not prove write access.
  const rank = (comment: Comment): number =>
    Number(!MEMBER_ASSOCIATIONS.includes(comment.author_association));
  for (const comment of comments.toSorted((a, b) => rank(a) - rank(b))) {
    const { body = '', user } = comment;
    if (!user) continue;
    const objection = reasonToRefuse(comment, barredAuthor) ?? (await checkAccess(user.login));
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

/**
 * Makes a lookup that returns null for a person with write access, or else the reason to refuse.
 */
export function accessChecker(client: Client, { owner, repo }: WorkflowEvent): AccessChecker {
  const ask: AccessChecker = async (username) => {
    try {
      const who = { owner, repo, username };
      const { data } = await client.rest.repos.getCollaboratorPermissionLevel(who);
      // The maintain role is reported as `write`, and triage as `read`.
      return ['admin', 'write'].includes(data.permission) ? null : 'it takes write access';
    } catch (error) {
      warning(`The access of ${username} could not be looked up (${shortMessage(error)}).`);
      return 'GitHub did not confirm their write access';
    }
  };
  const answers = new Map<string, string | null>();
  return async (login) => {
    if (!answers.has(login)) {
      if (answers.size >= MOST_PEOPLE) return `only ${MOST_PEOPLE} people's access is looked up`;
      answers.set(login, await ask(login));
    }
    return answers.get(login) ?? null;
  };
}
