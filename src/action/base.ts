import type { VerifyRequest } from '../execute/request.js';
import type { Repository } from '../git/repository.js';
import { CountercheckError } from '../lib/errors.js';
import { fetchBase, findLocalBase, isAncestor, readParents, type RemoteAccess } from './commits.js';
import type { PullRequest, WorkflowEvent } from './event.js';

const NO_COMMIT = /^0{40,}$/;

interface Checkout {
  readonly repository: Repository;
  readonly access: RemoteAccess;
}

/** Finds the true base of the checkout, and fetches it when the clone is too shallow to hold it. */
export async function findCommits(
  repository: Repository,
  event: Pick<WorkflowEvent, 'name' | 'pullRequest' | 'payload' | 'sha'>,
  baseInput: string | null,
  access: RemoteAccess,
): Promise<Pick<VerifyRequest, 'base' | 'pullRequestHead'>> {
  const checkout = { repository, access };
  const pull = event.pullRequest;
  const mergedInto = pull && (await findMergeTarget(repository, pull, event.sha));
  const pullRequestHead = mergedInto ? pull.head.sha : undefined;
  const group = event.payload.merge_group;
  if (group && group.head_sha !== repository.head) {
    throw new CountercheckError(
      'wrong_checkout',
      `The checkout is at ${repository.head.slice(0, 7)}, which is not the merge queue's commit (${group.head_sha.slice(0, 7)}). Use actions/checkout without \`ref\`, and commit nothing before this step.`,
    );
  }

  if (baseInput !== null) return { base: await namedBase(checkout, baseInput), pullRequestHead };
  if (mergedInto) return { base: await baseOfMerge(checkout, pull, mergedInto), pullRequestHead };
  if (pull) return { base: await branchBase(checkout, pull) };
  const start = event.name === 'push' ? startOfPush(event.payload) : group?.base_sha;
  if (start) return { base: await namedBase(checkout, start) };
  throw new CountercheckError(
    'no_base',
    `A \`${event.name}\` event has no pull request to take the base from. Set the \`base\` input to the branch or commit that the change started from, or trigger the workflow with \`pull_request\`.`,
  );
}

/**
 * The base of a push is the branch's previous tip. A new or force-pushed branch has no usable one,
 * so it is compared with the default branch.
 */
function startOfPush(push: WorkflowEvent['payload']): string | undefined {
  const { before, forced, ref, repository } = push;
  const defaultBranch = repository?.default_branch;
  const isRewritten =
    forced && defaultBranch !== undefined && ref !== `refs/heads/${defaultBranch}`;
  return !before || NO_COMMIT.test(before) || isRewritten ? defaultBranch : before;
}

/**
 * The commit that GitHub merged the pull request into, which the event's `base.sha` can lag behind.
 * Null when the pull request's own head is checked out.
 */
async function findMergeTarget(
  repository: Repository,
  pull: PullRequest,
  given: string | undefined,
): Promise<string | null> {
  if (repository.head === pull.head.sha) return null;
  const [first, second, ...more] = await readParents(repository, repository.head);
  if (first && second === pull.head.sha && more.length === 0) return first;
  if (second && repository.head === given) {
    throw new CountercheckError(
      'wrong_checkout',
      `GitHub gave this run a stale merge commit: it merges ${second.slice(0, 7)}, and pull request #${pull.number} is at ${pull.head.sha.slice(0, 7)}. A re-run would get the same one. Push again, or edit the pull request's text, to start a new run.`,
    );
  }
  throw new CountercheckError(
    'wrong_checkout',
    `The checkout is at ${repository.head.slice(0, 7)}, which is neither the head of pull request #${pull.number} (${pull.head.sha.slice(0, 7)}) nor its merge commit. Use actions/checkout without \`ref\`, or with \`ref: \${{ github.event.pull_request.head.sha }}\`, and commit nothing before this step.`,
  );
}

/**
 * A retargeted pull request keeps its old merge commit until the next push. So the commit that it was
 * merged into is the base only if it is on the base branch. A layer of a stack is merged into the merge
 * commit of the layer below, which is on no branch, and has that layer's head as its second parent.
 */
async function baseOfMerge(checkout: Checkout, pull: PullRequest, target: string): Promise<string> {
  const { repository, access } = checkout;
  if (target === pull.base.sha) return namedBase(checkout, target);
  const isOn = (tip: string): Promise<boolean> => isAncestor(repository, target, tip);
  const branch = pull.base.ref ? `refs/heads/${pull.base.ref}` : pull.base.sha;
  const tracked = await findLocalBase(repository, branch.replace('heads', 'remotes/origin'));
  if (tracked && (await isOn(tracked))) return target;
  const tip = await fetchBase(repository, branch, access);
  if (await isOn(tip)) return target;
  const [, below] = pull.stack ? await readParents(repository, target) : [];
  return below && (await isAncestor(repository, below, tip)) ? target : tip;
}

async function namedBase({ repository, access }: Checkout, revision: string): Promise<string> {
  if (NO_COMMIT.test(revision)) {
    throw new CountercheckError(
      'no_base',
      'The `base` input is all zeros, as `github.event.before` is on the first push of a branch. Leave the input out, or set it to the default branch.',
    );
  }
  const name = revision.replace(/^(refs\/remotes\/)?origin\//, '');
  // The remote's branch is tried first, because a local one of that name may be the change itself.
  const spellings = /^HEAD\b/.test(revision)
    ? [revision]
    : [`refs/remotes/origin/${name}`, revision];
  for (const spelling of spellings) {
    const local = await findLocalBase(repository, spelling);
    if (local) return local;
  }
  return fetchBase(repository, name, access);
}

/** The newest known tip of the pull request's base branch. */
async function branchBase(
  { repository, access }: Checkout,
  { base }: PullRequest,
): Promise<string> {
  const tracked = base.ref && (await findLocalBase(repository, `refs/remotes/origin/${base.ref}`));
  if (tracked && (await isAncestor(repository, base.sha, tracked))) return tracked;
  return (
    (await findLocalBase(repository, base.sha)) ??
    fetchBase(repository, base.ref ? `refs/heads/${base.ref}` : base.sha, access)
  );
}
