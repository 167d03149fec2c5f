import { Git, splitFields } from '../git/run.js';
import { USUAL_DEPENDENCY_FOLDERS } from '../languages/dependencies.js';
import { TOOLCHAINS } from '../languages/table.js';
import type { Environment } from '../lib/host.js';

/** Tracked and unignored files, without untracked dependencies and caches. It needs no commit. */
export async function listFiles(root: string, env: Environment): Promise<string[]> {
  const caches = TOOLCHAINS.flatMap(({ cacheFolders = [] }) => cacheFolders);
  const listed = await new Git(root, env, { GIT_WORK_TREE: root }).bytes([
    ...['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    ...[...USUAL_DEPENDENCY_FOLDERS, ...caches].map((folder) => `--exclude=${folder}/`),
  ]);
  return [...new Set(splitFields(listed))].filter((name) => !name.endsWith('/')).sort();
}
