import { expect, test } from '@jest/globals';
import { describeHost } from '../../src/lib/describe-host.js';
import { proveOnce } from '../../src/sandbox/proof.js';
import { tempFolder, writeFiles } from '../support/folders.js';

async function countProbes(program: string, faults: (string | null)[]) {
  const host = describeHost({ COUNTERCHECK_CACHE_DIR: tempFolder() });
  let probes = 0;
  for (const fault of faults) await proveOnce(host, program, async () => (probes++, fault));
  return probes;
}

test("only a pass stands, and only of a Linux system's own program", async () => {
  const folder = tempFolder();
  writeFiles(folder, { bwrap: '#!/bin/sh\n' });
  expect(await countProbes('/usr/bin/env', ['broken', null, null])).toBe(
    process.platform === 'linux' ? 2 : 3,
  );
  expect(await countProbes(`${folder}/bwrap`, [null, null])).toBe(2);
});
