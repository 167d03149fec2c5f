import type { Git } from './run.js';

export interface Refs {
  /** The full name of the branch that the user is on. */
  readonly branch: string | undefined;
  /** All other refs, as lines of `packed-refs`. */
  readonly others: string;
}

export async function readRefs(git: Git): Promise<Refs> {
  const { stdout } = await git.attempt([
    ...['for-each-ref', '--format=%(HEAD)%(objectname) %(refname)'],
    ...['refs/heads', 'refs/tags', 'refs/remotes'],
  ]);
  const lines = stdout.toString('latin1').split('\n');
  return {
    branch: lines.find((line) => line.startsWith('*'))?.split(' ')[1],
    others: lines.map((line) => (line.startsWith(' ') ? `${line.slice(1)}\n` : '')).join(''),
  };
}
