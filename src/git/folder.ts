// What Countercheck asks of git in a folder that may have no commit yet.
import type { Environment } from '../lib/host.js';
import { Git } from './run.js';

/** The branch that pull requests are merged into, as far as this clone can tell. */
export async function findDefaultBranch(root: string, env: Environment): Promise<string> {
  const format = '--format=%(refname) %(symref)';
  const names = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];
  const refs = await new Git(root, env).text(['for-each-ref', format, ...names]);
  const found = / refs\/remotes\/origin\/(\S+)/.exec(refs) ?? /^refs\/heads\/(\w+) /m.exec(refs);
  return found?.[1] ?? 'main';
}

/** Makes a folder a repository with its files in one commit, whatever the user's git settings. */
export async function commitFolder(folder: string, env: Environment): Promise<void> {
  const git = new Git(folder, env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });
  const identity = ['-c', 'user.name=Countercheck', '-c', 'user.email=demo@example.com'];
  await git.bytes(['init', '--quiet']);
  await git.bytes(['add', '--all', '--force']);
  await git.bytes([...identity, 'commit', '--quiet', '--message', 'Start']);
}
