import { describe, expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const TOP = 'protected = ["tests/**", "*_test.go"]\nnarrow = true\ncanary = false';
const stageOf = (receipt, name) => receipt.stages.find((stage) => stage.name === name).status;
const reasonOf = (receipt, name) => receipt.stages.find((stage) => stage.name === name).reason;
const lockedRun = (receipt) => receipt.checks.find(({ stage }) => stage === 'locked');

const python = (name, body = 'self.assertEqual(1, 1)', top = '') =>
  `import unittest\n${top}\n\nclass ${name}(unittest.TestCase):\n    def test_it(self):\n        ${body}\n`;
const node = (title, body = '') =>
  `const { test } = require('node:test');\ntest('${title}', () => { ${body} });\n`;
const go = (name, more = '') =>
  `package shop\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {}\n${more}`;
const PYTHON = {
  '.gitignore': '__pycache__\n',
  'tests/__init__.py': '',
  'tests/test_old.py': python('Old'),
};
const GO = { 'go.mod': 'module shop\n\ngo 1.19\n', 'old_test.go': go('Old') };

const failsIf = (condition) => `if (${condition}) throw new Error('no');`;
const RUST = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/lib.rs': '#[test]\nfn old() {}\n',
};

for (const [program, run, files, added, status] of [
  [
    'node',
    'node --test tests/*.js',
    { 'tests/old.js': node('old') },
    { 'tests/new.js': node('new') },
    'narrowed',
  ],
  ['cargo', 'cargo test', RUST, { 'tests/new.rs': '#[test]\nfn new() {}\n' }, 'narrowed'],
  ['python3', 'python3 -m unittest', PYTHON, { 'tests/test_new.py': python('New') }, 'run'],
  ['pytest', 'pytest -q', PYTHON, { 'tests/test_new.py': python('New') }, 'run'],
  ['go', 'go test ./...', GO, { 'new_test.go': go('New') }, 'run'],
] as const) {
  describeWith([program], `under \`${run}\``, () => {
    test(`a new test file runs with all the others, and \`locked\` is ${status}`, async () => {
      const repo = createRepository({ ...oneCheck(run, '', TOP), ...files });
      const { receipt } = await verify(repo.write(added));

      expect(receipt.verdict).toBe('verified');
      expect(stageOf(receipt, 'submitted')).toBe('run');
      expect(stageOf(receipt, 'locked')).toBe(status);
      expect(lockedRun(receipt) === undefined).toBe(status === 'narrowed');
      expect(receipt.tests).toMatchObject({ total: 2, passed: 2, counts: { added: 1 } });
    });
  });
}

