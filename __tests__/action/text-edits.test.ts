import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { CHECK_FILE, CHECKS, createShop, FIXED, SOURCE } from '../support/shop.js';

const WORKFLOW = { GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/gate.yml@refs/pull/7/merge' };
const SOURCE_REPOSITORY = { id: 2, owner: { login: 'forker' } };
const INPUTS = { sandbox: 'none', proof: 'none' };

let github: GitHubServer;
let origin: ReturnType<typeof createShop>;
let pr: ReturnType<typeof openPullRequest>;
let runs: object[];
let pulls: object[];
let onLook: (() => void) | undefined;

function judge(event: object, pull: object = {}, env = {}) {
  const head = { ...pr.event.pull_request.head, repo: { id: 2 } };
  return runAction(github, checkOut(origin, pr.merge, 2), {
    event: { ...event, pull_request: { ...pr.event.pull_request, head, ...pull } },
    with: INPUTS,
    env: { ...WORKFLOW, ...env },
  });
}

async function edit({ changes = {}, pull = {}, env = {} } = {}) {
  const text = { body: 'All 7 tests pass.', ...pull };
  const run = await judge({ action: 'edited', changes }, text, { GITHUB_RUN_ID: '101', ...env });
  const { verdict, claim, stages } = receiptOf(run);
  return { verdict, claim: claim.text, locked: stages[0].status };
}

beforeAll(async () => {
  github = await new GitHubServer().start();
  origin = createShop({ [CHECK_FILE]: `canary = false\n${CHECKS}` });
  pr = openPullRequest(origin, { [SOURCE]: FIXED });
  github.route(/^GET .*\/workflows\/gate.yml\/runs$/, () => {
    const workflow_runs = structuredClone(runs);
    onLook?.();
    return [200, { workflow_runs }];
  });
  serveForkRun(github, pr.head);
  github.route(/^GET .*\/pulls$/, () => [200, pulls]);
  await judge({ action: 'opened' });
});
beforeEach(() => {
  const run = { head_branch: 'agent', head_repository: SOURCE_REPOSITORY };
  runs = [
    { ...run, id: 99, conclusion: 'success' },
    { ...run, id: 101, conclusion: null },
  ];
  pulls = [{ number: 7 }];
  onLook = undefined;
  github.head = pr.head;
});
afterAll(() => github.stop());

test('an edit of the text runs no test, and records the new claim', async () => {
  expect(await edit()).toEqual({
    verdict: 'verified',
    claim: expect.stringContaining('All 7 tests'),
    locked: 'reused',
  });
});

/** Run 99 is under way when it is first looked at. */
function endsLater(conclusion: string) {
  Object.assign(runs[0], { conclusion: null, status: 'in_progress' });
  onLook = () => Object.assign(runs[0], { conclusion, status: 'completed' });
}

test("an edit waits for the push's run, and not for a later edit's", async () => {
  endsLater('success');
  runs.push({ id: 102, conclusion: null, status: 'in_progress' });
  expect(await edit()).toMatchObject({ verdict: 'verified', locked: 'reused' });
});

test('an edit that has waited runs nothing if a push has come since', async () => {
  endsLater('cancelled');
  github.head = 'b'.repeat(40);
  const run = await judge({ action: 'edited' }, {}, { GITHUB_RUN_ID: '101' });
  expect([run.errors, run.outputs]).toEqual([[expect.stringContaining('has moved on')], {}]);
});

test('the same evidence serves a text that no longer claims a fix', async () => {
  expect(await edit({ pull: { title: 'Tidy the discount' } })).toMatchObject({
    verdict: 'verified',
    locked: 'reused',
  });
});

test.each<[string, () => object | void]>([
  ['a later run has failed', () => void runs.push({ ...runs[0], id: 100, conclusion: 'failure' })],
  [
    'the run was of another fork',
    () => void Object.assign(runs[0], { head_repository: { ...SOURCE_REPOSITORY, id: 3 } }),
  ],
  ['the branch has a second pull request', () => void pulls.push({ number: 8 })],
  ['the base was changed', () => ({ changes: { base: {} } })],
  ['the job is re-run', () => ({ env: { GITHUB_RUN_ATTEMPT: '2' } })],
])('the checks run again if %s', async (_, arrange) => {
  expect(await edit(arrange() ?? {})).toMatchObject({ verdict: 'verified', locked: 'run' });
});
