import { FILE_MODE, SUBMODULE_MODE } from '../model/tree.js';
import { statOf } from './on-disk.js';
import type { Repository } from './repository.js';
import { type Git, joinFields, splitFields } from './run.js';

// With `core.fileMode` or `core.symlinks` off, git commits the mode that is staged, whatever the
// disk shows. The snapshot does the same. Contents still come from the disk alone.

const EXECUTABLE_MODE = '100755';
const OWNER_EXECUTES = 0o100;

/**
 * Copies the modes that the user has staged into the index of `git`. Returns the files' `latin1`
 * names, which the caller must add again so that their contents are read from the disk.
 */
export async function copyStagedModes(repository: Repository, git: Git): Promise<string[]> {
  const args = ['diff-index', '--cached', '-z', '--no-renames', '--diff-filter=AMT'];
  const { stdout } = await repository.git.attempt([...args, repository.head]);
  const fields = splitFields(stdout, 'latin1');
  const entries = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, mode = '', , id = ''] = (fields[at] ?? '').slice(1).split(' ');
    const name = fields[at + 1] ?? '';
    if (mode !== oldMode && mode !== SUBMODULE_MODE && statOf(repository, name)?.isFile()) {
      entries.set(name, `${mode} ${id}\t${name}`);
    }
  }
  if (entries.size === 0) return [];
  const input = joinFields([...entries.values()], 'latin1');
  await git.bytes(['update-index', '-z', '--index-info'], { input });
  return [...entries.keys()];
}

/**
 * Lists the files whose executable bit on disk is not the one in the index of `git`. A drive that
 * shows every file as executable has no such bits, so nothing is listed for it.
 */
export async function findIgnoredModes(repository: Repository, git: Git): Promise<string[]> {
  const listed = splitFields(await git.bytes(['ls-files', '-z', '--stage']), 'latin1');
  const files = listed.flatMap((entry) => {
    const [mode, name] = [entry.slice(0, FILE_MODE.length), entry.slice(entry.indexOf('\t') + 1)];
    const stats = (mode === FILE_MODE || mode === EXECUTABLE_MODE) && statOf(repository, name);
    return stats ? [{ name, mode, isExecutable: (stats.mode & OWNER_EXECUTES) !== 0 }] : [];
  });
  if (files.every(({ isExecutable }) => isExecutable)) return [];
  return files
    .filter(({ mode, isExecutable }) => isExecutable !== (mode === EXECUTABLE_MODE))
    .map(({ name }) => Buffer.from(name, 'latin1').toString());
}
