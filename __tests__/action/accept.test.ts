import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { receiptOf, runAction } from '../support/github-action.js';
import {
  checkOut,
  createRenameOrigin,
  openPullRequest,
  pullRequestOn,
  queueEvent,
  RENAME,
} from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

describe('an accept comment', () => {
  test('counts only from a person with write access who is not the author', async () => {
    const { run } = pullRequestOn(github, createRenameOrigin(), RENAME);
    const first = await run();
    const command = `/countercheck accept ${receiptOf(first).review.digest}`;
    expect(first.log).toContain(command);
    expect(github.comments[0].body).toContain(command);

    for (const login of ['author', 'editor', 'quoter', 'proxy', 'tool[bot]', 'maintainer']) {
      github.permissions[login] = 'write';
    }
    github.addComment('author', command);
    github.addComment('editor', command).updated_at = '2026-01-02T00:00:00Z';
    github.addComment('quoter', `> ${command}`);
    Object.assign(github.addComment('reader', command), { author_association: 'MEMBER' });
    Object.assign(github.addComment('proxy', command), { performed_via_github_app: { id: 1 } });
    github.addComment('tool[bot]', command);
    github.addComment('maintainer', `/countercheck accept ${'0'.repeat(32)}`);
    const refused = await run();
    expect(refused).toMatchObject({ status: 1, outputs: { verdict: 'failed' } });
    for (const why of [
      'accept-from-author',
      'was edited',
      'line of its own',
      'write access',
      'an app',
    ]) {
      expect(refused.log).toContain(why);
    }
    expect(github.comments[0].body).toContain('was edited');

    const sole = await run({ 'accept-from-author': 'true' });
    expect([sole.status, receiptOf(sole).review.accepted_by]).toEqual([0, 'author']);

    github.addComment('maintainer', `Intended.\r\n${command}`);
    github.refuse(/^(POST|PATCH) \/repos/, 403, 'Resource not accessible by integration');
    const readOnly = await run();
    expect([readOnly.status, receiptOf(readOnly).review.accepted_by]).toEqual([0, 'maintainer']);
  });

  test('that cannot be read only warns', async () => {
    github.refuse(/^GET .*comments/, 403, 'Resource not accessible by integration');
    const run = await pullRequestOn(github, createRenameOrigin()).run({ comment: 'false' });
    expect(run).toMatchObject({ status: 0, warnings: [expect.stringContaining('not be read')] });
  });
});

describe('a merge queue', () => {
  function queue(change: Record<string, string>, checkedOut: 'merge' | 'base' = 'merge') {
    const origin = createRenameOrigin();
    const pr = openPullRequest(origin, change);
    github.head = pr.head;
    const step = { ...queueEvent(pr), with: { sandbox: 'none' } };
    return runAction(github, checkOut(origin, pr[checkedOut]), step);
  }

  test('accepts only what was accepted on its pull request', async () => {
    Object.assign(github.permissions, { author: 'write', maintainer: 'write' });
    const unaccepted = await queue(RENAME);
    expect(unaccepted.status).toBe(1);
    expect(github.comments).toEqual([]);

    const command = `/countercheck accept ${receiptOf(unaccepted).review.digest}`;
    github.addComment('author', command);
    github.addComment('maintainer', command);
    expect(receiptOf(await queue(RENAME)).review.accepted_by).toBe('maintainer');
    expect((await queue({ ...RENAME, ...oneCheck('true') })).status).toBe(1);
  });

  test('must have its own commit checked out', async () => {
    expect((await queue(RENAME, 'base')).errors).toEqual([
      expect.stringContaining("queue's commit"),
    ]);
  });
});

