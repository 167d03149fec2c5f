import { expect, test } from '@jest/globals';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { findObstacle } from '../../src/execute/obstacles.js';
import { outlineTests } from '../../src/languages/parse.js';
import { verify } from '../support/cli.js';
import { createNodeProject } from '../support/node-packages.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const WRONG = { 'half.js': 'module.exports = (n) => n / 3;\n' };
const RIGHT = { 'half.js': 'module.exports = (n) => n / 2;\n' };
const HEAD = `const { expect, test } = require('@playwright/test');\n`;

const playwright = (config: object, spec: string, more = {}, run = 'playwright test') =>
  createNodeProject(
    run,
    {
      ...WRONG,
      'playwright.config.js': `module.exports = ${JSON.stringify({ workers: 1, ...config })};\n`,
      'test/half.spec.js': HEAD + spec,
      ...more,
    },
    '@playwright/test',
  );

describeWith(['npm', 'node-packages'], 'Playwright', () => {
  test("shows each test under its project, beside the project's own reporter", async () => {
    const projects = [
      { name: 'log in', testMatch: '*.setup.js' },
      { name: 'wide', dependencies: ['log in'] },
    ];
    const spec = `test('second attempt', () => expect(test.info().retry).toBe(1));
test.fail('known bug', () => expect(1).toBe(2));
test.describe.serial('half', () => {
  test('of four', () => expect(require('../half.js')(4)).toBe(2));
  test('of zero', () => expect(require('../half.js')(0)).toBe(0));
});
`;
    const setUp = { 'test/auth.setup.js': `${HEAD}test('logs in', () => {});\n` };
    const repo = playwright({ projects, retries: 1, reporter: 'list' }, spec, setUp);
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt).toMatchObject({ reasons: [], verdict: 'verified' });
    expect(receipt.tests).toMatchObject({
      passed: 4,
      skipped: 1,
      fixed: ['test/half.spec.js > half > of four [wide]'],
      flaky: ['test/half.spec.js > second attempt [wide]'],
    });
    expect(receipt.checks[0].output_tail).toContain('[log in] › test/auth.setup.js');
    expect(receipt.canaries).toMatchObject([{ status: 'caught' }]);
    const canary = receipt.checks.find(({ stage }) => stage === 'canary');
    expect(canary.output_tail).toContain('[log in]');
  });

  test('names the command that installs a missing browser, also for the first test that needs one', async () => {
    const repo = playwright({}, `test('plain', () => {});\n`);
    repo.write({ 'test/page.spec.js': `${HEAD}test('page', async ({ page }) => {});\n` });
    const env = { PLAYWRIGHT_BROWSERS_PATH: `${repo.root}/test` };
    const { receipt, codes } = await verify(repo, [], { env });

    expect([receipt.verdict, ...codes]).toEqual(['unverified', 'cannot_run']);
    expect(JSON.stringify(receipt.reasons)).toContain('npx playwright install');
  });

  test('reuses a server that the check started, and never another', async () => {
    const server = createServer((_, response) => response.end('2')).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const url = `http://127.0.0.1:${port}`;
    const repo = playwright(
      { webServer: { command: 'false', url, reuseExistingServer: true } },
      `test('four', async () => expect(await (await fetch('${url}')).text()).toBe('2'));\n`,
      {
        '.countercheck/checks.toml': `protected = ["test/**"]\nlink = ["node_modules"]\ncanary = false
[[check]]\nname = "tests"\nrun = "node serve.js"\nnetwork = true\n`,
        'serve.js': `const test = () => require('child_process')
  .spawn('node_modules/.bin/playwright', ['test'], { stdio: 'inherit' }).on('exit', process.exit);
require('http').createServer((_, response) => response.end(String(require('./half.js')(4))))
  .on('error', test).listen(${port}, '127.0.0.1', test);\n`,
      },
    );
    const beside = await verify(repo.write({ 'half.js': 'module.exports = (n) => n;\n' })).finally(
      () => server.close(),
    );

    expect(beside.codes).toEqual(['cannot_run']);
    expect(beside.receipt.reasons[0].message).toContain('another server has the port');
    expect((await verify(repo.write(RIGHT))).receipt.verdict).toBe('verified');
  });

  test("takes a condition in `test.skip` for its test's own, and for no new test", async () => {
    const spec = `${HEAD}test('a', ({ browserName }) => { test.skip(browserName === 'webkit', 'no'); });
test.fixme('b', () => {});\ntest.describe.parallel('c', () => { test('d', () => {}); });\n`;
    const outline = await outlineTests('a.spec.js', spec);

    expect(outline?.tests).toMatchObject([
      { name: 'a', skip: expect.anything() },
      { name: 'b', skip: expect.anything() },
      { name: 'd', suites: ['c'], skip: null },
    ]);
  });
});

