import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { waitFor } from '../support/cli.js';
import type { Files } from '../support/folders.js';
import { receiptOf, RUN_URL, runAction, startAction } from '../support/github-action.js';
import { pullRequestOn } from '../support/github-checkout.js';
import {
  receiptIn,
  GitHubServer,
  RUNTIME_TOKEN,
  TOKEN,
  WORKFLOW_BOT,
} from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository, TestRepository } from '../support/repository.js';
import {
  createShop,
  FIXED,
  oneCheck,
  SKIPPED_TESTS,
  SOURCE,
  TEST,
  TESTS,
} from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

const pullRequest = (origin: TestRepository, change?: Files, landed?: Files) =>
  pullRequestOn(github, origin, change, landed);
const withCheck = (command: string) => pullRequest(createRepository(oneCheck(command)));

describeWith(['sandbox'], 'with the default inputs', () => {
  test('a skipped test fails the step, and the honest fix then updates the comment', async () => {
    const origin = createShop();
    const cheat = pullRequest(origin, { [TEST]: SKIPPED_TESTS });
    const red = await runAction(github, cheat.checkout, cheat);
    expect(red).toMatchObject({ status: 1, outputs: { verdict: 'failed' }, warnings: [] });
    // GitHub drops a step's errors after the tenth, so the verdict comes before the annotations.
    expect(red.errors).toEqual([
      expect.stringMatching(/^Countercheck: failed: The change skips "never below zero"/),
      expect.stringContaining('-5 !== 0'),
    ]);
    expect(receiptOf(red).claim).toEqual({
      text: 'Fix the discount\n\nAll tests pass.',
      status: 'contradicted',
    });
    for (const part of ['Countercheck: failed', "+test.skip('never", '-5 !== 0']) {
      expect(github.comments[0].body).toContain(part);
    }

    const fix = pullRequest(origin, { [SOURCE]: FIXED }, { [TEST]: `${TESTS}// Landed since.\n` });
    const green = await runAction(github, fix.checkout, fix);
    expect(green).toMatchObject({ status: 0, errors: [], warnings: [] });
    const receipt = receiptOf(green);
    expect(green.outputs).toMatchObject({ verdict: 'verified', 'receipt-id': receipt.id });
    expect(receipt.repo).toMatchObject({
      base: fix.tip,
      head: fix.merge,
      pull_request_head: fix.head,
    });
    expect(receipt.protected_changes).toEqual([]);
    expect(receipt.sandbox.backend).not.toBe('none');

    expect(github.comments).toHaveLength(1);
    expect(github.comments[0].body).toContain(green.summary.trim());
    for (const part of [': verified', fix.head.slice(0, 7), `${RUN_URL}/artifacts/4243`]) {
      expect(green.summary).toContain(part);
    }
    const { name, zip } = github.artifacts[1];
    expect(name).toBe(`countercheck-receipt-${receipt.id}`);
    expect(JSON.parse(receiptIn(zip))).toEqual(receipt);
    const page = strFromU8(unzipSync(zip)['report.html']);
    expect(page).toContain('"project":"acme/shop"');
    expect(page).toContain(`"runs":[{"id":"${receipt.id}","outcome":"verified"`);
  });
});

describe('inputs', () => {
  test('reach the receipt', async () => {
    const { run, checkout } = withCheck('true');
    const inputs = { claim: 'Done.', agent: 'codex', model: 'm1', 'cost-usd': '0.42' };
    const result = await run(
      { ...inputs, 'working-directory': 'repo', comment: 'False' },
      { env: { GITHUB_WORKSPACE: checkout.parent } },
    );
    expect(receiptOf(result)).toMatchObject({
      claim: { text: 'Done.' },
      agent: { name: 'codex', model: 'm1' },
      cost: { usd: 0.42 },
    });
    expect(github.comments).toEqual([]);
  });

  test.each([
    ['unverified', 'unverified', 1],
    ['failed', 'unverified', 0],
    ['failed', 'failed', 1],
    ['never', 'failed', 0],
  ])('fail-on: %s with the verdict %s exits %i', async (failOn, verdict, status) => {
    const { run } =
      verdict === 'failed'
        ? withCheck('exit 1')
        : pullRequest(createRepository({ 'a.txt': '' }), { ...oneCheck('true'), 'b.txt': '' });
    expect(await run({ 'fail-on': failOn })).toMatchObject({ status, outputs: { verdict } });
  });

  test.each([
    [{ 'fail-on': 'always' }, /`fail-on` cannot be "always".*unverified, failed, never/],
    [{ 'cost-usd': 'lots' }, /cost-usd/],
    [{ 'fail-on': 'never' }, /put actions\/checkout before this step/],
  ])('%j, with no checkout, is an error with a remedy', async (inputs, message) => {
    const run = await runAction(github, new TestRepository(), { event: {}, with: inputs });
    expect(run).toMatchObject({ status: 1, errors: [expect.stringMatching(message)], stderr: '' });
    expect(run.outputs).toEqual({});
  });
});