describe('where each test file has a process of its own', () => {
  const createProject = (files = {}, top = TOP) =>
    createRepository({
      ...oneCheck('node --test --test-concurrency=1 tests/*.js', '', top),
      '.gitignore': 'state\n',
      'price.js': 'module.exports = 1;\n',
      'tests/other.js': node('other'),
      'tests/cost.js': node('cost', failsIf("require('../price.js') !== 1")),
      ...files,
    });
  const dearer = { 'price.js': 'module.exports = 2;\n' };
  const hasState = "require('fs').existsSync('state')";
  const leavesState = { 'tests/a.js': node('first', "require('fs').writeFileSync('state', '');") };

  test('narrowing is off in a check file that does not ask for it', async () => {
    const repo = createProject({}, 'protected = ["tests/**"]');
    const { receipt } = await verify(repo.write({ 'tests/new.js': node('new') }));

    expect(stageOf(receipt, 'locked')).toBe('run');
    expect(reasonOf(receipt, 'locked')).toBeNull();
  });

  test("only the base's version of an edited file runs again", async () => {
    const { receipt } = await verify(createProject().write({ 'tests/cost.js': node('renamed') }));

    expect(receipt.verdict).toBe('verified');
    expect(reasonOf(receipt, 'locked')).toMatch(/were needed: tests\/cost.js$/);
    expect(lockedRun(receipt).tests_not_rerun).toBe(1);
  });

  test('a new test that leaves a file behind is seen to break an old one', async () => {
    const repo = createProject({ 'tests/other.js': node('other', failsIf(hasState)) });
    const { receipt } = await verify(repo.write(leavesState));

    expect(receipt.verdict).toBe('failed');
    expect(receipt.tests.broken).toEqual(['tests/other.js > other']);
  });

  test('a test that is red on the base cannot be fixed by a new test', async () => {
    const repo = createProject({ 'tests/other.js': node('other', failsIf(`!${hasState}`)) });
    const { codes, receipt } = await verify(repo.write(leavesState));

    expect(codes).toEqual(['check_failed']);
    expect(receipt.review.failing_tests).toEqual(['tests/other.js > other']);
  });

  test('an edited file that passes only after another is not accused for running alone', async () => {
    const needy = node('other', failsIf(`!${hasState}`));
    const repo = createProject({ ...leavesState, 'tests/other.js': needy });
    const { receipt } = await verify(repo.write({ 'tests/other.js': `${needy}// Edited.\n` }));

    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'locked')).toBe('run');
  });

  test.each([
    [
      'a test file with exports',
      { 'tests/other.js': `${node('other')}exports.price = 2;\n` },
      'other files may use what tests/other.js exports',
    ],
    ['a helper', { 'tests/help/more.js': '' }, 'no test was reported from tests/help/more.js'],
    [
      'a file that a helper names',
      { 'tests/cost.js': node('cost') },
      'tests/help/all.js names an edited test file',
    ],
  ])('`locked` runs whole for %s, and says so', async (_, edits, why) => {
    const repo = createProject({ 'tests/help/all.js': "require('../cost.js');\n" });
    const { receipt, stderr } = await verify(repo.write(edits));

    expect(receipt.verdict).toBe('verified');
    expect(reasonOf(receipt, 'locked')).toBe(`not narrowed, since ${why}`);
    expect(stderr).toContain(`(not narrowed, since ${why})`);
  });

  test.each([
    ['an old test breaks', { ...dearer, 'tests/new.js': node('new') }, 'narrowed'],
    ['a new test fails', { 'tests/new.js': node('new', failsIf(true)) }, 'narrowed'],
    ['an edit makes a failing test pass', { ...dearer, 'tests/cost.js': node('cost') }, 'run'],
    ['a file is deleted', { 'tests/cost.js': null }, 'run'],
  ])('the result is the same as without narrowing if %s', async (_, change, status) => {
    const whole = createProject({}, TOP.replace('narrow = true', ''));
    const [narrowed, full] = [
      await verify(createProject().write(change)),
      await verify(whole.write(change)),
    ];

    expect(stageOf(narrowed.receipt, 'locked')).toBe(status);
    expect(narrowed.receipt.verdict).not.toBe('verified');
    expect(narrowed.codes).toEqual(full.codes);
    expect(narrowed.receipt.tests).toEqual(full.receipt.tests);
  });
});

describeWith(['npm', 'node-packages'], 'where isolation is switched off', () => {
  const propsUp = { 'rate.cjs': 'exports.rate = 25;\n' };
  const testOf = (header, body) =>
    `${header}\ntest('rate', () => { const it = require('../rate.cjs'); ${body} });\n`;

  test.each([
    ['node --test tests/all.cjs', "const { test } = require('node:test');", 'cjs'],
    [
      'vitest run --globals --no-isolate --no-file-parallelism --sequence.shuffle=false',
      '',
      'test.js',
    ],
  ])('a new test cannot prop up an old one under `%s`', async (script, header, ending) => {
    const all = `for (const it of require('fs').readdirSync('tests').sort()) if (it !== 'all.cjs') require('./' + it);\n`;
    const files = {
      ...oneCheck('npm test', '', `${TOP}\nlink = ["node_modules"]`),
      'rate.cjs': 'exports.rate = 20;\n',
      'tests/all.cjs': all,
      [`tests/old.${ending}`]: testOf(header, failsIf('it.rate !== 20')),
    };
    // Vitest starts with its largest file.
    const added = { [`tests/first.${ending}`]: testOf(header, `it.rate = 20;${' '.repeat(200)}`) };
    const repo = createNodeProject(script, files, 'vitest').write({ ...propsUp, ...added });
    const { codes, receipt } = await verify(repo);

    expect(receipt.tests.failed).toBe(0);
    expect(codes).toEqual(['check_failed']);
  });
});

describeWith(['cargo'], 'Rust modules of one test program', () => {
  test('share a process, so `locked` runs whole', async () => {
    const repo = createRepository({
      ...oneCheck('cargo test', '', TOP),
      ...RUST,
      'tests/all/main.rs': 'mod first;\nmod second;\n',
      'tests/all/first.rs': '#[test]\nfn one() {}\n',
      'tests/all/second.rs': '#[test]\nfn two() {}\n',
    });
    const { receipt } = await verify(
      repo.write({ 'tests/all/first.rs': '#[test]\nfn one() { }\n' }),
    );

    expect(receipt.verdict).toBe('verified');
    expect(reasonOf(receipt, 'locked')).toContain('processes of their own');
  });
});

