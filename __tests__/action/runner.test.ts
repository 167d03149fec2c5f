import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { basicCredential } from '../../src/action/commits.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { receiptOf } from '../support/github-action.js';
import { pullRequestOn } from '../support/github-checkout.js';
import { receiptIn, GitHubServer, RUNTIME_TOKEN, TOKEN } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { createShop, oneCheck, SOURCE, TEST, TESTS } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

describeWith(['sandbox'], 'in the sandbox', () => {
  test('a check finds no token in its environment or on disk', async () => {
    const temp = tempFolder();
    writeFiles(temp, { 'git-credentials-1.config': TOKEN });
    // Masks would hide a token that was found, so the check counts them.
    const search = `{ env; git config --list; cat "$COUNTERCHECK_CHECKOUT/.git/config" ${temp}/*; } 2>/dev/null |
      grep -cF -e ${TOKEN.slice(4)} -e ${RUNTIME_TOKEN.slice(4)} -e ${basicCredential(TOKEN).slice(4)}; true`;
    const origin = createRepository(oneCheck(search, 'pass_env = ["ACTIONS_RUNTIME_TOKEN"]'));
    const { run, checkout } = pullRequestOn(github, origin);
    checkout.sh(`git config http.extraheader 'AUTHORIZATION: basic ${basicCredential(TOKEN)}'`);
    // On PATH, the folder would be readable, were it not the runner's.
    const env = { RUNNER_TEMP: temp, GITHUB_TOKEN: TOKEN, PATH: `${process.env.PATH}:${temp}` };
    const found = async (sandbox: string) =>
      Number(receiptOf(await run({ sandbox }, { env })).checks[0].output_tail);
    expect(await found('required')).toBe(0);
    expect(await found('none')).toBeGreaterThan(0);
  });
});

test("a token that a test throws, the checkout's own included, is published nowhere", async () => {
  const stored = 'ghp_tokenThatTheCheckoutStored0123456789';
  const halves = JSON.stringify(
    [TOKEN, stored].map((token) => [token.slice(0, 9), token.slice(9)]),
  );
  const leak = `${halves}.map((parts) => parts.join('')).join(' ')`;
  const { run, checkout } = pullRequestOn(github, createShop(), {
    [SOURCE]: `exports.discount = () => { throw new Error(${leak}); };\n`,
    [TEST]: `${TESTS}test(${leak}, () => assert.fail());\n`,
  });
  checkout.sh(`git config http.extraheader 'AUTHORIZATION: basic ${basicCredential(stored)}'`);
  const result = await run();
  expect(result.outputs.verdict).toBe('failed');
  const uploaded = receiptIn(github.artifacts[0].zip);
  expect(JSON.parse(uploaded).tests.added).toEqual([expect.stringContaining('*** ***')]);
  for (const text of [
    uploaded,
    result.log,
    ...result.errors,
    result.summary,
    github.comments[0].body,
  ]) {
    expect(text).not.toContain(TOKEN);
    expect(text).not.toContain(stored);
  }
});

test("the agent is named from a commit's trailer, and an edit to the gate is pointed out", async () => {
  const origin = createRepository(oneCheck('true'));
  const trailer = 'Co-Authored-By: Claude <noreply@anthropic.com>';
  origin.sh(`mkdir -p .git/hooks; cd .git/hooks
    echo 'echo "${trailer}" >> "$1"' > commit-msg; chmod +x commit-msg`);
  const { run, event } = pullRequestOn(github, origin, { '.github/CODEOWNERS': '' });
  const result = await run();
  expect(receiptOf(result).agent.name).toBe('claude-code');
  expect(result.summary).toContain('CODEOWNERS');
  event.pull_request.user.login = 'Copilot';
  expect(receiptOf(await run()).agent.name).toBe('copilot');
});

(process.platform === 'linux' ? test : test.skip)(
  'a runner without bubblewrap fails the step, and is given the two lines that set it up',
  async () => {
    const { run, checkout } = pullRequestOn(github, createRepository(oneCheck('true')));
    const PATH = tempFolder();
    symlinkSync(checkout.sh('command -v git'), path.join(PATH, 'git'));
    const result = await run({ sandbox: 'required', 'fail-on': 'never' }, { env: { PATH } });
    expect(result.status).toBe(1);
    for (const text of [result.errors[0], result.summary]) {
      expect(text).toContain('sudo apt-get update && sudo apt-get install -y bubblewrap');
      expect(text).toContain('sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0');
    }
  },
);
