import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { type ExecOutput, getExecOutput } from '@actions/exec';
import { findCommit, findMergeBase, type Repository } from '../git/repository.js';
import { gitFailed, gitMissing } from '../git/run.js';
import { CountercheckError } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';

const FETCH_OPTIONS = '--quiet --no-tags --no-recurse-submodules --no-auto-gc --refmap='.split(' ');

/** Runs one of the Action's own git commands. A failure is returned in `exitCode`, not thrown. */
async function execGit(
  repository: Repository,
  args: readonly string[],
  extraEnv: Readonly<Record<string, string>> = {},
): Promise<ExecOutput> {
  const { cwd, env, ...command } = repository.git.command(args, extraEnv);
  try {
    // The toolkit would search the job's own PATH, where a relative entry can lead into the change.
    const folders = (env.PATH ?? '').split(':');
    const git = folders.map((folder) => path.join(folder, 'git')).find(isProgram);
    if (git === undefined) throw new Error('it is not on PATH');
    // The toolkit splits its first argument into words, so the path is quoted.
    return await getExecOutput(`"${git.replaceAll('"', '\\"')}"`, command.args, {
      cwd,
      env,
      // Commit messages could hold workflow commands, and git's settings hold the token.
      silent: true,
      ignoreReturnCode: true,
    });
  } catch (error) {
    throw gitMissing(error);
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A token, and the only server that may see it. */
export interface RemoteAccess {
  readonly serverUrl: string;
  readonly token: string;
}

/** Read from the commit itself: at a shallow clone's edge, `HEAD^` and `%P` show no parents. */
export async function readParents(repository: Repository, commit: string): Promise<string[]> {
  const args = ['cat-file', 'commit', commit];
  const { exitCode, stdout, stderr } = await execGit(repository, args);
  if (exitCode !== 0) throw gitFailed(args, stderr);
  const [header = ''] = stdout.split('\n\n');
  return header.match(/(?<=\nparent )\w+/g) ?? [];
}

/** The authors and messages of the latest commits since the base, as far as the clone holds them. */
export async function describeCommits(repository: Repository, base: string): Promise<string> {
  const format = ['--max-count=50', '--format=%an <%ae>%n%B'];
  const answer = await execGit(repository, ['rev-list', ...format, repository.head, `^${base}`]);
  return answer.stdout;
}

/** The credentials that actions/checkout left in git's settings, both encoded and decoded. */
export async function readStoredCredentials(repository: Repository): Promise<string[]> {
  const query = ['config', '--local', '--includes', '--get-regexp', '^http\\..*extraheader$'];
  const headers = (await execGit(repository, query)).stdout;
  return [...headers.matchAll(/authorization: basic (\S+)/gi)].flatMap(([, sent = '']) => [
    sent,
    ...Buffer.from(sent, 'base64').toString().split(':').slice(1),
  ]);
}

export async function isAncestor(
  repository: Repository,
  older: string,
  newer: string,
): Promise<boolean> {
  const answer = await execGit(repository, ['merge-base', '--is-ancestor', older, newer]);
  return answer.exitCode === 0;
}

/** The commit that a revision names, or null unless this clone also has its merge base with HEAD. */
export async function findLocalBase(
  repository: Repository,
  revision: string,
): Promise<string | null> {
  const tip = await findCommit(repository, revision);
  return tip && (await findMergeBase(repository, tip)) ? tip : null;
}

/**
 * Fetches a branch, tag or commit of `origin`, with the history that joins it to HEAD, and returns
 * its commit. No ref moves.
 */
export async function fetchBase(
  repository: Repository,
  revision: string,
  { serverUrl, token }: RemoteAccess,
): Promise<string> {
  // A remote can be asked for `main` but not for `main~2`, so the suffix is applied afterwards.
  const [name = ''] = revision.split(/[~^]/);
  if (!/^[^-+:*\s][^:*\s]*$/.test(name)) throw cannotFetch(revision, 'it is not a valid name');

  const isParent = (await readParents(repository, repository.head)).includes(revision);
  const source = isParent || name === 'HEAD' ? repository.head : name;
  // Unless the base is a parent of HEAD, all history is fetched. A partial history can give a merge
  // base that is too old.
  const depth = repository.shallow ? [isParent ? '--depth=2' : '--unshallow'] : [];
  // The header travels in the environment, so it is in no file and no process list. The empty value
  // drops one that actions/checkout stored: GitHub refuses a request with two.
  const header = `http.${new URL(serverUrl).origin}/.extraheader`;
  const login = token ? ['-c', `${header}=`, `--config-env=${header}=COUNTERCHECK_HEADER`] : [];
  const args = [...login, 'fetch', ...FETCH_OPTIONS, ...depth, 'origin', source];
  const { exitCode, stderr } = await execGit(repository, args, {
    COUNTERCHECK_HEADER: `Authorization: basic ${basicCredential(token)}`,
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:file',
    GIT_HTTP_LOW_SPEED_LIMIT: '1',
    GIT_HTTP_LOW_SPEED_TIME: '120',
  });
  if (exitCode !== 0) throw cannotFetch(revision, truncate(oneLine(stderr), 300));

  const fetched = isParent ? revision : `FETCH_HEAD${revision.slice(name.length)}`;
  const tip = await findCommit(repository, fetched);
  if (!tip) throw cannotFetch(revision, 'origin has no such commit');
  return tip;
}

/** The token as git sends it, which has to be kept as secret as the token. */
export function basicCredential(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString('base64');
}

function cannotFetch(revision: string, why: string): CountercheckError {
  return new CountercheckError(
    'base_not_fetched',
    `The checkout does not hold the base "${oneLine(revision)}" with its history, and it could not be fetched (${why}). Check the base's name and that the token has \`contents: read\`, or set \`fetch-depth: 0\` on actions/checkout.`,
  );
}
