import { expect, test } from '@jest/globals';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { DIST, start, userEnv } from '../support/cli.js';
import { PROJECT, tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const manifest = readFileSync(`${PROJECT}/package.json`, 'utf8');

test('no bundle has a module that the bundler failed to find', () => {
  const files = readdirSync(DIST, { recursive: true })
    .map(String)
    .filter((name) => name.endsWith('.js'));
  const broken = /webpackMissingModule|eval\("require"\)/;
  expect(files).toEqual(expect.arrayContaining(['cli/index.js', 'action/index.js']));
  expect(files.filter((name) => broken.test(readFileSync(`${DIST}/${name}`, 'utf8')))).toEqual([]);
});

test.each([
  ['npm pack', (source) => `${source.root}/${source.sh('npm pack --silent')}`],
  ['a git URL', (source) => `git+file://${source.root}`],
])('installed from %s, the CLI runs verify', async (_, publish) => {
  const source = createRepository({ 'package.json': manifest });
  cpSync(DIST, `${source.root}/dist`, { recursive: true });
  source.commit();
  const repo = createRepository(oneCheck('true'));
  const prefix = tempFolder();
  repo.sh(
    `npm install --offline --no-audit --cache ${prefix}/cache --prefix ${prefix} ${publish(source)}`,
  );

  const run = (arg: string) =>
    start([`${prefix}/node_modules/.bin/countercheck`, arg], { cwd: repo.root, env: userEnv(repo) })
      .done;
  expect(await run('verify')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('VERIFIED'),
  });
  expect((await run('--version')).stdout.trim()).toBe(JSON.parse(manifest).version);
});
