import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import { parentFolders } from '../lib/globs.js';
import type { Environment } from '../lib/host.js';
import { oneLine } from '../lib/text.js';
import type { Operation, StaleBase } from '../model/snapshot.js';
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

/** The user's repository. Verifying only ever reads it. */
export interface Repository {
  readonly root: string;
  /** The folder that linked worktrees share: objects, refs and settings. */
  readonly commonDir: string;
  /** This working tree's own folder, with its HEAD and index. */
  readonly gitDir: string;
  readonly shallow: boolean;
  readonly objectFormat: string;
  readonly head: string;
  readonly git: Git;
  /** Its branches and tags, as they were at the first call. */
  refs(): Promise<Refs>;
}

const isFolder = (folder: string): boolean => existsSync(folder) && statSync(folder).isDirectory();

/** Looks for `.git` itself, because asking git would let `core.worktree` name another tree. */
export function findRootIfAny(folder: string): string | null {
  if (!isFolder(folder)) return null;
  const folders = parentFolders(`${realpathSync(folder)}/`).map((above) => above || '/');
  return folders.findLast((root) => existsSync(path.join(root, '.git'))) ?? null;
}

export function findRoot(folder: string): string {
  const root = findRootIfAny(folder);
  if (root) return root;
  throw new CountercheckError(
    'no_repository',
    isFolder(folder)
      ? `${path.resolve(folder)} is not in a git repository. Run Countercheck in your project's checkout, or start one with \`git init\`.`
      : `There is no folder at ${folder}. Name the folder of a git repository.`,
  );
}

export async function openRepository(folder: string, env: Environment): Promise<Repository> {
  const root = findRoot(folder);
  const git = new Git(root, env, { GIT_WORK_TREE: root });
  const { stdout, stderr } = await git.attempt([
    'rev-parse',
    ...['--git-dir', '--git-common-dir', '--is-shallow-repository', '--show-object-format'],
    ...['--verify', '--quiet', 'HEAD^{commit}'],
  ]);
  const [gitDir = '', commonDir, shallow, objectFormat, head] = stdout.toString().split('\n');
  if (!commonDir || !objectFormat) {
    throw new CountercheckError(
      'no_repository',
      `git cannot open ${root}: ${oneLine(stderr)}. Make \`git status\` work there, then run again.`,
    );
  }
  if (!head) {
    throw new CountercheckError(
      'no_commits',
      'The repository has no commits, so there is no base to take the checks from. Commit your code and its tests first.',
    );
  }
  let refs: Promise<Refs> | undefined;
  return {
    root,
    refs: () => (refs ??= readRefs(git)),
    commonDir: realpathSync(path.resolve(root, commonDir)),
    gitDir: path.resolve(root, gitDir),
    shallow: shallow === 'true',
    objectFormat,
    head,
    git,
  };
}

/** The commit that a revision names, or null if this clone doesn't hold one. */
export async function findCommit(repository: Repository, revision: string): Promise<string | null> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const commit = await repository.git.ask(...args);
  return /^[0-9a-f]+$/.test(commit) ? commit : null;
}

export async function findMergeBase(repository: Repository, base: string): Promise<string | null> {
  return (await repository.git.ask('merge-base', base, repository.head)) || null;
}

export interface Base {
  /** The base as the user named it. A hook works out its own base, which has no name. */
  readonly revision?: string;
  /** The commit that the base names. The rules are read from it. */
  readonly tip: string;
  /** The change is measured from here, so that it isn't blamed for what landed since. */
  readonly mergeBase: string;
}

export async function resolveBase(repository: Repository, revision: string): Promise<Base> {
  const tip = revision === 'HEAD' ? repository.head : await findCommit(repository, revision);
  const mergeBase = tip === repository.head ? tip : tip && (await findMergeBase(repository, tip));
  if (tip && mergeBase) return { revision, tip, mergeBase };
  if (!tip && (await findCommit(repository, `origin/${revision}`))) {
    throw new CountercheckError(
      'unknown_base',
      `The base "${revision}" is not a branch of this clone. Name the remote's: origin/${revision}.`,
    );
  }
  if (repository.shallow) {
    const missing = tip ? `the commit where HEAD left "${revision}"` : `the base "${revision}"`;
    throw new CountercheckError(
      'shallow_clone',
      `This clone is shallow and does not hold ${missing}. Run \`git fetch --unshallow\`, or in a workflow set \`fetch-depth: 0\` on actions/checkout.`,
    );
  }
  throw new CountercheckError(
    'unknown_base',
    tip
      ? `The base "${revision}" shares no history with HEAD. Name the branch that this change started from.`
      : `The base "${revision}" is not a commit in this repository. Check its spelling (\`git branch --all\`), or fetch it first.`,
  );
}

interface Refs {
  /** The full name of the branch that the user is on. */
  readonly branch: string | undefined;
  /** All other refs, as lines of `packed-refs`. */
  readonly others: string;
}

async function readRefs(git: Git): Promise<Refs> {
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

// An unfinished operation or a stale base makes other people's commits count as part of the change.
// Both are read from the user's `.git`, so they may explain a verdict but must never alter one.

/** What git keeps in its folder during each operation. A rebase can also merge, so it comes first. */
const MARKERS: readonly (readonly [file: string, operation: Operation])[] = [
  ['rebase-apply/applying', 'am'],
  ['rebase-apply', 'rebase'],
  ['rebase-merge', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
];

export function findOperationInProgress({ gitDir }: Repository): Operation | null {
  return MARKERS.find(([file]) => existsSync(path.join(gitDir, file)))?.[1] ?? null;
}

/** The branch that a local branch tracks, or else the branch of its name on `origin`. */
async function findUpstream({ git }: Repository, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const listed = await git.ask('for-each-ref', '--format=%(refname) %(upstream:short)', ref);
  const [name, upstream] = listed.split(/[ \n]/);
  return name === ref ? upstream || `origin/${branch}` : null;
}

/** Finds commits of the base's upstream that HEAD holds and the base lacks. */
export async function findStaleBase(repository: Repository, base: Base): Promise<StaleBase | null> {
  if (!base.revision || base.tip === repository.head) return null;
  const upstream = await findUpstream(repository, base.revision);
  const tip = upstream && (await findCommit(repository, upstream));
  const shared = tip && tip !== base.tip && (await findMergeBase(repository, tip));
  if (!shared) return null;
  const commits = Number(
    await repository.git.ask('rev-list', '--count', shared, `^${base.tip}`, '--'),
  );
  return commits > 0 ? { upstream, commits } : null;
}
