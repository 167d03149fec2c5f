import { execFileSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { cloneFiles } from '../../src/lib/clone.js';
import { tempFolder } from '../support/folders.js';

const sh = (cwd: string, script: string) =>
  execFileSync('sh', ['-c', script], { cwd, encoding: 'latin1' });
const list = (folder: string) => sh(folder, 'ls -lAR .').replace(/^total.*/gm, '');

/** A folder that has, at `inner`, more entries than one `cp` is given. */
function createLargeFolder(inner = '.') {
  const source = tempFolder();
  sh(
    source,
    `mkdir -p small ${inner}; touch small/file; ln -s ${inner} shortcut; cd ${inner}
     for n in $(seq 150); do mkdir p$n; echo $n > p$n/index.js; done
     touch ./-r .hidden 'a b'; ln -s p1 link; ln -s nowhere broken
     chmod 750 . p7; touch -t 200102030405 . p9 p9/index.js`,
  );
  return source;
}

async function clone(source: string) {
  const target = `${tempFolder()}/copy`;
  const places = () => (rmSync(target, { recursive: true, force: true }), [source, target]);
  await cloneFiles(places, process.platform);
  return target;
}

test.each(['.', '.pnpm', 'lib/python3/site-packages'])(
  'a folder with its packages in %s is copied whole, with links, modes and times',
  async (inner) => {
    const source = createLargeFolder(inner);
    const target = await clone(source);

    expect(list(target)).toBe(list(source));
    const { mode, mtimeMs } = statSync(`${source}/${inner}`);
    expect(statSync(`${target}/${inner}`)).toMatchObject({ mode, mtimeMs });
  },
);

// APFS refuses such a name.
(process.platform === 'linux' ? test : test.skip)('so is a name that is not UTF-8', async () => {
  const source = createLargeFolder();
  writeFileSync(Buffer.from(`${source}/caf\xe9`, 'latin1'), '');

  expect(list(await clone(source))).toBe(list(source));
});
