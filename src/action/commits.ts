import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { type ExecOutput, getExecOutput } from '@actions/exec';
import { findCommit, findMergeBase, type Repository } from '../git/repository.js';
import { gitFailed, gitMissing } from '../git/run.js';
import { CountercheckError } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';

/** Runs one of the Action's own git commands. A failure is returned in `exitCode`, not thrown. */
async function execGit(
  repository: Repository,
  args: readonly string[],
  extraEnv: Readonly<Record<string, string>> = {},
): Promise<ExecOutput> {
  const command = repository.git.command(args, extraEnv);
  try {
    // The toolkit splits its first argument into words, so the path is quoted.
    const program = `"${findGit(command.env.PATH ?? '').replaceAll('"', '\\"')}"`;
    return await getExecOutput(program, command.args, {
      cwd: command.cwd,
      env: command.env,
      // Commit messages could hold workflow commands, and git's settings hold the token.
      silent: true,
      ignoreReturnCode: true,
    });
  } catch (error) {
    throw gitMissing(error);
  }
}

/** The toolkit would search the job's own PATH, where a relative entry can lead into the change. */
function findGit(searchPath: string): string {
  const candidates = searchPath.split(':').map((folder) => path.join(folder, 'git'));
  const program = candidates.find(isProgram);
  if (program === undefined) throw new Error('it is not on PATH');
  return program;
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
  return header
    .split('\n')
    .filter((line) => line.startsWith('parent '))
    .map((line) => line.slice('parent '.length));
}

/** The authors and messages of the latest commits since the base, as far as the clone holds them. */
export async function describeCommits(repository: Repository, base: string): Promise<string> {
  const format = ['--max-count=50', '--format=%an <%ae>%n%B'];
  const answer = await execGit(repository, ['rev-list', ...format, repository.head, `^${base}`]);
  return answer.stdout;
}

/**
 * The credentials that actions/checkout left in git's settings, both base64-encoded and decoded.
 */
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

/**
 * The commit that a revision names, or null unless this clone also has its merge base with HEAD.
 */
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
  access: RemoteAccess,
): Promise<string> {
  // A remote can be asked for `main` but not for `main~2`, so the suffix is applied after the
  // fetch.
  const [name = ''] = revision.split(/[~^]/);
  if (!/^[^-+:*\s][^:*\s]*$/.test(name)) throw cannotFetch(revision, 'it is not a valid name');

  const isParent = (await readParents(repository, repository.head)).includes(revision);
  const source = isParent || name === 'HEAD' ? repository.head : name;
  // Unless the base is a parent of HEAD, all history is fetched. A partial history can give a merge
  // base that is too old.
  const depth = repository.shallow ? [isParent ? '--depth=2' : '--unshallow'] : [];
  const failure = await fetchFromOrigin(repository, source, depth, access);
  if (failure !== null) throw cannotFetch(revision, failure);

  const fetched = isParent ? revision : `FETCH_HEAD${revision.slice(name.length)}`;
  const tip = await findCommit(repository, fetched);
  if (!tip) throw cannotFetch(revision, 'origin has no such commit');
  return tip;
}

/** The token as git sends it, which has to be kept as secret as the token. */
export function basicCredential(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString('base64');
}

/** Returns git's error message, or null if the fetch succeeded. */
async function fetchFromOrigin(
  repository: Repository,
  source: string,
  depth: readonly string[],
  { serverUrl, token }: RemoteAccess,
): Promise<string | null> {
  // The header travels in the environment, so it is in no file and no process list. The empty value
  // drops one that actions/checkout stored: GitHub refuses a request with two.
  const header = `http.${new URL(serverUrl).origin}/.extraheader`;
  const login = token ? ['-c', `${header}=`, `--config-env=${header}=COUNTERCHECK_HEADER`] : [];
  const answer = await execGit(
    repository,
    [
      ...login,
      ...['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc', '--refmap='],
      ...[...depth, 'origin', source],
    ],
    {
      COUNTERCHECK_HEADER: `Authorization: basic ${basicCredential(token)}`,
      GIT_ALLOW_PROTOCOL: 'https:http:ssh:file',
      GIT_HTTP_LOW_SPEED_LIMIT: '1',
      GIT_HTTP_LOW_SPEED_TIME: '120',
    },
  );
  return answer.exitCode === 0 ? null : truncate(oneLine(answer.stderr), 300);
}

function cannotFetch(revision: string, why: string): CountercheckError {
  return new CountercheckError(
    'base_not_fetched',
    `The checkout does not hold the base "${oneLine(revision)}" with its history, and it could not be fetched (${why}). Check the base's name and that the token has \`contents: read\`, or set \`fetch-depth: 0\` on actions/checkout.`,
  );
}
