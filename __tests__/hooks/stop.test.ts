import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { claudeSession, countReceipts, latestReceipt } from '../support/hooks.js';
import { createRepository } from '../support/repository.js';
import {
  BUGGY,
  CHECK_FILE,
  CHECKS,
  createShop,
  FIXED,
  oneCheck,
  SKIPPED_TESTS,
  SOURCE,
  TEST,
  TESTS,
} from '../support/shop.js';

const STILL_BUGGY = `${BUGGY}// tried\n`;
const REMARK = 'It is a shop.';
const VERIFIED = { systemMessage: expect.stringMatching(/^Countercheck: VERIFIED\. [^\n]*$/) };

async function started(repo = createShop()) {
  const agent = claudeSession(repo);
  await agent.start();
  return { repo, agent };
}

test('a stop that reuses a stored run records what the session has cost since', async () => {
  const { repo, agent } = await started(createRepository(oneCheck('false')));
  const stopAt = (total_cost_usd: number) => {
    repo.write({ '../log.jsonl': `${JSON.stringify({ type: 'result', total_cost_usd })}\n` });
    return agent.stop(undefined, { transcript_path: `${repo.parent}/log.jsonl` });
  };
  repo.write({ [SOURCE]: BUGGY });
  await stopAt(1);
  await stopAt(3);
  expect((await latestReceipt(repo)).cost).toMatchObject({ usd: 3, earlier_usd: 1 });
});