describe('a push', () => {
  function push(origin: TestRepository, before: string, after: string, more = {}) {
    origin.sh('git config uploadpack.allowAnySHA1InWant true');
    const repository = { default_branch: 'main' };
    const event = { ref: 'refs/heads/main', before, after, repository, ...more };
    const step = { event, eventName: 'push', with: { sandbox: 'none' } };
    return runAction(github, checkOut(origin, after), step);
  }

  function merged(commits: string[], more = {}) {
    const pull = { number: 7, merged_at: '2026-01-01T00:00:00Z', base: { ref: 'main' } };
    github.route(/^GET .*\/commits\/\w+\/pulls$/, ({ pathname }) => [
      200,
      commits.some((commit) => pathname.includes(commit))
        ? [{ ...pull, merge_commit_sha: commits.at(-1), ...more }]
        : [],
    ]);
  }

  test('of a merge commit is accepted, unless a direct commit came with it', async () => {
    const origin = createRenameOrigin();
    const pr = openPullRequest(origin, RENAME, { 'direct.txt': '' });
    merged([pr.head, pr.merge]);
    const run = await push(origin, pr.tip, pr.merge);
    expect([run.status, receiptOf(run).review.accepted_by]).toEqual([
      0,
      'the merge of pull request #7',
    ]);
    const mixed = await push(origin, pr.base, pr.merge);
    expect(mixed).toMatchObject({ status: 1, outputs: { verdict: 'failed' }, warnings: [] });
    expect(mixed.summary).not.toContain('/countercheck accept');
  });

  test('of rebased commits is accepted only if they were merged into this branch', async () => {
    const origin = createRenameOrigin();
    const before = origin.sh('git rev-parse HEAD');
    const commits = [origin.commit(RENAME), origin.commit({ 'b.txt': '' })];
    for (const [pull, verdict] of [
      [{}, 'verified'],
      [{ merged_at: null }, 'failed'],
      [{ base: { ref: 'other' } }, 'failed'],
    ] as const) {
      merged(commits, pull);
      expect((await push(origin, before, commits[1])).outputs.verdict).toBe(verdict);
    }
  });

  test("is accepted while GitHub's index of commits lags behind the merge", async () => {
    const origin = createRenameOrigin();
    const before = origin.sh('git rev-parse HEAD');
    const commits = [origin.commit(RENAME), origin.commit({ 'b.txt': '' })];
    const pull = { number: 7, merged_at: 'now', base: { ref: 'main' } };
    github.route(/^GET .*\/shop\/pulls$/, (_, { headers }) => {
      const isPinned = headers['x-github-api-version'] === '2022-11-28';
      return [200, [{ ...pull, ...(isPinned && { merge_commit_sha: commits[1] }) }]];
    });
    merged(commits);
    let emptyAnswers = 2;
    github.route(/commits\/\w+\/pulls$/, () => (emptyAnswers-- > 0 ? [200, []] : undefined));
    const { outputs, log } = await push(origin, before, commits[1]);
    expect([outputs.verdict, log]).toEqual(['verified', expect.stringContaining('merge of #7')]);
  });

  test('of a new or rewritten branch answers to the default branch', async () => {
    const origin = createRenameOrigin();
    const pr = openPullRequest(origin, RENAME);
    merged([]);
    for (const [before, forced] of [
      ['0'.repeat(40), false],
      ['1'.repeat(40), true],
    ] as const) {
      const run = await push(origin, before, pr.head, { ref: 'refs/heads/agent', forced });
      expect(receiptOf(run)).toMatchObject({ verdict: 'failed', repo: { base: pr.base } });
    }
  });
});

test('adoption passes the step, but not with other edits or a failing check', async () => {
  const adopt = (more: object) =>
    pullRequestOn(github, createRepository({ 'a.txt': '' }), {
      ...oneCheck('true'),
      '.github/workflows/countercheck.yml': 'on: pull_request\n',
      ...more,
    }).run();
  expect(await adopt({})).toMatchObject({ status: 0, outputs: { verdict: 'unverified' } });
  expect(await adopt({ 'a.txt': 'b' })).toMatchObject({
    status: 1,
    outputs: { verdict: 'unverified' },
  });
  expect(await adopt(oneCheck('exit 1'))).toMatchObject({ status: 1 });
});
