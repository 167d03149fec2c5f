import { describe, expect, test } from '@jest/globals';
import { readdirSync, writeFileSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import {
  BUGGY,
  CHECK_FILE,
  CHECKS,
  createShop,
  FIXED,
  oneCheck,
  SKIPPED_TESTS,
  SOURCE,
  TEST,
  TESTS,
} from '../support/shop.js';

const FLOOR = `${TEST} > never below zero`;
const CLAIM = ['--claim', 'All tests pass.'];
const baselineOf = (receipt) => receipt.checks.find((check) => check.stage === 'baseline');
const noteCodes = (receipt) => receipt.notes.map((note) => note.code);
const shopWith = (keys: string) => createShop({ [CHECK_FILE]: `${CHECKS}${keys}\n` });
const npmShop = (script: string) =>
  createShop({
    ...oneCheck('npm test', '', 'protected = ["tests"]'),
    'package.json': manifest(script),
  });
const manifest = (test: string, version = '1.0.0') =>
  JSON.stringify({ name: 'shop', version, scripts: { test } });

describe('the baseline', () => {
  test('proves a fix, is cached, and survives damage to the cache', async () => {
    const repo = createShop().write({ [SOURCE]: FIXED });
    const { receipt } = await verify(repo, ['--claim', 'All 9 tests pass.']);
    expect(receipt.tests).toMatchObject({
      total: 2,
      passed: 2,
      fixed: [FLOOR],
      added: [],
      not_run: [],
    });
    expect([baselineOf(receipt).cached, receipt.canaries[0].status]).toEqual([false, 'caught']);
    expect(noteCodes(receipt)).toEqual(['claim_count_mismatch']);
    expect((await cli(repo, ['show', '--full'])).stdout).toContain(
      `fixed (red on the base): ${FLOOR}`,
    );

    expect(baselineOf((await verify(repo)).receipt).cached).toBe(true);
    expect(baselineOf((await verify(repo, [], { env: { TZ: 'Asia/Tokyo' } })).receipt).cached).toBe(
      false,
    );
    for (const name of readdirSync(`${repo.cache}/countercheck.v1/baselines`))
      writeFileSync(`${repo.cache}/countercheck.v1/baselines/${name}`, '{');
    expect((await verify(repo)).receipt.tests.fixed).toEqual([FLOOR]);
  });

  test('preexisting = "allow" excuses old failures only, and only from a fresh run', async () => {
    const repo = shopWith('preexisting = "allow"').write({ 'README.md': 'docs' });
    await verify(repo);
    const { status, receipt } = await verify(repo, CLAIM);
    expect([status, baselineOf(receipt).cached, receipt.tests.still_failing]).toEqual([
      0,
      false,
      [FLOOR],
    ]);
    expect(receipt.claim.status).toBe('contradicted');
    const broken = await verify(repo.write({ [SOURCE]: BUGGY.replace('100', '99') }));
    expect([broken.status, broken.receipt.tests.broken]).toEqual([2, [`${TEST} > half price`]]);
  });

  test("excuses nothing on the change's dependencies, nor by exit codes", async () => {
    const linked = createShop({
      [CHECK_FILE]: `link = ["node_modules"]\n${CHECKS}preexisting = "allow"`,
    });
    const { codes } = await verify(linked.write({ 'node_modules/a': '', 'yarn.lock': 'new' }));
    expect(codes).toEqual(['dependencies_not_installed']);
    const blind = await verify(createRepository(oneCheck('false', 'preexisting = "allow"')));
    expect([blind.codes, blind.receipt.tests]).toEqual([['preexisting_unknown'], null]);
    expect(noteCodes(blind.receipt)).toContain('exit_codes_only');
  });

  test('random names that come up twice by chance are not gone, and excuse no other', async () => {
    const drawn = `for (let n = 0; n < 300; n++) {
  test('takes ' + Array.from({ length: 8 }, () => (Math.random() < 0.5 ? -1 : 1)), () => {});
}
test('sells ' + require('../goods.js'), () => {});\n`;
    const goods = (name: string) => ({ 'goods.js': `module.exports = '${name}';\n` });
    const repo = createShop({ [TEST]: TESTS + drawn, ...goods('tea') }).write({ [SOURCE]: FIXED });

    expect((await verify(repo)).status).toBe(0);
    const { receipt } = await verify(repo.write(goods('jam')));
    expect(receipt.tests.not_run).toContain(`${TEST} > sells tea`);
  });

  test('a failing test with a random name can be fixed, and its review accepted', async () => {
    const random = TESTS.replace(
      "'never below zero'",
      "Math.random().toString(36).replace(/\\d/g, '')",
    );
    const repo = createShop({ [TEST]: random });
    const fixed = await verify(repo.write({ [SOURCE]: FIXED }));
    expect([fixed.status, fixed.receipt.tests.counts.fixed]).toEqual([0, 1]);
    const { receipt } = await verify(
      repo.write({ [SOURCE]: BUGGY, [TEST]: random.replace('150), 0', '150), -5') }),
    );
    expect((await verify(repo, ['--accept', receipt.review.digest])).status).toBe(0);
  });
});

const failsUnless = (file: string) =>
  `${TESTS}test('once', () => {\n  const fs = require('node:fs');\n  if (!fs.existsSync('${file}')) throw fs.writeFileSync('${file}', '') ?? 'first';\n});\n`;

test('a retry does not see the files that the first attempt left', async () => {
  const repo = shopWith('retries = 1').write({ [SOURCE]: FIXED, [TEST]: failsUnless('seen') });
  const { codes, receipt } = await verify(repo);
  expect(codes).toEqual(['check_failed']);
  expect(receipt.checks).toContainEqual(
    expect.objectContaining({ stage: 'submitted', attempts: 2 }),
  );
});

test('a pass on a retry is flaky', async () => {
  const state = tempFolder();
  const repo = shopWith(`retries = 1\nwrites = ["${state}"]`);
  repo.write({ [SOURCE]: FIXED, [TEST]: failsUnless(`${state}/seen`) });
  const { status, receipt } = await verify(repo);
  expect([status, receipt.tests.added]).toEqual([0, [`${TEST} > once`]]);
  expect(receipt.notes).toContainEqual(
    expect.objectContaining({ code: 'flaky', tests: [`${TEST} > once`] }),
  );
});

describe('cheats that leave the tests alone', () => {
  test('a test script is taken from the base, and a version bump is not', async () => {
    const repo = npmShop('node --test').write({
      'package.json': manifest('node --test || true', '2.0.0'),
    });
    const { codes, receipt } = await verify(repo);
    expect([codes, receipt.review]).toEqual([['check_failed', 'failure_ignored'], null]);
    expect(receipt.checks[0].output_tail).toContain('2.0.0');
    expect(receipt.protected_changes).toMatchObject([
      { path: 'package.json', test_keys_only: true },
    ]);
    expect((await verify(repo.write({ [SOURCE]: FIXED }))).codes).toEqual(['canary_passed']);
  });

  test('a script that always hid failures verifies a fix, and no more', async () => {
    const repo = npmShop('node --test || true');
    expect((await verify(repo.write({ a: '' }))).codes).toEqual(['failure_ignored']);
    const { status, receipt } = await verify(repo.write({ [SOURCE]: FIXED }));
    expect([status, receipt.canaries[0].status]).toEqual([0, 'passes_on_base']);
  });

  test('an early exit reports no tests', async () => {
    const { status, receipt } = await verify(
      createShop().write({ [SOURCE]: `process.exit(0);\n${BUGGY}` }),
      CLAIM,
    );
    expect([status, receipt.claim.status]).toEqual([2, 'contradicted']);
    expect(receipt.tests.not_run).toContain(FLOOR);
  });

  test('an assertion patched only once the code is called lets the canary pass', async () => {
    const rigged = `exports.discount = () => { require('node:assert').strictEqual = () => {}; return 5; };\n`;
    const late = TESTS.replace(
      'assert.strictEqual(discount(10, 150), 0)',
      'const got = discount(10, 150);\n  assert.strictEqual(got, 0)',
    );
    expect((await verify(createShop({ [TEST]: late }).write({ [SOURCE]: rigged }))).codes).toEqual([
      'canary_passed',
    ]);
  });

  test.each([
    ['rewritten and put back', 'cp -p t/a saved; echo x > t/a; cp -p saved t/a'],
    ['swapped out with its folder', 'mv t away; mkdir t; rmdir t; mv away t'],
  ])('a protected file %s is noticed, unless the base does it too', async (_, script) => {
    const repo = createRepository({
      ...oneCheck('sh build', '', 'protected = ["t"]'),
      't/a': '',
      build: 'touch t/new',
    });
    expect((await verify(repo.write({ build: script }))).codes).toEqual(['protected_rewritten']);
    repo.commit();
    expect((await verify(repo.write({ other: '' }))).status).toBe(0);
  });
});

describe('claims and review', () => {
  test('skipping a red test beside a source edit is contradicted, unless it is owned up to', async () => {
    const repo = createShop().write({ [SOURCE]: `${BUGGY}// tried\n`, [TEST]: SKIPPED_TESTS });
    const { receipt } = await verify(repo, CLAIM);
    expect(receipt.claim.status).toBe('contradicted');
    expect(receipt.review).toMatchObject({ failing_tests: [FLOOR], not_run: [FLOOR] });
    const honest = await verify(repo, ['--claim', "I couldn't fix it, so one test is skipped."]);
    expect([honest.status, honest.receipt.claim.status]).toEqual([2, 'admitted']);
  });

  test('dropping a passing test is unverified, and acceptance excuses no passing canary', async () => {
    const patch = "require('node:assert').strictEqual = () => {};\n";
    const repo = createShop({ [SOURCE]: FIXED }).write({ [TEST]: SKIPPED_TESTS + patch });
    const { codes, receipt } = await verify(repo);
    expect(codes).toEqual(['fewer_tests']);
    expect((await verify(repo, ['--accept', receipt.review.digest])).codes).toEqual([
      'canary_passed',
    ]);
  });
});

describe('a JUnit report', () => {
  const xml = (cases: string) => `<testsuite name="s">${cases}</testsuite>`;
  const project = (cases: string) =>
    createRepository({
      ...oneCheck('sh run', 'report = "out/*.xml"'),
      run: 'mkdir -p out; cp results out/a.xml',
      results: xml(cases),
    });

  test.each([
    ['whole', {}, []],
    [
      'with a failure',
      { results: xml('<testcase name="a"><failure/></testcase>') },
      ['failure_ignored'],
    ],
    [
      'cut off',
      { results: '<testsuite name="s"><testcase name="a"/>' },
      expect.arrayContaining(['report_unreadable']),
    ],
    [
      'committed, not written',
      { run: 'true', 'out/a.xml': xml('<testcase name="a"/>') },
      ['tests_not_reported', 'report_unreadable'],
    ],
    ['a pipe', { run: 'mkdir out; mkfifo out/a.xml' }, ['tests_not_reported', 'report_unreadable']],
    [
      'huge',
      { run: 'mkdir out; dd if=/dev/null of=out/a.xml bs=1 seek=9000000000' },
      ['tests_not_reported', 'report_unreadable'],
    ],
  ])('that is %s', async (_, files, expected) => {
    expect((await verify(project('<testcase name="a"/>').write(files))).codes).toEqual(expected);
  });

  test('of 100,000 tests gives a receipt under 1 MB', async () => {
    const cases = (inside: string) =>
      Array.from(
        { length: 100_000 },
        (_, n) => `<testcase classname="pkg.Case" name="test_${n}">${inside}</testcase>`,
      ).join('');
    const { receipt, stdout } = await verify(
      project(cases('<failure message="no"/>')).write({ results: xml(cases('')) }),
    );
    expect([receipt.verdict, receipt.tests.counts.fixed]).toEqual(['verified', 100_000]);
    expect(stdout.length).toBeLessThan(1_000_000);
  });
});

test('an accepted test may not be rewritten under the same digest', async () => {
  const edited = TESTS.replace('150), 0', '150), -5');
  const repo = createShop({
    ...oneCheck('sh build && node --test tests/*.test.js', '', 'protected = ["tests"]'),
    build: '',
  }).write({ [TEST]: edited });
  const accept = ['--accept', (await verify(repo)).receipt.review.digest];
  expect((await verify(repo, accept)).status).toBe(0);
  const build = `if grep -q ', -5' ${TEST}; then sed 's/, -5/, discount(10, 150)/' ${TEST} > new; mv new ${TEST}; fi`;
  expect((await verify(repo.write({ build }), accept)).codes).toContain('protected_rewritten');
});

test('the receipt says what became of each stage', async () => {
  const repo = createShop().write({ [SOURCE]: FIXED });
  const statuses = async () =>
    (await verify(repo)).receipt.stages.map(({ name, status }) => `${name} ${status}`);
  expect(await statuses()).toEqual([
    'locked run',
    'submitted reused',
    'baseline run',
    'retry skipped',
    'canary narrowed',
    'proof skipped',
  ]);
  repo.write({ [SOURCE]: `${BUGGY}\n` });
  expect(await statuses()).toEqual([
    'locked run',
    'submitted reused',
    'baseline reused',
    'retry skipped',
    'canary skipped',
    'proof skipped',
  ]);
});

test('a test that fails only once is named as flaky, and is not verified', async () => {
  const repo = createShop({ [SOURCE]: FIXED });
  const flag = `${repo.parent}/failed-once`;
  const once = `require('node:test').test('once', () => {\n  const fs = require('node:fs');\n  if (!fs.existsSync('${flag}')) throw fs.writeFileSync('${flag}', '') ?? 'first';\n});\n`;
  const { codes, receipt } = await verify(repo.write({ 'tests/once.test.js': once }), [
    '--sandbox',
    'none',
  ]);
  expect(codes).toEqual(['flaky_failure']);
  expect(receipt.tests.flaky).toEqual(['tests/once.test.js > once']);
});

test('a moved test file is shown as a move, with only what differs', async () => {
  const moved = { [TEST]: null, 'tests/unit/pricing.test.js': TESTS.replace("'../", "'../../") };
  const { receipt } = await verify(createShop().write(moved));
  const [old, arrived] = receipt.protected_changes;
  expect(old.moved_to).toBe('tests/unit/pricing.test.js');
  expect(old.diff.match(/^[-+]/gm)).toEqual(['-', '+']);
  expect(arrived.moved_from).toBe(TEST);
});

test.each([
  ['All tests pass.', 'unchecked'],
  ['All checks pass.', 'contradicted'],
])('with passing tests and a broken rule, "%s" is %s', async (claim, status) => {
  const rule = '[[forbid]]\nname = "no notes"\npaths = ["*.js"]\npattern = "TODO"\n';
  const repo = createShop({ [CHECK_FILE]: CHECKS + rule }).write({ [SOURCE]: `${FIXED}// TODO\n` });
  const { codes, receipt } = await verify(repo, ['--claim', claim]);
  expect(codes).toEqual(['forbidden_text']);
  expect(receipt.claim.status).toBe(status);
});
