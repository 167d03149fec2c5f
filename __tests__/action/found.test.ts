import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { symlinkSync } from 'node:fs';
import { type Files, tempFolder } from '../support/folders.js';
import { receiptOf, runAction, type Step } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { describeInLongRun, describeWith } from '../support/programs.js';
import { startRegistry } from '../support/registry.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, createShop, FIXED, oneCheck, SOURCE } from '../support/shop.js';

const WORKFLOW = '.github/workflows/countercheck.yml';
const GATE = { [WORKFLOW]: 'on: pull_request\n' };
const MAKE = {
  Makefile: 'test:\n\tsh tests/price.sh\n',
  'tests/price.sh': 'grep -x right price\n',
  price: 'wrong\n',
};
const FIX = { price: 'right\n' };
const QUICK = { sandbox: 'none', proof: 'none' };

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

/** Each job of the pull request gets a new checkout and an empty cache, as on a hosted runner. */
function open(base: Files, change: Files) {
  const origin = createRepository(base);
  const pr = openPullRequest(origin, change);
  const { relay } = serveForkRun(github, pr.head);
  const job = (inputs: Step['with'] = QUICK, env: Step['env'] = {}) =>
    runAction(github, checkOut(origin, pr.merge, 2), {
      event: pr.event,
      with: inputs,
      env: { GITHUB_WORKFLOW_REF: `acme/shop/${WORKFLOW}@refs/pull/7/merge`, ...env },
    });
  return { job, relay };
}

const usesPackage = (more: object = {}) => ({
  'package.json': JSON.stringify({
    scripts: { test: 'node --test' },
    dependencies: { dep: '1.0.0' },
    ...more,
  }),
  'price.js': 'module.exports = 1;\n',
  'price.test.js': `require('node:test')('price', () =>
    require('node:assert').equal(require('./price.js'), require('dep')));\n`,
});
const PRICE = { 'price.js': 'module.exports = 2;\n' };

describeWith(['sandbox'], 'with no check file and no inputs', () => {
  test('installs the packages that the checkout lacks, and comments', async () => {
    const packed = createRepository({
      'package/package.json': '{"name": "dep", "version": "1.0.0"}',
      'package/index.js': 'module.exports = 2;\n',
    });
    const tarball = Buffer.from(packed.sh('tar cz package | base64'), 'base64');
    const registry = await startRegistry(null, (url) => {
      const version = { name: 'dep', version: '1.0.0', dist: { tarball: `${url}/dep.tgz` } };
      const listing = JSON.stringify({ name: 'dep', versions: { '1.0.0': version } });
      return { '/dep': listing, '/dep.tgz': tarball };
    });
    const npmrc = `registry=${registry.url}\naudit=false\nupdate-notifier=false\n`;
    const run = await open({ ...usesPackage(), '.npmrc': npmrc }, PRICE).job({});
    registry.close();
    expect(receiptOf(run)).toMatchObject({
      verdict: 'verified',
      check_file: { origin: 'found', locked: true },
      dependencies: { source: 'setup' },
    });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(': verified') }]);
  });
});

test('a runner that lacks the package manager gives a remedy, and no blame', async () => {
  const PATH = tempFolder();
  const shell = createRepository({});
  for (const name of ['git', 'sh']) symlinkSync(shell.sh(`command -v ${name}`), `${PATH}/${name}`);
  const base = { ...usesPackage({ packageManager: 'pnpm@9.1.0' }), 'pnpm-lock.yaml': '' };
  const run = await open(base, PRICE).job(QUICK, { PATH });
  expect(run.outputs.verdict).toBe('unverified');
  expect(github.comments[0].body).toContain('init --github');
});

test('a project with no test command is told what to write', async () => {
  const run = await open({ 'a.txt': '' }, { 'a.txt': 'a' }).job();
  expect([run.status, run.outputs.verdict]).toEqual([1, 'unverified']);
  expect(github.comments[0].body).toContain('[[check]]');
});