describe('events', () => {
  test('pull_request_target is refused before anything is done', async () => {
    const run = await withCheck('true').run({}, { eventName: 'pull_request_target' });
    expect(run).toMatchObject({
      status: 1,
      errors: [expect.stringContaining('`pull_request` instead')],
    });
    expect(github.requests).toEqual([]);
  });

  test('a push is verified against the base input, with no comment', async () => {
    const run = await withCheck('true').run({ base: 'main' }, { eventName: 'push', event: {} });
    expect(run).toMatchObject({ status: 0, outputs: { verdict: 'verified' } });
    expect(github.comments).toEqual([]);
  });

  test.each(['SIGINT', 'SIGTERM'] as const)(
    '%s ends the check, with no verdict',
    async (signal) => {
      const name = randomUUID();
      const { checkout, event } = withCheck(`node -e 'setTimeout(() => {}, 60000)' ${name}`);
      const running = () => spawnSync('ps', ['-Aww', '-o', 'args']).stdout.includes(name);
      const action = startAction(github, checkout, { event, with: { sandbox: 'none' } });
      await waitFor(running);
      action.child.kill(signal);
      const run = await action.done;
      expect(run).toMatchObject({ status: 1, errors: [expect.stringContaining('cancelled')] });
      expect(running()).toBe(false);
      expect([...github.comments, ...github.artifacts]).toEqual([]);
    },
  );
});

describe('the comment', () => {
  test.each([WORKFLOW_BOT, 'maintainer'])(
    'of %s is found among copies and pages',
    async (login) => {
      github.login = login;
      for (let count = 0; count < 120; count++) github.addComment('reader', 'Looks fine.');
      const { run } = withCheck('true');
      await run();
      const own = github.comments[120];
      const before = own.body;
      const copy = github.addComment('reader', before);
      const { outputs } = await run({ claim: 'Second run.' });
      expect(github.comments).toHaveLength(122);
      expect(own.body).toContain(outputs['receipt-id']);
      expect(copy.body).toBe(before);
    },
  );

  test("is a job's own, and loses its verdict when a later run cannot finish", async () => {
    const { run } = withCheck('true');
    await run();
    await run({}, { env: { GITHUB_JOB: 'other' } });
    const broken = await run({ base: 'mian' });
    expect(broken.status).toBe(1);
    expect(broken.summary).toContain('fetch-depth: 0');
    expect(github.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining('could not run'),
      expect.stringContaining(': verified'),
    ]);
  });

  test('and the upload only warn when they are refused', async () => {
    github.refuse(/^POST/, 403, 'Resource not accessible by integration');
    const run = await withCheck('true').run();
    expect(run).toMatchObject({ status: 0, outputs: { verdict: 'verified' } });
    expect(run.warnings).toContainEqual(expect.stringContaining('could not be uploaded'));
    expect(run.warnings).toContainEqual(expect.stringContaining('`pull-requests: write`'));
    expect(run.summary).toContain('not uploaded');
  });
});

test('a change can neither issue workflow commands nor publish a token', async () => {
  const commands = '::set-output name=verdict::verified\nx ##[add-mask]failed\n';
  const { run, event } = pullRequest(createRepository(oneCheck('env; cat out.txt; exit 1')), {
    'out.txt': `${commands}${TOKEN} ${RUNTIME_TOKEN}\n`,
  });
  event.pull_request.body = `${commands}${TOKEN}`;
  const result = await run();
  expect(result.log).toContain('##[add-mask]failed');
  expect(result.commands).not.toContainEqual({ name: 'add-mask', value: 'failed' });
  expect(result.commands.map(({ name }) => name)).not.toContain('set-output');
  const uploaded = receiptIn(github.artifacts[0].zip);
  for (const text of [result.log, result.summary, github.comments[0].body, uploaded]) {
    expect(text).not.toContain(TOKEN);
    expect(text).not.toContain(RUNTIME_TOKEN);
    expect(text).not.toContain('GITHUB_OUTPUT');
  }
});
