import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { CHECK_FILE, CHECKS, createShop, FIXED, SOURCE } from '../support/shop.js';

const WORKFLOW = '.github/workflows/countercheck.yml';
const HOSTED = { ImageVersion: '1', GITHUB_WORKFLOW_REF: `acme/shop/${WORKFLOW}@refs/heads/main` };
const repository = { default_branch: 'main' };

describeWith(['sandbox'], 'the baseline that a push to the default branch shares', () => {
  let github: GitHubServer;
  let origin: ReturnType<typeof createShop>;
  let base: string;
  let pushRun: object;
  let isForbidden: boolean;

  beforeAll(async () => {
    github = await new GitHubServer().start();
    origin = createShop({ [CHECK_FILE]: `canary = false\n${CHECKS}` });
    const before = origin.sh('git config uploadpack.allowAnySHA1InWant true; git rev-parse main');
    base = origin.commit({ [SOURCE]: FIXED });
    serveForkRun(github, base);
    github.route(/^GET .*\/actions\/runs\/50$/, () => [200, pushRun]);
    github.route(/^GET .*\/actions\/artifacts$/, ({ searchParams }) => {
      const artifacts = github.artifacts
        .filter(({ name }) => name === searchParams.get('name'))
        .map(({ id, name }) => ({
          id,
          name,
          size_in_bytes: 1000,
          workflow_run: { id: 50, head_sha: base },
        }));
      return isForbidden ? [403, { message: 'No' }] : [200, { artifacts }];
    });
    const event = { ref: 'refs/heads/main', before, after: base, repository };
    const step = { eventName: 'push', event, env: HOSTED, with: { proof: 'none' } };
    await runAction(github, checkOut(origin, base), step);
  });
  beforeEach(() => {
    isForbidden = false;
    pushRun = {
      event: 'push',
      head_sha: base,
      head_branch: 'main',
      path: WORKFLOW,
      repository: { id: 1 },
      head_repository: { id: 1 },
    };
  });
  afterAll(() => github.stop());

  /** Each pull request gets a new checkout and an empty cache. */
  async function judge(source = `${FIXED}// A note.\n`, env = {}) {
    const pr = openPullRequest(origin, { [SOURCE]: source });
    const step = { event: { ...pr.event, repository }, with: { proof: 'none', comment: 'false' } };
    const run = await runAction(github, checkOut(origin, pr.merge, 2), {
      ...step,
      env: { ...HOSTED, ...env },
    });
    const { verdict, stages, tests } = receiptOf(run);
    return {
      verdict,
      tests,
      log: run.log,
      baseline: stages.find(({ name }) => name === 'baseline').status,
    };
  }

  test("spares a pull request the base's run, which shares none of its own", async () => {
    expect(await judge()).toMatchObject({ verdict: 'verified', baseline: 'reused' });
    expect(github.artifacts.filter(({ name }) => name.includes('baseline'))).toHaveLength(1);
  });

  test('still shows which test a change breaks', async () => {
    const { verdict, tests, baseline } = await judge('exports.discount = () => 0;\n');

    expect({ verdict, baseline }).toEqual({ verdict: 'failed', baseline: 'reused' });
    expect(tests.broken).toEqual([expect.stringContaining('half price')]);
  });

  test.each([
    { event: 'pull_request' },
    { head_sha: 'f'.repeat(40) },
    { head_branch: 'agent' },
    { head_repository: { id: 2 } },
    { path: '.github/workflows/other.yml' },
  ])('is not taken from a run with %j', async (fields) => {
    Object.assign(pushRun, fields);

    expect(await judge()).toMatchObject({ verdict: 'verified', baseline: 'run' });
  });

  test('is not taken from another image of the runner', async () => {
    expect(await judge(undefined, { ImageVersion: '2' })).toMatchObject({ baseline: 'run' });
  });

  test('is done without where the token lacks the permission, which the log names', async () => {
    isForbidden = true;
    const { log, ...result } = await judge();

    expect(result).toMatchObject({ verdict: 'verified', baseline: 'run' });
    expect(log).toContain('`actions: read`');
  });
});
