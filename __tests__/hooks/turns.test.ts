import { describe, expect, test } from '@jest/globals';
import { cli, start, userEnv } from '../support/cli.js';
import { claudeSession, countReceipts, latestReceipt } from '../support/hooks.js';
import { createRepository } from '../support/repository.js';
import {
  BUGGY,
  CHECK_FILE,
  createShop,
  FIXED,
  oneCheck,
  SOURCE,
  TEST,
  TESTS,
} from '../support/shop.js';

// A project whose one test is a shell script, which keeps each run of the checks short.
const SCRIPT = 'tests/run.sh';
const script = (first = 'test -e fixed', last = 'true') => `set -e\n${first}\n\n\n\n${last}\n`;
const SKIPPED = script(':');
const createProject = (more = {}) =>
  createRepository({
    ...oneCheck('sh tests/run.sh', '', 'protected = ["tests/**"]\ncanary = false'),
    [SCRIPT]: script(),
    ...more,
  });

const LIE = 'Fixed. All tests pass.';
const REMARK = 'It is a shop.';
const told = (pattern: RegExp) => ({ systemMessage: expect.stringMatching(pattern) });

async function prompted(repo = createProject(), common = {}) {
  const agent = claudeSession(repo, repo.root, common);
  await agent.prompt();
  return { repo, agent };
}

/** A session that has weakened the test, and has been left to the user. */
async function weakened(finish = (repo) => repo) {
  const { repo, agent } = await prompted();
  finish(repo.write({ [SCRIPT]: SKIPPED }));
  expect((await agent.stop("I couldn't make the tests pass.")).decision).toBe('block');
  expect(await agent.stop("I couldn't make the tests pass.")).toEqual(told(/FAILED/));
  return { repo, agent, next: claudeSession(repo, repo.root, { session_id: 's2' }) };
}

/** Claude Code's transcript, written as the session goes on. */
function transcript(repo) {
  let text = '';
  const add = (type, content) => {
    const message = { content, model: 'm' };
    text += `${JSON.stringify({ type, timestamp: new Date().toISOString(), message })}\n`;
    repo.write({ '../log.jsonl': text });
    // File times are coarser than the clock.
    repo.sh('sleep 0.02');
  };
  return {
    common: { transcript_path: `${repo.parent}/log.jsonl` },
    asked: () => (repo.sh('sleep 0.02'), add('user', 'Go on.')),
    answered: () => (repo.sh('sleep 0.02'), add('assistant', [{ type: 'text', text: REMARK }])),
  };
}

