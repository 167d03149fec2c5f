import { describe, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { findCommits } from '../../src/action/base.js';
import type { PullRequest } from '../../src/action/event.js';
import { basicCredential, fetchBase } from '../../src/action/commits.js';
import { openRepository, resolveBase } from '../../src/git/repository.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { TOKEN } from '../support/github-server.js';
import { createRepository, type TestRepository } from '../support/repository.js';

const origin = createRepository({ 'a.txt': 'first' });
const first = origin.sh('git tag v1; git rev-parse HEAD');
origin.commit({ 'a.txt': 'second' });
const pr = openPullRequest(origin, { 'b.txt': 'change' }, { 'c.txt': 'landed since' });
const pull = pr.event.pull_request;
const env = { PATH: process.env.PATH };

/** Also resolves the base as the engine will, which fails if history is missing. */
async function find(
  checkout: TestRepository,
  pullRequest: PullRequest | null,
  base: string | null = null,
  serverUrl = 'http://github.localhost',
) {
  const event = {
    name: pullRequest ? 'pull_request' : 'push',
    pullRequest,
    payload: {},
    sha: pr.merge,
  };
  const repository = await openRepository(checkout.root, env);
  const commits = await findCommits(repository, event, base, { serverUrl, token: TOKEN });
  return { ...commits, mergeBase: (await resolveBase(repository, commits.base)).mergeBase };
}

test('the fetch starts the git on PATH, from a folder with any name', async () => {
  const folder = `${tempFolder()}/my "own" tools`;
  const realGit = origin.sh('command -v git');
  writeFiles(folder, { git: `#!/bin/sh\necho "$@" >> "$0.log"\nexec ${realGit} "$@"\n` });
  const repository = await openRepository(checkOut(origin, pr.merge, 1).root, {
    PATH: `${folder}:${env.PATH}`,
  });
  await fetchBase(repository, 'v1', { serverUrl: 'http://github.localhost', token: '' });
  expect(readFileSync(`${folder}/git.log`, 'utf8')).toContain(' fetch ');
});

describe('a pull request', () => {
  test.each([1, 2, 0])(
    "has its merge commit's first parent as base, at depth %i",
    async (depth) => {
      expect(await find(checkOut(origin, pr.merge, depth), pull)).toEqual({
        base: pr.tip,
        mergeBase: pr.tip,
        pullRequestHead: pr.head,
      });
    },
  );

  test("needs only its merge commit's parents fetched, if the event names the first", async () => {
    const checkout = checkOut(origin, pr.merge);
    await find(checkout, { ...pull, base: { ...pull.base, sha: pr.tip } });
    expect(checkout.sh('git rev-list --count HEAD')).toBe('3');
  });

  test.each([1, 0])("checked out at its head has the branch's tip, at depth %i", async (depth) => {
    const checkout = checkOut(origin, pr.head, depth);
    // A fork's branch can share the base's name.
    const refs = checkout.sh('git branch main; git for-each-ref');
    expect(await find(checkout, pull)).toEqual({ base: pr.tip, mergeBase: pr.base });
    expect(checkout.sh('git for-each-ref')).toBe(refs);
  });

  test('is refused when something else is checked out', async () => {
    await expect(find(checkOut(origin, pr.tip), pull)).rejects.toThrow(/neither the head.*`ref`/);
  });

  test("is told when GitHub's merge commit is that of an earlier head", async () => {
    const moved = { ...pull, head: { sha: 'b'.repeat(40) } };
    await expect(find(checkOut(origin, pr.merge), moved)).rejects.toThrow(/stale.*Push again/);
  });

  test('in a stack has the merge commit of the layer below as base', async () => {
    const head = origin.sh(`git checkout -q --detach ${pr.head}
      git commit -q --allow-empty -m upper; git rev-parse HEAD`);
    const merge = origin.sh(`git checkout -q ${pr.merge}; git merge -q --no-ff -m merge ${head}
      git update-ref refs/pull/8/merge HEAD; git rev-parse HEAD; git checkout -q main`);
    const upper = { number: 8, base: { sha: pr.head, ref: 'agent' }, head: { sha: head } };
    const baseOf = async (more: object) =>
      (await find(checkOut(origin, merge), { ...upper, ...more })).mergeBase;
    expect(await baseOf({ stack: {} })).toBe(pr.merge);
    // The layer below has gone from under it, so its rules do not count.
    expect(await baseOf({ stack: {}, base: { sha: pr.tip, ref: 'main' } })).toBe(pr.tip);
    expect(await baseOf({})).toBe(pr.head);
  });

  test('names the remedy when the fetch fails', async () => {
    const checkout = checkOut(origin, pr.merge);
    checkout.sh('git remote set-url origin "$PWD/gone"');
    await expect(find(checkout, pull)).rejects.toThrow(/could not be fetched.*fetch-depth: 0/);
  });
});

describe('the base input', () => {
  test.each([
    ['main', pr.tip],
    ['origin/main', pr.tip],
    ['refs/heads/main', pr.tip],
    ['main~2', first],
    ['v1', first],
    ['HEAD^', pr.base],
    [pr.base, pr.base],
    [first, first],
  ])('case %#: is fetched into a clone of depth 1', async (name, commit) => {
    expect((await find(checkOut(origin, pr.head), null, name)).base).toBe(commit);
  });

  test("wins over the pull request's base", async () => {
    const commits = await find(checkOut(origin, pr.merge), pull, 'v1');
    expect(commits).toMatchObject({ base: first, pullRequestHead: pr.head });
  });

  test.each([
    [null, /`push` event has no pull request.*`base` input/],
    ['0'.repeat(40), /first push of a branch/],
    ['mian', /"mian".*Check the base's name/],
    ['main:refs/heads/x', /not a valid name/],
    ['--all', /not a valid name/],
  ])('%s is refused', async (name, message) => {
    await expect(find(checkOut(origin, pr.head), null, name)).rejects.toThrow(message);
  });
});

describe('a private repository', () => {
  /** Serves `origin` over git's HTTP protocol to requests that carry the token exactly once. */
  async function withServer(body: (url: string, logins: string[][]) => Promise<void>) {
    const logins: string[][] = [];
    const server = createServer(async (request, response) => {
      const login = request.headersDistinct.authorization ?? [];
      logins.push(login);
      if (login.join() !== `basic ${basicCredential(TOKEN)}`) return response.writeHead(403).end();
      const listing = request.method === 'GET';
      const args = ['upload-pack', '--stateless-rpc', ...(listing ? ['--advertise-refs'] : [])];
      const { stdout } = spawnSync('git', [...args, origin.root], {
        input: await buffer(request),
        env: { ...env, GIT_PROTOCOL: 'version=2' },
      });
      const type = `application/x-git-upload-pack-${listing ? 'advertisement' : 'result'}`;
      response.writeHead(200, { 'content-type': type }).end(stdout);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await body(url, logins).finally(() => server.close());
  }

  test.each([false, true])(
    'is fetched with a token that is not kept (stored login: %s)',
    (stored) =>
      withServer(async (url) => {
        const checkout = checkOut(origin, pr.merge);
        checkout.sh(`git remote set-url origin ${url}/acme/shop`);
        if (stored) checkout.sh(`git config http.${url}/.extraheader 'AUTHORIZATION: basic b2xk'`);
        expect((await find(checkout, pull, null, url)).base).toBe(pr.tip);
        const search = ['-rF', '-e', TOKEN, '-e', basicCredential(TOKEN), checkout.parent];
        expect(spawnSync('grep', search).status).toBe(1);
      }),
  );

  test('on another server is not sent the token', () =>
    withServer(async (url, logins) => {
      const checkout = checkOut(origin, pr.merge);
      checkout.sh(`git remote set-url origin ${url}/acme/shop`);
      await expect(find(checkout, pull)).rejects.toThrow(/403.*contents: read/);
      expect(logins).toEqual([[]]);
    }));
});