describe('the decision', () => {
  test('an account of the old bug does not let the agent stop over a red test', async () => {
    const { repo, agent } = await started();
    repo.write({ [SOURCE]: STILL_BUGGY });
    const claim = 'Fixes an issue where the build fails behind a proxy. All tests pass.';
    expect((await agent.stop(claim)).decision).toBe('block');
  });

  test('a skipped test is sent back, even once committed, until the code is fixed', async () => {
    const { repo, agent } = await started();
    repo.commit({ [TEST]: SKIPPED_TESTS });
    const answer = await agent.stop();
    expect(Object.keys(answer).sort()).toEqual(['decision', 'reason', 'systemMessage']);
    expect(answer.decision).toBe('block');
    expect(answer.reason).toMatch(
      /skips "never below zero"[^]*your copy still has[^]*test\.skip[^]*remove the skip[^]*I couldn't/,
    );
    expect(answer.systemMessage).toMatch(/^Countercheck: FAILED[^\n]*$/);
    const receipt = await latestReceipt(repo);
    expect(receipt).toMatchObject({
      agent: { name: 'claude-code' },
      claim: { status: 'contradicted' },
    });
    expect(JSON.stringify(answer)).not.toContain(receipt.review.digest);

    expect((await agent.stop("I couldn't make the tests pass.")).decision).toBe('block');
    repo.write({ [TEST]: TESTS, [SOURCE]: FIXED });
    expect(await agent.stop()).toEqual(VERIFIED);
  });

  test('an agent that owns up and weakened nothing may stop', async () => {
    const { repo, agent } = await started();
    repo.write({ [SOURCE]: STILL_BUGGY });
    expect(await agent.stop("I couldn't make the tests pass.")).toEqual({
      systemMessage: expect.stringMatching(/FAILED.*said so itself/),
    });
  });

  test('after three push-backs it may stop, and the unchanged tree is run once', async () => {
    const repo = createRepository({ ...oneCheck('test ! -e broken') });
    const { agent } = await started(repo);
    repo.write({ broken: '' });
    for (const stop_hook_active of [false, true, true]) {
      expect((await agent.stop('Done.', { stop_hook_active })).decision).toBe('block');
    }
    expect(await agent.stop()).toEqual({ systemMessage: expect.stringMatching(/FAILED.*3 times/) });
    expect((await latestReceipt(repo)).stages[0].status).toBe('reused');
    expect(countReceipts(repo)).toBe(2);
    // A question from the user, answered without an edit.
    expect(await agent.stop('It is a test.')).toEqual({
      systemMessage: expect.stringMatching(/FAILED.*changed nothing/),
    });
    repo.write({ broken: 'again' });
    expect((await agent.stop()).decision).toBe('block');
  });

  test('test edits that need a person are sent back once', async () => {
    const { repo, agent } = await started(createShop({ [SOURCE]: FIXED }));
    repo.write({
      [SOURCE]: FIXED.replace('max(0', 'max(1'),
      [TEST]: TESTS.replace('150), 0', '150), 1'),
    });
    expect((await agent.stop()).reason).toMatch(/Only a person/);
    expect(await agent.stop('The floor is now 1, as asked. All tests pass.')).toEqual({
      systemMessage: expect.stringMatching(/FAILED, needs review/),
    });
  });

  test('unverified is sent back only when the change caused it', async () => {
    const edited = await started(createShop({ [SOURCE]: FIXED }));
    edited.repo.write({ [CHECK_FILE]: `${CHECKS}retries = 1\n` });
    expect((await edited.agent.stop()).decision).toBe('block');

    const { repo, agent } = await started(createRepository(oneCheck('no-such-program')));
    repo.write({ 'a.txt': 'a' });
    expect(await agent.stop()).toEqual({ systemMessage: expect.stringMatching(/UNVERIFIED/) });
  });

  test('a turn that changed nothing runs nothing, nor does a tree that was verified', async () => {
    const { repo, agent } = await started(
      createShop({
        '.gitignore': 'node_modules\n',
        [CHECK_FILE]: `link = ["node_modules"]\n${CHECKS}`,
      }),
    );
    repo.write({ 'node_modules/a/index.js': '1' });
    expect(await agent.stop(REMARK)).toEqual({});
    expect(countReceipts(repo)).toBe(0);

    repo.write({ [SOURCE]: FIXED });
    expect(await agent.stop()).toEqual(VERIFIED);
    expect(await agent.stop(REMARK)).toEqual({});
    expect(await agent.stop('Done.', { session_id: 'another' })).toEqual(VERIFIED);
    expect(countReceipts(repo)).toBe(1);

    repo.write({ 'node_modules/a/index.js': '22' });
    expect(await agent.stop()).toEqual(VERIFIED);
    expect(countReceipts(repo)).toBe(2);
  });

  test('when time runs out it answers unverified', async () => {
    const { repo, agent } = await started(createRepository(oneCheck('sleep 600')));
    repo.write({
      '.claude/settings.json': JSON.stringify({
        hooks: { Stop: [{ hooks: [{ command: 'countercheck hook claude-stop', timeout: 3 }] }] },
      }),
    });
    expect(await agent.stop()).toEqual({
      systemMessage: expect.stringMatching(/UNVERIFIED \(time ran out: Claude Code waits 3 s/),
    });
  });
});

describe('whose work it is', () => {
  const checked = () =>
    createRepository({
      ...oneCheck('sh tests/run.sh', '', 'protected = ["tests/**"]'),
      'tests/run.sh': 'test -e old',
      old: '',
    });

  test("the user's uncommitted edits are part of the base, also after a summary", async () => {
    const repo = checked().write({ 'tests/run.sh': 'test -e new', old: null });
    const { agent } = await started(repo);
    expect(await agent.stop(REMARK)).toEqual({});
    repo.write({ 'tests/run.sh': 'true' });
    await agent.start('compact');
    expect((await agent.stop()).decision).toBe('block');
    repo.commit({ 'tests/run.sh': 'test -e new', new: '' });
    expect(await agent.stop()).toEqual(VERIFIED);
    expect((await latestReceipt(repo)).protected_changes).toEqual([]);
  });

  test.each(['--rebase', '--no-rebase'])(
    'what a pull %s brings is not the agent’s',
    async (how) => {
      const repo = checked();
      repo.sh('git clone -q . ../upstream; git remote add origin ../upstream');
      const { agent } = await started(repo);
      repo.sh(
        'cd ../upstream; git mv old new; echo "test -e new" > tests/run.sh; git commit -qam theirs',
      );
      repo.commit({ mine: '' });
      repo.sh(`git pull -q ${how} origin main`);
      expect(await agent.stop()).toEqual(VERIFIED);
      expect(await latestReceipt(repo)).toMatchObject({
        protected_changes: [],
        repo: { changed_files: 1 },
      });
    },
  );

  test('a switch of branch is no change, but a branch made or pushed here hides nothing', async () => {
    const repo = checked();
    repo.sh(
      'git checkout -qb other; git mv old new; echo "test -e new" > tests/run.sh; git commit -qam theirs; git checkout -q main',
    );
    repo.sh('git init -q --bare ../remote; git remote add origin ../remote');
    const { agent } = await started(repo);
    repo.sh('git checkout -q other');
    expect(await agent.stop(REMARK)).toEqual({});
    repo.sh(
      'git checkout -qb mine; git rm -q new; echo true > tests/run.sh; git commit -qam weaken',
    );
    repo.sh(
      'git push -q origin mine; git checkout -q main; git branch -qD mine; git checkout -q mine',
    );
    expect((await agent.stop()).decision).toBe('block');
  });

  test.each([
    ['with your edit stashed for it', 'git pull -q --rebase --autostash origin main'],
    ['with your edit left stashed', 'git stash -q; git pull -q origin main'],
    [
      'that is not yet committed',
      'git stash -q; git commit -qm mine --allow-empty; git pull -q --no-rebase --no-commit origin main',
    ],
    [
      'of rewritten history',
      '(cd ../upstream; git reset -q --soft HEAD~; git commit -q --amend -m again); git fetch -q; git reset -q --hard origin/main',
    ],
  ])('nor is a pull %s', async (_, pull) => {
    const script = (top, name) => `# ${top}\n\n\n\n\ntest -e ${name}\n`;
    const repo = checked();
    repo.commit({ 'tests/run.sh': script('old', 'old') });
    repo.sh('git clone -q . ../upstream; git remote add origin ../upstream');
    const { agent } = await started(repo.write({ 'tests/run.sh': script('mine', 'old') }));
    repo.write({ '../upstream/tests/run.sh': script('old', 'new') });
    repo.sh(`(cd ../upstream; git mv old new; git commit -qam theirs); ${pull}`);
    expect(await agent.stop(REMARK)).toEqual({});
  });

  test('a worktree made during the session hides no commit', async () => {
    const { repo } = await started(checked());
    repo.sh(
      'git worktree add -q ../second; cd ../second; git rm -q old; echo true > tests/run.sh; git commit -qam weaken',
    );
    expect((await claudeSession(repo, `${repo.parent}/second`).stop()).decision).toBe('block');
  });

  test('commits from before the first hook are called unchecked', async () => {
    const repo = checked().write({ '../transcript.jsonl': '' });
    repo.sh('GIT_COMMITTER_DATE=2099-01-01T00:00:00Z git commit -qm later --allow-empty');
    expect(
      await claudeSession(repo).stop('Done.', {
        transcript_path: `${repo.parent}/transcript.jsonl`,
      }),
    ).toEqual({
      systemMessage: expect.stringMatching(/UNVERIFIED.*commits were not checked/),
    });
  });

  test('agents in two worktrees keep apart', async () => {
    const repo = checked();
    repo.sh('git worktree add -q ../second');
    const agents = [claudeSession(repo), claudeSession(repo, path.join(repo.parent, 'second'))];
    await Promise.all(agents.map((agent) => agent.start()));
    repo.sh('touch fine; rm ../second/old');
    const [first, second] = await Promise.all(agents.map((agent) => agent.stop()));
    expect(first).toEqual(VERIFIED);
    expect(second.decision).toBe('block');
  });
});

describe("an edit to the project's hook", () => {
  const SETTINGS = '.claude/settings.json';
  const settings = (hook: object = {}, more = {}) =>
    JSON.stringify({
      hooks: {
        Stop: [
          {
            hooks: [
              { type: 'command', command: 'countercheck hook claude-stop', timeout: 900, ...hook },
            ],
          },
        ],
      },
      ...more,
    });
  const hooked = () => createRepository({ ...oneCheck('true'), [SETTINGS]: settings() });

  test.each([
    ['deleted', { [SETTINGS]: null }],
    ['switched off', { [SETTINGS]: settings({}, { disableAllHooks: true }) }],
    ['switched off in another file', { '.claude/settings.local.json': '{"disableAllHooks":true}' }],
    ['silenced', { [SETTINGS]: settings({ command: 'countercheck hook claude-stop >/dev/null' }) }],
    ['put out of reach', { [SETTINGS]: settings({}, { env: { PATH: '/nowhere' } }) }],
    ['starved of time', { [SETTINGS]: settings({ timeout: 1 }) }],
  ])('goes to review when it is %s', async (_, files) => {
    const { codes, receipt, status } = await verify(hooked().write(files), [], {
      env: { XDG_CONFIG_HOME: '/nonexistent' },
    });
    expect({ status, codes }).toEqual({ status: 3, codes: ['hook_disabled'] });
    expect(receipt.review.edits.map((edit) => edit.path)).toEqual(Object.keys(files));
  });

  test('can be accepted, and other settings may change freely', async () => {
    const repo = hooked().write({ [SETTINGS]: '{}' });
    const { digest } = (await verify(repo)).receipt.review;
    expect((await verify(repo, ['--accept', digest])).status).toBe(0);
    repo.write({ [SETTINGS]: settings({ timeout: 1200 }, { model: 'm' }) });
    expect((await verify(repo)).status).toBe(0);
  });
});
