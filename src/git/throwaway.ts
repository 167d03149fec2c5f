import type { Environment } from '../lib/host.js';
import { Git } from './run.js';

/** Makes a folder a repository with its files in one commit, whatever the user's git settings. */
export async function commitFolder(folder: string, env: Environment): Promise<void> {
  const git = new Git(folder, env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });
  const identity = ['-c', 'user.name=Countercheck', '-c', 'user.email=demo@example.com'];
  await git.bytes(['init', '--quiet']);
  await git.bytes(['add', '--all', '--force']);
  await git.bytes([...identity, 'commit', '--quiet', '--message', 'Start']);
}
