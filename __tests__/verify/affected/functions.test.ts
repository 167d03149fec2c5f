import path from 'node:path';
import { expect, test } from '@jest/globals';
import { DIST, verify } from '../../support/cli.js';
import type { Files } from '../../support/folders.js';
import { installRunner } from '../../support/node-packages.js';
import { describeInLongRun, describeWith } from '../../support/programs.js';
import { createRepository } from '../../support/repository.js';

// Calls are noted from Python 3.12 on.
const env = { PATH: `${path.join(DIST, '../.tools/newest/bin')}:${process.env.PATH}` };

/** A verified project. `after` says how a partial run ends once a text is replaced in some files. */
async function open(run: string, files: Files, ...packages: string[]) {
  const link = packages.length > 0 ? 'link = ["node_modules"]' : '';
  const repo = createRepository({
    '.countercheck/checks.toml': `protected = ["test/**"]\ncanary = false\n${link}\n[hooks]\nbudget_secs = 0\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    '.gitignore': 'node_modules/\n__pycache__/\ncoverage/\n',
    ...files,
  });
  if (link) installRunner(repo.root, ...packages);
  expect((await verify(repo, [], { env })).receipt.verdict).toBe('verified');
  const after = async (...edits: [file: string, from: string, to: string][]) => {
    for (const [file, from, to] of edits) repo.write({ [file]: repo.read(file).replace(from, to) });
    const { receipt, stderr } = await verify(repo, ['--affected', '--base', 'HEAD'], { env });
    return { verdict: receipt.verdict, ran: receipt.tests?.total, receipt, stderr };
  };
  return { repo, after };
}

const PYTEST = 'python3 -m pytest -q';
const SHOP = 'def price():\n    return 10\n\ndef tax():\n    return 2\n';
const testsOf = (...conditions: string[]) =>
  `import shop\n${conditions.map((it, at) => `\ndef test_${at}():\n    assert ${it}\n`).join('')}`;
const DEARER: [string, string, string] = ['shop.py', '10', '11'];
const PLAIN = {
  'shop.py': SHOP,
  'test/test_a.py': testsOf('shop.price() == 10', 'shop.tax() == 2', 'shop.tax()'),
  'test/test_b.py': testsOf('shop.tax()'),
};

describeWith(['releases', 'sandbox'], 'under pytest, an edit of a function', () => {
  test('runs the tests that ran it and the new ones, and fails by them', async () => {
    const { after } = await open(PYTEST, PLAIN);
    const harmless = await after(
      ['shop.py', '10', '5 + 5'],
      ['test/test_a.py', 'def test_1', 'def test_new():\n    assert shop.price()\n\ndef test_1'],
    );
    expect(harmless).toMatchObject({ verdict: 'unverified', ran: 2 });
    expect(harmless.receipt.reasons[0].message).toContain('2 tests ran, and 3 did not');
    expect(await after(['shop.py', '5 + 5', '11'])).toMatchObject({ verdict: 'failed', ran: 4 });
  });
});

describeInLongRun(['releases', 'sandbox'], 'an edit of a function reaches a pytest test', () => {
  // The first test runs the function and goes on passing. The second breaks without running it.
  test.each<[string, string, string, string?]>([
    [
      'that is served its kept result',
      'KEPT = []\ndef get():\n    if not KEPT:\n        KEPT.append(price())\n    return KEPT[0]',
      'shop.get()',
    ],
    [
      "that is served its caller's cached result",
      'import functools\n@functools.cache\ndef get():\n    return price()',
      'shop.get()',
    ],
    [
      'that is served a cached result, though the function has a test of its own',
      'import functools\n@functools.cache\ndef get():\n    return price()',
      'shop.price()\ndef test_first():\n    assert shop.get()',
      'shop.get()',
    ],
    ['that reads a constant made with it', 'VALUE = price()', 'shop.VALUE'],
    ['that reads such a constant from a module loaded late', '', '__import__("late").VALUE'],
    [
      'that runs it in another process',
      'import subprocess',
      'shop.price()',
      'int(shop.subprocess.getoutput("python3 -c \'import shop; print(shop.price())\'"))',
    ],
    ['that reads its source', '', 'shop.price()', 'int(open("shop.py").read().split()[3])'],
  ])('%s', async (_, more, first, second = first) => {
    const { after } = await open(PYTEST, {
      'shop.py': `${SHOP}${more}\n`,
      'late.py': 'import shop\nVALUE = shop.price()\n',
      'test/test_a.py': testsOf(first, `${second} == 10`, 'shop.tax()'),
    });
    expect((await after(DEARER)).verdict).toBe('failed');
  });

  test('that shares a fixture which ran it', async () => {
    const { after } = await open(PYTEST, {
      'shop.py': SHOP,
      'test/test_a.py': `import pytest, shop\n@pytest.fixture(scope="session")\ndef cost():\n    return shop.price()\ndef test_a(cost):\n    assert cost\ndef test_b():\n    assert shop.price()\ndef test_c(request):\n    assert request.getfixturevalue("cost") == 10\n`,
    });
    expect((await after(DEARER)).verdict).toBe('failed');
  });

  test('that looks at what an earlier one left in the fixture of their file', async () => {
    const { after } = await open(PYTEST, {
      'shop.py': SHOP,
      'test/test_a.py': `import pytest, shop\n@pytest.fixture(scope="module")\ndef cart():\n    return []\ndef test_a(cart):\n    cart.append(shop.price())\ndef test_b(cart):\n    assert cart == [10]\n`,
    });
    expect((await after(DEARER)).verdict).toBe('failed');
  });

  test('that skips itself when the one before it is left out', async () => {
    const { after } = await open(PYTEST, {
      'shop.py': `${SHOP}SEEN = []\n`,
      'test/test_a.py': testsOf(
        'not shop.SEEN.append(1)',
        '(shop.SEEN or __import__("pytest").skip()) and shop.price() == 10',
      ),
    });
    expect(await after(DEARER)).toMatchObject({ verdict: 'failed', ran: 2 });
  });

  test.each<[string, string, string]>([
    ['still imports a name that is gone', 'RATE', 'COST'],
    [
      'meets a new circle of imports',
      'RATE = 10\ndef price():\n    return RATE',
      'from bill import TOTAL\nRATE = 10\ndef price():\n    return RATE + TOTAL',
    ],
  ])('whose module %s', async (_, from, to) => {
    const { repo, after } = await open(PYTEST, {
      'shop.py': 'RATE = 10\ndef price():\n    return RATE\n',
      'bill.py': from === 'RATE' ? 'from shop import RATE\n' : 'import shop\nTOTAL = 0\n',
      'test/test_a.py': 'import bill\ndef test_it():\n    assert bill\n',
      'test/test_b.py': testsOf('shop.price() == 10'),
    });
    repo.write({ 'shop.py': repo.read('shop.py').replaceAll(from, to) });
    expect((await after()).verdict).toBe('failed');
  });

  test('but not one that only looks for a tool, and no run of the base settles names that vary', async () => {
    const probes =
      'for tool in ("git", "no-such-tool"):\n        with contextlib.suppress(OSError):\n            subprocess.run([tool, "--version"])';
    const { after } = await open(PYTEST, {
      ...PLAIN,
      'test/test_c.py': `import contextlib, subprocess\ndef test_it():\n    ${probes}\n`,
      'test/test_d.py':
        'import pytest, shop, time\n@pytest.mark.parametrize("now", [time.time()])\ndef test_it(now):\n    assert shop.price()\n',
    });
    const edited = await after(['shop.py', '10', '5 + 5']);
    expect(edited.receipt.reasons[0].message).toContain('2 tests ran, and 4 did not');
    expect(edited.stderr).not.toContain('on the base');
  });

  test('that has come to run it since the whole run', async () => {
    const { after } = await open(PYTEST, {
      ...PLAIN,
      'test/test_a.py': testsOf('shop.price()', 'shop.price()', 'shop.tax() == 2'),
    });
    expect((await after(['shop.py', 'return 2', 'return price() - 8'])).verdict).toBe('unverified');
    expect((await after(DEARER)).verdict).toBe('failed');
  });

  test('that a new mark for its whole file skips', async () => {
    const { after } = await open(PYTEST, PLAIN);
    const mark = 'import shop\npytestmark = __import__("pytest").mark.skip';
    const { receipt } = await after(['test/test_a.py', 'import shop', mark]);
    expect(receipt.tests).toMatchObject({ skipped: 3 });
  });

  test('that is deleted to hide its failure', async () => {
    const { after } = await open(PYTEST, PLAIN);
    const deleted = await after(DEARER, [
      'test/test_a.py',
      'def test_0():\n    assert shop.price() == 10\n',
      '',
    ]);
    expect(deleted.verdict).toBe('failed');
  });

  test('and an edit that leaves none to run ends as the whole suite does', async () => {
    const { repo, after } = await open(PYTEST, PLAIN);
    const partial = await after(['test/test_a.py', 'def test_2():\n    assert shop.tax()\n', '']);
    const whole = await verify(repo, [], { env });
    const codes = partial.receipt.reasons.map(({ code }) => code);
    expect(codes.filter((code) => code !== 'affected_only')).toEqual(whole.codes);
  });

  test('which is not blamed for needing a test that was left out', async () => {
    const { after } = await open(PYTEST, {
      'shop.py': `${SHOP}SEEN = []\n`,
      'test/test_a.py': testsOf('not shop.SEEN.append(1)', 'shop.price() == 10', 'shop.tax()'),
    });
    const edited = await after(['test/test_a.py', '== 10', '== 10 and shop.SEEN']);
    expect(edited).toMatchObject({ verdict: 'unverified', ran: 3 });
  });

  test('with no run of the base, once an update of tests has been committed', async () => {
    const { repo, after } = await open(PYTEST, PLAIN);
    const updated = await after(DEARER, [
      'test/test_a.py',
      '== 10',
      '== 11\n\ndef test_new():\n    assert shop.tax()',
    ]);
    expect(updated.receipt.review.kind).toBe('updated');
    repo.commit();
    const next = await after(['shop.py', 'return 2', 'return 1 + 1']);
    expect(next).toMatchObject({ verdict: 'unverified', ran: 4 });
    expect(next.stderr).not.toContain('on the base');
  });

  test('through a new module that it imports, while any other new file reaches all', async () => {
    const { repo, after } = await open(PYTEST, PLAIN);
    repo.write({ 'rates.py': 'RATE = 10\n' });
    const wired = await after(['shop.py', 'return 10', 'from rates import RATE\n    return RATE']);
    expect(wired).toMatchObject({ verdict: 'unverified', ran: 1 });
    expect((await after(['rates.py', '10', '11'])).verdict).toBe('failed');
    repo.write({ 'rates.py': 'RATE = 10\n', 'plugin.py': '' });
    expect(await after()).toMatchObject({ verdict: 'verified', ran: 4 });
  });
});

function javascript(head: string) {
  const testOf = (condition: string) =>
    `${head}\nimport assert from 'node:assert';\nimport * as shop from '../shop.js';\nit('holds', () => assert(${condition}));\n`;
  return {
    'package.json': '{"type": "module"}',
    'shop.js': 'export function price() { return 10; }\nexport const tax = () => 2;\n',
    'test/a.test.js': testOf('shop.price() === 10'),
    'test/b.test.js': testOf('shop.tax() === 2'),
    'test/c.test.js': testOf('shop.tax()'),
  };
}

const VITEST = "import { it } from 'vitest';";

describeInLongRun(['node-packages', 'releases'], 'an edit of a JavaScript function', () => {
  test.each<string[]>([
    ['node --test test/*.js', "import { it } from 'node:test';"],
    ['node_modules/.bin/vitest run', VITEST, 'vitest'],
    ['node_modules/.bin/vitest run --pool=threads', VITEST, 'vitest'],
    ['node_modules/.bin/vitest run', VITEST, 'newest/vitest'],
  ])('reaches the test files that ran it: %s (%#)', async (run, head, ...packages) => {
    const { after } = await open(run, javascript(head), ...packages);
    expect(await after(['shop.js', '10', '5 + 5'])).toMatchObject({
      verdict: 'unverified',
      ran: 1,
    });
    expect(await after(['shop.js', '2;', '1 + 1;'])).toMatchObject({ ran: 2 });
    expect((await after(['shop.js', '1 + 1', '3'])).verdict).toBe('failed');
  });

  test("goes by its file where V8's coverage is the project's, which keeps its threshold", async () => {
    const run = 'node --test --experimental-test-coverage --test-coverage-functions=100 test/*.js';
    const { after } = await open(run, javascript("import { it } from 'node:test';"));
    expect(await after(['shop.js', '10', '5 + 5'])).toMatchObject({ ran: 3 });
  });

  test("leaves c8's coverage of Mocha as it is", async () => {
    const run = 'node_modules/.bin/c8 --100 node_modules/.bin/mocha';
    const { after } = await open(run, javascript(''), 'mocha', 'c8');
    expect((await after(['shop.js', '10', '11'])).verdict).toBe('failed');
  });

  test("leaves Vitest's own coverage as it is", async () => {
    const run = 'node_modules/.bin/vitest run --coverage --coverage.thresholds.functions=100';
    const { after } = await open(run, javascript(VITEST), 'vitest', '@vitest/coverage-v8');
    expect((await after(['shop.js', '10', '11'])).verdict).toBe('failed');
  });

  test('runs in part under Mocha, though a test file loads only after another', async () => {
    const first = "globalThis.greet = () => {};\nit('holds', greet);\n";
    const files = { ...javascript('greet();'), 'test/0.test.js': first };
    const { after } = await open('node_modules/.bin/mocha', files, 'mocha');
    const edited = await after(['shop.js', '10', '5 + 5']);
    expect(edited).toMatchObject({ verdict: 'unverified', ran: 3 });
  });
});
