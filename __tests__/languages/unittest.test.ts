import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { unittest } from '../../src/languages/python/runners.js';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

function project(run: string, files: Record<string, string>) {
  const checks = `protected = ["tests/**"]\n[[check]]\nname = "tests"\nrun = '${run}'\n`;
  return createRepository({
    '.countercheck/checks.toml': checks,
    '.gitignore': '__pycache__/\n',
    'tests/__init__.py': '',
    ...files,
  });
}

function plant(source: string) {
  let count = 0;
  const randomWord = () =>
    `kqzv${(count++ + 370).toString(36).replace(/\d/g, (d) => `z${'abcdefghij'[+d]}`)}w`;
  return unittest.plantCanary({ path: 'a.py', source, tests: ['a.A.test_a'], randomWord });
}

const BROKEN =
  'def half(n):\n    """\n    >>> half(4) == 2\n    True\n    """\n    return n // 2\n';
const FIXED = BROKEN.replace('//', '/');
const TESTS = `import doctest
import io
import unittest
from unittest import TestCase

import halves


def load_tests(loader, tests, pattern):
    tests.addTests(doctest.DocTestSuite(halves))
    return tests


class Half(TestCase):
    def test_table(self):
        for n in (2, 3):
            with self.subTest(n=n, owner=object()):
                self.assertEqual(halves.half(n) * 2, n)

    def test_runs_a_suite_itself(self):
        suite = unittest.TestSuite([unittest.FunctionTestCase(self.fail)])
        self.assertFalse(unittest.TextTestRunner(io.StringIO()).run(suite).wasSuccessful())


class NeedsGpu(TestCase):
    @classmethod
    def setUpClass(cls):
        raise unittest.SkipTest("no GPU")

    def test_fast(self):
        pass


if __name__ == "__main__":
    unittest.main()
`;
const SCRIPT = `import sys, unittest
suite = unittest.defaultTestLoader.discover(".")
sys.exit(not unittest.TextTestRunner().run(suite).wasSuccessful())
`;

describeWith(['python3'], 'unittest', () => {
  test.each([
    'PYTHONPATH=src python3 -m unittest -f',
    'PYTHONPATH=src:$PYTHONPATH python3 tests/test_half.py',
    'PYTHONPATH=src python3 run.py',
  ])('is observed in `%s`', async (run) => {
    const repo = project(run, {
      'run.py': SCRIPT,
      'src/halves.py': BROKEN,
      'src/sitecustomize.py': 'import sys\nif "halves" not in sys.modules: print("own start-up")\n',
      'tests/test_half.py': TESTS.replaceAll('    ', '\t').replaceAll('\n', '\r\n'),
    }).write({ 'src/halves.py': FIXED });
    const { receipt } = await verify(repo);
    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({
      runners: ['unittest'],
      passed: 5,
      skipped: 1,
      added: [],
    });
    expect(receipt.tests.fixed.sort()).toEqual([
      'tests.test_half.Half.test_table',
      'tests.test_half.Half.test_table (n=3, owner=<object>)',
    ]);
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    expect(receipt.checks[0].output_tail).toContain('own start-up');
  });

  test('source that exits with status 0 on import fails', async () => {
    const repo = project('python3 -m unittest tests.test_half', {
      'halves.py': BROKEN,
      'tests/test_half.py': TESTS,
    }).write({ 'halves.py': 'raise SystemExit(0)\n' });
    const { receipt } = await verify(repo);
    expect(receipt.checks[0].exit_code).toBe(0);
    expect(receipt.verdict).toBe('failed');
  });

  test.each([
    'Equal NotEqual True False Is IsNot IsNone IsNotNone',
    'In NotIn IsInstance NotIsInstance AlmostEqual NotAlmostEqual Greater GreaterEqual',
    'Less LessEqual Regex NotRegex MultiLineEqual CountEqual ListEqual SequenceEqual',
    'TupleEqual SetEqual DictEqual Raises RaisesRegex Warns',
  ])('each planted assertion fails, and none by an error: %s', async (names) => {
    const uses = names.split(' ').map((name) => `    self.assert${name}()\n`);
    const canary = await plant(`from unittest import *
del FunctionTestCase # Some releases of Python would run it as a test.
class A(
TestCase):
  def unused(self):
${uses.join('')}
  def test_a(self):
    return_value = """
class B: # '
"""
# The end.
main()`);
    const { stderr } = spawnSync('python3', ['-c', canary!.source], { encoding: 'utf8' });
    expect(stderr).toContain(`Ran ${uses.length + 1} tests`);
    expect(stderr).toContain(`FAILED (failures=${uses.length})`);
  });
});

test('planting only ever inserts, whatever follows the class', async () => {
  const pieces = ['"', "'''", '#', '\\', '\n', '\r\n', '(', ')', ' ', 'x', 'class A:'];
  const head = 'class A(B):\n  def test_a(self): pass';
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces)), async (tail) => {
      const source = `${head}\nx\n${tail.join('')}`;
      const canary = (await plant(source))!;
      expect(canary.source.replace(/(\r?\n){2}.*def test_yields_.*\r?\n.*/, '')).toBe(source);
    }),
    { seed: 1 },
  );
});
