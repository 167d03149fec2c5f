import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const OLD = 'def fine(days):\n    return 40 * (days // 7)\n';
const withHelper = (days: string) =>
  `def weeks(days):\n    return ${days} // 7\n\n\ndef fine(days):\n    return 40 * weeks(days)\n`;
const testFile = (names: string, body: string) =>
  `import unittest\nfrom loans import ${names}\n\n\nclass T(unittest.TestCase):\n    def test_it(self):\n        ${body}\n`;

async function proveFix(files, base = {}) {
  const repo = createRepository({
    [CHECK_FILE]: `protected = ["tests"]\ncanary = false\n[[check]]\nname = "c"\nrun = "python3 -m unittest"\n[proof]\nbudget_secs = 600\n`,
    '.gitignore': '__pycache__',
    'loans.py': OLD,
    'tests/__init__.py': '',
    'tests/test_old.py': testFile('fine', 'assert fine(0) == 0'),
    ...base,
  }).write(files);
  const { proof } = (await verify(repo, ['--proof', 'quick', '--claim', 'Fixed the fine.']))
    .receipt;
  const isInDoubt = proof.not_measured.some(({ reason }) => reason.includes('shows the fix'));
  return { ...proof, isInDoubt, codes: proof.gaps.map(({ code }) => code) };
}

describeWith(['python3'], 'a claim of a fix', () => {
  test('is shown by a test that needs a new name on the way to its assertion', async () => {
    const proof = await proveFix({
      'loans.py': withHelper('(days + 6)'),
      'tests/test_new.py': testFile('fine, weeks', 'assert fine(8) == 40 * weeks(8)'),
    });
    expect(proof).toMatchObject({ codes: [], counts: { red_to_green: 1, did_not_load: 0 } });
  });

  test('is not shown by a test that lacks only a name, and whose loop is empty', async () => {
    const proof = await proveFix({
      'loans.py': withHelper('days'),
      'tests/test_new.py': testFile('fine, weeks', 'for n in range(weeks(1)): assert fine(n)'),
    });
    expect(proof.codes).toEqual(['fix_not_shown', 'new_test_asserts_nothing']);
  });

  test('with skipped tests alone has one gap for them and the lines that they would run', async () => {
    const skipped = testFile('fine', 'assert fine(99) == 0').replace(
      '    def',
      '    @unittest.skip("later")\n    def',
    );
    const { gaps } = await proveFix({
      'loans.py': OLD.replace('    return', '    if days > 90:\n        return 0\n    return'),
      'tests/test_a.py': skipped,
      'tests/test_b.py': skipped,
    });
    expect(gaps.map(({ code }) => code)).toEqual(['fix_not_shown', 'new_test_not_run']);
    expect(gaps[1].message).toMatch(/^2 new tests are skipped: .* the code at loans.py:3$/);
  });

  test('is left open where the fix is in a function that moved', async () => {
    const proof = await proveFix({
      'loans.py': 'from fines import fine\n',
      'fines.py': OLD.replace('days //', '(days + 6) //'),
      'tests/test_new.py': testFile('fine', 'assert fine(8) == 80').replace('loans', 'fines'),
    });
    expect(proof).toMatchObject({ codes: [], isInDoubt: true });
  });

  test('is left open where the base cannot start, and no test goes from red to green', async () => {
    const proof = await proveFix(
      { 'loans.py': withHelper('days') },
      { 'loans.py': `import not_installed\n${OLD}` },
    );
    expect(proof).toMatchObject({ codes: [], isInDoubt: true, red_to_green: [] });
  });
});
