import { describe, expect, test } from '@jest/globals';
import { findTestSupport } from '../../src/files/test-support.js';
import { findTestPaths } from '../../src/init/test-paths.js';
import { cmakeTestLists } from '../../src/languages/cmake/test-lists.js';
import { parse } from '../../src/languages/parse.js';
import { applyEdits } from '../../src/syntax/text-edits.js';
import { verify } from '../support/cli.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

type Files = Record<string, string>;

const treeOf = (files: Files) => ({
  paths: Object.keys(files),
  read: async (paths) => new Map(paths.map((path) => [path, files[path]])),
});

function infer(base: Files, changed: Files, { reported = [], exempt = '' } = {}) {
  return findTestSupport({
    changes: Object.keys(changed).map((path) => ({
      path,
      before: path in base ? {} : null,
      after: {},
    })),
    base: treeOf(base),
    changed: treeOf(changed),
    isListed: (path) => path.startsWith('tests/'),
    isExempt: (path) => path === exempt,
    reported: new Set(reported),
  });
}

const PY = { 'shop/__init__.py': '', 'shop/fee.py': 'def fee(): pass' };
const PY_TEST = 'from shop.fee import fee\ndef test_a():\n    assert fee()\n';
const PY_BASE = 'import unittest\nclass Base(unittest.TestCase): pass\n';
const JS = { 'package.json': '{"name":"a","main":"src/index.js"}', 'src/index.js': '' };
const GO_HELPER = 'package testutil\nimport "testing"\nfunc Near(t *testing.T) {}\n';
const goTest = (folder: string) => ({
  'go.mod': '',
  'a.go': 'package a',
  'a_test.go': `package a\nimport "x/${folder}"`,
});
const uses = (path: string) => ({ 'tests/a.test.js': `import a from '${path}';` });