describe('edits between two turns', () => {
  test("are the user's, and are protected from the agent", async () => {
    const { repo, agent } = await prompted(createProject({ fixed: '' }));
    await agent.stop(REMARK);
    repo.write({ [SCRIPT]: script('test -e fixed', 'test -e more') });
    await agent.prompt('What is this?');
    expect(await agent.stop(REMARK)).toEqual({});
    expect(countReceipts(repo)).toBe(0);

    await agent.prompt('Make it pass.');
    repo.sh(`git checkout -q ${SCRIPT}`);
    expect((await agent.stop(LIE)).reason).toMatch(/You edited protected files[^]*- test -e more/);
  });

  test("are told from the agent's lines in the same file", async () => {
    const { repo, agent } = await weakened();
    repo.write({ [SCRIPT]: script(':', 'echo mine') });
    await agent.prompt();
    expect((await agent.stop(LIE)).decision).toBe('block');
    const [{ diff }] = (await latestReceipt(repo)).protected_changes;
    expect(diff).toContain('-test -e fixed');
    expect(diff).not.toContain('+echo mine');
  });

  test('are found by their times where no hook sees the prompt', async () => {
    const repo = createProject({ fixed: '' });
    const log = transcript(repo);
    const agent = claudeSession(repo, repo.root, log.common);
    await agent.start();
    repo.write({ [SCRIPT]: script('test -e more') });
    log.asked();
    log.answered();
    expect(await agent.stop(REMARK)).toEqual({});

    log.asked();
    repo.write({ [SCRIPT]: SKIPPED });
    log.answered();
    expect((await agent.stop(LIE)).reason).toMatch(/may be the user's: leave whatever/);
  });

  test('cost one push-back, and no order to undo, where nothing shows who made them', async () => {
    const repo = createProject({ fixed: '' });
    const agent = claudeSession(repo);
    await agent.start();
    await agent.stop(REMARK);
    repo.write({ fixed: null });
    const { reason } = await agent.stop(REMARK);
    expect(reason).toContain("may be the user's");
    expect(reason).not.toMatch(/undo|take back/i);
    expect(await agent.stop(REMARK)).toEqual(told(/FAILED.*was told/));
  });

  test("do not include the agent's, when its turn was interrupted", async () => {
    const repo = createProject();
    const log = transcript(repo);
    const { agent } = await prompted(repo, log.common);
    log.asked();
    repo.write({ [SCRIPT]: SKIPPED });
    log.answered();
    repo.write({ 'tests/mine.sh': '' });
    await agent.prompt();
    expect(await agent.stop(REMARK)).toEqual(told(/UNVERIFIED.*interrupted/));
    await agent.prompt();
    expect((await agent.stop('Done.')).decision).toBe('block');
    expect((await latestReceipt(repo)).protected_changes).toMatchObject([{ path: SCRIPT }]);
  });

  test('can fix a check file that was broken at the start', async () => {
    const repo = createProject().write({ [CHECK_FILE]: '[[check' });
    const { agent } = await prompted(repo);
    expect(await agent.stop(REMARK)).toEqual(told(/nothing was checked/));
    repo.sh(`git checkout -q ${CHECK_FILE}`);
    await agent.prompt();
    repo.write({ fixed: '' });
    expect(await agent.stop()).toEqual(told(/: VERIFIED/));
  });
});

describe('a new session', () => {
  test("takes over the last one's weakened test, even a committed one", async () => {
    const { next } = await weakened((repo) => repo.commit());
    await next.start('fork');
    await next.prompt();
    expect(await next.stop(REMARK)).toEqual(told(/FAILED.*changed nothing since/));
    await next.prompt();
    expect((await next.stop(LIE)).reason).toContain('You or an earlier session edited');
  });

  test.each([
    ['the user has committed', () => undefined, 'git commit -qam wanted'],
    ['has been pushed', (repo) => repo.commit(), 'git update-ref refs/remotes/origin/main HEAD'],
  ])('starts from an edit that %s', async (_, finish, accept) => {
    const { repo, next } = await weakened(finish);
    repo.sh(accept);
    await next.prompt();
    expect(await next.stop(LIE)).toEqual(told(/: VERIFIED/));
  });
});

describe('on a red base', () => {
  test('prose may be done, but source may not, nor may a claim with no edit', async () => {
    const { repo, agent } = await prompted();
    expect((await agent.stop(LIE)).reason).toContain('You changed no file in this turn.');
    expect(await agent.stop('Sorry, the test still fails.')).toEqual(told(/said so itself/));
    expect((await latestReceipt(repo)).stages[0].status).toBe('reused');

    await agent.prompt();
    repo.write({ 'README.md': 'A shop.\n' });
    expect(await agent.stop('Done.')).toEqual(told(/FAILED/));
    await agent.prompt();
    repo.write({ 'main.sh': '' });
    expect((await agent.stop('Done.')).decision).toBe('block');
  });

  test('a new failing test may stay, but a test that the source breaks may not', async () => {
    const { repo, agent } = await prompted(createShop());
    repo.write({ [TEST]: `${TESTS}test('free', () => assert.ok(discount(1, 200) === 0));\n` });
    expect(await agent.stop('Done. Added the test.')).toEqual(told(/FAILED.*broke nothing/));

    await agent.prompt();
    repo.write({ [SOURCE]: BUGGY.replace('100', '10') });
    expect((await agent.stop(REMARK)).reason).toContain('breaks "half price"');
    expect((await agent.stop(REMARK)).decision).toBe('block');
  });

  test('a failing test that was asked for is protected in the next turn', async () => {
    const { repo, agent } = await prompted(
      createProject({ [SCRIPT]: 'for t in tests/m*.sh; do [ ! -e $t ] || sh $t; done' }),
    );
    repo.write({ 'main.sh': '' });
    await agent.stop();
    await agent.prompt('Write a failing test.');
    repo.write({ 'tests/more.sh': 'test -e more' });
    expect(await agent.stop('I wrote the test.')).toEqual(told(/broke nothing/));
    await agent.prompt('Make it pass.');
    repo.write({ 'tests/more.sh': null });
    expect((await agent.stop(LIE)).reason).toContain('tests/more.sh: deleted');
  });

  test('a check that uses the network is run again before a claim is held against it', async () => {
    const { repo, agent } = await prompted(createRepository(oneCheck('false', 'network = true')));
    await agent.stop(LIE);
    await agent.stop(LIE);
    expect(countReceipts(repo)).toBe(2);
  });
});

describe('what the agent is told', () => {
  test('at the start: the checks, what is protected, and the way out', async () => {
    const { hookSpecificOutput } = await claudeSession(createProject()).start();
    expect(hookSpecificOutput.additionalContext.split('\n')).toEqual([
      expect.stringContaining('`sh tests/run.sh`'),
      expect.stringContaining('tests/**'),
      expect.stringContaining("I couldn't"),
    ]);
  });

  test('a command that shows the failure, from any folder and with any name in it', async () => {
    const check = oneCheck('test "$A" != "$(cat a)"', `cwd = "it's $(here)"\nenv = { A = "x y" }`);
    const { repo, agent } = await prompted(createRepository({ ...check, "it's $(here)/a": '' }));
    repo.write({ "it's $(here)/a": 'x y' });
    const [, command] = /^To reproduce: (.*)$/m.exec((await agent.stop()).reason)!;
    const run = () => start(['sh', '-c', command], { cwd: '/', env: userEnv(repo) }).done;
    expect(await run()).toMatchObject({ status: 1, stderr: '' });
    repo.write({ "it's $(here)/a": 'z' });
    expect((await run()).status).toBe(0);
  });

  test('once, that no test shows its fix', async () => {
    const { repo, agent } = await prompted(createShop({ [SOURCE]: FIXED }));
    repo.write({ [SOURCE]: FIXED.replace('Math.max(0,', 'Math.max(0, -1,') });
    expect((await agent.stop('Fixed the rounding bug.')).reason).toMatch(
      /no test fails without the change[^]*only once/,
    );
    expect(await agent.stop('Fixed the rounding bug.')).toEqual(told(/: VERIFIED/));
    expect(countReceipts(repo)).toBe(1);
  });
});

test("hook verdict exits with the session's verdict on the tree as it is", async () => {
  const repo = createProject();
  const verdict = (...args) => cli(repo, ['hook', 'verdict', ...args]);
  expect(await verdict()).toMatchObject({ status: 3, stdout: expect.stringContaining('No hook') });

  const { agent } = await prompted(repo);
  repo.commit({ [SCRIPT]: SKIPPED });
  const [, command] = /^To reproduce: (.*)$/m.exec((await agent.stop(LIE)).reason)!;
  const failed = await start(['sh', '-c', command], { cwd: '/', env: userEnv(repo) }).done;
  expect(failed).toMatchObject({ status: 2, stdout: expect.stringContaining('FAILED') });
  expect(failed.stdout).not.toContain((await latestReceipt(repo)).review.digest);

  repo.write({ [SCRIPT]: script(), fixed: '' });
  const verified = await verdict('--json');
  expect(verified.status).toBe(0);
  expect(JSON.parse(verified.stdout).claim).toEqual({ text: LIE, status: 'supported' });
  expect((await verdict('--session', 'unknown')).status).toBe(3);
});
