import { afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { cli, start } from '../support/cli.js';
import { PROJECT, tempFolder, writeFiles } from '../support/folders.js';
import { evaluate, valueOf } from '../support/github-expressions.js';
import { GitHubServer, TOKEN } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const HEAD = 'a'.repeat(40);
const RERUN = 'POST /repos/acme/shop/actions/runs/99/rerun';

describeWith(['gh'], 'the follow-up that init writes', () => {
  let workflows: Record<'review' | 'followUp', ReturnType<typeof parse>>;
  let github: GitHubServer;
  /** What each look at the gate's run finds. Null is a run that is under way. */
  let conclusions: (string | null)[];
  let source: number;

  beforeAll(async () => {
    const repo = createRepository({});
    await cli(repo, ['init', '--github']);
    const read = (name: string) => parse(repo.read(`.github/workflows/countercheck-${name}.yml`));
    workflows = { review: read('review'), followUp: read('follow-up') };
  });
  beforeEach(async () => {
    github = await new GitHubServer().start();
    github.head = HEAD;
    github.permissions.maintainer = 'write';
    conclusions = ['failure'];
    github.route(/^GET .*\/workflows\/countercheck\.yml\/runs$/, ({ searchParams: query }) => {
      const isGate = query.get('head_sha') === HEAD && query.get('event') === 'pull_request';
      return [200, { workflow_runs: isGate ? [{ id: 99 }, { id: 98 }] : [] }];
    });
    source = 1;
    github.route(/^GET .*\/runs\/99$/, () => [
      200,
      {
        conclusion: conclusions.shift(),
        // GitHub goes on showing the old attempt for a moment after a re-run.
        run_attempt: reruns() > 0 && conclusions.length === 0 ? 2 : 1,
        actor: { login: 'author' },
        repository: { id: 1 },
        head_repository: { id: source, owner: { login: 'owner' } },
        head_branch: 'a&b',
      },
    ]);
    github.route(/^GET .*\/pulls$/, ({ searchParams: query }) => [
      200,
      query.get('head') === 'owner:a&b' ? [{ number: 7, head: { sha: github.head } }] : [],
    ]);
    github.route(/^POST .*\/runs\/99\/rerun$/, () => [201, {}]);
  });
  afterEach(() => github.stop());

  /** Runs the job as a runner would, if its condition holds. `gh` reaches only the server's socket. */
  async function runJob(event: object, { jobs: { rerun } } = workflows.followUp) {
    const context = { event, token: TOKEN };
    if (!valueOf(rerun.if, context)) return { status: 0, stdout: '', stderr: '', output: '' };
    const home = tempFolder();
    const [step] = rerun.steps;
    await github.listenAt(`${home}/socket`);
    writeFiles(home, {
      'gh/config.yml': `version: "1"\nhttp_unix_socket: ${home}/socket\n`,
      'bin/sleep': '#!/bin/sh\n',
      'step.sh': step.run,
      output: '',
    });
    const given = Object.entries<string>(step.env).map(([key, it]) => [key, evaluate(it, context)]);
    const env = {
      PATH: `${home}/bin:${process.env.PATH}`,
      HOME: home,
      GITHUB_OUTPUT: `${home}/output`,
      GH_CONFIG_DIR: `${home}/gh`,
      // This is the one host with which gh speaks plain HTTP.
      GH_HOST: 'github.localhost',
      GH_NO_UPDATE_NOTIFIER: '1',
      DO_NOT_TRACK: '1',
      GITHUB_REPOSITORY: 'acme/shop',
      ...Object.fromEntries(given),
    };
    const run = await start(['bash', '-e', 'step.sh'], { cwd: home, env }).done;
    return { ...run, output: readFileSync(env.GITHUB_OUTPUT, 'utf8') };
  }

  /** The event that the end of the review's own workflow gives. */
  function review(state: string, login = 'maintainer', head_sha = HEAD) {
    const context = { event: { review: { state } } };
    const conclusion = valueOf(workflows.review.jobs.review.if, context) ? 'success' : 'skipped';
    const display_title = evaluate(workflows.review['run-name'], context);
    const run = { event: 'pull_request_review', conclusion, display_title, head_sha };
    return { workflow_run: { ...run, actor: { login } } };
  }

  const comment = (body = '/countercheck accept 0123', login = 'maintainer') => ({
    issue: { number: 7, pull_request: {} },
    comment: { body, user: { login, type: 'User' } },
  });

  const reruns = () => github.requests.filter((request) => request === RERUN).length;

  test.each([
    ['approved', 'maintainer', 'failure', 1],
    ['approved', 'maintainer', 'success', 0],
    ['approved', 'maintainer', 'action_required', 0],
    ['approved', 'reader', 'failure', 0],
    ['commented', 'maintainer', 'success', 0],
    ['changes_requested', 'maintainer', 'success', 1],
    ['dismissed', 'maintainer', 'success', 1],
    ['dismissed', 'tidy[bot]', 'success', 1],
    ['dismissed', 'maintainer', 'failure', 0],
  ])('on a review %s by %s, after a %s, starts %i re-runs', async (state, login, gate, count) => {
    conclusions = [gate];
    expect(await runJob(review(state, login))).toMatchObject({ status: 0, stderr: '' });
    expect(reruns()).toBe(count);
  });

  test('waits for a run that is under way', async () => {
    conclusions = [null, null, 'failure'];
    await runJob(review('approved'));
    expect(conclusions).toEqual([]);
    expect(github.requests.at(-1)).toBe(RERUN);
  });

  test('does not re-run a commit that is no longer the head', async () => {
    conclusions = ['cancelled'];
    github.head = 'b'.repeat(40);
    expect(await runJob(review('approved'))).toMatchObject({ status: 0, stderr: '' });
    expect(reruns()).toBe(0);
  });

  test.each([
    ['dismissed', 'success'],
    ['approved', 'failure'],
  ])('on a review %s, re-runs a %s only if the comment offers edits', async (state, gate) => {
    conclusions = [gate, gate];
    const verdict = github.addComment('bot', `<!-- countercheck:1 head:${HEAD} run:99.1 -->\n`);
    expect(await runJob(review(state))).toMatchObject({ status: 0, stderr: '' });
    expect(reruns()).toBe(0);
    verdict.body += '<!-- countercheck-shown:0123 since:then -->';
    await runJob(review(state));
    expect(reruns()).toBe(1);
  });

  test("answers a maintainer's review whose own run is held, whatever its title", async () => {
    const held = (state: string, login: string) => ({
      workflow_run: { ...review(state, login).workflow_run, conclusion: 'action_required' },
    });
    conclusions = ['success'];
    await runJob(held('dismissed', 'reader'));
    expect(reruns()).toBe(0);
    await runJob(held('Fix the discount', 'maintainer'));
    expect(reruns()).toBe(1);
  });

  test("waits for a fork's re-run, and hands it to the step that comments", async () => {
    expect((await runJob(review('approved'))).output).toBe('');
    github.requests.length = 0;
    [source, conclusions] = [2, ['failure', 'failure', null, 'success']];
    expect(await runJob(review('approved'))).toMatchObject({ status: 0, output: 'run=99\n' });
    expect(conclusions).toEqual([]);
  });

  test('says so when the gate has not run on the commit', async () => {
    const { stdout } = await runJob(review('approved', 'maintainer', 'b'.repeat(40)));
    expect(stdout).toContain('::warning::countercheck.yml has not run');
    expect(reruns()).toBe(0);
  });

  test.each(['its own job', 'accept.yml'])('answers an accept comment, as %s', async (name) => {
    const example = path.join(PROJECT, 'examples/workflows/accept.yml');
    const workflow = name === 'accept.yml' ? parse(readFileSync(example, 'utf8')) : undefined;
    await runJob(comment('Looks fine.'), workflow);
    await runJob(comment(undefined, 'reader'), workflow);
    expect(reruns()).toBe(0);
    expect(await runJob(comment(), workflow)).toMatchObject({ status: 0, stderr: '' });
    expect(reruns()).toBe(1);
  });

  test.each([
    [/permission$/, 'metadata: read'],
    [/pulls\/7$/, 'pull-requests: read'],
    [/pulls$/, 'pull-requests: read'],
    [/runs$/, 'actions: write'],
    [/runs\/99$/, 'actions: write'],
    [/rerun$/, 'actions: write'],
  ])('fails when %s is refused, and names %s', async (route, permission) => {
    github.refuse(route, 403, 'Resource not accessible by integration');
    const { status, stderr } = await runJob(comment());
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^::error::.*${permission}`, 'm'));
    expect(github.requests.at(-1)).toMatch(route);
  });

  test('does not pass over a dismissal when the run cannot be read', async () => {
    github.refuse(/runs\/99$/, 502, 'Bad gateway');
    expect((await runJob(review('dismissed'))).status).toBe(1);
  });
});
