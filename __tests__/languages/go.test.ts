import { expect, test } from '@jest/globals';
import { plantGoCanary } from '../../src/languages/go/canary.js';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const source = (name: string, imports: string, body: string) =>
  `package ${name}\n\nimport (${imports.replace(/\w+/g, '"$&";')})\n\n${body}\n`;

const project = (run: string, files: Record<string, string>) =>
  createRepository({
    '.countercheck/checks.toml': `protected = ["**/*_test.go"]\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    'svc/go.mod': 'module example.com/svc\n\ngo 1.19\n',
    ...files,
  });

const locked = (receipt) => receipt.checks.find((check) => check.stage === 'locked');

describeWith(['go'], 'go test', () => {
  test('names each result, and prints what go would have printed', async () => {
    const repo = project('cd svc && go test ./...', {
      'svc/a/a_test.go': source(
        'a',
        'fmt testing',
        `func TestBare(t *testing.T) { t.Log("hidden"); fmt.Print("x") }
func TestLater(t *testing.T) { t.Skip() }
func TestTable(t *testing.T) {
	t.Run("good", func(t *testing.T) {})
	t.Run("bad one", func(t *testing.T) { t.Errorf("got 1") })
}`,
      ),
      'svc/b/b_test.go': source('b', 'testing', 'func TestBroken(t *testing.T) { missing() }'),
      'svc/c/c_test.go': source(
        'c',
        'syscall testing',
        'func TestExit(t *testing.T) { syscall.Exit(0) }',
      ),
    });
    const { receipt } = await verify(repo.write({ 'README.md': 'new' }));

    expect(receipt.tests).toMatchObject({ runners: ['go'], passed: 2, skipped: 1 });
    expect(receipt.tests.still_failing).toContain('example.com/svc/c.TestExit');
    expect(receipt.tests.failures).toContainEqual(
      expect.objectContaining({
        id: 'example.com/svc/a.TestTable/bad_one',
        file: 'svc/a/a_test.go',
        line: 9,
        message: 'got 1',
      }),
    );
    const output = locked(receipt).output_tail.replace(/[\d.]+s\b/g, 'T');
    expect(output).toContain(
      'x--- FAIL: TestTable (T)\n    --- FAIL: TestTable/bad_one (T)\n        a_test.go:9: got 1\nFAIL\n',
    );
    expect(output).toContain('undefined: missing');
    expect(output).not.toMatch(/hidden|=== RUN|"Action"/);
  }, 180_000);

  test('passes JSON through, leaves listings alone, and catches a canary', async () => {
    const repo = project('cd svc && go test -list . && go test -json -failfast', {
      'svc/sum.go': 'package svc\n\nconst Sum = 3\n',
      'svc/sum_test.go': source(
        'svc',
        'testing',
        `func TestSum(t *testing.T) {
	if Sum != 4 { t.Errorf("got %d", Sum) }
	if Sum < 0 { t.Fatal("negative") }
}`,
      ),
    });
    const { receipt } = await verify(
      repo.write({ 'svc/sum.go': 'package svc\n\nconst Sum = 4\n' }),
    );

    expect(receipt.verdict).toBe('verified');
    expect(receipt.tests).toMatchObject({ total: 1, fixed: ['example.com/svc.TestSum'] });
    expect(receipt.canaries).toMatchObject([{ status: 'caught', files: ['svc/sum_test.go'] }]);
    expect(locked(receipt).output_tail).toMatch(/^TestSum\n[^]*"Action":"pass"/);
  }, 180_000);
});

test('a Go canary uses only what the file imports', async () => {
  const plant = (text: string) =>
    plantGoCanary({ path: 'a_test.go', source: text, tests: [], randomWord: () => 'word' });
  const text = `package a\nimport (\n\tgt "testing"\n\tmust "github.com/stretchr/testify/require"\n)
func TestA(t *gt.T) { must.Equal(t, 1, 1); assert.True(t, true) /* must.Nil(t, nil) */ }\n`;
  expect((await plant(text))?.source.slice(text.length)).toBe(
    '\nfunc TestHandles_word(t *gt.T) {\n\tmust.Equal(t, "word", "word")\n}\n',
  );
  expect(await plant('package a\nfunc Example() {}\n')).toBeNull();
});
