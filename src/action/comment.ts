import { info, warning } from '@actions/core';
import { sha256 } from '../lib/digest.js';
import type { Receipt } from '../model/receipt.js';
import {
  type Client,
  type Context,
  isForbidden,
  remedy,
  retrying,
  shortMessage,
} from './client.js';

const WORKFLOW_LOGIN = 'github-actions[bot]';
const MARKER = /^<!-- countercheck:(\w+) head:(\w+) run:(\d+)\.(\d+) -->/;
const SHOWN = /^.*\n<!-- countercheck-shown:([0-9a-f]{32}) since:([\w:.-]+) -->/;

export type Comment = Awaited<ReturnType<Client['rest']['issues']['listComments']>>['data'][number];

/** The review that a comment offers for approval, and since when it has done so. */
export interface Shown {
  readonly digest: string;
  readonly since: string;
}

/** Which comment a verdict belongs in, and which run reached it. */
export interface CommentTarget {
  readonly pullNumber: number;
  readonly headSha: string;
  /** 16 hex digits that tell one step's comment from another's. */
  readonly key: string;
  readonly runId: number;
  readonly runAttempt: number;
}

interface Posted extends Omit<CommentTarget, 'pullNumber'> {
  readonly id: number;
  readonly shown: Shown | null;
}

export function commentKey({ event, inputs }: Context): string {
  return sha256(event.step + inputs.variant).slice(0, 16);
}

/**
 * Records the edits that the comment offers for approval, and keeps that record while they are
 * accepted. What looks like a way round a failing test is not offered: that takes the comment command.
 */
function shownLine(receipt: Receipt | undefined, markdown: string, posted?: Posted): string {
  const digest = receipt?.review?.digest ?? '';
  if (!receipt || !/^[0-9a-f]{32}$/.test(digest)) return '';
  const earlier = posted?.shown?.digest === digest ? posted.shown.since : null;
  // A relayed comment may leave out a receipt that its run contradicts.
  const isOffered = receipt.review?.approvable === true && markdown.includes(`accept ${digest}`);
  if (!isOffered && !(earlier !== null && receipt.review?.accepted)) return '';
  return `<!-- countercheck-shown:${digest} since:${earlier ?? new Date().toISOString()} -->\n`;
}

/** Creates or updates the target's comment, unless it shows a newer verdict. On failure it warns. */
export async function keepComment(
  context: Context,
  target: CommentTarget,
  markdown: string,
  { create, receipt }: { create: boolean; receipt?: Receipt | undefined },
): Promise<void> {
  const { client, repo, inputs } = context;
  if (!inputs.comment) return;
  const { pullNumber, headSha, key, runId, runAttempt } = target;
  const marker = `<!-- countercheck:${key} head:${headSha} run:${runId}.${runAttempt} -->\n`;
  try {
    const currentHead = await readCurrentHead(context, pullNumber);
    const find = async (): Promise<Posted | undefined> =>
      findOwnComment(context, await listComments(context, pullNumber), key);
    const found = await find();
    await retrying(async (attempt) => {
      // A write that was answered with an error may have taken effect.
      const posted = attempt === 1 ? found : await find();
      const body = marker + shownLine(receipt, markdown, posted) + markdown;
      if (isOutdated(target, currentHead, posted)) {
        info('The pull request has a newer commit or verdict, so the comment is left as it is.');
      } else if (posted) {
        await client.rest.issues.updateComment({ ...repo, comment_id: posted.id, body });
      } else if (create) {
        await client.rest.issues.createComment({ ...repo, issue_number: pullNumber, body });
      }
    });
  } catch (error) {
    const otherwise = isForbidden(error)
      ? ' Or set `comment: false`. Pull requests from forks and Dependabot get a read-only token: a `workflow_run` workflow can post their comment.'
      : '';
    warning(
      `The comment could not be posted (${shortMessage(error)}). The result is in the job summary. ${remedy(error, 'pull-requests: write')}${otherwise}`,
    );
  }
}

/** Recognises a verdict comment by its marker, since with a personal token its author is a person. */
export function isVerdictComment(body: string): boolean {
  return MARKER.test(body);
}

function isOutdated(target: CommentTarget, currentHead: string | null, posted?: Posted): boolean {
  if (currentHead !== null && currentHead !== target.headSha) return true;
  // A branch can be pushed back to an earlier commit, whose verdict is then the one that counts.
  if (!posted || (currentHead !== null && posted.headSha !== currentHead)) return false;
  return (posted.runId - target.runId || posted.runAttempt - target.runAttempt) > 0;
}

/** The pull request's head commit, or null if the request fails. Run ids then decide what is newer. */
export async function readCurrentHead(
  { client, repo }: Context,
  number: number,
): Promise<string | null> {
  try {
    return (await client.rest.pulls.get({ ...repo, pull_number: number })).data.head.sha;
  } catch (error) {
    warning(
      `The pull request's newest commit could not be looked up (${shortMessage(error)}), so the comment may be of an older one. ${remedy(error, 'pull-requests: read')}`,
    );
    return null;
  }
}

export function listComments({ client, repo }: Context, pullNumber: number): Promise<Comment[]> {
  const query = { ...repo, issue_number: pullNumber, per_page: 100 };
  return client.paginate(client.rest.issues.listComments, query);
}

/** Anyone can write the marker, so the author has to match as well. */
export async function findOwnComment(
  { client, inputs }: Context,
  comments: readonly Comment[],
  wantedKey: string,
): Promise<Posted | undefined> {
  const marked = comments.flatMap(({ id, user, body }) => {
    const [, key, headSha = '', runId, runAttempt] = MARKER.exec(body ?? '') ?? [];
    if (key !== wantedKey) return [];
    const run = { runId: Number(runId), runAttempt: Number(runAttempt) };
    const [, digest, since = ''] = SHOWN.exec(body ?? '') ?? [];
    const shown = digest ? { digest, since } : null;
    return { id, key, headSha, shown, ...run, author: user?.login.toLowerCase() };
  });
  if (marked.length === 0) return undefined;
  const login = (inputs.commentAuthor ?? (await ownLogin(client))).toLowerCase();
  return marked.findLast(({ author }) => author === login);
}

async function ownLogin(client: Client): Promise<string> {
  try {
    return (await client.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    // GitHub refuses this request for a workflow's token, whose comments come from the Actions bot.
    if (isForbidden(error)) return WORKFLOW_LOGIN;
    throw error;
  }
}
