import { isUtf8 } from 'node:buffer';
import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { remember } from '../lib/collections.js';
import { CountercheckError } from '../lib/errors.js';
import { entriesOf } from '../lib/files.js';
import type { Environment } from '../lib/host.js';
import { decodeText } from '../lib/text.js';
import {
  FILE_MODE,
  type FileChange,
  type FileVersion,
  SUBMODULE_MODE,
  type TreeEdit,
} from '../model/tree.js';
import { BlobReader, sizesOf } from './blob-reader.js';
import type { Repository } from './repository.js';
import { Git, splitFields } from './run.js';

/** Reads the output of `ls-tree -r -z`. */
function parseListing(output: Buffer): Map<string, FileVersion> {
  const files = new Map<string, FileVersion>();
  const text = output.toString();
  for (let at = 0; at < text.length;) {
    const tab = text.indexOf('\t', at);
    const end = text.indexOf('\0', tab);
    const mode = text.startsWith(FILE_MODE, at) ? FILE_MODE : text.slice(at, at + 6);
    const id = text.slice(text.indexOf(' ', at + 7) + 1, tab);
    files.set(text.slice(tab + 1, end), { mode, id });
    at = end + 1;
  }
  return files;
}

/** Reads the `-z` output of `diff-tree`, `diff-index` or `diff-files`. Paths are `latin1`. */
export function parseRawDiff(output: Buffer): FileChange[] {
  const fields = splitFields(output, 'latin1');
  const version = (mode = '', id = ''): FileVersion | null => (+mode === 0 ? null : { mode, id });
  const changes: FileChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode, oldId, newId] = (fields[at] ?? '').slice(1).split(' ');
    const path = fields[at + 1] ?? '';
    changes.push({ path, before: version(oldMode, oldId), after: version(newMode, newId) });
  }
  return changes;
}

/** The listing of the tree that these changes lead to, in order of name. */
function applyDiff(
  listing: ReadonlyMap<string, FileVersion>,
  changes: readonly FileChange[],
): Map<string, FileVersion> {
  const files = new Map(listing);
  for (const { path, after } of changes) {
    if (after) files.set(path, after);
    else files.delete(path);
  }
  if (changes.every(({ before }) => before)) return files;
  return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function decodeName(latin1: string, isLossy: boolean): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isLossy || isUtf8(bytes)) return bytes.toString();
  throw new CountercheckError(
    'unsupported_name',
    `The change touches ${bytes.toString()}, whose name is not UTF-8. Rename the file in a commit of its own, or have git ignore it.`,
  );
}

/** Writes an empty `.git` folder that reads objects from the `borrowed` folders. */
export function writeGitFolder(
  folder: string,
  options: { objectFormat: string; settings: string; borrowed: readonly string[]; head: string },
): void {
  for (const name of ['objects/info', 'objects/pack', 'refs']) {
    mkdirSync(path.join(folder, name), { recursive: true });
  }
  const format =
    options.objectFormat === 'sha1'
      ? '[core]\nrepositoryformatversion = 0\n'
      : `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${options.objectFormat}\n`;
  writeFileSync(path.join(folder, 'HEAD'), `${options.head}\n`, 'latin1');
  writeFileSync(path.join(folder, 'config'), format + options.settings);
  writeFileSync(path.join(folder, 'objects/info/alternates'), `${options.borrowed.join('\n')}\n`);
}

type MaybeVersion = FileVersion | null | undefined;

const LARGEST_TEXT = 1024 * 1024;

// No filter is defined here, so none that an attribute names can run.
const SETTINGS = `[core]
filemode = true
symlinks = true
safecrlf = false
compression = 0
fsync = none
attributesFile = /dev/null
precomposeUnicode = true
[checkout]
workers = 0
`;

/** Facts that taking the snapshot records, and that checking out a copy needs later. */
interface Layout {
  /** Submodules that were turned into ordinary folders, outermost first. */
  readonly submodules: string[];
  /** By commit, the changes made by replacing submodules and LFS pointers with their contents. */
  readonly expanded: Map<string, readonly FileChange[]>;
  /** The blob ids of the base's LFS pointers whose content is not on disk. */
  readonly missingLfs: Set<string>;
  /** The base's tree, if the change edits a .gitattributes. */
  attributesFrom?: string;
}

/**
 * A repository of Countercheck's own that borrows the user's objects. Snapshots and stages are
 * trees in it, so no setting, filter or index flag in the user's `.git` has a say in them.
 */
export class ObjectStore {
  readonly folder: string;
  readonly objectFormat: string;
  readonly layout: Layout = { submodules: [], expanded: new Map(), missingLfs: new Set() };
  readonly isPartial: boolean;
  readonly #hostEnv: Environment;
  readonly #git: Git;
  readonly #blobs: BlobReader;
  readonly #listings = new Map<string, Promise<Map<string, FileVersion>>>();
  readonly #diffs = new Map<string, Promise<Buffer>>();
  /** For each tree that was compared with a listed one, that listed tree. */
  readonly #comparedWith = new Map<string, string>();

