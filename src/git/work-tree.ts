import { existsSync, lstatSync, readFileSync, type Stats } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../core/errors.js';
import type { Host } from '../core/host.js';
import { blobId, type ObjectStore } from './object-store.js';
import type { Repository } from './repository.js';
import { type Git, joinFields, splitFields } from './run.js';

export interface Capture {
  readonly tree: string;
  readonly headTree: string;
  /** Untracked folders that are repositories of their own, and so no part of this one. */
  readonly nestedRepositories: string[];
}

// With `dirty`, git reads a submodule's HEAD but starts no git inside it.
const DIFF_FLAGS = ['-z', '--no-renames', '--ignore-submodules=dirty'];
const LARGEST_TEXT = 64 * 1024 * 1024;

function onDisk({ root }: Repository, latin1: string): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(latin1, 'latin1')]);
}

function statOf(file: Buffer): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** A file that was committed before an attribute asked to convert it still has the committed bytes. */
function hasBytesOf(repository: Repository, name: string, id: string): boolean {
  const file = onDisk(repository, name);
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > LARGEST_TEXT) return false;
  return blobId(repository.objectFormat, readFileSync(file)) === id;
}

/** The settings that decide which files count and how their lines end. None starts a program. */
async function readSettings(repository: Repository): Promise<Map<string, string>> {
  const keys = '^core\\.(autocrlf|excludesfile|ignorecase|sparsecheckout)$';
  const { stdout } = await repository.git.attempt(['config', '-z', '--get-regexp', keys]);
  return new Map(
    splitFields(stdout).map((entry) => {
      const [key = '', value = 'true'] = entry.split('\n');
      return [key.slice('core.'.length), value];
    }),
  );
}

function isOn(value = ''): boolean {
  return /^(true|yes|on|1|input)$/i.test(value);
}

function excludeFiles(
  repository: Repository,
  configured: string | undefined,
  host: Host,
): string[] {
  const configHome = host.env.XDG_CONFIG_HOME || path.join(host.home, '.config');
  const personal = configured?.replace(/^~(?=\/)/, host.home) ?? `${configHome}/git/ignore`;
  return [personal, path.join(repository.commonDir, 'info/exclude')]
    .filter((file) => file !== '')
    .map((file) => path.resolve(repository.root, file))
    .filter((file) => existsSync(file));
}

/** Brings the index's entries into line with the files on disk. */
async function updateTracked(repository: Repository, git: Git): Promise<void> {
  await git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh']);
  const fields = splitFields(await git.bytes(['diff-files', ...DIFF_FLAGS]), 'latin1');
  const deleted: string[] = [];
  const edited: string[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode, id = '', , status] = (fields[at] ?? '').slice(1).split(' ');
    const name = fields[at + 1] ?? '';
    if (status === 'D') deleted.push(name);
    else if (oldMode !== newMode || !hasBytesOf(repository, name, id)) edited.push(name);
  }
  await updateIndex(git, ['--force-remove'], deleted);
  await updateIndex(git, ['--remove'], edited);
}

async function updateIndex(git: Git, flags: string[], names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const input = joinFields(names, 'latin1');
  await git.bytes(['update-index', ...flags, '-z', '--stdin'], { input });
}

/** Ignored files count once they are staged. Only their names are taken from the user's index. */
async function stagedAdditions(repository: Repository): Promise<string[]> {
  const args = ['diff-index', '--cached', '--name-only', '--diff-filter=A', ...DIFF_FLAGS];
  const { stdout } = await repository.git.attempt([...args, repository.head]);
  return splitFields(stdout, 'latin1').filter((name) => {
    const stats = statOf(onDisk(repository, name));
    return stats?.isDirectory() ? existsSync(onDisk(repository, `${name}/.git`)) : stats;
  });
}

/** Stores the working tree's tracked and unignored files, but for new ones in `skipped` folders. */
export async function captureWorkTree(
  repository: Repository,
  store: ObjectStore,
  options: { host: Host; skipped: readonly string[] },
): Promise<Capture> {
  const [settings, staged] = await Promise.all([
    readSettings(repository),
    stagedAdditions(repository),
  ]);
  if (isOn(settings.get('sparsecheckout'))) {
    throw new CountercheckError(
      'sparse_checkout',
      'This is a sparse checkout, where a deleted file cannot be told from one that was never there. Run `git sparse-checkout disable`, or verify in a full clone.',
    );
  }
  const foldsCase = options.host.platform === 'darwin' && isOn(settings.get('ignorecase'));
  const git = store.gitFor(repository.root, store.newIndex(), {
    GIT_CONFIG_PARAMETERS: `'core.autocrlf=${isOn(settings.get('autocrlf')) ? 'input' : 'false'}' 'core.ignorecase=${String(foldsCase)}'`,
  });

  await git.bytes(['read-tree', repository.head]);
  const headTree = await git.text(['write-tree']);
  await updateTracked(repository, git);
  const listed = await git.bytes([
    ...['ls-files', '-z', '--others', '--exclude-per-directory=.gitignore'],
    ...excludeFiles(repository, settings.get('excludesfile'), options.host).map(
      (file) => `--exclude-from=${file}`,
    ),
    ...options.skipped.map((folder) => `--exclude=/${folder}`),
  ]);
  const untracked = splitFields(listed, 'latin1');
  const added = new Set([...untracked.filter((name) => !name.endsWith('/')), ...staged]);
  await updateIndex(git, ['--add', '--replace'], [...added]);
  return {
    tree: await git.text(['write-tree']),
    headTree,
    nestedRepositories: untracked
      .filter((name) => name.endsWith('/') && !added.has(name.slice(0, -1)))
      .map((name) => Buffer.from(name, 'latin1').toString()),
  };
}
