import { expect, test } from '@jest/globals';
import { verify } from '../../support/cli.js';
import { type Files, tempFolder } from '../../support/folders.js';
import { installRunner } from '../../support/node-packages.js';
import { describeInLongRun } from '../../support/programs.js';
import { createRepository } from '../../support/repository.js';

// In each project one test plainly uses the edited file and goes on passing. Another breaks, and uses
// that file in a way that is easy to miss.
function createProject(run: string, files: Files, runner?: string) {
  const link = runner ? 'link = ["node_modules"]' : '';
  const repo = createRepository({
    '.countercheck/checks.toml': `protected = ["test/**"]\ncanary = false\n${link}\n[hooks]\nbudget_secs = 0\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
    '.gitignore': 'node_modules/\nbuilt/\n',
    ...files,
  });
  if (runner) installRunner(repo.root, runner);
  return repo;
}

async function verdictAfter(repo: ReturnType<typeof createProject>, edits: Files) {
  expect((await verify(repo, ['--proof', 'none'])).receipt.verdict).toBe('verified');
  return (await verify(repo.write(edits), ['--affected'])).receipt.verdict;
}

const PYTEST = 'python3 -m pytest -q';
const pytestOf = (head: string, condition: string) =>
  `${head}\n\ndef test_it():\n    assert ${condition}\n`;
const PRICE = {
  'price.py': 'VALUE = 1\n',
  'test/test_a.py': pytestOf('import price', 'price.VALUE'),
};
const DEARER = { 'price.py': 'VALUE = 2\n' };
const WITH_LIBRARY = `PYTHONPATH=site-packages ${PYTEST}`;

describeInLongRun(['sandbox', 'pytest'], 'an edit reaches a pytest test', () => {
  test('that is served a template which a library kept from another', async () => {
    const repo = createProject(WITH_LIBRARY, {
      'site-packages/engine.py':
        'import functools\n\n@functools.lru_cache()\ndef render(name):\n    return open(name).read()\n',
      'page.html': 'hello',
      'test/test_a.py': pytestOf('import engine', 'engine.render("page.html")'),
      'test/test_b.py': pytestOf('import engine', 'engine.render("page.html") == "hello"'),
    });
    expect(await verdictAfter(repo, { 'page.html': 'bye' })).toBe('failed');
  });

  test('for which a library imports a module by its name', async () => {
    const repo = createProject(WITH_LIBRARY, {
      ...PRICE,
      'site-packages/commands.py':
        'from importlib import import_module\n\ndef call(name):\n    return import_module(name).VALUE\n',
      'test/test_b.py': pytestOf('import commands', 'commands.call("price") == 1'),
    });
    expect(await verdictAfter(repo, DEARER)).toBe('failed');
  });

  test("that asks another process's server, after a socket of its own was bound", async () => {
    const repo = createProject(`python3 serve.py && ${PYTEST}`, {
      ...PRICE,
      'serve.py':
        'import os, price, socket\n\nserver = socket.create_server(("127.0.0.1", 8123))\nwhile not os.fork():\n    server.accept()[0].send(bytes([price.VALUE]))\n',
      'test/test_b.py': pytestOf(
        'import socket\n\nown = socket.create_server(("127.0.0.1", 0))',
        'socket.create_connection(("127.0.0.1", 8123)).recv(1)[0] == 1',
      ),
    });
    expect(await verdictAfter(repo, DEARER)).toBe('failed');
  });

  test('that starts a process, though the edited file holds doctests', async () => {
    const repo = createProject(`${PYTEST} --doctest-modules`, {
      'price.py': '"""\n>>> VALUE > 0\nTrue\n"""\nVALUE = 1\n',
      'test/test_b.py': pytestOf('import os', 'os.system("grep -q \'= 1\' price.py") == 0'),
    });
    const edit = { 'price.py': repo.read('price.py').replace('1', '2') };
    expect(await verdictAfter(repo, edit)).toBe('failed');
  });

  test("whose version on the base uses the file, though the change's no longer does", async () => {
    const repo = createProject(PYTEST, {
      ...PRICE,
      'test/test_b.py': pytestOf('import price', 'price.VALUE == 1'),
    });
    repo.write({ 'test/test_b.py': pytestOf('', 'len("a") == 1') });
    expect(await verdictAfter(repo, DEARER)).toBe('failed');
  });

  test('but not one that asks only a server of its own', async () => {
    const repo = createProject(PYTEST, {
      ...PRICE,
      'test/test_b.py': pytestOf(
        'import socket\n\nown = socket.create_server(("127.0.0.1", 0))',
        'socket.create_connection(own.getsockname())',
      ),
    });
    expect(await verdictAfter(repo, DEARER)).toBe('unverified');
  });
});

describeInLongRun(['sandbox'], 'an edit reaches a later check', () => {
  test('that reads what an earlier one built from it outside the copy', async () => {
    const out = tempFolder();
    const check = (name: string, run: string) =>
      `[[check]]\nname = "${name}"\nrun = "${run}"\nwrites = ["${out}"]\n`;
    const checks = [check('build', `cp app.in ${out}/app`), check('app', `cmp ${out}/app wanted`)];
    const repo = createRepository({
      '.countercheck/checks.toml': `canary = false\n[hooks]\nbudget_secs = 0\n${checks.join('')}`,
      'app.in': 'good\n',
      wanted: 'good\n',
    });
    expect(await verdictAfter(repo, { 'app.in': 'bad\n' })).toBe('failed');
  });
});

const itOf = (body: string) => `const assert = require('node:assert');\nit('holds', ${body});\n`;
const JS_PRICE = {
  'package.json': '{}',
  'price.js': 'module.exports = 1;\n',
  'test/a.test.js': itOf("() => assert(require('../price.js'))"),
};
const JS_DEARER = { 'price.js': 'module.exports = 2;\n' };
const MOCHA = 'node_modules/.bin/mocha --exit -t 60000';
const asking = (port: string) =>
  itOf(`async () => {
    const net = require('node:net');
    const own = net.createServer((socket) => socket.end('1')).listen(0);
    const [answer] = await require('node:events').once(net.connect(${port}), 'data');
    assert.equal(String(answer), '1');
  }`);

describeInLongRun(['sandbox', 'node-packages'], 'an edit reaches a JavaScript test', () => {
  test('that is served a template which a library kept from another', async () => {
    const render = "require('engine')('page.html')";
    const files = {
      'package.json': '{}',
      'page.html': 'hello',
      'test/a.test.js': itOf(`() => assert(${render})`),
      'test/b.test.js': itOf(`() => assert.equal(${render}, 'hello')`),
    };
    const repo = createProject(MOCHA, files, 'mocha').write({
      'node_modules/engine/index.js':
        "let kept;\nmodule.exports = (name) => (kept ??= require('node:fs').readFileSync(name, 'utf8'));\n",
    });
    expect(await verdictAfter(repo, { 'page.html': 'bye' })).toBe('failed');
  });

  test("that asks another process's server, beside one of its own", async () => {
    const files = {
      ...JS_PRICE,
      'serve.js':
        "require('node:net').createServer((socket) => socket.end(`${require('./price.js')}`)).listen(8123, () => require('node:fs').mkdirSync('built'));\n",
      'test/b.test.js': asking('8123'),
    };
    const run = `node serve.js & until test -d built; do sleep 0.1; done; ${MOCHA}`;
    expect(await verdictAfter(createProject(run, files, 'mocha'), JS_DEARER)).toBe('failed');
  });

  test('but not one that asks only a server of its own', async () => {
    const files = { ...JS_PRICE, 'test/b.test.js': asking('own.address().port') };
    expect(await verdictAfter(createProject(MOCHA, files, 'mocha'), JS_DEARER)).toBe('unverified');
  });

  test('that has Node itself load a build under Vitest', async () => {
    const testOf = (from: string, matcher: string) =>
      `import { expect, it } from 'vitest';\nimport price from '${from}';\nit('holds', () => expect(price).${matcher});\n`;
    const files = {
      'package.json': '{"type": "module"}',
      'vitest.config.js':
        'export default { test: { server: { deps: { external: [/built/] } } } };\n',
      'price.js': 'export default 1;\n',
      'test/a.test.js': testOf('../price.js', 'toBeTruthy()'),
      'test/b.test.js': testOf('../built/price.js', 'toBe(1)'),
    };
    const run = 'mkdir built && cp price.js built && node_modules/.bin/vitest run';
    const repo = createProject(run, files, 'vitest');
    expect(await verdictAfter(repo, { 'price.js': 'export default 2;\n' })).toBe('failed');
  });

  test('that is new, and the first file with its extension', async () => {
    const repo = createProject(MOCHA, JS_PRICE, 'mocha');
    const added = { 'test/b.test.cjs': itOf("() => assert.equal(require('../price.js'), 2)") };
    expect(await verdictAfter(repo, added)).toBe('failed');
  });
});

describeInLongRun(['sandbox', 'go'], 'an edit reaches a Go test', () => {
  test('that asks a server which the command started', async () => {
    const run = 'go run ./serve & until test -d built; do sleep 0.1; done; go test ./...';
    const repo = createProject(run, {
      'go.mod': 'module shop\n\ngo 1.19\n',
      'price/price.go': 'package price\nconst Status = 200\n',
      'price/price_test.go':
        'package price\nimport "testing"\nfunc TestIt(t *testing.T) { if Status == 0 { t.Fail() } }\n',
      'serve/main.go': `package main
import ("net"; "net/http"; "os"; "shop/price")
func main() {
  socket, _ := net.Listen("tcp", "127.0.0.1:8123")
  os.Mkdir("built", 0o755)
  http.Serve(socket, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(price.Status) }))
}
`,
      'test/api_test.go': `package api
import ("net/http"; "testing")
func TestIt(t *testing.T) { if got, _ := http.Get("http://127.0.0.1:8123"); got.StatusCode != 200 { t.Fail() } }
`,
    });
    const edit = { 'price/price.go': 'package price\nconst Status = 500\n' };
    expect(await verdictAfter(repo, edit)).toBe('failed');
  });
});

describeInLongRun(['sandbox', 'pytest'], 'a new pytest test', () => {
  test('is not blamed for needing what another file has done', async () => {
    const repo = createProject(PYTEST, {
      'seen.py': 'NAMES = []\n',
      'test/test_a.py': pytestOf('import seen', 'not seen.NAMES.append("a")'),
    });
    const added = { 'test/test_b.py': pytestOf('import seen', 'seen.NAMES == ["a"]') };
    expect(await verdictAfter(repo, added)).toBe('verified');
  });
});
