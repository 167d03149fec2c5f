import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { CHECK_FILE, CHECKS, createShop, FIXED, SOURCE, TESTS } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => (github = await new GitHubServer().start()));
afterEach(() => github.stop());

/** Each job of the pull request's run gets a new checkout and an empty cache. */
function openSharded() {
  const origin = createShop({
    [CHECK_FILE]: `canary = false\n${CHECKS.replace('--test', '--test --test-shard={shard}/{shards}')}`,
    'tests/more.test.js': TESTS,
  });
  const pr = openPullRequest(origin, { [SOURCE]: FIXED });
  serveForkRun(github, pr.head);
  const job = (inputs, env) =>
    runAction(github, checkOut(origin, pr.merge, 2), {
      event: pr.event,
      with: { sandbox: 'none', proof: 'none', ...inputs },
      env,
    });
  return {
    shard: (index, env = {}, inputs = {}) =>
      job(
        { shard: `${index}/2`, matrix: `{"shard": ${index}}`, ...inputs },
        { GITHUB_JOB: 'shard', ...env },
      ),
    gather: (env = {}) => job({ gather: 'true' }, env),
  };
}

test('the jobs of a matrix give one receipt and one comment', async () => {
  const { shard, gather } = openSharded();
  const parts = [await shard(1), await shard(2)];

  expect(parts).toMatchObject([{ status: 0, outputs: {} }, { status: 0 }]);
  expect(github.comments).toEqual([]);
  const last = await gather();
  expect(last).toMatchObject({ status: 0, outputs: { verdict: 'verified' } });
  expect(receiptOf(last).tests).toMatchObject({ total: 4, counts: { fixed: 2 } });
  expect(receiptOf(last).checks.map(({ shards }) => shards)).toEqual([2, 2]);
  expect(github.comments).toHaveLength(1);
});

test("a missing shard fails the last job, neither another gate's nor a later attempt's stands in, and a re-run repairs it", async () => {
  const { shard, gather } = openSharded();
  await shard(1);
  await shard(2, {}, { label: 'another gate' });
  const [, other] = github.artifacts;
  const name = github.artifacts[0].name.replace('1-of-2-attempt-1', '2-of-2-attempt-999');
  github.artifacts.push({ ...other, id: 1, name });
  const early = await gather();

  expect(early).toMatchObject({ status: 1, errors: [expect.stringContaining('no result: 2/2')] });
  expect(early.outputs.verdict).toBeUndefined();
  const again = { GITHUB_RUN_ATTEMPT: '2' };
  await shard(1, again);
  await shard(2, again);
  expect((await gather(again)).outputs.verdict).toBe('verified');
});
