import { createHash, randomUUID } from 'node:crypto';
import { isUtf8 } from 'node:buffer';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError } from '../core/errors.js';
import type { Environment } from '../core/host.js';
import { decodeText } from '../core/text.js';
import type { FileChange, FileVersion, TreeEdit } from '../core/tree.js';
import type { Repository } from './repository.js';
import { Git, joinFields, splitFields } from './run.js';

type MaybeVersion = FileVersion | null | undefined;

const LARGEST_TEXT = 1024 * 1024;

// These outrank a tree's own .gitattributes: only line endings may be converted.
const ATTRIBUTES = '* -filter -ident -working-tree-encoding\n';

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

/** The files of an empty repository that can read the objects of others. */
export function writeGitFolder(
  folder: string,
  options: { objectFormat: string; settings: string; borrowed: readonly string[]; head: string },
): void {
  for (const name of ['objects/info', 'refs', 'info']) {
    mkdirSync(path.join(folder, name), { recursive: true });
  }
  const format =
    options.objectFormat === 'sha1'
      ? '[core]\nrepositoryformatversion = 0\n'
      : `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${options.objectFormat}\n`;
  writeFileSync(path.join(folder, 'HEAD'), `${options.head}\n`);
  writeFileSync(path.join(folder, 'config'), format + options.settings);
  writeFileSync(path.join(folder, 'info/attributes'), ATTRIBUTES);
  writeFileSync(path.join(folder, 'objects/info/alternates'), `${options.borrowed.join('\n')}\n`);
}

/**
 * A repository of Countercheck's own that borrows the user's objects. Snapshots and stages are
 * trees in it, so no setting, filter or index flag in the user's `.git` has a say in them.
 */
export class ObjectStore {
  readonly folder: string;
  readonly objectFormat: string;
  readonly #hostEnv: Environment;
  readonly #git: Git;
  readonly #listings = new Map<string, Map<string, FileVersion>>();

  constructor(folder: string, repository: Repository, hostEnv: Environment) {
    this.folder = folder;
    this.objectFormat = repository.objectFormat;
    this.#hostEnv = { PATH: hostEnv.PATH, GIT_EXEC_PATH: hostEnv.GIT_EXEC_PATH };
    writeGitFolder(folder, {
      objectFormat: repository.objectFormat,
      settings: SETTINGS,
      borrowed: [path.join(repository.commonDir, 'objects')],
      head: 'ref: refs/heads/none',
    });
    this.#git = this.gitFor(folder);
  }

  borrow(repository: Repository): void {
    const alternates = path.join(this.folder, 'objects/info/alternates');
    appendFileSync(alternates, `${path.join(repository.commonDir, 'objects')}\n`);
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

  newIndex(): string {
    return path.join(this.folder, `index-${randomUUID()}`);
  }

  /** Every file of a tree or commit, or those at `only`. */
  async list(tree: string, only?: string): Promise<ReadonlyMap<string, FileVersion>> {
    const key = `${tree}:${only ?? ''}`;
    const known = this.#listings.get(key);
    if (known) return known;
    const files = new Map<string, FileVersion>();
    const output = await this.#git.bytes(['ls-tree', '-r', '-z', tree, ...(only ? [only] : [])]);
    for (const entry of splitFields(output)) {
      const tab = entry.indexOf('\t');
      const id = entry.slice(entry.indexOf(' ', 7) + 1, tab);
      files.set(entry.slice(tab + 1), { mode: entry.slice(0, 6), id });
    }
    this.#listings.set(key, files);
    return files;
  }

  async diff(from: string, to: string): Promise<FileChange[]> {
    if (from === to) return [];
    const output = await this.#git.bytes(['diff-tree', '-r', '-z', '--no-renames', from, to]);
    const fields = splitFields(output, 'latin1');
    const version = (mode = '', id = ''): FileVersion | null => (+mode === 0 ? null : { mode, id });
    const changes: FileChange[] = [];
    for (let at = 0; at < fields.length; at += 2) {
      const [oldMode, newMode, oldId, newId] = (fields[at] ?? '').slice(1).split(' ');
      const name = decodeName(fields[at + 1] ?? '');
      changes.push({ path: name, before: version(oldMode, oldId), after: version(newMode, newId) });
    }
    return changes;
  }

  /** The contents of blobs by id. Those larger than `limit` are left out. */
  async read(ids: readonly string[], limit: number): Promise<Map<string, Buffer>> {
    const blobs = new Map<string, Buffer>();
    if (ids.length === 0) return blobs;
    const input = `${[...new Set(ids)].join('\n')}\n`;
    const listed = await this.#git.text(['cat-file', '--batch-check'], { input });
    const wanted = listed.split('\n').flatMap((line) => {
      const [id = '', type, size] = line.split(' ');
      return type === 'blob' && Number(size) <= limit ? [{ id, size: Number(size) }] : [];
    });
    const output = await this.#git.bytes(['cat-file', '--batch'], {
      input: wanted.map(({ id }) => `${id}\n`).join(''),
    });
    let at = 0;
    for (const { id, size } of wanted) {
      const start = output.indexOf('\n', at) + 1;
      at = start + size + 1;
      blobs.set(id, this.#checked(id, output.subarray(start, start + size)));
    }
    return blobs;
  }

  /** Gives each version's text: empty for none, undefined for a binary or large file. */
  async readTexts(
    versions: readonly MaybeVersion[],
    limit = LARGEST_TEXT,
  ): Promise<(version: MaybeVersion) => string | undefined> {
    const blobs = await this.read(
      versions.flatMap((version) => version?.id ?? []),
      limit,
    );
    return (version) => {
      const bytes = version ? blobs.get(version.id) : Buffer.alloc(0);
      const text = bytes && decodeText(bytes);
      return text?.includes('\0') ? undefined : text;
    };
  }

  /** git serves whatever is filed under an id, without checking that it has that id. */
  #checked(id: string, content: Buffer): Buffer {
    const hash = createHash(this.objectFormat).update(`blob ${content.length}\0`).update(content);
    if (hash.digest('hex') === id) return content;
    throw new CountercheckError(
      'damaged_repository',
      `The git object ${id} does not hold what its id says: the repository is damaged or was tampered with. Run \`git fsck\`, or clone it again.`,
    );
  }

  async write(content: string): Promise<string> {
    const args = ['hash-object', '-w', '--no-filters', '--stdin'];
    return this.#git.text(args, { input: content });
  }

  /** The tree that results from applying edits; of two for one path, the later wins. */
  async edit(tree: string, edits: readonly TreeEdit[]): Promise<string> {
    if (edits.length === 0) return tree;
    const git = this.gitFor(this.folder);
    const nothing = { mode: '0', id: '0'.repeat(tree.length) };
    const entries = edits.map((edit) => {
      const { mode, id } = edit.version ?? nothing;
      return `${mode} ${id}\t${edit.path}`;
    });
    await git.bytes(['read-tree', tree]);
    await git.bytes(['update-index', '-z', '--index-info'], { input: joinFields(entries) });
    return git.text(['write-tree']);
  }

  /** Writes a tree's files into a folder, replacing whatever is in their way. */
  async checkOut(tree: string, folder: string, index = this.newIndex()): Promise<void> {
    await this.gitFor(folder, index).bytes(['read-tree', '--reset', '-u', tree]);
  }
}

function decodeName(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  throw new CountercheckError(
    'unsupported_name',
    `The change touches ${bytes.toString()}, whose name is not UTF-8. Rename the file in a commit of its own, or have git ignore it.`,
  );
}
