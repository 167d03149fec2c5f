import { describe, expect, test } from '@jest/globals';
import { readFileSync, writeFileSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const NODE = 'node --test --test-shard={shard}/{shards} test/*.js';
const TOP = 'protected = ["test/**"]\nnarrow = true\ncanary = false';
const SOURCE = 'exports.half = (n) => n / 2;\n';
const testOf = (title, check = 'half(4), 2', header = "const { test } = require('node:test');") =>
  `${header}\nconst assert = require('node:assert'), { half, double, triple } = require('../sums.js');
test('${title}', () => { assert.strictEqual(${check}); });\n`;
const filesOf = (header?: string) => ({
  'sums.js': SOURCE,
  ...Object.fromEntries(
    ['b', 'c', 'd'].map((it) => [`test/${it}.js`, testOf(it, undefined, header)]),
  ),
});
const createProject = (checks = oneCheck(NODE, '', TOP), more = {}) =>
  createRepository({ ...checks, ...filesOf(), ...more });

async function runShards(repo, count, args: string[] = []) {
  const runs = [];
  for (let index = 1; index <= count; index++) {
    const flags = ['--shard', `${index}/${count}`, '--out', `../shards/${index}.json`];
    runs.push(await cli(repo, ['verify', '--proof', 'none', ...flags, ...args]));
  }
  expect(runs.map(({ status }) => status)).toEqual(Array(count).fill(0));
  return runs;
}

async function gather(repo, args: string[] = []) {
  const run = await cli(repo, ['gather', '--json', '--proof', 'none', ...args]);
  const receipt = JSON.parse(run.stdout);
  const pooled = Object.fromEntries(receipt.checks.map(({ stage, shards }) => [stage, shards]));
  return { ...run, receipt, pooled, codes: receipt.reasons.map(({ code }) => code) };
}

const outcomeOf = ({ status, codes, receipt }) => ({
  status,
  codes,
  counts: receipt.tests?.counts,
  total: receipt.tests?.total,
});

describe('shards and gather', () => {
  test('give one receipt, in which a test that moved to another shard is not gone', async () => {
    const repo = createProject(oneCheck(NODE, '', 'protected = ["test/**"]'));
    repo.write({ 'test/a.js': testOf('a') });
    const [first] = await runShards(repo, 2, ['--claim', 'All tests pass.']);
    const { receipt, pooled } = await gather(repo);

    expect(first.stdout).toContain('NO VERDICT YET');
    expect(first.stdout).toMatch(/gather\s+\.\.\/shards\n/);
    expect((await cli(repo, ['show'])).stdout).toContain('over 2 shards');
    expect(receipt).toMatchObject({ verdict: 'verified', claim: { status: 'supported' } });
    expect(receipt.tests).toMatchObject({ total: 4, counts: { added: 1, not_run: 0 } });
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    expect(pooled).toMatchObject({ locked: 2, submitted: 2, baseline: 2 });
    expect(receipt.checks.find(({ shards }) => shards).command).toBe(NODE);
  });

  test.each([
    ['a broken line', { 'sums.js': 'exports.half = () => 0;\n' }],
    ['a failing new test', { 'test/a.js': testOf('a', 'half(4), 3') }],
    ['a skipped test', { 'test/c.js': testOf('c').replace("test('", "test.skip('") }],
    ['an exit from the source', { 'sums.js': `${SOURCE}process.exit(0);\n` }],
  ])('judge %s as one machine does', async (_, change) => {
    const repo = createProject().write(change);
    await runShards(repo, 2);
    const sharded = outcomeOf(await gather(repo, ['../shards']));

    expect(sharded).toEqual(outcomeOf(await verify(repo)));
    expect([2, 3]).toContain(sharded.status);
  });

  describeWith(['sandbox'], 'with a baseline that one machine has stored', () => {
    test('run nothing on the base, and say so', async () => {
      const repo = createProject().write({ 'test/a.js': testOf('a') });
      await verify(repo);
      const runs = [...(await runShards(repo, 2)), await cli(repo, ['gather', '--proof', 'none'])];

      expect(runs.map(({ stderr }) => stderr).join()).not.toContain('on the base');
      expect((await cli(repo, ['show', '--full'])).stdout).toContain('from an earlier run');
    });
  });

  test('share out the runs of a matrix, each after the step that builds for it', async () => {
    const checks = `[[check]]\nname = "build"\nrun = "cp source built"\n
[[check]]\nname = "m"\nrun = "grep -q {n} built"\nmatrix = { n = [1, 2, 3, 4] }\n`;
    const repo = createRepository({ [CHECK_FILE]: checks, source: '1234', built: '1234' });
    const shards = await runShards(repo.write({ source: '124' }), 2);
    const { receipt, stderr } = await gather(repo);

    const ranIn = (log) => [...new Set(log.match(/(?<=\[n=)\d/g))];
    expect(shards.map((shard) => ranIn(shard.stderr))).toEqual([
      ['2', '4'],
      ['1', '3'],
    ]);
    expect(stderr).not.toMatch(/running "m [^"]*"(?! on the base)/);
    expect(receipt.verdict).toBe('failed');
    expect(receipt.reasons).toMatchObject([{ message: expect.stringContaining('n=3') }]);
  });

  test('do not blame a check that needs what the whole of an earlier one wrote', async () => {
    const checks = `[[check]]\nname = "parts"\nrun = "[ {shards} != 1 ] || touch report # {shard}"\n
[[check]]\nname = "total"\nrun = "test -f report"\n`;
    const repo = createRepository({ [CHECK_FILE]: checks }).write({ note: 'a' });
    await runShards(repo, 2);

    expect((await gather(repo)).receipt.verdict).toBe('verified');
  });

  test('divide the mutants, and leave a survivor to be confirmed by every test', async () => {
    const repo = createProject().write({
      'sums.js': `${SOURCE}exports.double = (n) => {\n  return n * 2;\n};\nexports.triple = (n) => {\n  return n * 3;\n};\n`,
      'test/a.js': testOf('a', "double(3) + typeof triple(1), '6number'"),
    });
    await runShards(repo, 2, ['--proof', 'full']);
    const caught = [1, 2].flatMap((it) => JSON.parse(repo.read(`../shards/${it}.json`)).caught);
    const { receipt, stderr } = await gather(repo, ['--proof', 'full']);

    expect(caught).toHaveLength(1);
    expect(stderr).toContain('planting bug 1');
    expect(stderr).not.toContain('planting bug 2');
    expect(receipt.proof.mutants).toMatchObject({ tried: 2, caught: 1 });
    expect(receipt.proof.gaps).toMatchObject([{ code: 'mutant_survived', line: 6 }]);
  });
});

describe('gather gives no verdict', () => {
  const createPlain = () => createRepository(oneCheck('true {shard} {shards}')).write({ a: 'a' });
  async function expectRefusal(repo, args: string[], message: RegExp) {
    const { status, stdout, stderr } = await cli(repo, ['gather', ...args]);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(message);
  }

  test('for a missing, repeated, edited or foreign shard', async () => {
    const repo = createPlain();
    await expectRefusal(repo, [], /No shard has left a result/);
    await runShards(repo, 2);
    const [one, two] = ['../shards/1.json', '../shards/2.json'];
    await expectRefusal(repo, [one], /left no result: 2\/2/);
    await expectRefusal(repo, [one, one], /1\/2 is given twice/);
    await expectRefusal(repo, [one, CHECK_FILE], /is not a shard's result/);
    repo.write({ '../edited.json': repo.read(two).replace(/(passed\W+)true/, '$1false') });
    await expectRefusal(repo, [one, '../edited.json'], /edited after it was sealed/);
    await cli(repo, ['verify', '--shard', '2/3', '--out', '../third.json']);
    await expectRefusal(repo, [one, '../third.json'], /divide the work differently/);
    await expectRefusal(repo.write({ a: 'b' }), [one, two], /Every shard was run on other files/);
    await cli(repo, ['verify', '--shard', '1/2', '--out', '../edited-tree.json']);
    await expectRefusal(repo, ['../edited-tree.json', two], /Shard 2\/2 was run on other files/);
    repo.write({ a: 'a' }).sh('git commit -q --allow-empty -m later');
    await expectRefusal(repo, [one, two], /another base/);
  });

  test('for {shard} without {shards}, or a shard that is out of range', async () => {
    const repo = createRepository(oneCheck('true {shard}/4'));

    expect((await cli(repo, ['verify', '--shard', '1/4'])).stderr).toContain('Use both');
    expect((await cli(repo, ['verify', '--shard', '5/4'])).stderr).toContain('must be K/N');
  });

  describeWith(['sandbox'], 'with a sandbox', () => {
    test('for shards that ran without one, or were sealed without its key', async () => {
      const repo = createPlain();
      await runShards(repo, 2, ['--sandbox', 'none']);
      await expectRefusal(repo, [], /another sandbox/);
      await cli(repo, ['keygen', '--out', '../key']);
      await expectRefusal(repo, ['--sign-key', '../key.pem'], /sealed without a signing key/);
      await runShards(repo, 2, ['--sign-key', '../key.pem']);

      expect((await gather(repo, ['--sign-key', '../key.pem'])).receipt.signature).toBeDefined();
    });
  });

  test('unless the file was only saved again by an editor', async () => {
    const repo = createPlain();
    await runShards(repo, 1);
    const file = `${repo.parent}/shards/1.json`;
    const pretty = JSON.stringify(JSON.parse(readFileSync(file, 'utf8')), null, 2);
    writeFileSync(file, `\uFEFF${pretty.replaceAll('\n', '\r\n')}`);

    expect((await gather(repo, [file])).receipt.verdict).toBe('verified');
  });
});

describeWith(['npm', 'node-packages'], "a runner's own --shard", () => {
  const create = (script, runner) => {
    const checks = oneCheck(
      'npm test -- --shard={shard}/{shards}',
      '',
      `${TOP}\nlink = ["node_modules"]`,
    );
    const config = { 'vitest.config.mjs': "export default { test: { include: ['test/*.js'] } };" };
    const repo = createNodeProject(script, { ...checks, ...filesOf(''), ...config }, runner);
    return repo.write({ 'test/a.js': testOf('a', undefined, '') });
  };

  test.each([
    ["jest --testMatch '**/test/*.js' --ci", 'jest'],
    ['vitest run --globals', 'vitest'],
  ])('is pooled and narrowed under %s', async (script, runner) => {
    const repo = create(script, runner);
    await runShards(repo, 2);
    const { receipt, pooled } = await gather(repo);

    expect(receipt).toMatchObject({ verdict: 'verified', tests: { total: 4 } });
    expect(pooled).toMatchObject({ submitted: 2, baseline: 2 });
    expect(receipt.stages).toContainEqual(
      expect.objectContaining({ name: 'locked', status: 'narrowed' }),
    );
  });

  test.each([
    ['missed', 2, 2],
    ['met', 0, 0],
  ])('runs whole under a coverage threshold, which is %s', async (_, unused, status) => {
    const functions = (count) =>
      Array.from({ length: count }, (_, at) => `exports.f${at} = () => 1;\n`).join('');
    const user = "exports.all = () => Object.values(require('./core.js')).map((f) => f());\n";
    const jest = { collectCoverage: true, coverageThreshold: { global: { functions: 80 } } };
    const files = {
      ...oneCheck(
        'node_modules/.bin/jest --shard={shard}/{shards}',
        '',
        `${TOP}\nlink = ["node_modules"]`,
      ),
      'jest.config.json': JSON.stringify({ ...jest, coverageReporters: [] }),
      'core.js': functions(8),
      'a.js': user,
      'b.js': user,
      'test/a.test.js': "test('a', () => { require('../a.js').all(); });\n",
      'test/b.test.js': "test('b', () => { require('../b.js').all(); });\n",
    };
    const edited = `${user}// Edited.\n${functions(unused)}`;
    const repo = createNodeProject('jest', files, 'jest').write({ 'a.js': edited, 'b.js': edited });
    const [first] = await runShards(repo, 2);

    expect(first.stderr).toContain('jest.config.json may set a coverage threshold');
    expect((await gather(repo)).status).toBe(status);
  });

  test('is not blamed for failing on a shard that holds no test', async () => {
    const repo = create('vitest run --globals', 'vitest');
    await runShards(repo, 4);

    expect((await gather(repo)).receipt).toMatchObject({
      verdict: 'verified',
      tests: { total: 4 },
    });
  });
});
