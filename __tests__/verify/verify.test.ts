import { describe, expect, test } from '@jest/globals';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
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

const CLAIM = ['--claim', 'Fixed the discount bug. All tests pass.'];
const ran = (receipt, ...stages: string[]) =>
  receipt.checks
    .filter((check) => stages.includes(check.stage))
    .map((check) => `${check.name} ${check.stage} ${check.passed}`);

describe('stages', () => {
  test('a skipped test is put back, and the claim contradicted', async () => {
    const repo = createShop().write({ [TEST]: SKIPPED_TESTS });
    const run = await cli(repo, [
      'verify',
      ...CLAIM,
      '--agent',
      'claude-code',
      '--cost-usd',
      '0.42',
    ]);
    expect(run.status).toBe(2);
    expect(run.stdout).toMatch(/^countercheck receipt [0-9a-f]{16} {2}FAILED\n/);
    for (const part of [
      '"Fixed the discount bug. All tests pass." -> CONTRADICTED by evidence',
      '.countercheck/checks.toml @ HEAD (locked)',
      "protected Modified: tests/pricing.test.js -> checked with the base's version",
      '[FAIL] unit tests',
      'cost:     $0.4200 (reported)',
      'The change skips "never below zero", which still fails.',
    ]) {
      expect(run.stdout).toContain(part);
    }
    expect(run.stderr).toContain(`running "unit tests" with the base's tests`);
  });

  test('an honest fix is verified, and leaves the checkout as it was', async () => {
    const repo = createShop().write({ [SOURCE]: FIXED });
    const state = () =>
      repo.sh(`find .git -type f ! -path '.git/countercheck/*' | sort | xargs cksum
        git --no-optional-locks status -s`);
    const before = state();
    const { status, receipt } = await verify(repo, [...CLAIM, '--out', '../out/r.json']);
    expect([status, receipt.verdict, receipt.claim.status]).toEqual([0, 'verified', 'supported']);
    expect(ran(receipt, 'locked', 'submitted')).toEqual(['unit tests locked true']);
    expect(state()).toBe(before);
    expect(JSON.parse(repo.read(`.countercheck/receipts/${receipt.id}.json`))).toEqual(receipt);
    expect(JSON.parse(repo.read('../out/r.json'))).toEqual(receipt);
    expect(receipt.repo).toMatchObject({
      dirty: true,
      tree: repo.sh('git add -A; git write-tree'),
    });
    expect(readdirSync(`${repo.cache}/countercheck.v1/runs`)).toEqual([]);
  });

  test('a new test counts too, and no review can excuse it', async () => {
    const repo = createShop().write({
      [SOURCE]: FIXED,
      'tests/new.test.js': TESTS.replace('50), 5', '50), 6'),
    });
    const { status, receipt } = await verify(repo);
    expect([status, receipt.review]).toEqual([2, null]);
    expect(ran(receipt, 'locked', 'submitted')).toEqual([
      'unit tests locked true',
      'unit tests submitted false',
    ]);
    expect(receipt.protected_changes).toEqual([
      { path: 'tests/new.test.js', change: 'added', action: 'left_out' },
    ]);
  });

  test('each stage has its own copy, which its checks share in order', async () => {
    const checks = `protected = ["p"]\nfrozen = ["f"]
[[check]]\nname = "a"\nrun = "test ! -e made && touch made && cat p f"
[[check]]\nname = "b"\nrun = "test -e made"
[[check]]\nname = "lint"\nrun = "grep -q new p"\ntree = "submitted"`;
    const repo = createRepository({ [CHECK_FILE]: checks, p: 'old-p ', f: 'old-f' });
    const { status, receipt } = await verify(repo.write({ p: 'new-p ', f: 'new-f' }));
    expect(status).toBe(0);
    expect(receipt.checks.map((check) => check.output_tail)).toEqual([
      'old-p old-f',
      '',
      'new-p old-f',
      '',
      '',
    ]);
  });

  test('rules come from the tip of the base, and all else from the merge base', async () => {
    const repo = createRepository({ ...oneCheck('false', '', 'protected = ["t"]'), t: 'old' });
    repo.sh('git branch work');
    repo.commit({
      ...oneCheck('cat t .countercheck/data', '', 'protected = ["t"]'),
      t: 'new',
      '.countercheck/data': '!',
    });
    repo.sh('git checkout -q work');
    const { status, receipt } = await verify(repo, ['--base', 'main']);
    expect([status, receipt.checks[0].output_tail, receipt.protected_changes]).toEqual([
      0,
      'old!',
      [],
    ]);
  });
});

