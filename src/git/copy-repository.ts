import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { objectFolders, writeGitFolder } from './git-folder.js';
import type { ObjectStore } from './object-store.js';
import type { Repository } from './repository.js';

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
  writeFileSync(path.join(folder, 'packed-refs'), own + others, 'latin1');
  copyFileSync(index, path.join(folder, 'index'));
  const shallow = path.join(repository.commonDir, 'shallow');
  rmSync(path.join(folder, 'shallow'), { force: true });
  if (repository.shallow && existsSync(shallow))
    copyFileSync(shallow, path.join(folder, 'shallow'));
  return borrowed;
}
