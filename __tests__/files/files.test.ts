import { describe, expect, test } from '@jest/globals';
import { holdsTests, isProse, isTestPath, moduleOf } from '../../src/files/paths.js';
import { findRoles } from '../../src/files/roles.js';
import {
  blocksOf,
  unitsNamed,
  withoutImportsOf,
  withoutNewBlocks,
} from '../../src/files/test-blocks.js';
import { nearnessTo, sourceOf, testOfSnapshot } from '../../src/files/tests.js';
import { readFiles, type TreeReader } from '../../src/files/trees.js';
import { FILE_MODE } from '../../src/model/tree.js';

type Files = Record<string, string>;

/** A file's text is its id, so no store is needed. */
const versionOf = (text?: string) => (text === undefined ? null : { mode: FILE_MODE, id: text });
const listing = (files: Files) =>
  new Map(Object.entries(files).map(([path, id]) => [path, { mode: FILE_MODE, id }]));

function treeOf(files: Files): TreeReader {
  return {
    list: async () => listing(files),
    diff: async () => [],
    readTexts: async () => (version) =>
      version?.id.includes('\0') ? undefined : (version?.id ?? ''),
  };
}

/** The role of the first edited file. */
async function roleOf(base: Files, edited: Files) {
  const edits = Object.entries(edited).map(([path, text]) => ({
    path,
    before: versionOf(base[path]),
    after: versionOf(text),
  }));
  const change = {
    plan: { submitted: 'change', isProtected: (path: string) => /^(tests\/|tox\.ini)/.test(path) },
    rules: { file: { proof: { ignore: ['legacy/**'] } } },
    snapshot: { basePaths: Object.keys(base) },
    trees: treeOf({ ...base, ...edited }),
  };
  return (await findRoles(change, edits, [])).get(edits[0]);
}

describe('the role of a file', () => {
  test.each([
    ['src/cart.js', 'source'],
    ['src/Cart.swift', 'source'],
    ['tests/helper.py', 'test'],
    ['cart/cart_test.go', 'test'],
    ['tox.ini', 'harness'],
    ['api/cart.pb.go', 'generated'],
    ['vite.config.ts', 'tooling'],
    ['legacy/cart.js', 'ignored'],
    ['Cargo.toml', 'manifest'],
    ['requirements.txt', 'manifest'],
    ['src/CMakeLists.txt', 'manifest'],
    ['README.md', 'prose'],
    ['notes.txt', 'prose'],
    ['prices.csv', 'data'],
  ])('%s is %s', async (path, role) => {
    expect(await roleOf({ [path]: 'a' }, { [path]: 'b' })).toBe(role);
  });

  test('a header counts only if the base had it', async () => {
    const edited = { 'a.js': '// @generated\nb();' };
    expect(await roleOf({ 'a.js': '// @generated\na();' }, edited)).toBe('generated');
    expect(await roleOf({ 'a.js': 'a();' }, edited)).toBe('source');
  });

  test('a folder counts only if the base had it', async () => {
    const edited = { 'src/vendor/b.js': 'b();' };
    expect(await roleOf({ 'src/vendor/a.js': 'a();' }, edited)).toBe('generated');
    expect(await roleOf({}, edited)).toBe('source');
  });

  test.each([
    ['examples/rates/index.js', 'src/cart.js', "require('../examples/rates');"],
    ['examples/rates/__init__.py', 'shop/cart.py', 'from examples import rates'],
    ['examples/rates/a.go', 'cart.go', 'package shop\nimport "shop/examples/rates"'],
    ['examples/mod.rs', 'lib.rs', 'mod examples;'],
  ])('%s is source once %s imports it', async (path, importer, text) => {
    expect(await roleOf({ [importer]: '' }, { [path]: 'a' })).toBe('tooling');
    expect(await roleOf({ [importer]: text }, { [path]: 'a' })).toBe('source');
  });
});

test.each([
  ['cart/index.ts', 'cart'],
  ['cart/__init__.py', 'cart'],
  ['cart/mod.rs', 'cart'],
  ['cart/mod.py', 'mod'],
  ['cart/lib.js', 'lib'],
])('%s is imported as %s', (path, module) => {
  expect(moduleOf(path)).toBe(module);
});