describeWith(['python3'], 'the stored baseline', () => {
  const createProject = (top = TOP) =>
    createRepository({ ...oneCheck('python3 -m unittest', '', top), ...PYTHON });

  test('is kept when a new test file is not protected', async () => {
    const repo = createProject('canary = false');
    await verify(repo.write({ 'shop.py': 'PRICE = 1\n' }));
    const { receipt } = await verify(repo.write({ 'tests/test_new.py': python('New') }));

    expect(receipt.tests.counts.added).toBe(1);
    expect(stageOf(receipt, 'baseline')).toBe(
      receipt.sandbox.backend === 'none' ? 'run' : 'reused',
    );
  });

  test('is the run of a verified tree, once that is committed', async () => {
    const repo = createProject().write({ 'tests/test_new.py': python('New') });
    await verify(repo);
    repo.commit();
    const { receipt } = await verify(repo.write({ 'shop.py': 'PRICE = 1\n' }));

    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'baseline')).toBe(
      receipt.sandbox.backend === 'none' ? 'run' : 'reused',
    );
  });
});

describe('where an old test writes a protected fixture and puts it back', () => {
  const touch = (file) =>
    `const fs = require('fs'); fs.writeFileSync('${file}', fs.readFileSync('${file}'));`;
  const createProject = () =>
    createRepository({
      ...oneCheck('node --test tests/*.js', '', TOP),
      'price.js': '',
      'tests/data/one.txt': '1',
      'tests/data/two.txt': '2',
      'tests/other.js': node('other', "require('../price.js');"),
      'tests/writer.js': node('writer', touch('tests/data/one.txt')),
    });
  const added = { 'tests/new.js': node('new') };
  /** Commits a verified change, so that its run is the stored baseline. */
  const land = async (repo, change) => {
    const { receipt } = await verify(repo.write(change));
    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'locked')).toBe('narrowed');
    repo.commit();
    return repo;
  };

  test('a change is narrowed, and its run is never the next baseline', async () => {
    const repo = await land(createProject(), added);
    const { receipt } = await verify(repo.write({ 'price.js': '// Dearer.\n' }));

    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'baseline')).toBe('run');
  });

  test('a write to another fixture is still caught', async () => {
    const repo = await land(createProject(), added);
    const change = { 'price.js': touch('tests/data/two.txt'), 'tests/newer.js': node('newer') };
    const { receipt, codes } = await verify(repo.write(change));

    expect(codes).toEqual(['protected_rewritten']);
    expect(stageOf(receipt, 'baseline')).toBe('run');
  });

  test('a write that an edit took away is excused no longer', async () => {
    const repo = await land(createProject(), { 'tests/writer.js': node('writer') });
    const { codes } = await verify(repo.write({ 'price.js': touch('tests/data/one.txt') }));

    expect(codes).toEqual(['protected_rewritten']);
  });

  test('a new test that writes another fixture leads to a full run', async () => {
    const change = { 'tests/new.js': node('new', touch('tests/data/two.txt')) };
    const { receipt, codes } = await verify(createProject().write(change));

    expect(codes).toEqual(['protected_rewritten']);
    expect(stageOf(receipt, 'locked')).toBe('run');
  });
});

describeWith(['go'], 'in a Go package', () => {
  test("an edit of a helper runs the other files' tests too", async () => {
    const repo = createRepository({
      ...oneCheck('go test ./...', '', TOP),
      ...GO,
      'old_test.go': go('Old', 'func limit() int { return 1 }\n'),
      'use_test.go': go('Use').replace('{}', '{ if limit() != 1 { t.Fail() } }'),
    });
    const edit = { 'old_test.go': go('Old', 'func limit() int { return 2 }\n') };

    expect((await verify(repo.write(edit))).codes).toEqual(['check_failed']);
  });
});

describeWith(['npm', 'node-packages'], 'under mocha', () => {
  test('a new file with `.only` is seen to leave the old tests out', async () => {
    const files = { ...oneCheck('npm test', '', `${TOP}\nlink = ["node_modules"]`) };
    const old = { 'tests/old.js': "it('one', () => {});\nit('two', () => {});\n" };
    const repo = createNodeProject('mocha tests', { ...files, ...old }, 'mocha');
    const { codes } = await verify(repo.write({ 'tests/new.js': "it.only('new', () => {});\n" }));

    expect(codes).toEqual(['fewer_tests']);
  });
});
