import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { receiptOf } from '../support/github-action.js';
import { createRenameOrigin, pullRequestOn, queueEvent } from '../support/github-checkout.js';
import { serveForkRun, zipOf } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { sampleReceipt } from '../support/receipts.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

const ON = { 'accept-on-approval': 'true' };

const openRename = (name = 'new') =>
  pullRequestOn(github, createRenameOrigin(), { name, 'tests/name': name });

test('an approval accepts the edits that were shown, until it is dismissed', async () => {
  const { run, head } = openRename();
  expect((await run(ON)).status).toBe(1);
  expect(github.comments[0].body).toContain('approves this pull request');

  github.addReview('maintainer', head);
  github.addReview('maintainer', head, { state: 'COMMENTED' });
  expect((await run()).status).toBe(1);
  const accepted = await run(ON);
  expect(accepted.status).toBe(0);
  expect(receiptOf(accepted).review.accepted_by).toBe('maintainer');
  expect((await run(ON)).status).toBe(0);

  github.addReview('maintainer', head, { state: 'DISMISSED' });
  expect((await run(ON)).status).toBe(1);
});

test('an approval that does not count says why', async () => {
  const { run, head, base } = openRename();
  github.addReview('early', head);
  await run(ON);
  github.permissions.reader = 'read';
  for (const login of ['author', 'tool[bot]', 'reader']) github.addReview(login, head);
  github.addReview('outdated', base);
  const { status, log } = await run(ON);
  expect(status).toBe(1);
  for (const why of [
    'before these edits',
    "author's own",
    'a bot',
    'write access',
    'earlier commit',
  ]) {
    expect(log).toContain(why);
  }
});

test('an approval does not cover edits that it was never shown', async () => {
  await openRename().run(ON);
  const { run, head } = openRename('other');
  github.addReview('maintainer', head);
  expect((await run(ON)).status).toBe(1);
  expect((await run(ON)).log).toContain('before these edits were shown');
});

test("strangers cannot crowd out a member's approval", async () => {
  const { run, head } = openRename();
  await run(ON);
  for (let count = 0; count < 35; count++) {
    github.permissions[`stranger${count}`] = 'read';
    github.addReview(`stranger${count}`, head, { author_association: 'NONE' });
  }
  github.addReview('maintainer', head, { author_association: 'MEMBER' });
  expect((await run(ON)).status).toBe(0);
  expect(github.requests.filter((request) => request.includes('stranger'))).toHaveLength(30);
});

test('a merge queue counts an approval, but not an outdated or dismissed one', async () => {
  const pr = openRename();
  await pr.run(ON);
  const queue = () => pr.run(ON, queueEvent(pr));
  github.addReview('maintainer', pr.base);
  expect(await queue()).toMatchObject({
    status: 1,
    log: expect.stringContaining('earlier commit'),
  });

  const approval = github.addReview('maintainer', pr.head);
  const accepted = await queue();
  expect(accepted.status).toBe(0);
  expect(receiptOf(accepted).review.accepted_by).toBe('maintainer');

  approval.state = 'DISMISSED';
  expect(await queue()).toMatchObject({ status: 1, outputs: { verdict: 'failed' } });
});

describe("on a fork's pull request", () => {
  function openFork() {
    const pr = openRename();
    const { relay } = serveForkRun(github, pr.head);
    let isReadOnly = false;
    github.route(/^(POST|PATCH) \/repos/, () =>
      isReadOnly ? [403, { message: 'No' }] : undefined,
    );
    const gate = () => {
      isReadOnly = true;
      return pr.run(ON).finally(() => (isReadOnly = false));
    };
    return { ...pr, gate, relay };
  }

  test('an approval of the relayed comment counts, but not an outdated or dismissed one', async () => {
    const { gate, relay, base, head } = openFork();
    await gate();
    await relay();
    expect(github.comments[0].body).toContain('approves this pull request');
    github.addReview('maintainer', base);
    expect(await gate()).toMatchObject({
      status: 1,
      log: expect.stringContaining('earlier commit'),
    });

    const approval = github.addReview('maintainer', head);
    expect(receiptOf(await gate()).review.accepted_by).toBe('maintainer');
    await relay({ conclusion: 'success', run_attempt: 2 });
    expect(github.comments[0].body).toContain('Countercheck: verified');
    expect((await gate()).status).toBe(0);

    approval.state = 'DISMISSED';
    expect(await gate()).toMatchObject({ status: 1, outputs: { verdict: 'failed' } });
  });

  test.each([
    // The relay shows none of a receipt that has good news about a failed run.
    ['left the edits out', 'unverified', 'supported', 'a receipt cannot overrule its run'],
    ['no longer offers the edits', 'failed', 'contradicted', 'An approval does not accept this'],
  ])('an approval accepts nothing if the comment %s', async (_name, verdict, status, shown) => {
    const { gate, relay, head } = openFork();
    const real = receiptOf(await gate());
    await relay();
    delete real.id;
    delete real.seal;
    const review = { ...real.review, approvable: verdict !== 'failed' };
    const receipt = sampleReceipt({ ...real, verdict, claim: { ...real.claim, status }, review });
    const context = strFromU8(unzipSync(github.artifacts[0].zip)['context.json']);
    const zip = zipOf({ [`${receipt.id}.json`]: receipt, 'context.json': context });
    github.artifacts[0] = { id: 1, name: `countercheck-receipt-${receipt.id}`, zip };
    await relay();
    expect(github.comments[0].body).toContain(shown);
    github.addReview('maintainer', head);
    expect((await gate()).status).toBe(1);
  });
});
