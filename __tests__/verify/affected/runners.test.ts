import { expect, test } from '@jest/globals';
import { verify } from '../../support/cli.js';
import type { Files } from '../../support/folders.js';
import { installRunner } from '../../support/node-packages.js';
import { describeInLongRun, describeWith } from '../../support/programs.js';
import { createRepository } from '../../support/repository.js';

// Each project has four test files of one test. `price` and `cart` use the module `price`, the second
// through another module. `page` reads a template, and `cli` starts a process.
interface Project {
  run: string;
  files: Files;
  source: string;
  packages?: string[];
  /** How many test files an edit of the template reaches. */
  readers?: number;
}

function javascript(run: string, head: string, isModule: boolean, ...packages: string[]): Project {
  const use = (name: string, from: string) =>
    isModule ? `import ${name} from '${from}';\n` : `const ${name} = require('${from}');\n`;
  const give = isModule ? 'export default' : 'module.exports =';
  const testOf = (name: string, from: string, value: string, expected: string) =>
    `${head}\n${use('assert', 'node:assert')}${use('subject', from)}it('${name}', () => assert.equal(${value}, ${expected}));\n`;
  return {
    run,
    packages,
    source: 'src/price.js',
    files: {
      'package.json': JSON.stringify({ type: isModule ? 'module' : 'commonjs' }),
      'src/price.js': `${give} () => 10;\n`,
      'src/cart.js': `${use('price', './price.js')}${give} () => 2 * price();\n`,
      'src/page.js': `${use('fs', 'node:fs')}${give} () => fs.readFileSync('page.html', 'utf8').trim();\n`,
      'test/price.test.js': testOf('price', '../src/price.js', 'subject()', '10'),
      'test/cart.test.js': testOf('cart', '../src/cart.js', 'subject()', '20'),
      'test/page.test.js': testOf('page', '../src/page.js', 'subject()', "'hello'"),
      'test/cli.test.js': testOf('cli', 'node:child_process', "subject.execSync('true')", "''"),
    },
  };
}

const python = (run: string): Project => ({
  run,
  source: 'shop/price.py',
  files: {
    'shop/__init__.py': '',
    'shop/price.py': 'def price():\n    return 10\n',
    'shop/cart.py': 'from .price import price\n\ndef cart():\n    return 2 * price()\n',
    'shop/page.py': 'def page():\n    return open("page.html").read().strip()\n',
    'test/test_price.py':
      'from shop import price\n\ndef test_it():\n    assert price.price() == 10\n',
    'test/test_cart.py': 'from shop.cart import cart\n\ndef test_it():\n    assert cart() == 20\n',
    'test/test_page.py':
      'import shop.page\n\ndef test_it():\n    assert shop.page.page() == "hello"\n',
    'test/test_cli.py': 'import os\n\ndef test_it():\n    assert os.system("true") == 0\n',
  },
});

const goTest = (name: string, imports: string, condition: string) =>
  `package ${name}\nimport ("testing"; ${imports})\nfunc TestIt(t *testing.T) { if ${condition} { t.Fatal("wrong") } }\n`;

const GO: Project = {
  run: 'go test ./...',
  source: 'price/price.go',
  readers: 4,
  files: {
    'go.mod': 'module shop\n\ngo 1.19\n',
    'price/price.go': 'package price\nfunc Price() int { return 10 }\n',
    'cart/cart.go':
      'package cart\nimport "shop/price"\nfunc Cart() int { return 2 * price.Price() }\n',
    'price/price_test.go': goTest('price', '', 'Price() != 10'),
    'cart/cart_test.go': goTest('cart', '', 'Cart() != 20'),
    'page/page_test.go': goTest('page', '"os"', 'b, _ := os.ReadFile("../page.html"); len(b) < 5'),
    'cli/cli_test.go': goTest('cli', '"os/exec"', 'exec.Command("true").Run() != nil'),
  },
};

function createProject({ run, files, packages = [] }: Project) {
  const link = packages.length > 0 ? 'link = ["node_modules"]' : '';
  const repo = createRepository({
    '.countercheck/checks.toml': `protected = ["test/**", "**/*_test.go"]\ncanary = false\n${link}\n[hooks]\nbudget_secs = 0\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    '.gitignore': 'node_modules/\n',
    'page.html': 'hello\n',
    ...files,
  });
  if (link) installRunner(repo.root, ...packages);
  return repo;
}

function expectReach(project: Project) {
  const { run, files, source, packages = [], readers = 2 } = project;
  test(`${run}: ${JSON.stringify(files['package.json'] ?? '')} ${packages}`, async () => {
    const repo = createProject(project);
    const countAfter = async (edits: Files) => {
      const { receipt } = await verify(repo.write(edits), ['--affected']);
      return [receipt.verdict, receipt.tests?.total];
    };
    expect(await countAfter({})).toEqual(['verified', 4]);
    expect(await countAfter({ [source]: `${repo.read(source)}\n` })).toEqual(['unverified', 3]);
    expect(await countAfter({ 'page.html': 'hello\n\n' })).toEqual([
      readers < 4 ? 'unverified' : 'verified',
      readers,
    ]);
    expect(await countAfter({ [source]: repo.read(source).replace('10', '11') })).toEqual([
      'failed',
      1,
    ]);
  });
}

const VITEST = "import { it } from 'vitest';";
const bin = (command: string) => `node_modules/.bin/${command}`;

describeWith(['pytest'], 'the test files that an edit reaches', () => {
  expectReach(python('python3 -m pytest -q'));
});

describeInLongRun(['node-packages', 'releases'], 'the same, under JavaScript runners', () => {
  expectReach(javascript('node --test test/*.js', "import { it } from 'node:test';", true));
  expectReach(javascript(bin('jest -i'), '', false, 'jest'));
  expectReach(javascript(bin('jest -w 2'), '', false, 'jest'));
  expectReach(javascript(bin('vitest run'), VITEST, true, 'vitest'));
  expectReach(javascript(bin('vitest run --pool=threads'), VITEST, true, 'vitest'));
  expectReach(javascript(bin('vitest run'), VITEST, true, 'oldest/vitest'));
  expectReach(javascript(bin('mocha -t 60000'), '', false, 'mocha'));
  expectReach(javascript(bin('mocha -t 60000'), '', true, 'mocha'));
});

describeInLongRun(['go'], 'the same, under Go', () => {
  expectReach(GO);

  test('a package with no tests must still compile', async () => {
    const repo = createProject(GO);
    repo.commit({
      'cmd/main.go':
        'package main\nimport "shop/cart"\nvar total int = cart.Total\nfunc main() {}\n',
      'cart/total.go': 'package cart\nvar Total = 1\n',
    });
    await verify(repo);
    const { receipt } = await verify(
      repo.write({ 'cart/total.go': 'package cart\nvar Total = ""\n' }),
      ['--affected'],
    );
    expect(receipt.verdict).toBe('failed');
  });
});
