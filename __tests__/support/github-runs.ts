import { strToU8, zipSync } from 'fflate';
import { runAction } from './github-action.js';
import { type GitHubServer, TOKEN } from './github-server.js';
import { TestRepository } from './repository.js';

const FORK = { id: 2, owner: { login: 'forker' } };

export function zipOf(files: Record<string, unknown>) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    strToU8(typeof content === 'string' ? content : JSON.stringify(content)),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** Serves the server's artifacts as those of run 99, which judged a fork's pull request 7 at `head`. */
export function serveForkRun(github: GitHubServer, head: string) {
  github.head = head;
  const pulls = [{ number: 7, head: { sha: head, repo: FORK as { id: number } | null } }];
  github.route(/^GET \/repos\/acme\/shop\/pulls$/, ({ searchParams: query }) => [
    200,
    query.get('state') === 'open' && query.get('head') === 'forker:agent' ? pulls : [],
  ]);
  github.route(/^GET \/repos\/acme\/shop\/actions\/runs\/99\/artifacts$/, () => {
    // An uploader can declare any size.
    const artifacts = github.artifacts.map(({ id, name }) => ({ id, name, size_in_bytes: 1000 }));
    return [200, { total_count: artifacts.length, artifacts }];
  });
  github.route(/^GET \/repos\/acme\/shop\/actions\/artifacts\/\d+\/zip$/, (url, request) =>
    request.headers.authorization === `token ${TOKEN}`
      ? [302, undefined, { location: `${github.url}/download/${url.pathname.split('/').at(-2)}` }]
      : [401, { message: 'Bad credentials' }],
  );
  github.route(/^GET \/download\//, ({ pathname }) => [
    200,
    github.artifacts.find(({ id }) => pathname === `/download/${id}`)!.zip,
    { 'content-type': 'application/zip' },
  ]);
  const run = {
    id: 99,
    run_attempt: 1,
    workflow_id: 5,
    event: 'pull_request',
    conclusion: 'failure',
    head_sha: head,
    head_branch: 'agent',
    head_repository: FORK,
    pull_requests: [],
  };
  /** Runs the Action as the follow-up does, in an empty workspace. */
  const relay = (fields: object = {}) =>
    runAction(github, new TestRepository(), {
      eventName: 'workflow_run',
      event: { workflow_run: { ...run, ...fields } },
      env: { GITHUB_RUN_ID: '100', GITHUB_WORKFLOW: 'Countercheck comment' },
    });
  return { pulls, run, relay };
}
