import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { receiptOf } from '../support/github-action.js';
import { pullRequestOn } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
let reviews: object[];
beforeEach(async () => {
  github = await new GitHubServer().start();
  reviews = [];
  github.route(/^GET .*\/pulls\/7\/reviews$/, () => [200, reviews]);
});
afterEach(() => github.stop());

const ON = { 'accept-on-approval': 'true' };

function openRename(name = 'new') {
  const origin = createRepository({
    ...oneCheck('cmp name tests/name', '', 'protected = ["tests/**"]'),
    name: 'old',
    'tests/name': 'old',
  });
  return pullRequestOn(github, origin, { name, 'tests/name': name });
}

function review(login: string, commit_id: string, more = {}) {
  github.permissions[login] ??= 'write';
  const user = { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
  const submitted_at = new Date().toISOString();
  reviews.push({ user, state: 'APPROVED', commit_id, submitted_at, ...more });
}

test('an approval accepts the edits that were shown, until it is dismissed', async () => {
  const { run, head } = openRename();
  expect((await run(ON)).status).toBe(1);
  expect(github.comments[0].body).toContain('approves this pull request');

  review('maintainer', head);
  review('maintainer', head, { state: 'COMMENTED' });
  expect((await run()).status).toBe(1);
  const accepted = await run(ON);
  expect(accepted.status).toBe(0);
  expect(receiptOf(accepted).review.accepted_by).toBe('maintainer');
  expect((await run(ON)).status).toBe(0);

  review('maintainer', head, { state: 'DISMISSED' });
  expect((await run(ON)).status).toBe(1);
});

test('an approval that does not count says why', async () => {
  const { run, head, base } = openRename();
  review('early', head);
  await run(ON);
  github.permissions.reader = 'read';
  for (const login of ['author', 'tool[bot]', 'reader']) review(login, head);
  review('outdated', base);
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
  review('maintainer', head);
  expect((await run(ON)).status).toBe(1);
  expect((await run(ON)).log).toContain('before these edits were shown');
});

test('reviews that cannot be read accept nothing', async () => {
  const { run, head } = openRename();
  await run(ON);
  review('maintainer', head);
  github.refuse(/reviews$/, 403, 'Resource not accessible by integration');
  const { status, warnings } = await run(ON);
  expect(status).toBe(1);
  expect(warnings).toEqual([expect.stringContaining('pull-requests: read')]);
});
