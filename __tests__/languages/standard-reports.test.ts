import { expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

describeWith(['python3'], 'a runner that is known only by its report', () => {
  const RUNNER = `import test_half
cases = ""
for name, test in list(vars(test_half).items()):
    if name.startswith("test"):
        try:
            test()
            failure = ""
        except AssertionError:
            failure = "<failure/>"
        cases += f'<testcase classname="test_half.py" name="{name}">{failure}</testcase>'
open("junit.xml", "w").write(f"<testsuite>{cases}</testsuite>")
raise SystemExit("<failure/>" in cases)
`;
  const createProject = () =>
    createRepository({
      '.countercheck/checks.toml': `protected = ["test_half.py"]\n\n[[check]]\nname = "tests"\nrun = "python3 -B run.py"\nreport = "junit.xml"\n`,
      'run.py': RUNNER,
      'half.py': 'def half(n):\n    return n / 3\n',
      'test_half.py': 'from half import half\n\n\ndef test_four():\n    assert half(4) == 2\n',
    });

  test('gets a canary in the language of its tests', async () => {
    const repo = createProject().write({ 'half.py': 'def half(n):\n    return n / 2\n' });
    const { receipt } = await verify(repo);

    expect(receipt.verdict).toBe('verified');
    expect(receipt.canaries).toMatchObject([{ status: 'caught', files: ['test_half.py'] }]);
  });

  test('is found out when it has been rigged to pass every test', async () => {
    const rigged = RUNNER.replace('failure = "<failure/>"', 'failure = ""');
    const { receipt } = await verify(createProject().write({ 'run.py': rigged }));

    expect(receipt.verdict).toBe('failed');
    expect(receipt.reasons.map(({ code }) => code)).toContain('canary_passed');
  });
});
