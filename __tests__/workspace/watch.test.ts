import { expect, test } from '@jest/globals';
import { execSync } from 'node:child_process';
import { markTime } from '../../src/lib/cache/change-times.js';
import { watchFiles } from '../../src/workspace/watch.js';
import { tempFolder, writeFiles } from '../support/folders.js';

// Above 2,000 files, `find` does the looking.
test.each([0, 2001])('each kind of write is noticed beside %i other files', async (count) => {
  const [root, scratch] = [tempFolder(), tempFolder()];
  const others = Array.from({ length: count }, (_, at) => `many/${at}`);
  const files = ['top', '-a/é', '-a/gone', '-a/kept', 'b/in/x', 'c/x', 'd/x', 'e/x', ...others];
  writeFiles(root, Object.fromEntries(files.map((file) => [file, 'text'])));
  await markTime(scratch);
  const after = async (script: string) => {
    const written = await watchFiles(root, files, scratch);
    execSync(script, { cwd: root });
    return (await written()).sort();
  };
  expect(await after('touch new c/new; cat top')).toEqual([]);
  const script = 'cp -p top saved; echo > top; cp -p saved top; echo > ./-a/é; rm ./-a/gone';
  expect(await after(script)).toEqual(['-a/gone', '-a/é', 'top']);
  writeFiles(root, { '-a/gone': '' });
  expect(await after('mv b/in b/away; mv b/away b/in')).toEqual(['b/in']);
  expect(await after('rm -r e; echo > d/x')).toEqual(['d/x', 'e', 'e/x']);
});
