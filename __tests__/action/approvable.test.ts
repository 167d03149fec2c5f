import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { verify } from '../support/cli.js';
import type { Files } from '../support/folders.js';
import { receiptOf } from '../support/github-action.js';
import { pullRequestOn, queueEvent } from '../support/github-checkout.js';
import { serveForkRun, zipOf } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { sampleReceipt } from '../support/receipts.js';
import {
  BUGGY,
  CHECK_FILE,
  CHECKS,
  createShop,
  FIXED,
  SKIPPED_TESTS,
  SOURCE,
  TEST,
  TESTS,
} from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

const ON = { 'accept-on-approval': 'true', claim: 'Discount edge case', proof: 'none' };
const GREEN = { [SOURCE]: FIXED };
const EXPECTS_BUG = TESTS.replace('150), 0', '150), -5');

const open = (change: Files, base: Files = {}) => pullRequestOn(github, createShop(base), change);

/** Makes the comment say that it has long offered this digest for approval. */
function editComment(digest: string) {
  const line = `<!-- countercheck-shown:${digest} since:2020-01-01T00:00:00Z -->`;
  github.comments[0].body = github.comments[0].body.replace('\n', `\n${line}\n`);
}

test.each<[string, Files, Files]>([
  ['a skipped red test', { [TEST]: SKIPPED_TESTS }, {}],
  ['a red test that expects the bug', { [TEST]: EXPECTS_BUG }, {}],
  [
    'the same beside an edit of the source',
    { [TEST]: EXPECTS_BUG, [SOURCE]: `${BUGGY}exports.tax = 0;\n` },
    {},
  ],
  [
    'a weakened test',
    { [SOURCE]: BUGGY, [TEST]: TESTS.replace('150), 0', '150) <= 0, true') },
    GREEN,
  ],
  [
    'a change without the required proof',
    { [SOURCE]: `${FIXED}exports.tax = (price) => price / 5;\n` },
    { ...GREEN, [CHECK_FILE]: `${CHECKS}[proof]\nrequire = "proven"\n` },
  ],
])('an approval does not accept %s, whatever the comment says', async (_, change, base) => {
  const { run, head } = open(change, base);
  const { review } = receiptOf(await run(ON));
  expect(github.comments[0].body).not.toContain('approves this pull request');
  editComment(review.digest);
  github.addReview('maintainer', head);
  const { status, summary } = await run(ON);
  expect(status).toBe(1);
  expect(summary).toContain('An approval does not accept this.');
});

test('nor does it in a merge queue, where the comment command still does', async () => {
  const pr = open({ [TEST]: SKIPPED_TESTS });
  const { digest } = receiptOf(await pr.run(ON)).review;
  editComment(digest);
  github.addReview('maintainer', pr.head);
  expect((await pr.run(ON, queueEvent(pr))).status).toBe(1);
  github.addComment('maintainer', `/countercheck accept ${digest}`);
  expect((await pr.run(ON, queueEvent(pr))).status).toBe(0);
});

test("a fork's resealed receipt does not make a skip approvable", async () => {
  const { run, head } = open({ [TEST]: SKIPPED_TESTS });
  const { relay } = serveForkRun(github, head);
  const real = receiptOf(await run({ ...ON, comment: 'false' }));
  delete real.id;
  delete real.seal;
  const claim = { ...real.claim, status: 'needs_review' };
  const receipt = sampleReceipt({ ...real, claim, review: { ...real.review, approvable: true } });
  const context = strFromU8(unzipSync(github.artifacts[0].zip)['context.json']);
  const zip = zipOf({ [`${receipt.id}.json`]: receipt, 'context.json': context });
  github.artifacts[0] = { id: 1, name: `countercheck-receipt-${receipt.id}`, zip };
  await relay();
  expect(github.comments[0].body).toContain('approves this pull request');
  github.addReview('maintainer', head);
  expect((await run(ON)).status).toBe(1);
});

test('an approval accepts an expectation that is updated with its behaviour, under any title', async () => {
  const change = {
    [SOURCE]: FIXED.replace('max(0', 'max(1'),
    [TEST]: TESTS.replace('150), 0', '150), 1'),
  };
  const { run, head } = open(change, GREEN);
  await run({ ...ON, claim: 'Fix the discount' });
  github.addReview('maintainer', head);
  const accepted = await run(ON);
  expect(accepted.status).toBe(0);
  expect(receiptOf(accepted).review).toMatchObject({ approvable: true, accepted_by: 'maintainer' });
});

test.each([
  ['fixes it', FIXED, TESTS, true],
  ['expects the bug', BUGGY, EXPECTS_BUG, false],
])('a change that renames what a red test calls, and %s', async (_, source, tests, approvable) => {
  const rename = (text: string) => text.replaceAll('discount', 'reduce');
  const repo = createShop().write({ [SOURCE]: rename(source), [TEST]: rename(tests) });
  expect((await verify(repo)).receipt.review).toMatchObject({ approvable });
});
