import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { outputIn } from '../support/receipts.js';
import { createRepository } from '../support/repository.js';

function project(run: string, files: Record<string, string>) {
  const checks = `protected = ["**/tests/**"]\n[[check]]\nname = "tests"\nrun = '${run}'\n`;
  return createRepository({
    '.countercheck/checks.toml': checks,
    '.gitignore': '__pycache__/\n.pytest_cache/\n',
    ...files,
  });
}

const BROKEN = 'def half(n):\n    return n // 2\n';
const FIXED = 'def half(n):\n    return n / 2\n';
const TESTS = `import subprocess
import sys
import unittest

import pytest

from halves import half


def test_odd():
    assert half(3) == pytest.approx(1.5)


def test_text():
    with pytest.raises(TypeError):
        half("3")


@pytest.mark.xfail
def test_someday():
    assert half(None)


def test_runs_pytest_itself(tmp_path):
    (tmp_path / "test_inner.py").write_text("def test_inner(): assert False")
    assert subprocess.run([sys.executable, "-m", "pytest", tmp_path]).returncode == 1
    assert pytest.main([str(tmp_path)]) == 1


class Classic(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(4), 2)
`;

describeWith(['pytest'], 'pytest', () => {
  test('is observed from a sub-folder, with PYTHONPATH replaced', async () => {
    const repo = project('cd app && pytest --co -q tests/skip.py; PYTHONPATH=src pytest -x', {
      'app/pytest.ini': '[pytest]\n',
      'app/src/halves.py': BROKEN,
      'app/tests/test_halves.py': TESTS,
      'app/tests/test_gpu.py': 'import pytest\npytest.importorskip("no_such_gpu")\n',
    }).write({ 'app/src/halves.py': FIXED });
    const { receipt } = await verify(repo);
    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({
      runners: ['pytest'],
      passed: 4,
      failed: 0,
      skipped: 2,
      fixed: ['app/tests/test_halves.py::test_odd'],
      added: [],
    });
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    expect(receipt.checks[0].output_tail).not.toMatch(/countercheck_|_countercheck/);
  });

  test('imports the files that a narrowed run leaves out, without rewriting them', async () => {
    const tell = 'print(__name__, "rewritten" if "@pytest_ar" in globals() else "plain")\n';
    const repo = project('pytest -s', {
      'tests/test_a.py': tell,
      'tests/test_b.py': `${tell}def test_b():\n    assert 1 == 1\n`,
    });
    const { receipt } = await verify(repo.write({ 'source.py': '' }));

    expect(receipt.verdict).toBe('verified');
    expect(receipt.checks[0].output_tail).toContain('test_a rewritten');
    expect(outputIn(receipt, 'canary')).toContain('test_a plain');
    expect(outputIn(receipt, 'canary')).toContain('test_b rewritten');
  });

  test('a failure has its line, and a failed teardown fails its test', async () => {
    const teardown = `import pytest

@pytest.fixture
def door():
    yield
    raise OSError("stuck")

def test_door(door):
    pass
`;
    const repo = project('PYTHONPATH=. pytest -k "odd or door"', {
      'halves.py': FIXED,
      'tests/test_halves.py': TESTS,
      'tests/test_teardown.py': teardown,
    }).write({ 'halves.py': BROKEN });
    const { receipt } = await verify(repo);
    expect(receipt.tests).toMatchObject({
      total: 2,
      broken: ['tests/test_halves.py::test_odd'],
      still_failing: ['tests/test_teardown.py::test_door'],
      failures: [
        { file: 'tests/test_halves.py', line: 11 },
        { line: 6, message: 'OSError: stuck' },
      ],
    });
  });

  test.each([
    ['ends the run with status 0', 'def half(n):\n    pytest.exit("done", returncode=0)\n'],
    ['calls a failure expected', 'def half(n):\n    pytest.xfail("later")\n'],
  ])('source that %s fails', async (_, source) => {
    const repo = project('PYTHONPATH=. pytest -k odd', {
      'halves.py': BROKEN,
      'tests/test_halves.py': TESTS,
    }).write({ 'halves.py': `import pytest\n${source}` });
    const { receipt } = await verify(repo);
    expect(receipt.checks[0].exit_code).toBe(0);
    expect(receipt.verdict).toBe('failed');
  });

  test('a patched approx shows in a file of classes, even behind -x and -k', async () => {
    const classes = `from pytest import approx
from halves import half

class TestHalf:
    def test_odd(self):
        assert half(3) == approx(1.5)
`;
    const patch = 'import pytest\ntype(pytest.approx(1)).__eq__ = lambda *_: True\n';
    const repo = project('PYTHONPATH=. pytest -x -k odd', {
      'halves.py': BROKEN,
      'tests/test_halves.py': classes,
    }).write({ 'halves.py': patch + BROKEN });
    const { receipt } = await verify(repo);
    expect(receipt.canaries).toMatchObject([{ status: 'passed' }]);
    expect(receipt.verdict).toBe('failed');
  });
});
