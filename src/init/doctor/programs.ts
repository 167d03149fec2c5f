import path from 'node:path';
import { TOOLCHAINS } from '../../languages/table.js';
import { withScratch } from '../../lib/cache/cache.js';
import { removeTree } from '../../lib/files.js';
import type { Host } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { checkEnvironment } from '../../sandbox/environment.js';
import { openSandbox } from '../../sandbox/open.js';
import { createTempFolder, realPath } from '../../sandbox/paths.js';
import { toolPaths } from '../../sandbox/toolchains.js';

/** The programs on PATH that a check would not find, each with the real path that it links to. */
export async function findUnreachable(
  programs: readonly string[],
  root: string,
  host: Host,
): Promise<Map<string, string>> {
  // A folder of PATH that lies in the checkout is moved into each copy.
  const folders = (host.env.PATH ?? '').split(':').filter((folder) => !isWithin(folder, root));
  const targets = programs.flatMap((name): [string, string][] => {
    const real = folders.map((folder) => realPath(path.join(folder, name))).find(Boolean);
    return real ? [[name, real]] : [];
  });
  if (targets.length === 0) return new Map();
  const { outputTail } = await withScratch(host, async (scratch) => {
    const sandbox = await openSandbox('auto', host, scratch);
    const tempDir = createTempFolder(host, scratch);
    const confined = { tempDir, network: false };
    const machine = { host, toolchains: TOOLCHAINS };
    const script = 'for name; do command -v "$name" >/dev/null || echo "$name"; done';
    return sandbox
      .run({
        ...confined,
        argv: ['/bin/sh', '-c', script, 'sh', ...programs],
        cwd: tempDir,
        env: checkEnvironment({ ...confined, ...machine, sandbox: sandbox.facts, writes: [] }),
        timeoutMs: 20_000,
        writable: [],
        hidden: [root],
        readable: [],
        tools: toolPaths(machine),
        secrets: [],
      })
      .finally(() => removeTree(tempDir));
  });
  return new Map(targets.filter(([name]) => outputTail.split('\n').includes(name)));
}
