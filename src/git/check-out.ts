import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import type { PathTest } from '../lib/globs.js';
import { fromLatin1 } from '../lib/text.js';
import { SUBMODULE_MODE } from '../model/tree.js';
import { type ObjectStore, writeGitFolder } from './object-store.js';
import type { Repository } from './repository.js';
import { joinFields, splitFields } from './run.js';

export interface CheckOutOrder {
  readonly tree: string;
  /** The commit that git in the copy takes for HEAD. */
  readonly head: string;
  /** Files that keep the base's bytes whatever the change's attributes say. Default: all unchanged ones. */
  readonly isPinned?: PathTest | undefined;
}

/**
 * Writes unchanged, pinned files again under the base's .gitattributes. Attributes convert line
 * endings and encodings, so a change could otherwise alter a file without editing it.
 */
async function rewriteAsInBase(
  store: ObjectStore,
  trees: { tree: string; base: string },
  folder: string,
  isPinned: PathTest,
): Promise<void> {
  const changed = new Set((await store.diff(trees.base, trees.tree)).map((change) => change.path));
  // git runs outside the copy, because it would prefer the .gitattributes that it finds on disk.
  const git = await store.gitOn(trees.base);
  const names = splitFields(await git.bytes(['ls-files', '-z']), 'latin1').filter((raw) => {
    const name = fromLatin1(raw);
    return !changed.has(name) && isPinned(name);
  });
  await git.bytes(['checkout-index', '--force', `--prefix=${folder}/`, '-z', '--stdin'], {
    input: joinFields(names, 'latin1'),
  });
}

async function findSubtree(store: ObjectStore, tree: string, name: string): Promise<string | null> {
  const entry = await store.gitFor(store.folder).text(['ls-tree', '-z', tree, '--', name]);
  return /^040000 tree (\w+)/.exec(entry)?.[1] ?? null;
}

/**
 * Returns an index that lists submodules and unchanged LFS files as the commit does, so that `git
 * status` in the copy does not show them as changed.
 */
async function restoreEntries(
  store: ObjectStore,
  { tree, head }: CheckOutOrder,
  root: string,
  plain: string,
): Promise<string> {
  const { submodules, expanded } = store.layout;
  const standIns = expanded.get(head) ?? [];
  if (standIns.length === 0) return plain;
  const index = store.newIndex();
  copyFileSync(plain, index);
  const files = await store.list(tree);
  const restored = standIns.flatMap(({ path: name, before, after }) => {
    const isSubmodule = before?.mode === SUBMODULE_MODE && submodules.includes(name);
    const now = files.get(name);
    const isSame = isSubmodule
      ? !now && existsSync(path.join(root, name))
      : after && now?.id === after.id;
    return before && isSame ? [{ name, mode: now?.mode ?? before.mode, id: before.id }] : [];
  });
  const git = store.gitFor(root, index);
  const entries = restored.map(({ name, mode, id }) => `${mode} ${id}\t${name}`);
  const names = restored.map(({ name }) => name);
  await git.updateIndex(['--index-info'], entries);
  await git.updateIndex(['--skip-worktree', '--stdin'], names);
  return index;
}

/**
 * Checks out the tree into `root`, writing only what differs from `index`, and returns the index
 * for the copy's own git. `holds` is the tree that `root` is known to contain in full, if any.
 */
export async function checkOutStage(
  store: ObjectStore,
  order: CheckOutOrder,
  { root, index, holds }: { root: string; index: string; holds: string | undefined },
): Promise<string> {
  const { tree, isPinned = (): boolean => true } = order;
  const { submodules, attributesFrom } = store.layout;
  const isWhole = holds !== undefined && submodules.length === 0;
  if (holds !== tree) await store.checkOut(tree, root, { index, isWhole });
  if (attributesFrom && attributesFrom !== tree) {
    await rewriteAsInBase(store, { tree, base: attributesFrom }, root, isPinned);
    await store.gitFor(root, index).attempt(['update-index', '-q', '--refresh']);
  }
  // The outer attributes do not apply in a submodule, so each is checked out again on its own.
  for (const name of submodules) {
    const folder = path.join(root, name);
    const subtree = await findSubtree(store, tree, name);
    if (!subtree || realpathSync(folder) !== folder) continue;
    await store.checkOut(subtree, folder);
    const base = attributesFrom && (await findSubtree(store, attributesFrom, name));
    if (!base) continue;
    await rewriteAsInBase(store, { tree: subtree, base }, folder, (file) =>
      isPinned(`${name}/${file}`),
    );
  }
  return restoreEntries(store, order, root, index);
}

/**
 * An objects folder and its alternates, followed recursively. Checks are allowed to read these, so
 * an alternate that does not look like a git objects folder is left out.
 */
function objectFolders(start: string): string[] {
  const found = new Set([realpathSync(start)]);
  for (const folder of found) {
    const list = path.join(folder, 'info/alternates');
    const lines = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
    for (const line of lines) {
      const named = path.resolve(folder, line);
      if (!existsSync(path.join(named, 'pack'))) continue;
      const real = realpathSync(named);
      if (path.basename(real) === 'objects') found.add(real);
    }
  }
  return [...found];
}

// Dating a copy's files alters their change times, so its git must not go by those.
const SETTINGS = `[core]
bare = false
filemode = true
logallrefupdates = true
precomposeUnicode = true
trustctime = false
[gc]
auto = 0
[maintenance]
auto = false
`;

/**
 * Gives a copy a `.git` of its own, without starting git there: a check may leave anything in it.
 * Returns the folders outside the copy that its git has to read.
 */
export async function writeCopyRepository(
  { repository, store }: { repository: Repository; store: ObjectStore },
  { root, head, index }: { root: string; head: string; index: string },
): Promise<string[]> {
  const { branch, others } = await repository.refs();
  const folder = path.join(root, '.git');
  const borrowed = objectFolders(path.join(store.folder, 'objects'));
  writeGitFolder(folder, {
    objectFormat: repository.objectFormat,
    settings: SETTINGS,
    borrowed,
    head: branch ? `ref: ${branch}` : head,
  });
  for (const name of ['refs/heads', 'refs/tags', 'info', 'hooks']) {
    mkdirSync(path.join(folder, name), { recursive: true });
  }
  // The machine's own settings may define filters, such as that of Git LFS.
  writeFileSync(path.join(folder, 'info/attributes'), '* -filter\n');
  const own = branch ? `${head} ${branch}\n` : '';
  // git can do without this line, but other readers cannot. It promises no order and no peeled tags.
  const header = '# pack-refs with: \n';
  writeFileSync(path.join(folder, 'packed-refs'), header + own + others, 'latin1');
  copyFileSync(index, path.join(folder, 'index'));
  const shallow = path.join(repository.commonDir, 'shallow');
  rmSync(path.join(folder, 'shallow'), { force: true });
  if (repository.shallow && existsSync(shallow))
    copyFileSync(shallow, path.join(folder, 'shallow'));
  return borrowed;
}
