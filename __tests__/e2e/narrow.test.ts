import { describe, expect, test } from '@jest/globals';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const TOP = 'protected = ["tests/**", "*_test.go"]\nnarrow = true\ncanary = false';
const stageOf = (receipt, name) => receipt.stages.find((stage) => stage.name === name).status;
const reasonOf = (receipt, name) => receipt.stages.find((stage) => stage.name === name).reason;
const submittedRun = (receipt) => receipt.checks.findLast(({ stage }) => stage === 'submitted');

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

for (const [program, run, files, added] of [
  [
    'node',
    'node --test tests/*.js',
    { 'tests/old.js': node('old') },
    { 'tests/new.js': node('new') },
  ],
  ['python3', 'python3 -m unittest', PYTHON, { 'tests/test_new.py': python('New') }],
  ['pytest', 'pytest -q', PYTHON, { 'tests/test_new.py': python('New') }],
  ['go', 'go test ./...', GO, { 'new_test.go': go('New') }],
  [
    'cargo',
    'cargo test',
    {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': '#[test]\nfn old() {}\n',
    },
    { 'tests/new.rs': '#[test]\nfn new() {}\n' },
  ],
] as const) {
  describeWith([program], `under \`${run}\``, () => {
    test('a new test file runs alone, and the old tests still count', async () => {
      const repo = createRepository({ ...oneCheck(run, '', TOP), ...files });
      const { receipt } = await verify(repo.write(added));

      expect(receipt.verdict).toBe('verified');
      expect(stageOf(receipt, 'submitted')).toBe('narrowed');
      expect(submittedRun(receipt).tests_not_rerun).toBe(1);
      expect(receipt.tests).toMatchObject({ total: 2, passed: 2, counts: { added: 1 } });
    });
  });
}

describeWith(['python3'], 'narrowing', () => {
  const createProject = (files = {}, top = TOP) =>
    createRepository({ ...oneCheck('python3 -m unittest', '', top), ...PYTHON, ...files });

  test('is off in a check file that does not ask for it', async () => {
    const repo = createProject({}, 'protected = ["tests/**"]');
    const { receipt } = await verify(repo.write({ 'tests/test_new.py': python('New') }));

    expect(stageOf(receipt, 'submitted')).toBe('run');
    expect(reasonOf(receipt, 'submitted')).toBeNull();
  });

  test('still counts the tests that an edited file has lost', async () => {
    const repo = createProject({ 'tests/test_two.py': python('One') + python('Two') });
    const { codes, receipt } = await verify(repo.write({ 'tests/test_two.py': python('One') }));

    expect(stageOf(receipt, 'submitted')).toBe('narrowed');
    expect(codes).toEqual(['fewer_tests']);
  });

  test('gives way to a full run when a new test fails', async () => {
    const added = { 'tests/test_new.py': python('New', 'self.fail()') };
    const { codes, receipt } = await verify(createProject().write(added));

    expect(stageOf(receipt, 'submitted')).toBe('run');
    expect(codes).toEqual(['check_failed']);
  });

  test.each([
    [
      'a helper',
      { 'tests/helper.py': 'VALUE = 1\n' },
      'tests/helper.py is not known to be a file of tests',
    ],
    [
      'a file that is never collected',
      { 'tests/check_new.py': python('New') },
      'no test was reported from tests/check_new.py',
    ],
    [
      'a test file that another imports',
      { 'tests/test_base.py': python('Base', 'pass') },
      'tests/test_heir.py names an edited test file',
    ],
  ])('gives way to a full run for %s, and says so', async (_, edits, why) => {
    const repo = createProject({
      'tests/test_base.py': python('Base'),
      'tests/test_heir.py':
        'from tests import test_base\n\nclass Heir(test_base.Base):\n    pass\n',
    });
    const { receipt, stderr } = await verify(repo.write(edits));

    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'submitted')).toBe('run');
    expect(reasonOf(receipt, 'submitted')).toBe(`not narrowed, since ${why}`);
    expect(stderr).toContain(`on the change (not narrowed, since ${why})`);
  });

  test('sees a new file that switches the old tests off as it loads', async () => {
    const top = 'import tests.test_old\ndel tests.test_old.Old.test_it';
    const repo = createProject({ 'tests/test_old.py': python('Old') + python('Older') });
    const { receipt } = await verify(
      repo.write({ 'tests/test_new.py': python('New', 'pass', top) }),
    );

    expect(receipt.tests.total).toBe(2);
  });

  test('keeps the stored baseline when a new test file is not protected', async () => {
    const repo = createProject({}, 'canary = false');
    await verify(repo.write({ 'shop.py': 'PRICE = 1\n' }));
    const { receipt } = await verify(repo.write({ 'tests/test_new.py': python('New') }));

    expect(receipt.tests.counts.added).toBe(1);
    expect(stageOf(receipt, 'baseline')).toBe(
      receipt.sandbox.backend === 'none' ? 'run' : 'reused',
    );
  });

  test("makes a verified tree, once it is committed, the next run's baseline", async () => {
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

describe('a change that fails is not run in full a second time', () => {
  const failsIf = (condition) => `if (${condition}) throw new Error('no');`;
  const createProject = () =>
    createRepository({
      ...oneCheck('node --test tests/*.js', '', TOP),
      'price.js': 'module.exports = 1;\n',
      'tests/other.js': node('other'),
      'tests/price.js': node('price', failsIf("require('../price.js') !== 1")),
    });
  const dearer = { 'price.js': 'module.exports = 2;\n' };

  test.each([
    ['an old test breaks', { ...dearer, 'tests/new.js': node('new') }],
    ['a new test fails', { 'tests/new.js': node('new', failsIf(true)) }],
    ['an edit makes a failing test pass', { ...dearer, 'tests/price.js': node('price') }],
  ])('if %s', async (_, change) => {
    const inFull = createProject();
    inFull.commit(oneCheck('node --test tests/*.js', '', TOP.replace('narrow = true', '')));
    const [narrowed, full] = [
      await verify(createProject().write(change)),
      await verify(inFull.write(change)),
    ];

    expect(stageOf(narrowed.receipt, 'submitted')).toBe('narrowed');
    expect(narrowed.receipt.verdict).toBe('failed');
    expect(narrowed.codes).toEqual(full.codes);
    expect(narrowed.receipt.tests).toEqual(full.receipt.tests);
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
    expect(stageOf(receipt, 'submitted')).toBe('narrowed');
    repo.commit();
    return repo;
  };

  test('a change is narrowed, and its run serves as the next baseline', async () => {
    const repo = await land(createProject(), added);
    const { receipt } = await verify(repo.write({ 'price.js': '// Dearer.\n' }));

    expect(receipt.verdict).toBe('verified');
    expect(stageOf(receipt, 'baseline')).toBe(
      receipt.sandbox.backend === 'none' ? 'run' : 'reused',
    );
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
    expect(reasonOf(receipt, 'submitted')).toContain('rewrote tests/data/two.txt');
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
