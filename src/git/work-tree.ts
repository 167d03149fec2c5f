import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { Host } from '../lib/host.js';
import { digestOf } from '../lib/digest.js';
import { isAttributesFile } from '../model/tree.js';
import { type IndexLabel, refreshIndex, restoreIndex } from './head-index.js';
import { copyStagedModes, findIgnoredModes } from './modes.js';
import { blobId, type ObjectStore } from './object-store.js';
import { onDisk, statOf } from './on-disk.js';
import type { Repository } from './repository.js';
import { type Git, joinFields, splitFields } from './run.js';
import { readWorkTreeRules } from './work-tree-rules.js';

export interface Capture {
  readonly tree: string;
  readonly headTree: string;
  /** Untracked folders that are repositories of their own, and so no part of this one. */
  readonly nestedRepositories: string[];
  /** Files whose executable bit on disk was not used. */
  readonly ignoredModes: string[];
}

interface CaptureOptions {
  readonly host: Host;
  readonly skipped: readonly string[];
}

/**
 * A tracked file whose stat data differs from the index, so it may be edited. `name` is `latin1`.
 */
interface Suspect {
  readonly name: string;
  readonly id: string;
  readonly isDeleted: boolean;
  readonly hasNewMode: boolean;
}

// With `dirty`, git reads a submodule's HEAD but starts no git inside it.
const DIFF_FLAGS = ['-z', '--no-renames', '--ignore-submodules=dirty'];
const LARGEST_TEXT = 64 * 1024 * 1024;
/** Up to these limits, reading the suspects on every run is faster than refreshing the index. */
const FEW = { files: 100, bytes: 8 * 1024 * 1024 };

/**
 * Compares the raw bytes. git would report an untouched file as edited if an attribute that
 * converts it was added after it was committed.
 */
function isEdited(repository: Repository, { name, id, hasNewMode }: Suspect): boolean {
  const stats = statOf(repository, name);
  if (hasNewMode || !stats?.isFile() || stats.size > LARGEST_TEXT) return true;
  return blobId(repository.objectFormat, readFileSync(onDisk(repository, name))) !== id;
}

async function findSuspects(git: Git): Promise<Suspect[]> {
  const fields = splitFields(await git.bytes(['diff-files', ...DIFF_FLAGS]), 'latin1');
  const suspects: Suspect[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode, id = '', , status] = (fields[at] ?? '').slice(1).split(' ');
    suspects.push({
      name: fields[at + 1] ?? '',
      id,
      isDeleted: status === 'D',
      hasNewMode: oldMode !== newMode,
    });
  }
  return suspects;
}

function areFew(repository: Repository, suspects: readonly Suspect[]): boolean {
  const add = (bytes: number, { name }: Suspect): number =>
    bytes + (statOf(repository, name)?.size ?? 0);
  return suspects.length <= FEW.files && suspects.reduce(add, 0) <= FEW.bytes;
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
    const stats = statOf(repository, name);
    return stats?.isDirectory() ? existsSync(onDisk(repository, `${name}/.git`)) : stats;
  });
}

/** Stores the working tree's tracked and unignored files, except new files in `skipped` folders. */
export async function captureWorkTree(
  repository: Repository,
  store: ObjectStore,
  { host, skipped }: CaptureOptions,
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

  async function compare(
    isCurrent: boolean,
  ): Promise<{ suspects: Suspect[]; keep?: (label: IndexLabel) => void }> {
    const suspects = isCurrent && (await findSuspects(git));
    if (suspects && areFew(repository, suspects)) return { suspects };
    const keep = await refreshIndex(repository, host.cacheDir, { index, gitWith });
    return { suspects: await findSuspects(git), keep };
  }

  async function capture(kept: IndexLabel | undefined): Promise<Capture> {
    const isCurrent = kept?.head === head;
    // With --reset, files that are the same in both commits keep their cached stat data.
    if (!isCurrent) await git.bytes(['read-tree', '--reset', head]);
    const headTree = isCurrent ? kept.headTree : await git.text(['write-tree']);
    const [{ suspects, keep }, listed] = await Promise.all([compare(isCurrent), listUntracked()]);

    const deleted = suspects.filter(({ isDeleted }) => isDeleted).map(({ name }) => name);
    const edited = suspects.filter(
      (suspect) => !suspect.isDeleted && isEdited(repository, suspect),
    );
    await updateIndex(git, ['--force-remove'], deleted);
    // If a folder has replaced a deleted file, git lists its contents only once that file is
    // removed.
    const isReplaced = deleted.some((name) => statOf(repository, name));
    const untracked = isReplaced ? await listUntracked() : listed;
    const added = new Set([...untracked.filter((name) => !name.endsWith('/')), ...staged]);
    const trustsDisk = rules.hasFileModes && rules.hasSymlinks;
    const withStagedMode = trustsDisk ? [] : await copyStagedModes(repository, git);
    const written = [...edited.map(({ name }) => name), ...added, ...withStagedMode];
    await updateIndex(git, ['--add', '--remove', '--replace'], written);
    const tree = deleted.length + written.length > 0 ? await git.text(['write-tree']) : headTree;

    // The cached index is dropped if the attributes or settings changed, since files may now
    // differ.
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
      .map((name) => Buffer.from(name, 'latin1').toString());
    const ignoredModes = rules.hasFileModes ? [] : await findIgnoredModes(repository, git);
    return { tree, headTree, nestedRepositories, ignoredModes };
  }
  return capture(restoreIndex(repository, host.cacheDir, index));
}

async function listAttributes(git: Git): Promise<string> {
  const args = ['ls-files', '-z', '--stage', ':(glob,icase)**/.gitattributes'];
  return digestOf(
    (await git.bytes(args, { env: { GIT_LITERAL_PATHSPECS: '0' } })).toString('latin1'),
  );
}
