import { expect, test } from '@jest/globals';
import { RUNNERS } from '../../src/languages/table.js';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

function plant(runner: string, path: string, source: string, tests: string[]) {
  let count = 0;
  const randomWord = () => `kq${String(1000 + count++).replace(/\d/g, (d) => 'abcdefghij'[+d])}`;
  const site = { path, source, tests, randomWord };
  return RUNNERS.find(({ name }) => name === runner)!.plantInside(site);
}

const project = (run: string, files: Record<string, string>) =>
  createRepository({
    '.countercheck/checks.toml': `protected = ["tests/**"]\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    '.gitignore': 'target\nCargo.lock\n__pycache__/\n.pytest_cache/\n',
    ...files,
  });

async function failingIn(repo: ReturnType<typeof createRepository>): Promise<string[]> {
  const { receipt } = await verify(repo.write({ 'README.md': 'new' }));
  return receipt.tests.still_failing.toSorted();
}

const EXPECTS = `describe('a', () => {
  it('has no braces', () => expect(1).toBe(1))
  it('returns', () => { if (Date.now()) return; expect([1]).toEqual([1]) })
  it.each([1, 2])('row %i', (n) => {
    expect(n).toBeTruthy() // Why.
  })
  it('cannot wait', () => {})
  it('waits', async () => { await expect(Promise.resolve(1)).resolves.toBe(1) })
})
`;
const EXPECT_TITLES = ['has no braces', 'returns', 'row 1', 'row 2', 'waits'];

const ASSERTS = `import assert from 'node:assert';
describe('a', function () {
  it('calls back', function (DONE) { assert.equal(1, 1); done(); });
  for (const n of [1, 2]) it(\`row \${n}\`, () => { assert.ok(n); });
  it('has its own', async () => { const { strict: own } = await import('node:assert'); own.match('a', /a/); });
});
`;
const ASSERT_TITLES = ['calls back', 'has its own', 'row 1', 'row 2'];

describeWith(['npm', 'node-packages'], 'planting inside JavaScript tests', () => {
  const nodeTest = `import { describe, it } from 'node:test';\n${ASSERTS.replace('DONE', 't, done')}`;
  test.each([
    ['jest', 'jest', 'test/a.test.js', EXPECTS, EXPECT_TITLES],
    ['vitest', 'vitest run --globals', 'test/a.test.ts', EXPECTS, EXPECT_TITLES],
    ['mocha', 'mocha', 'test/a.test.mjs', ASSERTS.replace('DONE', 'done'), ASSERT_TITLES],
    ['node:test', 'node --test', 'test/a.test.mjs', nodeTest, ASSERT_TITLES],
  ] as const)(
    'fails the tests that it names under %s',
    async (runner, run, path, source, titles) => {
      const ids = titles.map((title) => `${path} > a > ${title}`);
      const canary = (await plant(runner, path, source, ids))!;
      const installed = runner === 'node:test' ? undefined : runner;
      const repo = createNodeProject(run, { [path]: canary.source }, installed);
      expect(canary.tests).toEqual(ids);
      expect(await failingIn(repo)).toEqual(ids);
    },
  );
});

describeWith(['pytest'], 'planting inside Python tests', () => {
  test('fails every case of a parametrized test, and no test that expects to fail', async () => {
    const source = `import pytest
@pytest.mark.xfail
def test_known(): assert True
def test_line(): assert 1 == 1  # Why.
@pytest.mark.parametrize("n", ["a::b", "c"])
def test_rows(n):
    with pytest.raises(ValueError):
        int(n)
class TestA:
    def test_returns(self):
        """Words."""
        if self:
            return
        assert 1 == pytest.approx(1)`;
    const names = ['TestA::test_returns', 'test_line', 'test_rows[a::b]', 'test_rows[c]'];
    const ids = names.map((name) => `tests/test_a.py::${name}`);
    const given = ['tests/test_a.py::test_known', ...ids.slice(1), ids[0]];
    const canary = (await plant('pytest', 'tests/test_a.py', source, given))!;
    expect(canary.tests.toSorted()).toEqual(ids);
    expect(await failingIn(project('pytest', { 'tests/test_a.py': canary.source }))).toEqual(ids);
  });

  test('fails a unittest method, but not its subtests', async () => {
    const source = `import unittest
class A(unittest.TestCase):
\tdef test_a(self):
\t\twith self.subTest(n=1):
\t\t\tself.assertEqual(1, 1)
\tdef test_b(self):
\t\twith self.assertRaises(ValueError): int("x")
`.replaceAll('\n', '\r\n');
    const ids = ['test_a.A.test_a', 'test_a.A.test_b'];
    const canary = (await plant('unittest', 'test_a.py', source, [`${ids[0]} (n=1)`, ...ids]))!;
    const repo = project('python3 -m unittest', { 'test_a.py': canary.source });
    expect(canary.tests).toEqual(ids);
    expect(await failingIn(repo)).toEqual(ids);
  });
});

describeWith(['go'], 'planting inside Go tests', () => {
  test('fails tests, but no subtest or example', async () => {
    const source = `package a

import "testing"

func Example() {
	// Output:
}
func TestA(t *testing.T) {
	t.Run("b", func(t *testing.T) { if false { t.Errorf("x") }; return })
}
func TestB(tt *testing.T) { if true { return }; tt.Log() }
func TestC(*testing.T)    {}
func helper(t *testing.T) { t.Fatal("x") }
`;
    const given = ['Example', 'TestC', 'TestA/b', 'TestA', 'TestB'].map((name) => `x.io/a.${name}`);
    const canary = (await plant('go', 'a_test.go', source, given))!;
    const files = { 'go.mod': 'module x.io/a\n\ngo 1.19\n', 'a_test.go': canary.source };
    expect(canary.tests).toEqual(given.slice(3));
    expect(await failingIn(project('go test', files))).toEqual(canary.tests);
  });
});

describeWith(['cargo'], 'planting inside Rust tests', () => {
  test('compiles without a warning, and avoids a test that should panic', async () => {
    const source = `#![deny(warnings)]
#[cfg(test)]
mod tests {
    #[test] #[should_panic] fn panics() { panic!(); }
    #[test] fn plain() { for n in 0..2 { assert!(n < 2); } }
    #[test] fn result() -> Result<(), String> { assert_ne!(1, 2); Ok(()) }
    #[test] fn tail() { assert_eq!(1, 1) }
}
`;
    const given = ['panics', 'plain', 'result', 'tail'].map((name) => `src/lib.rs::tests::${name}`);
    const canary = (await plant('cargo', 'src/lib.rs', source, given))!;
    const manifest = '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n';
    const repo = project('cargo test', { 'Cargo.toml': manifest, 'src/lib.rs': canary.source });
    expect(canary.tests).toEqual(given.slice(1));
    expect(await failingIn(repo)).toEqual(canary.tests);
  });
});

test('a statement goes last, so that the code under test has run', async () => {
  const canary = await plant('jest', 'a.js', `it('a', () => {\n  expect(f()).toBe(1);\n});`, [
    'a.js > a',
  ]);
  expect(canary!.source).toMatch(/toBe\(1\);\n {2}expect\("\w+"\)\.toBe\("\w+"\);\n\}\);$/);
});

test('at most eight tests get a statement, each of another kind', async () => {
  const kinds = 'Be Equal Contain Match BeNaN BeNull BeTruthy BeFalsy BeDefined Throw'.split(' ');
  const source = kinds.map((kind) => `it('${kind}', () => { expect(1).to${kind}(); });`).join('\n');
  const ids = kinds.map((kind) => `a.js > ${kind}`);
  expect((await plant('jest', 'a.js', source, ids))!.tests).toEqual(ids.slice(0, 8));
});

test.each([
  ['shares its name', `it('a', () => {}); it('a', () => {});`],
  ['is expected to fail', `it.failing('a', () => {});`],
  ['has a title that could be any', `it(name, () => {});`],
  ['has its function elsewhere', `it('a', check);`],
])('nothing is planted in a test that %s', async (_, source) => {
  expect(await plant('jest', 'a.js', source, ['a.js > a'])).toBeNull();
});

test('a Go test that shadows testify gets a plain comparison', async () => {
  const source = `package a\nimport "github.com/stretchr/testify/assert"
func TestA(t *testing.T) { assert := assert.New(t); assert.NotEqual(1, 2) }`;
  expect((await plant('go', 'a_test.go', source, ['a.TestA']))!.source).toContain('t.Errorf(');
});