test('a manifest is never prose', () => {
  const manifests = [
    'requirements.txt',
    'requirements/dev.txt',
    'a/CMakeLists.txt',
    'conanfile.txt',
  ];
  expect([...manifests, 'README.md', 'NEWS.txt'].filter(isProse)).toEqual([
    'README.md',
    'NEWS.txt',
  ]);
});

test.each([
  ['a_test.go', 'sure', true],
  ['conftest.py', 'sure', false],
  ['a.test.js', 'likely', true],
  ['tests/helper.js', 'likely', false],
  ['src/ATest.java', 'possible', true],
  ['src/testing/fake.js', 'possible', false],
  ['src/contest.js', undefined, false],
])('the name %s is a test with the certainty %s, and holds tests: %s', (path, certainty, holds) => {
  const certainties = ['sure', 'likely', 'possible'] as const;
  expect(certainties.find((each) => isTestPath(path, each))).toBe(certainty);
  expect(holdsTests(path)).toBe(holds);
});

test('a compiled test leads to its source, unless two sources have its name', () => {
  expect(sourceOf('out/a.test.js', listing({ 'a.test.ts': '' }))).toBe('a.test.ts');
  expect(sourceOf('out/a.js', listing({ 'a.ts': '', 'b/a.ts': '' }))).toBeUndefined();
});

test.each([
  ['src/__snapshots__/a.test.js.snap', 'src/a.test.js'],
  ['tap-snapshots/test/a.js.test.cjs', 'test/a.js'],
  ['src/a.js', undefined],
])('the snapshot %s belongs to %s', (path, owner) => {
  expect(testOfSnapshot(path)).toBe(owner);
});

test('fixed tests are nearest, then edited ones, then those of the same name, then those that mention the change', () => {
  const nearness = nearnessTo({
    sources: ['src/cart.js'],
    edited: ['edited.js'],
    fixed: ['fixed.js'],
  });
  const scoreOf = (file: string) => nearness(file, file === 'user.js' ? 'cart.add()' : '');
  const files = ['far.js', 'user.js', 'cart.test.js', 'edited.js', 'fixed.js'];
  expect([...files].sort((a, b) => scoreOf(b) - scoreOf(a))).toEqual([...files].reverse());
});

test('reading a tree keeps empty files, and leaves out absent and binary ones', async () => {
  const trees = treeOf({ text: 'a', empty: '', binary: '\0' });
  const texts = await readFiles(trees, 'tree', ['text', 'empty', 'binary', 'absent']);
  expect(Object.fromEntries(texts)).toEqual({ text: 'a', empty: '' });
});

test.each([
  ['import math\nfrom a import b, c\n', '\nfrom a import b\n'],
  ["import { c, b } from 'a';\n", "import {  b } from 'a';\n"],
  ['import (\n\t"math"\n\t"testing"\n)\n', 'import (\n\n\t"testing"\n)\n'],
  ["const { c: b } = require('a');\n", '\n'],
])('new names are taken out of the imports %j', (text, expected) => {
  expect(withoutImportsOf(text, (word) => ['math', 'c'].includes(word))).toBe(expected);
});

test.each([
  [
    "describe('a', () => {\n  test('old', () => {\n    f();\n  });\n",
    "  test('new', g);\n",
    '});\n',
  ],
  [
    'class A:\n    def test_old(self):\n        f()\n',
    '    @slow\n    def test_new(self):\n        g()\n',
    '',
  ],
  ["describe A do\n  it 'old' do\n    f\n  end\n", "  it 'new' do\n    g\n  end\n", 'end\n'],
  [
    'class A {\n  @Test\n  void old() {\n    f();\n  }\n',
    '  @Test\n  void fresh() {\n    g();\n  }\n',
    '}\n',
  ],
])('a new test is taken out of %j', (head, added, tail) => {
  const old = blocksOf(head + tail, new Set()).join('\n');
  const isOld = (block: string) => old.includes(block);
  expect(withoutNewBlocks(head + added + tail, new Set(), isOld)).toBe(head + tail);
});

test('a test is found by its title, though its suite has that title too', () => {
  const own = "  it 'adds' do\r\n    f\r\n\r\n    pending\r\n  end\r\n";
  const text = `describe 'adds' do\r\n${own}  it 'rounds' do\r\n  end\r\nend\r\n`;
  expect(unitsNamed(text, 'adds')).toEqual([own]);
});
