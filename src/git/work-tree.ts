import { existsSync, readFileSync, rmSync, type Stats } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import { tryLstat } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { rawPath } from '../lib/paths.js';
import { fromLatin1 } from '../lib/text.js';
import { FILE_MODE, type FileChange, isAttributesFile, SUBMODULE_MODE } from '../model/tree.js';
import { type IndexLabel, type KeepIndex, refreshIndex, restoreIndex } from './index-file.js';
import { blobId, type ObjectStore, parseRawDiff } from './object-store.js';
import type { Repository } from './repository.js';
import { type Git, splitFields } from './run.js';

const statOf = ({ root }: Repository, name: string): Stats | undefined =>
  tryLstat(rawPath(root, name));

/** The user's settings for which files count, their line ends and modes. None starts a program. */
interface WorkTreeRules {
  /** As `GIT_CONFIG_PARAMETERS` takes them. */
  readonly parameters: string;
  readonly excludeFiles: readonly string[];
  /** Whether git takes executable bits, and symlinks, from the disk. */
  readonly hasFileModes: boolean;
  readonly hasSymlinks: boolean;
}

async function readWorkTreeRules(repository: Repository, host: Host): Promise<WorkTreeRules> {
  const keys = '^core\\.(autocrlf|excludesfile|filemode|ignorecase|sparsecheckout|symlinks)$';
  const { stdout } = await repository.git.attempt(['config', '-z', '--get-regexp', keys]);
  const settings = new Map(
    splitFields(stdout).map((entry) => {
      const [key = '', value = 'true'] = entry.split('\n');
      return [key.slice('core.'.length), value];
    }),
  );
  const isOn = (key: string): boolean => /^(true|yes|on|1|input)$/i.test(settings.get(key) ?? '');
  if (isOn('sparsecheckout')) {
    throw new CountercheckError(
      'sparse_checkout',
      'This is a sparse checkout, where a deleted file cannot be told from one that was never there. Run `git sparse-checkout disable`, or verify in a full clone.',
    );
  }
  const foldsCase = host.platform === 'darwin' && isOn('ignorecase');
  const configHome = host.env.XDG_CONFIG_HOME || path.join(host.home, '.config');
  const personal =
    settings.get('excludesfile')?.replace(/^~(?=\/)/, host.home) ?? `${configHome}/git/ignore`;
  const core = {
    autocrlf: isOn('autocrlf') ? 'input' : false,
    ignorecase: foldsCase,
    filemode: !settings.has('filemode') || isOn('filemode'),
    symlinks: !settings.has('symlinks') || isOn('symlinks'),
  };
  return {
    parameters: Object.entries(core)
      .map(([key, value]) => `'core.${key}=${String(value)}'`)
      .join(' '),
    hasFileModes: core.filemode,
    hasSymlinks: core.symlinks,
    excludeFiles: [personal, path.join(repository.commonDir, 'info/exclude')]
      .filter((file) => file !== '')
      .map((file) => path.resolve(repository.root, file))
      .filter((file) => existsSync(file)),
  };
}

// With `core.fileMode` or `core.symlinks` off, git commits the mode that is staged, whatever the
// disk shows. The snapshot does the same. Contents still come from the disk alone.

const EXECUTABLE_MODE = '100755';
const OWNER_EXECUTES = 0o100;

/**
 * Copies the modes that the user has staged into the index of `git`. Returns the files' `latin1`
 * names, which the caller must add again so that their contents are read from the disk.
 */
async function copyStagedModes(repository: Repository, git: Git): Promise<string[]> {
  const args = ['diff-index', '--cached', '-z', '--no-renames', '--diff-filter=AMT'];
  const { stdout } = await repository.git.attempt([...args, repository.head]);
  const staged = parseRawDiff(stdout).flatMap(({ path: name, before, after }) => {
    const hasNewMode = after && after.mode !== before?.mode && after.mode !== SUBMODULE_MODE;
    return hasNewMode && statOf(repository, name)?.isFile() ? { name, ...after } : [];
  });
  const entries = staged.map(({ name, mode, id }) => `${mode} ${id}\t${name}`);
  await git.updateIndex(['--index-info'], entries, 'latin1');
  return staged.map(({ name }) => name);
}

/**
 * Lists the files whose executable bit on disk is not the one in the index of `git`. A drive that
 * shows every file as executable has no such bits, so nothing is listed for it.
 */
async function findIgnoredModes(repository: Repository, git: Git): Promise<string[]> {
  const listed = splitFields(await git.bytes(['ls-files', '-z', '--stage']), 'latin1');
  const files = listed.flatMap((entry) => {
    const [mode, name] = [entry.slice(0, FILE_MODE.length), entry.slice(entry.indexOf('\t') + 1)];
    const stats = (mode === FILE_MODE || mode === EXECUTABLE_MODE) && statOf(repository, name);
    return stats ? [{ name, mode, isExecutable: (stats.mode & OWNER_EXECUTES) !== 0 }] : [];
  });
  if (files.every(({ isExecutable }) => isExecutable)) return [];
  return files
    .filter(({ mode, isExecutable }) => isExecutable !== (mode === EXECUTABLE_MODE))
    .map(({ name }) => fromLatin1(name));
}

export interface Capture {
  readonly tree: string;
  readonly headTree: string;
  /** Untracked folders that are repositories of their own, and so no part of this one. */
  readonly nestedRepositories: string[];
  /** Files whose executable bit on disk was not used. */
  readonly ignoredModes: string[];
}

/** A tracked file whose stat data differs from the index, so it may be edited. Its path is `latin1`. */
type Suspect = FileChange;