// The launcher starts the program as Cypress's does, and the program writes the results of `cypress.run()`.
const CYPRESS = {
  'tools/cypress': `const args = ['tools/program.js', '--run-project', process.cwd(), ...process.argv.slice(3)];
require('child_process').spawn(process.execPath, args, { stdio: 'inherit' }).on('close', process.exit);\n`,
  'tools/program.js': `const option = (name) => process.argv.includes(name) && process.argv[process.argv.indexOf(name) + 1];
const specs = option('--spec') || ['a', 'half'].map((name) => require.resolve(\`../test/\${name}.cy.js\`)).join();
const runs = specs.split(',').map((absolute) => {
  const tests = [];
  global.it = (title, body) => {
    const test = { title: [title], state: body ? 'passed' : 'pending', attempts: [{}] };
    try { body?.(); } catch (error) { Object.assign(test, { state: 'failed', displayError: error.stack }); }
    tests.push(test);
  };
  require(absolute);
  console.log('Running:', absolute);
  return { spec: { absolute }, tests };
});
require('fs').writeFileSync(option('--output-path'), JSON.stringify({ runs }));
process.exit(runs.flatMap(({ tests }) => tests).filter(({ state }) => state === 'failed').length);\n`,
  'test/a.cy.js': `it('later');\n`,
  'test/half.cy.js': `it('four', () => require('assert').equal(require('../half.js')(4), 2));\n`,
};

describeWith(['npm'], 'a stand-in for Cypress', () => {
  test('shows each outcome, and catches a canary in one spec', async () => {
    const repo = createNodeProject('node tools/cypress run', { ...WRONG, ...CYPRESS });
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt).toMatchObject({
      verdict: 'verified',
      tests: { runners: ['cypress'], passed: 1, skipped: 1, fixed: ['test/half.cy.js > four'] },
      canaries: [{ status: 'caught' }],
    });
    const canary = receipt.checks.find(({ stage }) => stage === 'canary');
    expect(canary.output_tail).not.toContain('a.cy.js');
  });

  test("runs no spec outside a command's own list", async () => {
    const run = ['a', 'half'].map(
      (name) => `node tools/cypress run --spec $PWD/test/${name}.cy.js`,
    );
    const repo = createNodeProject(run.join(' && '), { ...WRONG, ...CYPRESS });
    const { receipt } = await verify(repo.write(RIGHT));

    expect(receipt).toMatchObject({ verdict: 'verified', canaries: [{ status: 'caught' }] });
    const canary = receipt.checks.find(({ stage }) => stage === 'canary');
    expect(canary.output_tail).toMatch(/Running: \S+a\.cy\.js\n/);
  });
});

test("a set-up can add a browser, and the checks find it beside the user's own", async () => {
  const browsers = createRepository({ 'chromium-1/INSTALLATION_COMPLETE': '' }).root;
  const repo = createRepository({
    '.countercheck/checks.toml': `[[setup]]\nrun = "mkdir $PLAYWRIGHT_BROWSERS_PATH/firefox-2"
[[check]]\nname = "tests"\nrun = "cd $PLAYWRIGHT_BROWSERS_PATH && ls firefox-2 chromium-1/INSTALLATION_COMPLETE"\n`,
  });
  const env = { PLAYWRIGHT_BROWSERS_PATH: browsers };
  const { receipt } = await verify(repo.write({ 'a.txt': 'a' }), [], { env });

  expect(receipt).toMatchObject({ reasons: [], verdict: 'verified' });
  expect(existsSync(`${browsers}/firefox-2`)).toBe(false);
});

test.each([
  ['sandbox initialization failed: Operation not permitted', '--no-sandbox'],
  ['SeatbeltExecServer: Failed to initialize sandbox: -1 Operation not permitted', '--no-sandbox'],
  ["BrowserType.launch: Executable doesn't exist at /a/chrome", 'playwright install'],
  ['spawn /a/.cache/Cypress/15.21.2/Cypress/Cypress ENOENT', 'cypress install'],
])('"%s" has a remedy', (output, remedy) => {
  const check = { env: {}, pass_env: [], network: false };

  expect(findObstacle(output, check, {} as never)?.remedy).toContain(remedy);
});
