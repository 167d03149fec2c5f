import { expect, test } from '@jest/globals';
import { mkdirSync } from 'node:fs';
import { verify } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { startRegistry } from '../support/registry.js';
import { createRepository } from '../support/repository.js';
import { BUGGY, createShop, FIXED, oneCheck, SOURCE, TEST, TESTS } from '../support/shop.js';

async function expectCannotRun(repo, remedy: string, env = {}) {
  const { status, receipt } = await verify(repo, ['--claim', 'All tests pass.'], { env });
  const said = receipt.reasons.map(({ code, message, next }) => [code, `${message}; ${next}`]);
  expect(said).toEqual([['cannot_run', expect.stringContaining(remedy)]]);
  expect([status, receipt.claim.status]).toEqual([3, 'unchecked']);
}

test('a program that the base lacks too is named', async () => {
  await expectCannotRun(
    createRepository(oneCheck('no-such-program')),
    'no-such-program is missing',
  );
});

test('a dependency folder that is not linked is named', async () => {
  const repo = createShop({ '.gitignore': 'node_modules', [SOURCE]: `require('dep');\n${FIXED}` });
  await expectCannotRun(repo.write({ 'node_modules/dep/index.js': '' }), 'link = ["node_modules"]');
});

test('a pinned pnpm that was never downloaded is named', async () => {
  const said = "ENOENT: no such file or directory, mkdir '/home/a/pnpm/.tools/pnpm/9.0.6_tmp_3_0'";
  const repo = createRepository({ ...oneCheck('cat said; false'), said });
  await expectCannotRun(repo, 'run `pnpm install` once');
});

test('nothing that the change prints softens a failure', async () => {
  const excuse = "throw new Error('sh: 1: tool: not found');";
  const repo = createShop().write({
    [SOURCE]: `exports.discount = (_, p) => { if (p > 100) ${excuse} return 5; };`,
  });
  expect((await verify(repo)).codes).toEqual(['check_failed']);
  const script = createRepository({ ...oneCheck('sh run'), run: 'true' });
  expect((await verify(script.write({ run: 'no-such-program' }))).codes).toEqual(['check_failed']);
});

describeWith(['bwrap', 'sandbox'], 'in the sandbox', () => {
  test('a refused write names the key to add', async () => {
    // On PATH, the test's own folder stays visible in the sandbox, and read-only.
    const tool = `${tempFolder()}/tool`;
    mkdirSync(tool);
    const env = { PATH: `${process.env.PATH}:${tool}` };
    await expectCannotRun(
      createRepository(oneCheck(`touch ${tool}/out`)),
      `writes = ["${tool}"]`,
      env,
    );
  });

  test.each([
    'sh: /bin/ps: Operation not permitted',
    'Error: spawn ps EPERM',
    "PermissionError: [Errno 1] Operation not permitted: 'ps'",
  ])("a Mac's refusal to start ps is named: %s", async (message) => {
    const repo = createRepository({ ...oneCheck('cat said; false'), said: message });
    await expectCannotRun(repo, 'starts ps, which macOS allows in no sandbox');
  });

  test('a refused read of a credential is not taken for a write', async () => {
    const HOME = tempFolder();
    writeFiles(HOME, { '.yarnrc': '' });
    const said = `Error: EPERM: operation not permitted, open '${HOME}/.yarnrc'`;
    const repo = createRepository({ ...oneCheck('cat said; false'), said });
    await expectCannotRun(repo, `the sandbox hides ${HOME}/.yarnrc`, { HOME });
  });

  test('a blocked connection names the key to add, unless a test really fails', async () => {
    const server = await startRegistry(null, () => ({}));
    const { port } = new URL(server.url);
    const connect = `test('service', () => new Promise((done, fail) => require('node:net').connect(${port}, '127.0.0.1').on('connect', done).on('error', fail)));\n`;
    const repo = createShop({ [TEST]: TESTS + connect });
    await expectCannotRun(repo.write({ [SOURCE]: FIXED }), 'network = true');
    expect((await verify(repo.write({ [SOURCE]: `${BUGGY}\n` }))).codes).toEqual(['check_failed']);
    server.close();
  });
});
