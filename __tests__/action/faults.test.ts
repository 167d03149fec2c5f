import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { pullRequestOn } from '../support/github-checkout.js';
import { type Answer, GitHubServer, WORKFLOW_BOT } from '../support/github-server.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

const pullRequest = () =>
  pullRequestOn(github, createRepository({ ...oneCheck('true'), 'api/a.txt': '' }));
const POST = 'POST /repos/acme/shop/issues/7/comments';
const posts = () => github.requests.filter((request) => request === POST).length;
const AT_ONCE = { 'retry-after': '0' };

describe('the comment', () => {
  test('is kept apart by matrix values and working directory', async () => {
    const { run } = pullRequest();
    await run({ matrix: '{\n  "node": 20\n}' });
    await run({ matrix: '{\n  "node": 22\n}' });
    await run({ matrix: '{\n  "node": 22\n}', 'working-directory': 'api' });
    await run({ matrix: '{\n  "node": 22\n}', 'working-directory': './api/' });
    expect(github.comments).toHaveLength(3);
    expect(new Set(github.artifacts.map(({ name }) => name)).size).toBe(4);
  });

  test('is never overwritten by an older run, attempt or commit', async () => {
    const { run, head } = pullRequest();
    const writes = async (id: string, attempt: string) => {
      const { outputs } = await run(
        {},
        { env: { GITHUB_RUN_ID: id, GITHUB_RUN_ATTEMPT: attempt } },
      );
      expect(github.comments).toHaveLength(1);
      return github.comments[0].body.includes(outputs['receipt-id']);
    };
    github.head = head;
    expect(await writes('100', '2')).toBe(true);
    expect(await writes('99', '3')).toBe(false);
    expect(await writes('100', '1')).toBe(false);
    expect(await writes('100', '3')).toBe(true);
    github.head = 'f'.repeat(40);
    expect(await writes('101', '1')).toBe(false);
  });

  test('of a GitHub App is found by comment-author', async () => {
    github.login = 'gate[bot]';
    const { run } = pullRequest();
    await run({ 'comment-author': 'gate[bot]' });
    const { outputs } = await run({ 'comment-author': 'gate[bot]' });
    expect(github.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining(outputs['receipt-id']),
    ]);
  });
});

describe('a fault', () => {
  test('that passes is retried, and a post that took effect is not repeated', async () => {
    const reads: Answer[] = [
      [503, { message: 'Unavailable' }],
      [403, { message: 'You have exceeded a secondary rate limit' }, AT_ONCE],
    ];
    github.route(/^GET .*comments/, () => reads.shift());
    github.route(/^POST .*comments/, (_url, _request, body) => {
      if (posts() === 1) return [429, { message: 'Too many requests' }, AT_ONCE];
      github.addComment(WORKFLOW_BOT, JSON.parse(body.toString()).body);
      return [502, { message: 'Bad gateway' }, AT_ONCE];
    });
    expect(await pullRequest().run()).toMatchObject({ status: 0, warnings: [] });
    expect([reads.length, posts(), github.comments.length]).toEqual([0, 2, 1]);
  });

  test.each([
    [500, '0', 3],
    [429, '3600', 1],
  ])('%i with Retry-After %s is given up after %i', async (status, wait, attempts) => {
    github.route(/^POST .*comments/, () => [status, { message: 'No' }, { 'retry-after': wait }]);
    const run = await pullRequest().run();
    expect(run).toMatchObject({ status: 0, warnings: [expect.stringContaining('not be posted')] });
    expect(posts()).toBe(attempts);
  });
});
