import type { Environment } from '../lib/host.js';
import { Git, splitFields } from './run.js';

const DEPENDENCY_FOLDERS = ['node_modules', '.venv', 'venv', '__pycache__', '.tox'];

/** Tracked and unignored files, without untracked dependencies. It needs no commit. */
export async function listFiles(root: string, env: Environment): Promise<string[]> {
  const listed = await new Git(root, env, { GIT_WORK_TREE: root }).bytes([
    ...['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    ...DEPENDENCY_FOLDERS.map((folder) => `--exclude=${folder}/`),
  ]);
  return [...new Set(splitFields(listed))].filter((name) => !name.endsWith('/')).sort();
}
