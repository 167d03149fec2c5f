import { expect, test } from '@jest/globals';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DIST, start, userEnv } from '../support/cli.js';
import { PROJECT, tempFolder } from '../support/folders.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

const manifest = readFileSync(`${PROJECT}/package.json`, 'utf8');

test('no bundle has a module that the bundler failed to find', () => {
  const files = readdirSync(DIST, { recursive: true })
    .map(String)
    .filter((name) => /\.c?js$/.test(name));
  const broken = /webpackMissingModule|eval\("require"\)/;
  expect(files).toEqual(
    expect.arrayContaining(['cli/index.js', 'action/index.js', 'parsers/index.cjs']),
  );
  expect(files.filter((name) => broken.test(readFileSync(`${DIST}/${name}`, 'utf8')))).toEqual([]);
});

test('the CLI holds none of the parsers that it loads on demand', () => {
  const parsers = Object.keys(createRequire(import.meta.url)(`${DIST}/parsers/index.cjs`));
  const bundledIn = (folder: string) => {
    const lines = readFileSync(`${DIST}/${folder}/licenses.txt`, 'utf8').split('\n');
    return parsers.filter((name) => lines.includes(name));
  };

  expect(bundledIn('parsers')).toEqual(parsers);
  expect(bundledIn('cli')).toEqual([]);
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
  // From release 12 npm refuses git sources, unless the README's flags allow them.
  const flags = /npm install --global (.*?)git\+/.exec(readFileSync('README.md', 'utf8'))![1];
  repo.sh(
    `npm_config_allow_git=none npm install ${flags}--offline --no-audit --cache ${prefix}/cache --prefix ${prefix} ${publish(source)}`,
  );

  const run = (...args: string[]) =>
    start([`${prefix}/node_modules/.bin/countercheck`, ...args], {
      cwd: repo.root,
      env: userEnv(repo),
    }).done;
  // Reading a claim loads the bundle of parsers.
  expect(await run('verify', '--claim', 'All tests pass.')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('VERIFIED'),
  });
  expect((await run('--version')).stdout.trim()).toBe(JSON.parse(manifest).version);
});