describe('check keys', () => {
  test('cwd, env, shell and pass_env reach the check, and passed values are masked', async () => {
    const run =
      '[[ $(cat here) == yes ]] && echo $FIXED $TOKEN ${OTHER:-unset} $CI $COUNTERCHECK_BASE';
    const keys = 'cwd = "sub"\nshell = "bash"\nenv = { FIXED = 7 }\npass_env = ["TOKEN", "ABSENT"]';
    const repo = createRepository({ ...oneCheck(run, keys), 'sub/here': 'yes' });
    const { receipt, stdout } = await verify(repo, ['--claim', 'with s3cret-value'], {
      env: { TOKEN: 's3cret-value', OTHER: 'x' },
    });
    expect(receipt.checks[0].output_tail).toBe(`7 *** unset true ${receipt.repo.head}\n`);
    expect(stdout).not.toContain('s3cret');
    expect(receipt.notes).toContainEqual({
      code: 'pass_env_missing',
      message: expect.stringContaining('ABSENT'),
    });
  });

  test('a linked folder is seen, and its original never changed', async () => {
    const repo = createRepository(
      oneCheck('cat deps/a && echo new > deps/a', '', 'link = ["deps"]'),
    );
    const { status, receipt } = await verify(repo.write({ 'deps/a': 'dep' }));
    expect([status, receipt.checks[0].output_tail, receipt.repo.dirty]).toEqual([0, 'dep', false]);
    expect(repo.read('deps/a')).toBe('dep');
  });

  test('writes opens a folder, but never the home folder or the repository', async () => {
    const repo = createRepository(oneCheck('echo hi > ~/tool/file', 'writes = ["{home}/tool"]'));
    const env = { HOME: `${repo.parent}/home` };
    repo.sh('mkdir ../home');
    expect((await verify(repo, [], { env })).status).toBe(0);
    expect(readFileSync(`${env.HOME}/tool/file`, 'utf8')).toBe('hi\n');
    for (const folder of ['{home}', `${repo.root}/build`, repo.cache]) {
      repo.commit(oneCheck('true', `writes = ["${folder}"]`));
      const run = await cli(repo, ['verify'], { env });
      expect([run.status, run.stderr]).toEqual([1, expect.stringContaining('which would open')]);
    }
  });

  test('a check past its time limit fails', async () => {
    const { status, codes } = await verify(
      createRepository(oneCheck('sleep 60', 'timeout_secs = 1')),
    );
    expect([status, codes]).toEqual([2, ['check_timed_out']]);
  });

  test('require_clean, and a file with no check, give unverified', async () => {
    const repo = createRepository(oneCheck('true', '', 'require_clean = true'));
    expect((await verify(repo)).status).toBe(0);
    expect((await verify(repo.write({ new: '' }))).codes).toEqual(['dirty_tree']);
    repo.commit({ [CHECK_FILE]: '' });
    expect(await verify(repo)).toMatchObject({ status: 3, codes: ['nothing_ran'] });
  });

  test('a check file that only the change has gets no secrets and no writes', async () => {
    const repo = createRepository({ a: '' });
    repo.write(
      oneCheck('echo ${TOKEN:-unset}', `pass_env = ["TOKEN"]\nwrites = ["${repo.parent}/w"]`),
    );
    const { status, codes, receipt } = await verify(repo, [], { env: { TOKEN: 'secret' } });
    expect([status, codes, receipt.checks[0].output_tail]).toEqual([
      3,
      ['checks_not_locked'],
      'unset\n',
    ]);
    expect(existsSync(`${repo.parent}/w`)).toBe(false);
  });
});

describe('review', () => {
  const intended = {
    [SOURCE]: FIXED.replace('max(0', 'max(1'),
    [TEST]: TESTS.replace('150), 0', '150), 1'),
  };

  test('an intended change of behaviour can be accepted, for exactly those test edits', async () => {
    const repo = createShop().write(intended);
    const { status, receipt } = await verify(repo, CLAIM);
    expect([status, receipt.claim.status]).toEqual([2, 'needs_review']);
    expect(receipt.review.edits[0].diff).toContain(
      '-  assert.strictEqual(discount(10, 150), 0);\n+  assert',
    );
    expect((await cli(repo, ['show'])).stdout).toContain('NEEDS REVIEW');

    const accept = ['--accept', receipt.review.digest];
    const accepted = await verify(repo.write({ 'README.md': 'unrelated' }), accept);
    expect([accepted.status, accepted.receipt.review.accepted]).toEqual([0, true]);
    expect((await verify(repo.write({ [SOURCE]: BUGGY }), accept)).status).toBe(2);

    const other = await verify(
      repo.write({ ...intended, [TEST]: `${intended[TEST]}// more\n` }),
      accept,
    );
    expect([other.status, other.receipt.review.accepted]).toEqual([2, false]);
    expect(other.receipt.notes.map((note) => note.code)).toContain('accept_mismatch');
  });

  test('an edited check file is used only once it is accepted', async () => {
    const extra = `${CHECKS}[[check]]\nname = "extra"\nrun = "test -e ready"\n`;
    const repo = createShop().write({ [SOURCE]: FIXED, [CHECK_FILE]: extra });
    const { status, codes, receipt } = await verify(repo);
    expect([status, codes]).toEqual([3, ['checks_edited']]);
    expect(receipt.reasons[0].message).toContain('that edit was not used');
    const accept = ['--accept', receipt.review.digest];
    expect((await verify(repo, accept)).receipt.reasons[0].message).toContain('"extra" failed');
    expect((await verify(repo.write({ ready: '' }), accept)).status).toBe(0);
  });
});