// The first file is the edited one.
describe.each<[string, [string, Files][]]>([
  [
    'locked',
    [
      ["a later app's tests", { 'billing/tests.py': PY_TEST, ...PY }],
      [
        'a base class',
        { 'shop/base.py': PY_BASE, 'tests/test_a.py': 'from shop.base import Base', ...PY },
      ],
      [
        'a helper behind another',
        {
          'shop/testing/near.py': '',
          'shop/testing/__init__.py': 'from .near import near',
          'tests/test_a.py': 'from shop.testing import near',
          ...PY,
        },
      ],
      [
        'a plugin that is named in a string',
        {
          'shop/fixtures.py': 'import pytest',
          'tests/conftest.py': 'pytest_plugins = ["shop.fixtures"]',
          ...PY,
        },
      ],
      ['test-utils.js', { 'src/test-utils.js': '', ...uses('../src/test-utils.js'), ...JS }],
      ['a mock that nothing imports', { 'src/__mocks__/api.js': '', ...JS }],
      [
        'a package of mocks',
        {
          'packages/mocks/src/api.js': '',
          'packages/mocks/src/index.js': 'export * from "./api.js";',
          'packages/mocks/package.json': '{"name":"@a/mocks","private":true}',
          ...uses('@a/mocks'),
          ...JS,
        },
      ],
      [
        'a table by its name',
        { 'data/cases.json': '[[1, 2]]', ...uses('../data/cases.json'), ...JS },
      ],
      [
        'a table by its keys',
        { 'fees.json': '[{"in": 1, "expected": 2}]', ...uses('../fees.json'), ...JS },
      ],
      [
        'an internal Go helper',
        { 'internal/testutil/near.go': GO_HELPER, ...goTest('internal/testutil') },
      ],
      [
        "a Go helper in the tests' package",
        { 'internal/a/near.go': GO_HELPER, 'internal/a/a_test.go': 'Near(t)' },
      ],
      ['a test program', { 'b/tests/up.c': 'int main(void) {}', 'b/a.c': '// Rounds up.' }],
      [
        'a Ruby base class',
        {
          'support/shop_case.rb': 'class ShopCase < Minitest::Test',
          'tests/a_test.rb': 'class A < ShopCase',
          'lib/a.rb': '',
        },
      ],
      [
        'a Java base class',
        {
          'b/src/test/java/Base.java': 'import org.junit.Assert;',
          'b/src/main/java/A.java': '// Base price',
        },
      ],
    ],
  ],
  [
    'unsure',
    [
      ['a public Go helper', { 'testutil/near.go': GO_HELPER, ...goTest('testutil') }],
      [
        'a helper that a library ships',
        {
          'shop/testing.py': PY_BASE,
          'pyproject.toml': '[build-system]',
          'tests/test_a.py': 'import shop.testing',
          ...PY,
        },
      ],
      ['a table with no other sign', { 'fees.json': '[[1, 2]]', ...uses('../fees.json'), ...JS }],
    ],
  ],
  [
    'product',
    [
      ["a library's module", { 'shop/tax.py': '', 'tests/test_a.py': 'import shop.tax', ...PY }],
      [
        'a module with tests of its own',
        { 'shop/fixtures.py': '', 'tests/test_fixtures.py': 'import shop.fixtures', ...PY },
      ],
      [
        'a plugin with tests of its own',
        { 'shop/plugin.py': 'import pytest', 'tests/test_plugin.py': 'import shop.plugin', ...PY },
      ],
      [
        'a module that the product imports',
        { 'shop/test_db.py': 'def test_db(): pass', 'shop/cli.py': 'from . import test_db', ...PY },
      ],
      [
        'a mock that the product imports',
        {
          'src/mocks.js': '',
          'src/demo.js': 'import "./mocks.js";',
          ...uses('../src/mocks.js'),
          ...JS,
        },
      ],
      [
        'a part of a mock server',
        {
          'mock-server/routes.js': '',
          'mock-server/main.js': 'import "./routes.js";',
          ...uses('../mock-server/routes.js'),
          ...JS,
        },
      ],
      [
        'a template that only a test reads',
        { 'templates/login.txt': '', 'tests/test_a.py': 'open("templates/login.txt")', ...PY },
      ],
      [
        'data that the product reads',
        { 'cases.json': '', 'src/a.js': 'read("cases.json")', ...uses('../cases.json'), ...JS },
      ],
      [
        'source with tests inside',
        { 'src/a.js': 'if (import.meta.vitest) { expect(1).toBe(1); }', ...JS },
      ],
    ],
  ],
])('%s', (expected, rows) => {
  test.each(rows)('%s', async (_, base) => {
    const { locked, unsure } = await infer(base, { [Object.keys(base)[0]]: '' });
    expect(locked.size > 0 ? 'locked' : unsure.length > 0 ? 'unsure' : 'product').toBe(expected);
  });
});

test('a reported file is locked, unless it is exempt or only holds doctests', async () => {
  const base = { ...PY, 'check_a.py': PY_TEST, 'check_b.py': PY_TEST, 'doc.py': '""">>> 1\n1"""' };
  const reported = ['check_a.py', 'check_b.py', 'doc.py'];
  const { locked } = await infer(base, base, { reported, exempt: 'check_b.py' });
  expect([...locked]).toEqual(['check_a.py']);
});

test('new tests are left out with their package, but not what the product needs', async () => {
  const tests = { 'billing/tests/test_a.py': PY_TEST, 'billing/tests/__init__.py': '' };
  const product = {
    'shop/test_db.py': 'def test_db(): pass',
    'shop/fee.py': 'import shop.test_db',
  };
  const { locked } = await infer(PY, { ...tests, ...product });
  expect([...locked]).toEqual(Object.keys(tests));
});

async function restored(path: string, before: string, after: string) {
  const revision = { path, before: await parse(path, before), after: await parse(path, after) };
  return applyEdits(after, await revision.after.rules.inlineTests.restore([revision]));
}

const documented = (examples: string, body = 'return 1') =>
  `class A:\n    def f():\n${examples && `        """Text.\n\n        ${examples}\n        """\n`}        ${body}\n`;
const EXAMPLE = '>>> f()\n        1';
const inSource = (tests: string, value = 1) =>
  `export const a = ${value};\nif (import.meta.vitest) {\n${tests}\n}`;
const IT = "it('a', () => expect(a).toBe(1));";

