import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { runAction } from '../support/github-action.js';
import { checkOut, openPullRequest, pullRequestOn } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

const createOrigin = (more = {}) =>
  createRepository({ ...oneCheck('grep good Value'), Value: 'good', ...more });

test("a retargeted pull request is judged by its new base's rules", async () => {
  const origin = createOrigin();
  const main = origin.sh('git rev-parse main');
  origin.commit(oneCheck('true'));
  const pr = openPullRequest(origin, { Value: 'bad' });
  origin.sh(`git branch lower main; git reset -q --hard ${main}`);
  pr.event.pull_request.base.sha = main;
  const step = { event: pr.event, with: { sandbox: 'none' } };
  const run = await runAction(github, checkOut(origin, pr.merge, 2), step);
  expect(run.outputs.verdict).toBe('failed');
});

test('editing a merged pull request leaves its verdict alone', async () => {
  const origin = createOrigin();
  const pr = openPullRequest(origin, { 'a.txt': 'a' });
  const event = { action: 'edited', pull_request: { ...pr.event.pull_request, merged: true } };
  const run = await runAction(github, checkOut(origin, pr.tip), { event });
  expect(run.status).toBe(0);
  expect(github.requests).toEqual([]);
});

describe('the checkout', () => {
  test('may not hide a broken file behind an edit', async () => {
    const { run, checkout } = pullRequestOn(github, createOrigin(), { Value: 'bad' });
    checkout.write({ Value: 'good' });
    expect((await run()).errors).toEqual([expect.stringMatching(/differs from its commit.*Value/)]);
  });

  test('may not gain a name that folds to another', async () => {
    const { run } = pullRequestOn(github, createOrigin(), { value: 'good' });
    expect((await run()).errors).toEqual([expect.stringContaining('Value, value')]);
  });

  test('may hold untracked files, and line endings that git would normalize', async () => {
    const origin = createOrigin({ 'old.txt': 'a\r\n' });
    origin.write({ '.gitattributes': '*.txt text' });
    origin.sh('git add .gitattributes; git commit -qm attributes; rm old.txt');
    const before = origin.sh('git config uploadpack.allowAnySHA1InWant true; git rev-parse HEAD~1');
    const after = origin.sh('git rev-parse HEAD');
    const checkout = checkOut(origin, after).write({ 'agent.log': 'a' });
    const event = { ref: 'refs/heads/main', before, after };
    const step = { event, eventName: 'push', with: { sandbox: 'none' } };
    expect((await runAction(github, checkout, step)).outputs.verdict).toBe('verified');
  });
});

describeWith(['sandbox', 'bwrap'], 'an Ubuntu runner whose bubblewrap is refused', () => {
  /** Its `bwrap` works only once its `sudo`, which changes nothing else, has been called. */
  async function runOn(RUNNER_ENVIRONMENT: string) {
    const { run, checkout } = pullRequestOn(github, createOrigin());
    const bin = `${checkout.parent}/bin`;
    const real = checkout.sh('command -v bwrap');
    checkout.write({
      '../bin/calls': '',
      '../bin/sudo': `#!/bin/sh\necho "$*" >> ${bin}/calls\n`,
      '../bin/bwrap': `#!/bin/sh\ntest -s ${bin}/calls && exec ${real} "$@"\n`,
    });
    checkout.sh('chmod +x ../bin/*');
    const env = { RUNNER_ENVIRONMENT, ImageOS: 'ubuntu24', PATH: `${bin}:${process.env.PATH}` };
    return {
      ...(await run({ sandbox: 'required' }, { env })),
      calls: checkout.read('../bin/calls'),
    };
  }

  test('is repaired if GitHub hosts it, and the log says so', async () => {
    const { calls, log, outputs } = await runOn('github-hosted');
    expect(calls).toBe('-n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0\n');
    expect(log).toContain("AppArmor's limit on user namespaces lifted");
    expect(outputs.verdict).toBe('verified');
  });

  test('gets bubblewrap although one of its package sources is down', async () => {
    const { run, checkout } = pullRequestOn(github, createOrigin());
    const PATH = `${checkout.parent}/bin`;
    const [bwrap, ln] = ['bwrap', 'ln'].map((name) => checkout.sh(`command -v ${name}`));
    checkout.write({
      '../bin/sudo': `#!/bin/sh\n[ "$3" = update ] && exit 100\n${ln} -s ${bwrap} ${PATH}\n`,
    });
    checkout.sh('for name in git sh grep true; do ln -s "$(which $name)" ../bin; done');
    const env = { RUNNER_ENVIRONMENT: 'github-hosted', ImageOS: 'ubuntu24', PATH };
    const { outputs, warnings } = await run({ sandbox: 'required' }, { env });
    expect([outputs.verdict, warnings]).toEqual(['verified', []]);
  });

  test('is left alone if it is self-hosted', async () => {
    const { calls, errors } = await runOn('self-hosted');
    expect(calls).toBe('');
    expect(errors).toEqual([expect.stringContaining('No sandbox is available')]);
  });
});
