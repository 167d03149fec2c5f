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
import { bestOf, plainSuite, type Project, ratio, run, verify } from './measure.js';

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

/** `isQuick`: one round, on the base that the project's cache holds already. */
export function gate(name: string, repo: Project, isQuick = false) {
  const out = path.join(tempFolder(), 'receipt.json');
  const receipt = () => JSON.parse(readFileSync(out, 'utf8'));
  const known = { time: () => verify(repo, '--out', out) };
  const unknown = { ...known, prepare: () => rmSync(repo.cache, { recursive: true, force: true }) };
  const proven = { time: () => verify(repo, '--proof', 'full') };
  const rounds = isQuick ? 1 : ROUNDS;
  let best = bestOf({ ...(!isQuick && { unknown }), known }, rounds);
  const base = receipt().stages.find((stage) => stage.name === 'baseline');
  if (base.status === 'run') best = { unknown: best.known, ...bestOf({ known }, 1) };
  best = { ...best, ...bestOf({ plain: plainSuite(repo), proven }, rounds) };

  const skipped = new Set(receipt().checks.flatMap((each) => each.packages?.skipped ?? [])).size;
  const work = skipped > 0 ? `${name}, ${skipped} packages skipped` : name;
  ratio(`${work}, base known`, best.known, best.plain, skipped > 0 ? 0.3 : 1.25);
  ratio(`${work}, base known, with proof`, best.proven, best.plain, 1.6);
  if (best.unknown) ratio(`${work}, base unknown`, best.unknown, best.plain, 2.3);
}

export function pullRequest() {
  gate('A pull request', createSuite().write(CHANGE));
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
  ratio('The Action, base shared, with proof', proven, plain, 1.6);
}
