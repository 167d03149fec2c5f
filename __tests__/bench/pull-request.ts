import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { CLI } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut, openPullRequest } from '../support/github-checkout.js';
import { serveForkRun } from '../support/github-runs.js';
import { GitHubServer } from '../support/github-server.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';
import { parseCheckFile } from '../../src/config/parse.js';
import { bestOf, ratio, run, verify } from './measure.js';

// What a change that adds one function and one test file costs, under the check file that `init`
// writes, beside the plain suite.

const ROUNDS = 2;
const BUSY =
  'const until = process.cpuUsage().user + 250_000; while (process.cpuUsage().user < until) sum(1e5);';
const SOURCE =
  'exports.sum = (n) => { let total = 0; while (n-- > 0) total += n; return total; };\n';
const header = (name: string) =>
  `const assert = require('node:assert'), { test } = require('node:test'), { ${name} } = require('../sum.js');\n`;
const CHANGE = {
  'sum.js': `${SOURCE}exports.twice = (n) => n * 2;\n`,
  'test/twice.test.js': `${header('twice')}test('twice', () => assert.equal(twice(3), 6));\n`,
};

/** Twenty files of six tests, each a quarter of a second of computing. */
function createSuite() {
  const tests = Array.from(
    { length: 6 },
    (_, n) =>
      `test('sum ${n}', () => { ${BUSY} assert.equal(sum(${n}), ${(n * (n - 1)) / 2}); });\n`,
  );
  const repo = createRepository({
    '.gitignore': 'node_modules\n',
    'package.json': '{"scripts": {"test": "node --test --test-concurrency=1"}}',
    'sum.js': SOURCE,
    ...Object.fromEntries(
      Array.from({ length: 20 }, (_, n) => [
        `test/sum${n}.test.js`,
        header('sum') + tests.join(''),
      ]),
    ),
  });
  run(repo, process.execPath, CLI, 'init');
  repo.commit();
  return repo;
}

/** A new CI machine has none of the builds that Go, Cargo, Jest and Python keep between runs. */
const withoutBuilds = () => [
  ...['GOCACHE', 'CARGO_TARGET_DIR', 'TMPDIR'].map((name) => `${name}=${tempFolder()}`),
  'PYTHONDONTWRITEBYTECODE=1',
];

function measure(name: string, repo: { root: string; cache: string }) {
  const { check } = parseCheckFile(readFileSync(path.join(repo.root, CHECK_FILE)), CHECK_FILE);
  // Go would otherwise print its last results, and run nothing.
  const plain = check.map((each) => each.run.replace(/\bgo test/, 'go test -count=1')).join(' && ');
  const bytecodeElsewhere = `PYTHONPYCACHEPREFIX=${tempFolder()}`;
  // Linters keep their caches in the checkout, so each plain run gets it as it first was.
  const [untouched, fresh] = [path.join(tempFolder(), 'a'), path.join(tempFolder(), 'b')];
  run(repo, 'cp', '-a', repo.root, untouched);
  const best = bestOf(
    {
      plain: {
        prepare: () => run(repo, 'sh', '-c', 'rm -rf "$1"; cp -a "$0" "$1"', untouched, fresh),
        time: () => run({ ...repo, root: fresh }, 'env', ...withoutBuilds(), 'sh', '-c', plain),
      },
      warm: { time: () => run(repo, 'env', bytecodeElsewhere, 'sh', '-c', plain) },
      unknown: {
        prepare: () => rmSync(repo.cache, { recursive: true, force: true }),
        time: () => verify(repo),
      },
      known: { time: () => verify(repo) },
      proven: { time: () => verify(repo, '--proof', 'full') },
    },
    ROUNDS,
  );
  console.log(`${name}, the plain suite on its earlier builds: ${best.warm.toFixed(2)} s`);
  ratio(`${name}, base known`, best.known, best.plain, 1.25);
  ratio(`${name}, base known, with proof`, best.proven, best.plain, 2);
  ratio(`${name}, base unknown`, best.unknown, best.plain, 2.2);
}

export function pullRequest() {
  measure('A pull request', createSuite().write(CHANGE));
}

/** `folder` is a checkout with its check file committed, and the change in its working tree. */
export function project(folder: string) {
  measure(path.basename(folder), {
    root: path.resolve(folder),
    cache: path.join(tempFolder(), 'cache'),
  });
}

/** Every run starts from an empty cache, as on a hosted runner. */
export function shards() {
  const repo = createSuite();
  repo.commit({
    [CHECK_FILE]: repo
      .read(CHECK_FILE)
      .replace('"npm test"', '"npm test -- --test-shard={shard}/{shards}"'),
  });
  repo.write(CHANGE);
  const fresh = (...args: string[]) => ({
    prepare: () => repo.sh('rm -rf ../cache'),
    time: () => run(repo, process.execPath, CLI, ...args),
  });
  const parts = ['1/4', '2/4', '3/4', '4/4'];
  const best = bestOf(
    {
      whole: fresh('verify'),
      ...Object.fromEntries(parts.map((part) => [part, fresh('verify', '--shard', part)])),
      gather: fresh('gather'),
    },
    ROUNDS,
  );
  ratio(
    'The slowest of four shards',
    Math.max(...parts.map((part) => best[part])),
    best.whole,
    0.35,
  );
  console.log(`Gathering them: ${best.gather.toFixed(2)} s`);
}

/** Through the Action's bundle, with an empty cache and the baseline that a push has shared. */
export async function action() {
  const origin = createSuite();
  const before = origin.sh('git config uploadpack.allowAnySHA1InWant true; git rev-parse main');
  const base = origin.commit({ 'README.md': 'Sums.\n' });
  const github = await new GitHubServer().start();
  const workflow = '.github/workflows/countercheck.yml';
  const repository = { id: 1, default_branch: 'main' };
  const push = { event: 'push', head_sha: base, head_branch: 'main', path: workflow };
  serveForkRun(github, base);
  github.route(/^GET .*\/actions\/runs\/50$/, () => [
    200,
    { ...push, repository, head_repository: repository },
  ]);
  github.route(/^GET .*\/actions\/artifacts$/, ({ searchParams }) => {
    const named = github.artifacts.filter(({ name }) => name === searchParams.get('name'));
    return [
      200,
      { artifacts: named.map(({ id }) => ({ id, workflow_run: { id: 50, head_sha: base } })) },
    ];
  });
  const env = { ImageVersion: '1', GITHUB_WORKFLOW_REF: `acme/shop/${workflow}@refs/heads/main` };
  const event = { ref: 'refs/heads/main', before, after: base, repository };
  await runAction(github, checkOut(origin, base), { eventName: 'push', event, env });
  const pr = openPullRequest(origin, CHANGE);
  const time = async (proof: string) => {
    const [checkout, start] = [checkOut(origin, pr.merge, 2), performance.now()];
    const ran = await runAction(github, checkout, {
      event: { ...pr.event, repository },
      with: { proof },
      env,
    });
    if (receiptOf(ran).verdict !== 'verified') throw new Error(ran.log);
    return (performance.now() - start) / 1000;
  };
  const [known, proven] = [await time('none'), await time('full')];
  github.stop();
  const checkout = checkOut(origin, pr.merge);
  const { plain } = bestOf({ plain: { time: () => run(checkout, 'npm', 'test') } }, ROUNDS);
  ratio('The Action, base shared', known, plain, 1.25);
  ratio('The Action, base shared, with proof', proven, plain, 2);
}