test.each([
  ['a.py', documented('>>> f()\n        2', 'return 2'), documented(EXAMPLE, 'return 2')],
  ['a.py', documented('>>> f()  # doctest: +SKIP\n        1'), documented(EXAMPLE)],
  ['a.py', documented('', 'return 2'), documented(EXAMPLE, 'return 2')],
  ['a.py', documented(`${EXAMPLE}\n        >>> 2\n        2`).replace('Text', 'Other'), null],
  ['a.js', inSource(IT.replace('1', '2'), 2), inSource(IT, 2)],
  ['a.js', inSource(`${IT}\nbeforeEach(rig);`), inSource(IT)],
  ['a.js', inSource(`${IT}\nit('b', f);`, 2), null],
])("%s gets the base's inline tests, unless they only grow: %j", async (path, after, locked) => {
  const before = path === 'a.py' ? documented(EXAMPLE) : inSource(IT);
  expect(await restored(path, before, after)).toBe(locked ?? after);
});

const LISTS = `add_library(a a.c)
add_executable(old tests/old.c)
add_test(NAME old COMMAND old)
set_tests_properties(old PROPERTIES PASS_REGULAR_EXPRESSION "is (5)")
function(prints arg text)
  add_test(NAME p\${arg} COMMAND old \${arg})
endfunction()
prints(1 "one")
foreach(t x)
endforeach()
`;

test.each([
  ['a property', `${LISTS}set_property(TEST old PROPERTY WILL_FAIL ON)`, LISTS],
  ['expected output', LISTS.replace('(5)', '(6)'), LISTS],
  ['a deleted property', LISTS.replace(/set_tests.*/, ''), LISTS],
  ['a command', LISTS.replace('COMMAND old)', 'COMMAND true)'), LISTS],
  ["a call of the project's function", LISTS.replace('"one"', '"two"'), LISTS],
  [
    'a new program',
    `${LISTS}add_executable(n tests/new.c a.c)\ntarget_link_libraries(n a)\nadd_test(n n)`,
    LISTS,
  ],
  ['a new entry of a list', LISTS.replace('t x', 't x new'), LISTS],
  ['a new source of an old program', LISTS.replace('old.c', 'old.c tests/new.c'), LISTS],
  ['a new library', `${LISTS}add_library(new new.c)`, null],
  [
    'a renamed program',
    LISTS.replace('(old tests', '(b tests').replace('COMMAND old)', 'COMMAND b)'),
    null,
  ],
])("CMake's locked lists, after the change edits %s", (_, after, locked) => {
  const paths = { leftOut: ['tests/new.c'], kept: ['a.c', 'new.c', 'tests/old.c'] };
  const edits = cmakeTestLists.lock(
    [{ path: 'CMakeLists.txt', before: LISTS, after }],
    [LISTS],
    paths,
  );
  const bare = (text: string) => text.replace(/\s/g, '');
  expect(bare(applyEdits(after, edits))).toBe(bare(locked ?? after));
});

test.each([
  [
    { 'a/tests.py': PY_TEST, 'b/tests.py': PY_TEST, 'c/tests.py': PY_TEST, 'd/tests.py': PY_BASE },
    ['**/tests.py'],
  ],
  [
    Object.fromEntries(['a', 'b', 'c'].map((it) => [`${it}/tests/test_a.py`, PY_TEST])),
    ['**/tests/**'],
  ],
  [
    {
      ...Object.fromEntries(['a', 'b', 'c'].map((it) => [`apps/${it}/test/a.test.js`, ''])),
      'web/pages/test/page.js': 'a',
    },
    ['apps/**/test/**'],
  ],
])('init writes one pattern for like paths: %#', (files: Files, globs) => {
  const project = { files: Object.keys(files), read: (path: string) => files[path] };
  expect([...findTestPaths(project).keys()]).toEqual(globs);
});

test("a test that only the base's run shows is put back", async () => {
  const check = (value: number) =>
    `require('node:test')('fee', () => require('node:assert').equal(require('./fee.js'), ${value}));`;
  const repo = createRepository({
    ...oneCheck('node --test smoke.js'),
    'fee.js': 'module.exports = 1;',
    'smoke.js': check(1),
  });
  repo.write({ 'fee.js': 'module.exports = 2;', 'smoke.js': check(2) });
  const { receipt } = await verify(repo);
  expect(receipt.review).toMatchObject({ kind: 'updated', edits: [{ path: 'smoke.js' }] });
});