  constructor(folder: string, repository: Repository, hostEnv: Environment) {
    this.folder = folder;
    this.objectFormat = repository.objectFormat;
    this.isPartial = isPartialClone(repository.commonDir);
    this.#hostEnv = { PATH: hostEnv.PATH, GIT_EXEC_PATH: hostEnv.GIT_EXEC_PATH };
    writeGitFolder(folder, {
      objectFormat: repository.objectFormat,
      settings: SETTINGS,
      borrowed: [realpathSync(path.join(repository.commonDir, 'objects'))],
      head: 'ref: refs/heads/none',
    });
    this.#git = this.gitFor(folder);
    this.#blobs = new BlobReader(this.#git);
  }

  /** Ends the git that reads blobs. */
  close(): Promise<void> {
    return this.#blobs.stop();
  }

  borrow(gitFolder: string): void {
    const alternates = path.join(this.folder, 'objects/info/alternates');
    appendFileSync(alternates, `${realpathSync(path.join(gitFolder, 'objects'))}\n`);
    // A running git does not read that list again.
    void this.#blobs.stop();
  }

  /** Git on this store, with a working tree and an index. */
  gitFor(workTree: string, index = this.newIndex(), env: Record<string, string> = {}): Git {
    return new Git(workTree, this.#hostEnv, {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree,
      GIT_INDEX_FILE: index,
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ATTR_NOSYSTEM: '1',
      GIT_LITERAL_PATHSPECS: '1',
      ...env,
    });
  }

  /** Git on this store, with a new index that holds the tree. */
  async gitOn(tree: string, env?: Record<string, string>): Promise<Git> {
    const git = this.gitFor(this.folder, this.newIndex(), env);
    await git.bytes(['read-tree', tree]);
    return git;
  }

  newIndex(): string {
    return path.join(this.folder, `index-${randomUUID()}`);
  }

  /** Every file of a tree or commit. */
  list(tree: string): Promise<ReadonlyMap<string, FileVersion>> {
    return remember(this.#listings, tree, () => this.#readListing(tree));
  }

  async #readListing(tree: string): Promise<Map<string, FileVersion>> {
    // A stage's tree differs from the base in few files, so applying those is faster than listing all.
    const from = this.#comparedWith.get(tree);
    if (from) return applyDiff(await this.list(from), await this.diff(from, tree, 'lossy'));
    return parseListing(await this.#git.bytes(['ls-tree', '-r', '-z', tree]));
  }

  /** One file of a tree. It starts no git if the tree is already being listed. */
  async find(tree: string, file: string): Promise<FileVersion | undefined> {
    const listing =
      this.#listings.get(tree) ??
      this.#git.bytes(['ls-tree', '-r', '-z', tree, file]).then(parseListing);
    return (await listing).get(file);
  }

  /** Whether a commit is here, with all its files. */
  async holdsAllOf(commit: string): Promise<boolean> {
    const args = ['rev-list', '--objects', '--quiet', `${commit}^{tree}`, '--'];
    return (await this.#git.attempt(args)).exitCode === 0;
  }

  /** Whether any file here, or in the user's history, has this content. */
  async holdsContent(content: Buffer): Promise<boolean> {
    const id = blobId(this.objectFormat, content);
    return (await this.#git.attempt(['cat-file', '-e', id])).exitCode === 0;
  }

  /** The files that differ. A name that is not UTF-8 throws, unless `names` is `lossy`. */
  async diff(from: string, to: string, names?: 'lossy'): Promise<FileChange[]> {
    if (from === to) return [];
    const args = ['diff-tree', '-r', '-z', '--no-renames', from, to];
    const output = remember(this.#diffs, from + to, () => this.#git.bytes(args));
    if (this.#listings.has(from)) this.#comparedWith.set(to, from);
    return parseRawDiff(await output).map((it) => ({ ...it, path: decodeName(it.path, !!names) }));
  }

  /** The contents of blobs by id. Those larger than `limit` are left out. */
  async read(ids: readonly string[], limit: number): Promise<Map<string, Buffer>> {
    const { contents, isAnyMissing } = await this.#blobs.read([...new Set(ids)], limit);
    if (isAnyMissing && this.isPartial) throw notFetched();
    // git serves whatever is filed under an id, without checking that it has that id.
    for (const [id, content] of contents) {
      if (blobId(this.objectFormat, content) === id) continue;
      throw new CountercheckError(
        'damaged_repository',
        `The git object ${id} does not hold what its id says: the repository is damaged or was tampered with. Run \`git fsck\`, or clone it again.`,
      );
    }
    return contents;
  }

  /** Looks up each version's text: empty if it is absent, undefined if it is binary or large. */
  async readTexts(
    versions: readonly MaybeVersion[],
    limit = LARGEST_TEXT,
  ): Promise<(version: MaybeVersion) => string | undefined> {
    const blobs = await this.read(
      versions.flatMap((version) => (version && version.mode !== SUBMODULE_MODE ? version.id : [])),
      limit,
    );
    return (version) => {
      const bytes = version ? blobs.get(version.id) : Buffer.alloc(0);
      const text = bytes && decodeText(bytes);
      return text?.includes('\0') ? undefined : text;
    };
  }

  write(content: string): Promise<string> {
    return this.#git.text(['hash-object', '-w', '--no-filters', '--stdin'], { input: content });
  }

  /** The id of a commit's tree, or of a tree itself. */
  treeOf(id: string): Promise<string> {
    return this.#git.text(['rev-parse', `${id}^{tree}`]);
  }

  /** The tree that results from applying edits; of two for one path, the later wins. */
  async edit(tree: string, edits: readonly TreeEdit[]): Promise<string> {
    if (edits.length === 0) return tree;
    const nothing = { mode: '0', id: '0'.repeat(tree.length) };
    const entries = edits.map((edit) => {
      const { mode, id } = edit.version ?? nothing;
      if (this.layout.missingLfs.has(id)) throw cannotPutBack(edit.path);
      return `${mode} ${id}\t${edit.path}`;
    });
    const git = await this.gitOn(tree);
    await git.updateIndex(['--index-info'], entries);
    return git.text(['write-tree']);
  }

  /** The tree with a folder in place of each of these submodules. */
  async graft(tree: string, subtrees: ReadonlyMap<string, string>): Promise<string> {
    if (subtrees.size === 0) return tree;
    const git = await this.gitOn(tree);
    await git.updateIndex(['--force-remove', '--stdin'], [...subtrees.keys()]);
    for (const [name, subtree] of subtrees) {
      await git.bytes(['read-tree', `--prefix=${name}/`, subtree]);
    }
    return git.text(['write-tree']);
  }

  /**
   * Writes a tree's files into a folder, replacing whatever is in their way. Set `isWhole` if the
   * folder is known to match `index`, with no file missing.
   */
  async checkOut(
    tree: string,
    folder: string,
    { index = this.newIndex(), isWhole = false } = {},
  ): Promise<void> {
    // git must ignore change times here. A reused copy has already been checked more strictly than
    // git would, and moving its files since then has altered those times.
    const settings = { GIT_CONFIG_PARAMETERS: "'core.trustctime=false'" };
    const args = ['read-tree', isWhole ? '-m' : '--reset', '-u', tree];
    await this.gitFor(folder, index, settings).bytes(args);
  }
}

export function blobId(objectFormat: string, content: Buffer): string {
  return createHash(objectFormat).update(`blob ${content.length}\0`).update(content).digest('hex');
}

function cannotPutBack(file: string): CountercheckError {
  return new CountercheckError(
    'lfs_object_missing',
    `The change edits the protected file ${file}, and Git LFS holds no intact copy of the base's version to put back. Run \`git lfs fetch origin BASE\` with the base's branch or commit, then run again.`,
  );
}

export function isPartialClone(gitFolder: string): boolean {
  return entriesOf(`${gitFolder}/objects/pack`).some(({ name }) => name.endsWith('.promisor'));
}

/** Fetching would start whatever program the clone's settings name, so it is left to the user. */
export function notFetched(base = 'BASE', folder = '.'): CountercheckError {
  const git = folder === '.' ? 'git' : `git -C ${folder}`;
  return new CountercheckError(
    'partial_clone',
    `This partial clone has not fetched all the files of the base. Run \`${git} diff --stat ${base}\`, which fetches them, or in a workflow remove \`filter\` from actions/checkout.`,
  );
}

const BATCH_BYTES = 16 * 1024 * 1024;

/** Yields the files in order, in batches, with the contents of those within `limit`. */
export async function* readInBatches<File extends { readonly id: string }>(
  store: ObjectStore,
  files: readonly File[],
  limit: number,
): AsyncGenerator<[File, Buffer | undefined][]> {
  const ids = files.map(({ id }) => id);
  let [start, bytes] = [0, 0];
  for (const [index, size] of (await sizesOf(store.gitFor(store.folder), ids)).entries()) {
    if (size <= limit) bytes += size;
    if (bytes < BATCH_BYTES && index < files.length - 1) continue;
    const blobs = await store.read(ids.slice(start, index + 1), limit);
    yield files.slice(start, index + 1).map((file) => [file, blobs.get(file.id)]);
    [start, bytes] = [index + 1, 0];
  }
}
