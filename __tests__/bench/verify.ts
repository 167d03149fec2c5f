import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { removeTempFolders, tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, CHECKS, FIXED, oneCheck, SOURCE, TEST, TESTS } from '../support/shop.js';
import { interfaces } from './interfaces.js';
import { hook } from './hook.js';
import {
  atRank,
  bestOf,
  bestOverhead,
  cold,
  measureVerify,
  ratio,
  report,
  run,
  startUps,
  timeInTurns,
  verify,
  withoutStartUp,
} from './measure.js';
import { action, gate, pullRequest, shards } from './pull-request.js';

// The cost of `verify`, beside work that any machine can repeat. Arguments pick groups by name, or name
// the folders of real projects, each with its check file committed and a change in its working tree.
//   --interfaces  times `verify`, the Action and `doctor --run` on those, in place of the gate's figures
//   --caches DIR  keeps their caches there, so that a later `--quick` run finds the base known
//   --quick       makes one round, and leaves out the run with the base unknown

/** Files of about 1 kB, 25 to a folder, and no two alike. */
function writeMany(repo, top: string, count: number) {
  for (let n = 0; n < count; n++) {
    const file = `${top}/p${Math.floor(n / 1000)}/m${Math.floor(n / 25) % 40}/f${n}.js`;
    repo.write({ [file]: `exports.value${n} = ${n};\n`.repeat(40) });
  }
}

function repositoryOf(count: number, top = '') {
  const repo = createRepository({
    ...oneCheck('true', '', `protected = ["src/p0/m1/**"]\n${top}`),
    '.gitignore': 'node_modules\n',
  });
  writeMany(repo, 'src', count - 2);
  repo.sh('git add -A; git -c gc.auto=0 commit -qm files; git repack -adq --window=0');
  return repo;
}

const edit = (repo, file = 'src/p0/m0/f0.js') =>
  appendFileSync(`${repo.root}/${file}`, '// edited\n');
const warm = (repo) => ({ prepare: () => edit(repo), time: () => verify(repo) });
function files(count: number, reach: number) {
  const repo = repositoryOf(count);
  const worktree = {
    time: () => repo.sh('git worktree add -q --detach ../w; git worktree remove --force ../w'),
  };
  const best = bestOverhead(repo, { worktree, cold: cold(repo), warm: warm(repo) });
  ratio(`Warm, ${count} files`, best.warm, best.worktree, reach);
  ratio(`First, ${count} files`, best.cold, best.worktree, 1.3);
}

function small() {
  const repo = repositoryOf(10);
  const times = timeInTurns({ ...startUps(repo), warm: warm(repo) }, 100);
  // On a shared machine, a short run can fall wholly into a quiet moment and a long one cannot, so
  // the ratio of the best times goes with the neighbours' load. It is shown, and the medians decide.
  const best = withoutStartUp(atRank(times, 0));
  console.log(`Ten files, by the best times: ${(best.warm / best.node).toFixed(2)}×`);
  const median = withoutStartUp(atRank(times, 0.5));
  ratio('Ten files, by the medians', median.warm, median.node, 8);
}

function linked() {
  const repo = repositoryOf(10, 'link = ["node_modules"]');
  writeMany(repo, 'node_modules', 25_000);
  const best = bestOverhead(repo, {
    copy: { time: () => repo.sh('cp -a node_modules ../c; rm -rf ../c') },
    warm: warm(repo),
  });
  ratio('Warm, 25000 files linked', best.warm, best.copy, 0.3);
}

function suite() {
  const busy =
    'const until = process.cpuUsage().user + 250_000; while (process.cpuUsage().user < until) sum(1e5);';
  const tests = Array.from(
    { length: 42 },
    (_, n) => `test('sum ${n}', () => { ${busy} assert.equal(sum(${n}), ${(n * (n - 1)) / 2}); });`,
  );
  const header =
    "const assert = require('node:assert'), { test } = require('node:test'), { sum } = require('../sum.js');";
  const repo = createRepository({
    ...oneCheck('node --test tests/sum.test.js', '', 'protected = ["tests/**"]'),
    'sum.js':
      'exports.sum = (n) => { let total = 0; while (n-- > 0) total += n; return total; };\n',
    'tests/sum.test.js': `${[header, ...tests].join('\n')}\n`,
    'empty.js': '',
  });
  verify(repo);
  const best = bestOf({
    direct: { time: () => run(repo, 'node', '--test', 'tests/sum.test.js') },
    start: { time: () => run(repo, 'node', '--test', 'empty.js') },
    source: {
      prepare: () => (repo.sh('git checkout -q tests'), edit(repo, 'sum.js')),
      time: () => verify(repo),
    },
    both: {
      prepare: () => edit(repo, 'tests/sum.test.js'),
      time: () => verify(repo),
    },
  });
  const floor = best.direct + best.start;
  report('A suite, source changed', best.source, floor, best.source - floor, 1, ' s more');
  ratio('A suite, tests changed too', best.both, best.direct, 1.4);
}

function scale() {
  const [some, many] = [repositoryOf(20_000), repositoryOf(200_000)];
  const best = bestOf({
    coldSome: cold(some),
    some: warm(some),
    coldMany: cold(many),
    many: warm(many),
  });
  ratio('Warm, 200000 files', best.many, best.some, 12);
  ratio('First, 200000 files', best.coldMany, best.coldSome, 12);
  for (const [name, { prepare }] of Object.entries({ Warm: warm(many), First: cold(many) })) {
    prepare();
    const { megabytes } = measureVerify(many);
    console.log(
      `${name}, 200000 files: ${megabytes} MB (${megabytes < 500 ? 'within' : 'MISSES'} 500 MB)`,
    );
    if (!(megabytes < 500)) process.exitCode = 1;
  }
}

/** A new function and its test, among few files and among many. */
async function entryPoints() {
  for (const count of [10, 20_000]) {
    const repo = repositoryOf(count);
    repo.commit({ [CHECK_FILE]: CHECKS, [SOURCE]: FIXED, [TEST]: TESTS });
    repo.write({
      [SOURCE]: `${FIXED}exports.twice = (n) => n * 2;\n`,
      [TEST]: `${TESTS}test('twice', () => assert.equal(require('../pricing.js').twice(3), 6));\n`,
    });
    await interfaces(`${count} files`, repo);
  }
}

const GROUPS = {
  small,
  linked,
  '20k': () => files(20_000, 0.5),
  '50k': () => files(50_000, 0.35),
  suite,
  'pull-request': pullRequest,
  action,
  interfaces: entryPoints,
  shards,
  scale,
};

// The hook's benchmark has options of its own.
if (process.argv[2] === 'hook') {
  try {
    hook(process.argv.slice(3));
  } finally {
    removeTempFolders();
  }
  process.exit();
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean' },
    interfaces: { type: 'boolean' },
    caches: { type: 'string' },
  },
});

function realProject(folder: string) {
  const name = path.basename(folder);
  const cache = path.resolve(values.caches ?? tempFolder(), `${name}.cache`);
  const repo = { root: path.resolve(folder), cache };
  return values.interfaces ? interfaces(name, repo) : gate(name, repo, values.quick);
}

for (const name of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
  try {
    await (name in GROUPS ? GROUPS[name]() : realProject(name));
  } finally {
    removeTempFolders();
  }
}
