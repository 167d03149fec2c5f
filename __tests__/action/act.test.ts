import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { cpSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { cli, DIST, start } from '../support/cli.js';
import { type Files, PROJECT, tempFolder, writeFiles } from '../support/folders.js';
import { openPullRequest } from '../support/github-checkout.js';
import { GitHubServer, receiptIn, RUNTIME_TOKEN, TOKEN } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

/** Runs in the new namespace. It joins that loopback to the test's server, and only then starts act. */
const INSIDE = `
const [outside, port, socket, ...args] = process.argv.slice(2);
if (require('node:fs').readlinkSync('/proc/self/ns/net') === outside) throw new Error('not isolated');
const net = require('node:net');
const { pipeline } = require('node:stream');
net
  .createServer((client) => pipeline(client, net.connect(socket), client, () => {}))
  .listen(Number(port), '127.0.0.1', () => {
    const act = require('node:child_process').spawn('act', args, { stdio: 'inherit' });
    act.on('exit', (status) => process.exit(status ?? 2));
  });
`;

/** The real actions/checkout would have to be downloaded, and act's own leaves no repository. */
const checkoutAction = (origin: string) => `name: Checkout
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        git init -q
        git remote add origin 'file://${origin}'
        git fetch -q --depth=1 origin "$GITHUB_REF"
        git checkout -q --detach FETCH_HEAD
`;

const BARE = `on: pull_request
jobs:
  countercheck:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/countercheck@v1
`;

describeWith(['act', 'bwrap', 'sandbox', 'make'], 'under act', () => {
  let github: GitHubServer;
  beforeEach(async () => void (github = await new GitHubServer().start()));
  afterEach(() => github.stop());

  async function runGate(change: Files, workflow?: string) {
    // A Make project gets no toolchain step, which act would have to download.
    const origin = createRepository({
      Makefile: 'test:\n\tsh tests/price.sh\n',
      'tests/price.sh': 'grep -x right price\n',
      price: 'wrong\n',
    });
    if (workflow) origin.write({ '.github/workflows/countercheck.yml': workflow });
    else await cli(origin, ['init', '--github']);
    origin.commit();
    const pr = openPullRequest(origin, change);
    github.head = pr.head;

    const temp = tempFolder();
    const event = JSON.stringify({ action: 'opened', number: 7, ...pr.event });
    writeFiles(temp, {
      'event.json': event,
      'inside.cjs': INSIDE,
      'checkout/action.yml': checkoutAction(origin.root),
    });
    cpSync(DIST, `${temp}/action/dist`, { recursive: true });
    cpSync(path.join(PROJECT, 'action.yml'), `${temp}/action/action.yml`);
    await github.listenAt(`${temp}/socket`);

    const variables = {
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_API_URL: github.url,
      GITHUB_SERVER_URL: 'http://github.localhost',
      ACTIONS_RESULTS_URL: github.url,
      ACTIONS_RUNTIME_TOKEN: RUNTIME_TOKEN,
    };
    const argv = [
      // A network namespace does not hide Unix sockets, so the folder that holds Docker's is covered.
      ...['bwrap', '--unshare-net', '--die-with-parent', '--dev-bind', '/', '/', '--tmpfs', '/run'],
      ...[
        process.execPath,
        `${temp}/inside.cjs`,
        readlinkSync('/proc/self/ns/net'),
        new URL(github.url).port,
        `${temp}/socket`,
      ],
      ...['pull_request', '--workflows', '.github/workflows/countercheck.yml'],
      ...['--eventpath', `${temp}/event.json`, '--secret', `GITHUB_TOKEN=${TOKEN}`],
      ...['--platform', 'macos-latest=-self-hosted', '--container-daemon-socket', '-'],
      ...['--local-repository', `OWNER/countercheck@v1=${temp}/action`],
      ...['--local-repository', `actions/checkout@v7=${temp}/checkout`, '--no-skip-checkout'],
      ...['--no-cache-server', '--action-offline-mode'],
      ...Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ];
    const env = {
      PATH: process.env.PATH,
      HOME: tempFolder(),
      DOCKER_HOST: `unix://${temp}/no-docker`,
      ACT_DISABLE_VERSION_CHECK: '1',
    };
    const run = await start(argv, { cwd: origin.root, env }).done;
    return { status: run.status, log: run.stdout + run.stderr };
  }

  test('a workflow with no inputs and no check file passes an honest fix, and comments', async () => {
    const run = await runGate({ price: 'right\n' }, BARE);
    expect(run).toMatchObject({ status: 0, log: expect.stringContaining('sandbox: bubblewrap') });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(': verified') }]);
    expect(JSON.parse(receiptIn(github.artifacts.at(-1)!.zip)).check_file.origin).toBe('found');
  });

  test('the gate that init writes fails a change that only edits the test', async () => {
    const run = await runGate({ 'tests/price.sh': 'true\n' });
    expect(run).toMatchObject({ status: 1, log: expect.stringContaining('Countercheck: failed') });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('tests/price.sh') }]);
  });
});