describeInLongRun(['make'], 'found checks', () => {
  test('are shared out among shards, and the relay posts their receipt', async () => {
    const { job, relay } = open(MAKE, FIX);
    for (const shard of ['1/2', '2/2']) await job({ ...QUICK, shard });
    const last = await job({ ...QUICK, gather: 'true', comment: 'false' });
    expect(last.outputs.verdict).toBe('verified');
    await relay({ conclusion: 'success' });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(last.summary.trim()) }]);
  });
});

test('a first check file passes where the gate has found no checks', async () => {
  const run = await open(GATE, oneCheck('true')).job();
  expect([run.status, run.outputs.verdict]).toEqual([0, 'unverified']);
});

describeWith(['make'], 'found checks', () => {
  test('judge a change that breaks the tests and brings its own check file', async () => {
    const { job } = open({ ...MAKE, ...FIX, ...GATE }, { ...oneCheck('true'), price: 'wrong\n' });
    const run = await job({ ...QUICK, 'fail-on': 'failed' });
    expect([run.status, run.outputs.verdict]).toEqual([1, 'failed']);
  });

  test("do not come before the check file of the gate's own pull request", async () => {
    const run = await open(MAKE, { ...GATE, ...oneCheck('true') }).job();
    expect([run.status, receiptOf(run).check_file.locked]).toEqual([0, false]);
  });

  test('give way to a check file that the change brings only once a maintainer accepts it', async () => {
    const { job } = open({ ...MAKE, ...FIX, ...GATE }, oneCheck('true'));
    expect((await job()).status).toBe(1);
    github.permissions.maintainer = 'write';
    github.addComment(
      'maintainer',
      /^\/countercheck accept \w+$/m.exec(github.comments[0].body)![0],
    );
    const run = await job();
    expect([run.status, run.outputs.verdict]).toEqual([0, 'verified']);
    expect(receiptOf(run).checks).toMatchObject([{ command: 'true' }]);
  });
});

describeInLongRun(['sandbox'], 'between runs', () => {
  test("found checks take the push's baseline, and a text edit takes their result", async () => {
    const origin = createShop();
    const manifest = JSON.stringify({ scripts: { test: 'node --test' } });
    const before = origin.commit({ [CHECK_FILE]: null, 'package.json': manifest });
    const after = origin.commit({ [SOURCE]: FIXED });
    const pr = openPullRequest(origin, { [SOURCE]: `${FIXED}// A note.\n` });
    serveForkRun(github, pr.head);
    const home = { id: 1, owner: { login: 'acme' } };
    const push = { event: 'push', head_sha: after, head_branch: 'main', path: WORKFLOW };
    const green = { id: 99, conclusion: 'success', head_branch: 'agent', head_repository: home };
    github.route(/runs\/50$/, () => [200, { ...push, repository: home, head_repository: home }]);
    github.route(/\.yml\/runs$/, () => [200, { workflow_runs: [green] }]);
    github.route(/shop\/pulls$/, () => [200, [{ number: 7 }]]);
    github.route(/actions\/artifacts$/, () => {
      const workflow_run = { id: 50, head_sha: after };
      return [
        200,
        { artifacts: github.artifacts.map(({ id, name }) => ({ id, name, workflow_run })) },
      ];
    });
    const reusedIn = async (commit: string, eventName: string, event: object, id: string) => {
      const run = await runAction(github, checkOut(origin, commit, 2), {
        eventName,
        event: { ...event, repository: { default_branch: 'main' } },
        with: { proof: 'none' },
        env: {
          ImageVersion: '1',
          GITHUB_RUN_ID: id,
          GITHUB_WORKFLOW_REF: `acme/shop/${WORKFLOW}@main`,
        },
      });
      return receiptOf(run).stages.flatMap(({ name, status }) => (status === 'reused' ? name : []));
    };
    const { pull_request: pull } = pr.event;
    const event = { pull_request: { ...pull, head: { ...pull.head, repo: home } } };
    await reusedIn(after, 'push', { ref: 'refs/heads/main', before, after }, '50');
    expect(await reusedIn(pr.merge, 'pull_request', event, '99')).toContain('baseline');
    expect(
      await reusedIn(pr.merge, 'pull_request', { ...event, action: 'edited' }, '101'),
    ).toContain('locked');
  });
});