// With `dirty`, git reads a submodule's HEAD but starts no git inside it.
const DIFF_FLAGS = ['-z', '--no-renames', '--ignore-submodules=dirty'];
const LARGEST_TEXT = 64 * 1024 * 1024;
/** Up to these limits, reading the suspects on every run is faster than refreshing the index. */
const FEW = { files: 100, bytes: 8 * 1024 * 1024 };

/**
 * Compares the raw bytes. git would report an untouched file as edited if an attribute that
 * converts it was added after it was committed.
 */
function isEdited(repository: Repository, { path: name, before, after }: Suspect): boolean {
  const stats = statOf(repository, name);
  if (before?.mode !== after?.mode || !stats?.isFile() || stats.size > LARGEST_TEXT) return true;
  return (
    blobId(repository.objectFormat, readFileSync(rawPath(repository.root, name))) !== before?.id
  );
}

async function findSuspects(git: Git): Promise<Suspect[]> {
  return parseRawDiff(await git.bytes(['diff-files', ...DIFF_FLAGS]));
}

function areFew(repository: Repository, suspects: readonly Suspect[]): boolean {
  const add = (bytes: number, suspect: Suspect): number =>
    bytes + (statOf(repository, suspect.path)?.size ?? 0);
  return suspects.length <= FEW.files && suspects.reduce(add, 0) <= FEW.bytes;
}

/** Ignored files count once they are staged. Only their names are taken from the user's index. */
async function stagedAdditions(repository: Repository): Promise<string[]> {
  const args = ['diff-index', '--cached', '--name-only', '--diff-filter=A', ...DIFF_FLAGS];
  const { stdout } = await repository.git.attempt([...args, repository.head]);
  return splitFields(stdout, 'latin1').filter((name) => {
    const stats = statOf(repository, name);
    return stats?.isDirectory() ? existsSync(rawPath(repository.root, `${name}/.git`)) : stats;
  });
}

/** Stores the working tree's tracked and unignored files, except new files in `skipped` folders. */
export async function captureWorkTree(
  repository: Repository,
  store: ObjectStore,
  { host, skipped }: { host: Host; skipped: readonly string[] },
): Promise<Capture> {
  const { head } = repository;
  const [rules, staged] = await Promise.all([
    readWorkTreeRules(repository, host),
    stagedAdditions(repository),
  ]);
  const index = store.newIndex();
  const gitWith = (file: string): Git =>
    store.gitFor(repository.root, file, { GIT_CONFIG_PARAMETERS: rules.parameters });
  const git = gitWith(index);
  const listUntracked = async (): Promise<string[]> => {
    const listed = await git.bytes([
      ...['ls-files', '-z', '--others', '--exclude-per-directory=.gitignore'],
      ...rules.excludeFiles.map((file) => `--exclude-from=${file}`),
      ...skipped.map((folder) => `--exclude=/${folder}`),
    ]);
    return splitFields(listed, 'latin1');
  };

  async function compare(isCurrent: boolean): Promise<[Suspect[], KeepIndex?]> {
    const suspects = isCurrent && (await findSuspects(git));
    if (suspects && areFew(repository, suspects)) return [suspects];
    const keep = await refreshIndex(repository, host.cacheDir, { index, gitWith });
    return [await findSuspects(git), keep];
  }

  async function capture(kept: IndexLabel | undefined): Promise<Capture> {
    const isCurrent = kept?.head === head;
    // With --reset, files that are the same in both commits keep their cached stat data.
    if (!isCurrent) await git.bytes(['read-tree', '--reset', head]);
    const headTree = isCurrent ? kept.headTree : await git.text(['write-tree']);
    const [[suspects, keep], listed] = await Promise.all([compare(isCurrent), listUntracked()]);

    const deleted = suspects.flatMap((it) => (it.after ? [] : it.path));
    const edited = suspects.flatMap((it) => (it.after && isEdited(repository, it) ? it.path : []));
    await git.updateIndex(['--force-remove', '--stdin'], deleted, 'latin1');
    // git lists a folder that has replaced a deleted file only once that file is removed.
    const isReplaced = deleted.some((name) => statOf(repository, name));
    const untracked = isReplaced ? await listUntracked() : listed;
    const added = new Set([...untracked.filter((name) => !name.endsWith('/')), ...staged]);
    const trustsDisk = rules.hasFileModes && rules.hasSymlinks;
    const withStagedMode = trustsDisk ? [] : await copyStagedModes(repository, git);
    const written = [...edited, ...added, ...withStagedMode];
    await git.updateIndex(['--add', '--remove', '--replace', '--stdin'], written, 'latin1');
    const tree = deleted.length + written.length > 0 ? await git.text(['write-tree']) : headTree;

    // Under other attributes or settings the files may differ, so the cached index is dropped.
    const hasOwnAttributes = [...deleted, ...written].some(isAttributesFile);
    const isAsKept = isCurrent && !kept.hasOwnAttributes && !hasOwnAttributes;
    const attributes = isAsKept ? kept.attributes : await listAttributes(git);
    if (kept && (kept.attributes !== attributes || kept.parameters !== rules.parameters)) {
      rmSync(index);
      return capture(undefined);
    }
    keep?.({ head, headTree, attributes, hasOwnAttributes, parameters: rules.parameters });
    const nestedRepositories = untracked
      .filter((name) => name.endsWith('/') && !added.has(name.slice(0, -1)))
      .map((name) => fromLatin1(name));
    const ignoredModes = rules.hasFileModes ? [] : await findIgnoredModes(repository, git);
    return { tree, headTree, nestedRepositories, ignoredModes };
  }
  return capture(restoreIndex(repository, host.cacheDir, index));
}

async function listAttributes(git: Git): Promise<string> {
  const args = ['ls-files', '-z', '--stage', ':(glob,icase)**/.gitattributes'];
  return sha256(await git.bytes(args, { env: { GIT_LITERAL_PATHSPECS: '0' } }));
}
