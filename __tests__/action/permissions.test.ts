import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import {
  createRenameOrigin,
  pullRequestOn,
  queueEvent,
  RENAME,
} from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';

// One approved pull request is judged on each event, while the server refuses one route at a time.
let github: GitHubServer;
let pr: ReturnType<typeof pullRequestOn>;
let relay: ReturnType<typeof serveForkRun>['relay'];
let approvedComment: GitHubServer['comments'][number];
let refused: { route: string; status: number } | null = null;

const ON = { 'accept-on-approval': 'true', proof: 'none' };
const EVENTS = {
  pull_request: () => pr.run(ON),
  'first pull_request': () => {
    github.comments.length = 0;
    return pr.run(ON);
  },
  merge_group: () => pr.run(ON, queueEvent(pr)),
  push: () => {
    const event = { ref: 'refs/heads/main', before: pr.base, after: pr.merge };
    return pr.run(ON, { eventName: 'push', event });
  },
  workflow_run: () => relay(),
};

/** `GET /repos/acme/shop/pulls/7` becomes `GET pulls/N`. */
const routeOf = (request: string) =>
  request.replace('/repos/acme/shop/', '').replace(/\/[0-9a-f]+(?=\/|$)/g, '/N');

beforeAll(async () => {
  github = await new GitHubServer().start();
  pr = pullRequestOn(github, createRenameOrigin(), RENAME);
  ({ relay } = serveForkRun(github, pr.head));
  const merged = {
    number: 7,
    merged_at: 'then',
    base: { ref: 'main' },
    merge_commit_sha: pr.merge,
  };
  github.route(/^GET .*\/commits\/\w+\/pulls$/, () => [200, [merged]]);
  github.route(/./, ({ pathname }, { method }) =>
    routeOf(`${method} ${pathname}`) === refused?.route
      ? [refused.status, { message: 'No' }, refused.status === 500 ? { 'retry-after': '0' } : {}]
      : undefined,
  );
  await pr.run(ON);
  [approvedComment] = github.comments;
  github.addReview('maintainer', pr.head);
});
beforeEach(() => {
  refused = null;
  github.comments.splice(0, Infinity, { ...approvedComment });
  github.artifacts.length = 1;
});
afterAll(() => github.stop());

/** The verdict is `verified` only where the route has no part in accepting. A relay gives none. */
const REFUSALS: [keyof typeof EVENTS, string, number, string, string | undefined][] = [
  ['pull_request', 'GET issues/N/comments', 403, 'pull-requests: read', 'failed'],
  // A 403 is how GitHub tells a workflow's token from a person's, so it is no failure here.
  ['pull_request', 'GET /user', 500, 'pull-requests: read', 'failed'],
  ['pull_request', 'GET pulls/N/reviews', 403, 'pull-requests: read', 'failed'],
  ['pull_request', 'GET collaborators/maintainer/permission', 403, 'metadata: read', 'failed'],
  ['pull_request', 'GET pulls/N', 404, 'pull-requests: read', 'verified'],
  ['pull_request', 'PATCH issues/comments/N', 403, 'pull-requests: write', 'verified'],
  ['first pull_request', 'POST issues/N/comments', 401, 'pull-requests: write', 'failed'],
  ['merge_group', 'GET pulls/N', 403, 'pull-requests: read', 'failed'],
  ['push', 'GET commits/N/pulls', 403, 'pull-requests: read', 'failed'],
  ['workflow_run', 'GET pulls', 403, 'pull-requests: write', undefined],
  ['workflow_run', 'GET issues/N/comments', 500, 'pull-requests: write', undefined],
  ['workflow_run', 'GET actions/runs/N/artifacts', 403, 'actions: read', undefined],
  ['workflow_run', 'GET actions/artifacts/N/zip', 403, 'actions: read', undefined],
  ['workflow_run', 'GET /download/N', 404, 'actions: read', undefined],
];

test('with nothing refused the edits are accepted, and the table has every route', async () => {
  for (const event of ['workflow_run', 'pull_request', 'merge_group', 'push'] as const) {
    expect(await EVENTS[event]()).toMatchObject({ status: 0, warnings: [] });
  }
  // The upload has the runner's own token, which takes no permission.
  const rest = github.requests.filter((request) => !/ \/(twirp|blob)\//.test(request));
  expect(new Set(rest.map(routeOf))).toEqual(new Set(REFUSALS.map(([, route]) => route)));
});

test.each(REFUSALS)(
  'on %s, %s answered with %i names `%s`',
  async (event, route, status, permission, verdict) => {
    refused = { route, status };
    const { warnings, outputs } = await EVENTS[event]();
    expect(warnings).toContainEqual(expect.stringContaining(`\`${permission}\``));
    expect(outputs.verdict).toBe(verdict);
  },
);
