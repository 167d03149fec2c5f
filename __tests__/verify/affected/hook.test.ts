import { expect, test } from '@jest/globals';
import { cli, verify } from '../../support/cli.js';
import type { Files } from '../../support/folders.js';
import { claudeSession, latestReceipt, ownHome } from '../../support/hooks.js';
import { describeInLongRun, describeWith } from '../../support/programs.js';
import { createRepository } from '../../support/repository.js';

const rules = (checks: Record<string, string>, budget = 0) => ({
  '.countercheck/checks.toml': [
    `protected = ["test/**"]\ncanary = false\n[hooks]\nbudget_secs = ${budget}`,
    ...Object.entries(checks).map(([name, run]) => `[[check]]\nname = "${name}"\nrun = "${run}"`),
  ].join('\n'),
  'README.md': 'A shpo.\n',
});

const testOf = (name: string, value: number, more = '') =>
  `from ${name} import VALUE\n\n${more}def test_value():\n    assert VALUE == ${value}\n`;

const createShop = (more: Files = {}) =>
  createRepository({
    ...rules({ tests: 'python3 -m pytest -q -p no:cacheprovider' }),
    'price.py': 'VALUE = 1\n',
    'stock.py': 'VALUE = 2\n',
    'test/test_price.py': testOf('price', 1),
    'test/test_stock.py': testOf('stock', 2),
    ...more,
  });

async function afterWholeRun(repo = createShop()) {
  await verify(repo);
  return async (edits: Files, ...flags: string[]) => {
    const { receipt, codes } = await verify(repo.write(edits), ['--affected', ...flags]);
    const ran = receipt.checks.filter(({ stage }) => stage !== 'baseline').map(({ name }) => name);
    return { ...receipt, codes, ran: [...new Set(ran)] };
  };
}

describeWith(['sandbox'], 'checks that show only an exit code', () => {
  const CHECKS = {
    build: 'cp app.in app.out',
    app: 'grep -q good app.out',
    docs: 'grep -q good docs.in',
  };
  const createSite = (budget = 0) =>
    createRepository({ ...rules(CHECKS, budget), 'app.in': 'good\n', 'docs.in': 'good\n' });

  test('an edit runs the checks that read it, or read what was built from it', async () => {
    const edit = await afterWholeRun(createSite());
    expect(await edit({ 'README.md': 'A shop.\n' })).toMatchObject({
      codes: ['affected_only'],
      ran: [],
    });
    expect(await edit({ 'docs.in': 'very good\n' })).toMatchObject({
      verdict: 'unverified',
      ran: ['docs'],
    });
    expect(await edit({ 'app.in': 'bad\n' })).toMatchObject({
      verdict: 'failed',
      ran: expect.not.arrayContaining(['docs']),
    });
    expect(await edit({ 'app.in': 'good\n', 'new.txt': '' })).toMatchObject({
      verdict: 'verified',
    });
  });

  test('a suite that fits in the budget runs whole', async () => {
    const edit = await afterWholeRun(createSite(3600));
    expect(await edit({ 'README.md': 'A shop.\n' })).toMatchObject({ verdict: 'verified' });
  });
});

describeInLongRun(['sandbox', 'pytest'], 'a stop with a long suite', () => {
  test('a partial pass lets the agent stop, and only a whole run verifies', async () => {
    const repo = createShop();
    const agent = claudeSession(repo);
    const stopAfter = async (edits: Files) => {
      await agent.prompt();
      repo.write(edits);
      return agent.stop();
    };
    await agent.start();
    expect((await stopAfter({ 'README.md': 'A shop.\n' })).systemMessage).toContain(': VERIFIED');
    const passed = await stopAfter({ 'price.py': 'VALUE = 3 - 2\n' });
    expect(passed).toEqual({
      systemMessage: expect.stringMatching(/UNVERIFIED.*1 test ran, and 1 did not/),
    });
    expect((await latestReceipt(repo)).claim.status).toBe('unchecked');
    expect((await stopAfter({ 'README.md': 'The shop.\n' })).systemMessage).toContain(
      '0 tests ran, and 2 did not',
    );
    expect((await cli(repo, ['hook', 'verdict'], { env: ownHome(repo) })).stdout).toContain(
      'Both tests pass',
    );
    const broken = await stopAfter({ 'price.py': 'VALUE = 3\n' });
    expect(broken.decision).toBe('block');
    expect(broken.reason).toMatch(/The change breaks.*test_value[^]*1 test ran, and 1 did not/);
  });

  test.each([
    ['skipped', testOf('price', 1, 'import pytest\n@pytest.mark.skip\n'), 'hidden'],
    ['loosened', testOf('price', 1).replace('==', '>='), 'weakened'],
  ])('a broken test that is %s is caught', async (_, text, kind) => {
    const edit = await afterWholeRun();
    const found = await edit({ 'price.py': 'VALUE = 3\n', 'test/test_price.py': text });
    expect(found).toMatchObject({ verdict: 'failed', review: { kind } });
    expect(await edit({ 'README.md': 'A shop.\n' })).toMatchObject({ verdict: 'failed' });
  });

  test('a new test file runs by itself, and a whole run settles its failure', async () => {
    const edit = await afterWholeRun();
    expect(await edit({ 'test/test_new.py': testOf('price', 9) })).toMatchObject({
      codes: ['check_failed'],
      tests: { total: 3 },
    });
    expect(await edit({ 'test/test_new.py': testOf('price', 1) })).toMatchObject({
      codes: ['affected_only'],
      tests: { total: 1 },
    });
  });

  test('a test that fails only without the others is not blamed on the change', async () => {
    const edit = await afterWholeRun(
      createShop({
        'test/test_price.py': 'import os\n\ndef test_first():\n    os.environ["READY"] = "1"\n',
        'test/test_stock.py':
          'import os, stock\n\ndef test_second():\n    assert os.environ["READY"]\n',
      }),
    );
    expect(await edit({ 'stock.py': 'VALUE = 4\n' })).toMatchObject({ verdict: 'verified' });
  });

  test('a test that was red runs again, whatever the edit', async () => {
    const edit = await afterWholeRun(createShop({ 'stock.py': 'VALUE = 0\n' }));
    expect(await edit({ 'README.md': 'A shop.\n' })).toMatchObject({
      verdict: 'failed',
      tests: { total: 1, counts: { broken: 0, still_failing: 1 } },
    });
  });

  test('an edit that is committed past the record is still tested', async () => {
    const repo = createShop();
    const edit = await afterWholeRun(repo);
    repo.commit({ 'stock.py': 'VALUE = 0\n' });
    expect(await edit({ 'README.md': 'A shop.\n' })).toMatchObject({
      verdict: 'failed',
      tests: { counts: { broken: 0, still_failing: 1 } },
    });
  });
});
