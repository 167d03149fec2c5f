import { expect, test } from '@jest/globals';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { takeSeed } from '../../src/workspace/build-cache.js';
import { tempFolder } from '../support/folders.js';

test('a seed takes nothing that a link in the copy leads to', () => {
  const [root, outside, seed] = [tempFolder(), tempFolder(), tempFolder()];
  writeFileSync(`${outside}/secret`, 'secret');
  mkdirSync(`${root}/target`);
  writeFileSync(`${root}/target/built`, 'built');
  symlinkSync(outside, `${root}/target/deps`);
  symlinkSync(outside, `${root}/cache`);

  takeSeed({ root, buildCache: `${root}/cache` }, ['target/built', 'target/deps/secret'], seed);

  expect(readdirSync(`${seed}/files/target`)).toEqual(['built']);
  expect(existsSync(`${seed}/cache`)).toBe(false);
  expect(readdirSync(outside)).toEqual(['secret']);
});
