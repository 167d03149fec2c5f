import { warning } from '@actions/core';
import type { Acceptance } from '../execute/request.js';
import type { Repository } from '../git/repository.js';
import { listSome } from '../lib/text.js';
import { type Context, remedy, shortMessage } from './client.js';
import { readParents } from './commits.js';

/** Each commit costs a request. GitHub rebases at most this many for one pull request. */
const MOST_COMMITS = 100;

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
  const { repos } = client.rest;
  const pulls: number[] = [];
  for (const commit of commits) {
    const query = { ...repo, commit_sha: commit, per_page: 100 };
    const merged = (await repos.listPullRequestsAssociatedWithCommit(query)).data.filter(
      (pull) => pull.merged_at && `refs/heads/${pull.base.ref}` === event.payload.ref,
    );
    const endsHere = merged.find((pull) => pull.merge_commit_sha === commit);
    if (endsHere) pulls.unshift(endsHere.number);
    // A rebase lands several commits, of which only the last is the `merge_commit_sha`.
    else if (!merged.some((pull) => pull.number === pulls[0])) return [];
  }
  return pulls;
}
