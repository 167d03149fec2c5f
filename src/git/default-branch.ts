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
