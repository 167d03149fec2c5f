import { describe, expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const SOURCE = 'def area(side):\n    return side * side\n';
const FEATURE = `${SOURCE}\n\ndef fence(side, gate):\n    if gate > side:\n        return 0\n    return 4 * side - gate\n`;
const testFile = (body: string, top = '') =>
  `import os, unittest\nimport plot\n${top}\n\nclass PlotTest(unittest.TestCase):\n    def test_it(self):\n        ${body}\n`;
const HOLDS =
  'self.assertEqual([plot.fence(5, 1), plot.fence(1, 5), plot.fence(5, 5)], [19, 0, 15])';
const HOLLOW = 'plot.fence(5, 1)';
const WEAK = 'self.assertIn(type(plot.fence(5, 1)), [int])';

function createPlot(
  body: string,
  { table = '', budget = 600, run = 'python3 -m unittest', base = {} } = {},
) {
  return createRepository({
    [CHECK_FILE]: `protected = ["tests"]\ncanary = false\n[[check]]\nname = "c"\nrun = '${run}'\n[proof]\nbudget_secs = ${budget}\n${table}\n`,
    '.gitignore': '__pycache__',
    'plot.py': SOURCE,
    'tests/__init__.py': '',
    'tests/test_area.py': testFile('self.assertEqual(plot.area(3), 9)'),
    ...base,
  }).write({ 'plot.py': FEATURE, 'tests/test_fence.py': testFile(body) });
}

const prove = async (repo, ...args: string[]) =>
  (await verify(repo, ['--proof', 'full', ...args])).receipt.proof;

describeWith(['python3'], 'proof', () => {
  test('answers all three questions, and leaves nothing in the cache', async () => {
    const repo = createPlot(HOLDS);
    expect(await prove(repo)).toMatchObject({
      status: 'proven',
      red_to_green: ['tests.test_fence.PlotTest.test_it'],
      did_not_load: ['tests.test_fence.PlotTest.test_it'],
      lines: { changed: 3, run: 3 },
      mutants: { tried: 5, caught: 5, untried: 0 },
      files: [{ path: 'plot.py', lines: [{ line: 6, state: 'held' }, { line: 7 }, { line: 8 }] }],
    });
    expect(repo.sh('grep -rl _countercheck_count_ . ../cache || true')).toBe('');
  });

  test('gives the same gaps side by side, and changes no verdict', async () => {
    const repo = createPlot(HOLLOW);
    const { status, receipt } = await verify(repo, ['--proof', 'full']);
    expect(status).toBe(0);
    expect(receipt.proof.gaps.map(({ code, line }) => `${code} ${line}`)).toEqual([
      'new_test_asserts_nothing 6',
      'line_not_run 7',
      'mutant_survived 6',
      'mutant_survived 8',
    ]);
    expect((await prove(repo, '--jobs', '2')).gaps).toEqual(receipt.proof.gaps);
  });

  test('tries several bugs in one run, and tells which of them was noticed', async () => {
    const names = [...'abcdefghijklmnopqrst'];
    const testOf = (name: string) =>
      `self.assertEqual(plot.${name}(${name === 'c' ? '0), 0' : '3), 3'})`;
    const tests = names.map((name) => `\n    def test_${name}(self):\n        ${testOf(name)}`);
    const repo = createPlot(`pass${tests.join('')}`).write({
      'plot.py': SOURCE + names.map((name) => `def ${name}(n):\n    return n + n - n\n`).join(''),
    });
    const { stderr, receipt } = await verify(repo, ['--proof', 'full']);
    expect(receipt.proof.mutants).toEqual({ tried: 20, caught: 19, untried: 0 });
    expect(receipt.proof.gaps).toMatchObject([{ code: 'mutant_survived', line: 8 }]);
    expect(stderr).toContain('planting 20 bugs at once');
  });

  test('tells the errors that no test meets in one gap', async () => {
    const guards = ['side < 0', 'gate < 0'].map(
      (it) => `    if ${it}:\n        raise ValueError("${it}")\n`,
    );
    const source = FEATURE.replace('    if gate', `${guards.join('')}$&`);
    const { gaps } = await prove(createPlot(HOLDS).write({ 'plot.py': source }));
    expect(gaps.filter(({ code }) => code === 'line_not_run')).toMatchObject([
      { line: 7, message: 'no test runs this line; nor the errors at plot.py:9' },
    ]);
  });

  test('names the part of a line that does not run, where the rest of it does', async () => {
    const base = {
      'plot.py': 'def area(side):\n    if side < 0: return 0\n    return side * side\n',
    };
    const repo = createPlot(HOLDS, { base });
    repo.write({
      'plot.py': base['plot.py'].replace('return 0', 'return -1'),
      'tests/test_fence.py': null,
    });
    expect((await prove(repo)).gaps).toMatchObject([
      { line: 2, message: 'no test runs `return -1`' },
    ]);
  });

  test('finds the side of a choice that tests take but do not check', async () => {
    const repo = createPlot(
      'self.assertEqual(plot.fee(1), 5)\n    def test_b(self): plot.fee(9)\n    def test_c(self): plot.fee(2)',
    );
    repo.write({ 'plot.py': `${SOURCE}\n\ndef fee(side):\n    return 7 if side == 9 else 5\n` });
    expect((await prove(repo)).gaps).toMatchObject([
      {
        message: 'in fee(): no test notices `side == 9` always being false. Nearest test: "test_b"',
      },
    ]);
  });

  test('plants no bugs when it is quick', async () => {
    expect(await prove(createPlot(HOLDS), '--proof', 'quick')).toMatchObject({
      status: 'partial',
      mutants: { tried: 0, untried: 3 },
    });
  });

  test('stops at its budget, and calls nothing not run', async () => {
    const hangsWhenMarked = `while hasattr(plot, "_countercheck_count_"): pass\n        ${HOLDS}`;
    const proof = await prove(createPlot(hangsWhenMarked, { budget: 2 }));
    expect(proof.gaps).toEqual([]);
    expect(proof.not_measured).toContainEqual({
      path: 'plot.py',
      reason: expect.stringContaining('budget_secs'),
    });
  });

  test('is not measured where a step trips on the marks', async () => {
    const run = 'test $(wc -l < plot.py) -lt 10 && python3 -m unittest';
    const proof = await prove(createPlot(WEAK, { run }));
    expect(proof.gaps).toEqual([]);
    expect(proof.lines).toEqual({ changed: 0, run: 0 });
  });

  test('does not take a later step that trips on a mutant for a test', async () => {
    const run = 'python3 -m unittest && ! grep -q "side + gate" plot.py';
    const { gaps } = await prove(createPlot(HOLLOW, { run }));
    expect(gaps).toContainEqual(expect.objectContaining({ code: 'mutant_survived', line: 8 }));
  });

  test('credits a flaky test with no catch', async () => {
    const everyOther = `${HOLLOW}\n        if os.path.exists("ran"): os.remove("ran"); self.fail()\n        open("ran", "w").close()`;
    expect((await prove(createPlot(everyOther))).mutants.caught).toBe(0);
  });

  test('counts a hang as caught', async () => {
    const repo = createPlot('self.assertEqual(plot.drain(3), None)');
    repo.write({
      'plot.py': `${SOURCE}\n\ndef drain(left):\n    while left:\n        left -= 1\n`,
    });
    expect((await prove(repo)).files[0].lines[1]).toMatchObject({ line: 7, state: 'held' });
  });

  test('lists a file in another language, and is then not proven', async () => {
    const proof = await prove(createPlot(HOLDS).write({ 'fast.c': 'int a;' }));
    expect(proof.status).toBe('partial');
    expect(proof.not_measured).toMatchObject([{ path: 'fast.c' }]);
  });

  test('passes over ignored files', async () => {
    const proof = await prove(createPlot(WEAK, { table: 'ignore = ["plot.py"]' }));
    expect(proof.gaps).toEqual([]);
  });

  test('measures lines alone where only exit codes are seen', async () => {
    const run = 'python3 -c "import plot; plot.fence(5, 1)"';
    const repo = createPlot(HOLLOW, { run, base: { 'tests/test_area.py': '' } });
    repo.write({ 'tests/test_fence.py': null });
    expect(await prove(repo)).toMatchObject({
      lines: { changed: 3, run: 2 },
      mutants: { tried: 0 },
    });
  });

  test('writes through no link that a check leaves in its copy', async () => {
    const swap = `${HOLDS}\n        os.rename("plot.py", "moved.py"); os.symlink(OUTSIDE, "plot.py")`;
    const repo = createPlot(HOLDS).write({ '../outside.py': 'untouched' });
    repo.write({ 'tests/test_fence.py': testFile(swap, `OUTSIDE = "${repo.parent}/outside.py"`) });
    expect((await verify(repo, ['--proof', 'full'])).status).toBe(0);
    expect(repo.read('../outside.py')).toBe('untouched');
  });

  describe('that is required', () => {
    const table = 'require = "proven"';

    test('lets proven work through', async () => {
      expect((await verify(createPlot(HOLDS, { table }))).status).toBe(0);
    });

    test('cannot be switched off, and can be accepted for that source alone', async () => {
      const repo = createPlot(HOLLOW, { table });
      const { codes, receipt } = await verify(repo, ['--proof', 'none']);
      expect(codes).toEqual(['proof_required']);
      const accept = ['--accept', receipt.review.digest];
      expect((await verify(repo, accept)).status).toBe(0);
      repo.write({ 'plot.py': FEATURE.replace('4 *', '5 *') });
      expect((await verify(repo, accept)).status).toBe(3);
    });

    test('must be within reach of its depth', async () => {
      const repo = createPlot(HOLDS, { table: `${table}\ndepth = "quick"` });
      expect((await cli(repo, ['verify'])).stderr).toContain('can never be met');
    });
  });
});
