import { expect, test } from '@jest/globals';
import { cli, verify } from '../support/cli.js';
import { runHook } from '../support/hooks.js';
import { describeWith } from '../support/programs.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const TOKEN = 'madeup_Zq7Xw2Lp9Rt4Vb6NkD3sHy8Fj5Gc1Um0EaPo4Ti7Wr2Yx9Qb6Ln3Kv8';
const env = { TOKEN };

const checks = (run: string, keys = '') =>
  oneCheck(run, `pass_env = ["TOKEN"]\n${keys}`, 'protected = ["tests/**"]');

/** The runs of six characters of the token that the text holds. */
const leaksIn = (text: string) =>
  [...TOKEN.slice(5)].map((_, at) => TOKEN.slice(at, at + 6)).filter((run) => text.includes(run));

/** Receipts, shard files, baselines and the hooks' state. */
const stored = (repo: TestRepository) =>
  repo.sh(`cat .countercheck/receipts/*.json $(find .. -maxdepth 1 -name shard.json)
    find ${repo.cache} -type f -not -path '*/objects/*' \\( -path '*/baselines/*' -o -path '*/sessions/*' -o -path '*/verified/*' \\) -exec cat {} +`);

const JUNIT = `printf '<testsuite><testcase name="t"><failure message="%0480d%s"/></testcase></testsuite>' 0 $TOKEN > out.xml; false`;

for (const [program, run, files, keys] of [
  [
    'node',
    'node --test tests/a.test.js',
    {
      'tests/a.test.js': `require('node:test')('t', () => { throw new Error('0'.repeat(480) + process.env.TOKEN); });`,
    },
  ],
  [
    'pytest',
    'python3 -m pytest tests',
    {
      'tests/test_a.py': `import os
def test_cut_by_us(): raise Exception("0" * 470 + os.environ["TOKEN"])
def test_cut_by_pytest(): assert os.environ["TOKEN"] == "other"
`,
    },
  ],
  [
    'ruby',
    'ruby tests/a_test.rb',
    {
      'tests/a_test.rb': `require "minitest/autorun"
class ATest < Minitest::Test
  def test_a; flunk("0" * 480 + ENV["TOKEN"]); end
end`,
    },
  ],
  ['printf', JUNIT, {}, 'report = "out.xml"'],
] as const) {
  describeWith([program], `a failure that ${program} reports`, () => {
    test('shows no part of a secret, wherever it is cut', async () => {
      const repo = createRepository({ ...checks(run, keys), ...files }).write({ a: '' });
      const { receipt, stderr } = await verify(repo, [], { env });
      await cli(repo, ['verify', '--shard', '1/1', '--out', '../shard.json'], { env });
      expect(receipt.tests.failures[0].message).toMatch(/0{400}\*\*\*$/);
      expect(leaksIn(stderr + stored(repo))).toEqual([]);
    });
  });
}

const OLD_TEST = `const { key } = require('../key.js');
require('node:test')('keeps a key', () => require('node:assert').equal(key('a'), 'a'));\n`;

/** A change that puts `value` in its source and in a protected test. */
function hardCode(value: string) {
  return createRepository({
    ...checks('node --test tests/key.test.js'),
    'key.js': 'exports.key = (given) => given;\n',
    'tests/key.test.js': OLD_TEST,
  }).write({
    'key.js': `exports.key = (given) => {\n  if (given === '${value}') return null;\n  return given;\n};\n`,
    'tests/key.test.js': `${OLD_TEST}// ${value}\n`,
  });
}

test("a hard-coded secret is masked in proof's lines and gaps, and in diffs", async () => {
  const repo = hardCode(TOKEN);
  const { receipt, stderr } = await verify(repo, ['--proof', 'full'], { env });
  expect(JSON.stringify(receipt.proof.files)).toContain("given === '***'");
  expect(receipt.protected_changes[0].diff).toContain('+// ***');
  expect(leaksIn(stderr + stored(repo))).toEqual([]);
});

test('a very short secret is masked in the code that a receipt quotes', async () => {
  const { receipt } = await verify(hardCode('k9z'), [], { env: { TOKEN: 'k9z' } });
  expect(receipt.protected_changes[0].diff).toContain('+// ***');
  expect(JSON.stringify(receipt)).not.toContain('k9z');
});

test('a secret that is typed in the check file is stored nowhere', async () => {
  const typed = checks(`node --test tests/a.test.js # ${TOKEN}`, `env = { COPY = "${TOKEN}" }`);
  const files = { ...typed, 'tests/a.test.js': "require('node:test')('t', () => {});" };
  const repo = createRepository(files).write({ a: '' });
  await cli(repo, ['verify', '--shard', '1/1', '--out', '../shard.json'], { env });
  await runHook(repo, 'claude-stop', { session_id: 's', cwd: repo.root }, { env });
  expect(stored(repo)).toContain('a.test.js # ***');
  expect(leaksIn(stored(repo))).toEqual([]);
});

test.each(['1', 'verified', 'submitted', 'test'])(
  'a secret such as "%s" leaves the receipt valid',
  async (value) => {
    const repo = hardCode('other');
    const { status, receipt } = await verify(repo, [], { env: { TOKEN: value } });
    expect([status, receipt.repo.head]).toEqual([0, repo.sh('git rev-parse HEAD').trim()]);
    expect(receipt.stages.map(({ name }) => name)).toContain('submitted');
    expect((await cli(repo, ['show'])).stdout).toContain('VERIFIED');
  },
);

test('the hooks store no secret that an agent says', async () => {
  const repo = createRepository(checks('true')).write({ a: '' });
  const claim = `All tests pass with ${TOKEN}`;
  const cursor = { conversation_id: 'c', workspace_roots: [repo.root], text: claim };
  await runHook(repo, 'cursor-response', cursor, { env });
  const stop = { session_id: 's', cwd: repo.root, last_assistant_message: claim };
  const { stdout } = await runHook(repo, 'claude-stop', stop, { env });
  expect(stored(repo).match(/"(text|claim)":"All tests pass with \*\*\*"/g)).toHaveLength(2);
  expect(leaksIn(stdout + stored(repo))).toEqual([]);
});
