import { describe, expect, jest, test } from '@jest/globals';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cachedBuild, restoreBuild, saveBuild } from '../../src/workspace/build-cache.js';
import { tempFolder, writeFiles } from '../support/folders.js';

test('a saved build takes nothing that a link in the copy leads to', () => {
  const [root, outside, build] = [tempFolder(), tempFolder(), tempFolder()];
  fs.writeFileSync(`${outside}/secret`, 'secret');
  fs.mkdirSync(`${root}/target`);
  fs.writeFileSync(`${root}/target/built`, 'built');
  fs.symlinkSync(outside, `${root}/target/deps`);
  fs.symlinkSync(outside, `${root}/cache`);

  saveBuild({ root, buildCache: `${root}/cache` }, ['target/built', 'target/deps/secret'], build);

  expect(fs.readdirSync(`${build}/files/target`)).toEqual(['built']);
  expect(fs.existsSync(`${build}/cache`)).toBe(false);
  expect(fs.readdirSync(outside)).toEqual(['secret']);
});

describe('a cached build', () => {
  const FILES = { 'cache/a': 'standard library', 'copy/target/deps/lib': 'compiled crate' };
  const copyIn = (top: string) => ({ root: `${top}/copy`, buildCache: `${top}/cache` });

  function openCache() {
    const source: any = { host: { cacheDir: tempFolder() }, repository: { root: '/repo' } };
    const make = jest.fn(async () => {
      const [top, build] = [tempFolder(), tempFolder()];
      writeFiles(top, FILES);
      saveBuild(copyIn(top), ['target/deps/lib'], build);
      return build;
    });
    return { make, get: () => cachedBuild(source, 'key', make) };
  }

  async function restoredFrom(build: string) {
    const top = tempFolder();
    for (const folder of Object.values(copyIn(top))) fs.mkdirSync(folder);
    await restoreBuild(build, copyIn(top), process.platform);
    const files = fs.readdirSync(top, { recursive: true, encoding: 'utf8' });
    return Object.fromEntries(
      files
        .filter((name) => fs.statSync(`${top}/${name}`).isFile())
        .map((name) => [name, fs.readFileSync(`${top}/${name}`, 'utf8')]),
    );
  }

  function overwrite(file: string) {
    const { atime, mtimeMs, size } = fs.statSync(file);
    fs.writeFileSync(file, Buffer.alloc(size));
    fs.utimesSync(file, atime, mtimeMs / 1000);
  }

  const LIB = 'files/target/deps/lib';
  const DAMAGES: [string, (build: string) => void][] = [
    ['a file is cut short', (build) => fs.truncateSync(`${build}/${LIB}`, 3)],
    ['a file keeps only its size and time', (build) => overwrite(`${build}/cache/a`)],
    ['a file is deleted', (build) => fs.rmSync(`${build}/${LIB}`)],
    ['a file is added', (build) => fs.writeFileSync(`${build}/cache/b`, '')],
    ['a file loses its mode', (build) => fs.chmodSync(`${build}/${LIB}`, 0)],
    ['a file is dated back', (build) => fs.utimesSync(`${build}/${LIB}`, 1, 1)],
    ['a folder is deleted', (build) => fs.rmSync(`${build}/cache`, { recursive: true })],
    ['its record is cut short', (build) => fs.truncateSync(`${build}/record`, 70)],
  ];

  test.each(DAMAGES)('is not restored, and is built again once, if %s', async (_, damage) => {
    const { make, get } = openCache();
    const build = await get();
    await sleep(20);
    damage(build);

    expect(await restoredFrom(build)).toEqual({});
    expect(await restoredFrom(await get())).toEqual(FILES);
    await get();
    expect(make).toHaveBeenCalledTimes(2);
  });

  test('is kept if only its metadata has changed', async () => {
    const { make, get } = openCache();
    const build = await get();
    await sleep(20);
    fs.linkSync(`${build}/${LIB}`, `${tempFolder()}/backup`);

    expect(await restoredFrom(await get())).toEqual(FILES);
    expect(make).toHaveBeenCalledTimes(1);
  });
});
