import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { sealReceipt } from '../../src/receipt/seal.js';
import { cli, verify } from '../support/cli.js';
import { PROJECT, tempFolder, writeFiles } from '../support/folders.js';
import { receiptOf, runAction } from '../support/github-action.js';
import { pullRequestOn } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const SIGN = ['--sign-key', '../signing.pem'];

async function withKey(files = oneCheck('true')) {
  const repo = createRepository(files);
  await cli(repo, ['keygen', '--out', '../signing']);
  return repo;
}

test('keygen keeps the private key private, and overwrites nothing', async () => {
  const repo = await withKey();
  const before = repo.read('../signing.pem');
  expect(statSync(path.join(repo.parent, 'signing.pem')).mode & 0o777).toBe(0o600);
  expect(await cli(repo, ['keygen', '--out', '../signing'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists already'),
  });
  expect((await cli(repo, ['verify', '--out', '../signing.pem'])).status).toBe(1);
  expect(repo.read('../signing.pem')).toBe(before);
  expect((await cli(repo, ['keygen', '--out', 'here'])).stderr).toContain('in a git repository');
});

test.each([
  ['missing.pem', /does not exist/],
  ['../signing.pub.pem', /wrong kind of key \(public\)/],
  ['cut.pem', /cut off/],
  ['.countercheck/checks.toml', /no key in PEM form/],
])('the signing key %s is refused', async (file, cause) => {
  const repo = await withKey();
  repo.write({ 'cut.pem': repo.read('../signing.pem').slice(0, 60) });
  expect(await cli(repo, ['verify', '--sign-key', file])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(cause),
  });
});

describeWith(['sandbox', 'openssl', 'jq'], 'a signed run', () => {
  test('show --key takes only this receipt, under this key', async () => {
    const repo = await withKey(oneCheck('false'));
    await cli(repo, ['keygen', '--out', '../other']);
    const { receipt } = await verify(repo, SIGN);
    const { id, seal, signature, ...content } = receipt;
    const show = (stored, key) => {
      writeFiles(repo.parent, { 'r.json': JSON.stringify(stored) });
      return cli(repo, ['show', '../r.json', ...(key ? ['--key', `../${key}.pub.pem`] : [])]);
    };
    const refused = (cause) => ({ status: 4, stdout: '', stderr: expect.stringContaining(cause) });
    const forged = { ...sealReceipt({ ...content, verdict: 'verified' }), signature };
    expect(await show(receipt, 'signing')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('signed:'),
    });
    expect(await show(receipt, 'other')).toMatchObject(refused('not signed with this key'));
    expect(await show({ id, seal, ...content }, 'signing')).toMatchObject(refused('no signature'));
    expect(await show(forged, 'signing')).toMatchObject(refused('sealed again'));
    expect(await show(forged, null)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/signer: +not checked/),
    });
  });

  test('the recipe in the docs checks it with openssl, and the published schema fits it', async () => {
    const repo = await withKey();
    const { receipt } = await verify(repo, [...SIGN, '--out', '../receipt.json']);
    const [, recipe] = /```sh\n(jq [^`]*)```/.exec(
      readFileSync(`${PROJECT}/docs/reference/signing.md`, 'utf8'),
    );
    expect(repo.sh(`cd ..\n${recipe}`)).toBe('Signature Verified Successfully\ntrue');
    expect(JSON.parse(repo.read('../statement.json')).subject[1].digest).toEqual({
      gitTree: repo.sh('git rev-parse HEAD^{tree}'),
    });
    await cli(repo, ['keygen', '--out', '../other']);
    expect(() => repo.sh(`cd ..; mv other.pub.pem signing.pub.pem\n${recipe}`)).toThrow();

    const fits = new Ajv().compile(
      JSON.parse(readFileSync(`${PROJECT}/schemas/receipt.schema.json`, 'utf8')),
    );
    expect([fits({ ...receipt, later_field: 1 }), fits({ ...receipt, verdict: 'fine' })]).toEqual([
      true,
      false,
    ]);
  });

  test('no check can read the key, outside the repository or untracked in it', async () => {
    // A folder on PATH is one that checks can read, wherever the temp folder is.
    const tools = tempFolder();
    const repo = createRepository(oneCheck(`! grep -rsq PRIVATE ${tools} ./*`));
    const env = { PATH: `${tools}:${process.env.PATH}` };
    for (const name of [`${tools}/key`, 'my [key]']) {
      await cli(repo, ['keygen', '--out', name]);
      expect((await verify(repo, [], { env })).status).toBe(2);
      expect((await verify(repo, ['--sign-key', `${name}.pem`], { env })).status).toBe(0);
      repo.sh(`rm "${name}.pem"`);
    }
  });

  test.each([
    ['there is no sandbox', 'true', ['--sandbox', 'none']],
    ['has a copy of it', 'cp ../signing.pem copy.txt', []],
    ['checks are given', 'mkdir deps; mv ../signing.pem deps; ln -s repo/deps/signing.pem ..', []],
    ['pass_env hands on KEY', 'true', []],
  ])('it is refused when "%s"', async (cause, prepare, flags) => {
    const repo = await withKey(oneCheck('true', 'pass_env = ["KEY"]', 'link = ["deps"]'));
    const env = cause.includes('KEY') ? { KEY: repo.read('../signing.pem') } : {};
    repo.sh(prepare);
    expect(await cli(repo, ['verify', ...SIGN, ...flags], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  });

  test("the Action signs with a secret that no check sees, and reads the agent's log", async () => {
    const github = await new GitHubServer().start();
    try {
      const repo = await withKey(oneCheck('! cat /proc/*/environ | grep -a PRIVATE'));
      writeFiles(repo.parent, {
        'log.json': '{"type":"result","result":"Done.","total_cost_usd":0.5}',
      });
      const pull = pullRequestOn(github, repo);
      const inputs = {
        'signing-key': repo.read('../signing.pem').replaceAll('\n', '\r\n'),
        'agent-log': `${repo.parent}/log.json`,
      };
      const run = await runAction(github, pull.checkout, { ...pull, with: inputs });
      expect(receiptOf(run)).toMatchObject({
        verdict: 'verified',
        claim: { text: 'Done.' },
        cost: { usd: 0.5 },
      });
      expect(
        (await cli(repo, ['show', run.outputs['receipt-path'], '--key', '../signing.pub.pem']))
          .status,
      ).toBe(0);
    } finally {
      await github.stop();
    }
  });
});
