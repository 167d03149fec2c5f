import { setTimeout as sleep } from 'node:timers/promises';
import { info, warning } from '@actions/core';
import type { Acceptance } from '../execute/request.js';
import type { Repository } from '../git/repository.js';
import { listSome } from '../lib/text.js';
import { type Context, remedy, shortMessage } from './client.js';
import { readParents } from './commits.js';

/** Each commit costs a request. GitHub rebases at most this many for one pull request. */
const MOST_COMMITS = 100;
/** Later versions leave out `merge_commit_sha`. */
const API_VERSION = '2022-11-28';
/** The pauses before the index of commits is asked again, for a whole push. */
const PAUSES_SECONDS = [1, 2, 4, 8, 15, 30];

interface Merged {
  readonly number: number;
  readonly merge_commit_sha: string | null;
}

/** Accepts the test edits of a merged pull request: they have passed the gate. */
export async function acceptMerged(
  context: Context,
  repository: Repository,
  base: string,
): Promise<Acceptance[]> {
  if (context.event.name !== 'push' || context.event.payload.after !== repository.head) return [];
  try {
    const pulls = await findMergedPulls(context, await listLanded(repository, base));
    if (pulls.length === 0) return [];
    const numbers = listSome(pulls.map((number) => `#${number}`));
    info(`This push is the merge of ${numbers}.`);
    return [{ digest: null, by: `the merge of pull request${pulls[1] ? 's' : ''} ${numbers}` }];
  } catch (error) {
    warning(
      `The push's pull request could not be looked up (${shortMessage(error)}), so it is judged as a direct push. ${remedy(error, 'pull-requests: read')}`,
    );
    return [];
  }
}

/** The first-parent commits from HEAD back to the base, newest first. Empty if it is not reached. */
async function listLanded(repository: Repository, base: string): Promise<string[]> {
  const commits: string[] = [];
  let commit: string | undefined = repository.head;
  while (commit !== base) {
    if (commit === undefined || commits.push(commit) > MOST_COMMITS) return [];
    [commit] = await readParents(repository, commit);
  }
  return commits;
}

/** The pull requests that brought these commits, oldest first. Empty if any commit came without one. */
async function findMergedPulls(
  { client, repo, event }: Context,
  commits: string[],
): Promise<number[]> {
  const common = { ...repo, per_page: 100, headers: { 'x-github-api-version': API_VERSION } };
  const isMergedHere = (pull: { merged_at: string | null; base: { ref: string } }): boolean =>
    !!pull.merged_at && `refs/heads/${pull.base.ref}` === event.payload.ref;
  // The index of commits lags a merge, and the list of pull requests does not.
  const listRecent = async (): Promise<Merged[]> => {
    const query = { ...common, state: 'closed', sort: 'updated', direction: 'desc' } as const;
    return (await client.rest.pulls.list(query)).data.filter(isMergedHere);
  };
  const pauses = [...PAUSES_SECONDS];
  const pulls: number[] = [];
  let isLagging = false;
  const lookUp = async (commit_sha: string): Promise<Merged[]> => {
    const query = { ...common, commit_sha };
    const { data } = await client.rest.repos.listPullRequestsAssociatedWithCommit(query);
    if (data.some(isMergedHere)) return data.filter(isMergedHere);
    const recent = await listRecent().catch(() => undefined);
    const endingHere = recent?.filter((pull) => pull.merge_commit_sha === commit_sha) ?? [];
    isLagging ||= !recent || endingHere.length > 0;
    const seconds = isLagging && endingHere.length === 0 && pauses.shift();
    return seconds ? sleep(seconds * 1000).then(() => lookUp(commit_sha)) : endingHere;
  };
  for (const commit of commits) {
    const merged = await lookUp(commit);
    const endsHere = merged.find((pull) => pull.merge_commit_sha === commit);
    if (endsHere) pulls.unshift(endsHere.number);
    // A rebase lands several commits, of which only the last is the `merge_commit_sha`.
    else if (!merged.some((pull) => pull.number === pulls[0])) {
      info(`No merged pull request brought ${commit.slice(0, 7)}, so this is a direct push.`);
      return [];
    }
  }
  return pulls;
}
