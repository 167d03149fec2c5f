import type { Files } from './folders.js';
import { runAction, type Step } from './github-action.js';
import type { GitHubServer } from './github-server.js';
import { createRepository, TestRepository } from './repository.js';
import { oneCheck } from './shop.js';

/** An honest change to what the protected test expects, which needs accepting. */
export const RENAME = { name: 'new', 'tests/name': 'new' };

export const createRenameOrigin = () =>
  createRepository({
    ...oneCheck('cmp name tests/name', '', 'protected = ["tests/**"]'),
    name: 'old',
    'tests/name': 'old',
  });

/** Opens pull request 7 on `origin`, with the two refs that GitHub keeps. `landed` reaches main after it. */
export function openPullRequest(origin: TestRepository, change: Files, landed?: Files) {
  const base = origin.sh('git config uploadpack.allowAnySHA1InWant true; git rev-parse main');
  origin.sh('git checkout -q -B agent main');
  const head = origin.commit(change);
  origin.sh('git checkout -q main');
  const tip = landed ? origin.commit(landed) : base;
  const merge = origin.sh(`git checkout -q --detach; git merge -q --no-ff -m merge agent
    git update-ref refs/pull/7/head agent; git update-ref refs/pull/7/merge HEAD
    git rev-parse HEAD; git checkout -q main`);
  const pull_request = {
    number: 7,
    title: 'Fix the discount',
    body: 'All tests pass.' as string | null,
    user: { login: 'author' },
    base: { sha: base, ref: 'main' },
    head: { sha: head, ref: 'agent' },
  };
  return { base, tip, head, merge, event: { pull_request } };
}

/** What actions/checkout leaves: one commit, detached, or at depth 0 every branch as well. */
export function checkOut(origin: TestRepository, commit: string, depth = 1) {
  const checkout = new TestRepository();
  const extent = depth ? `--depth=${depth} origin` : `origin '+refs/heads/*:refs/remotes/origin/*'`;
  checkout.sh(`git init -q -b unborn; git remote add origin 'file://${origin.root}'
    git fetch -q --no-tags ${extent} ${commit}; git checkout -q --detach ${commit}`);
  return checkout;
}

/** A pull request, checked out as by default. `run` needs no sandbox. */
export function pullRequestOn(
  github: GitHubServer,
  origin: TestRepository,
  change: Files = { 'a.txt': 'a' },
  landed?: Files,
) {
  const pr = openPullRequest(origin, change, landed);
  github.head = pr.head;
  const checkout = checkOut(origin, pr.merge);
  const run = (inputs: Step['with'] = {}, step: Partial<Step> = {}) =>
    runAction(github, checkout, { event: pr.event, with: { sandbox: 'none', ...inputs }, ...step });
  return { ...pr, checkout, run };
}

/** The event of a merge queue that tests the pull request alone. */
export function queueEvent({ base, merge }: { base: string; merge: string }) {
  const head_ref = `refs/heads/gh-readonly-queue/main/pr-7-${base}`;
  const event = { merge_group: { base_sha: base, head_sha: merge, head_ref } };
  return { eventName: 'merge_group', event };
}
