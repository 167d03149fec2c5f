import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/**
 * Writes an empty `.git` folder that reads objects from the `borrowed` folders (git's alternates).
 */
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

/**
 * An objects folder and its alternates, followed recursively. Checks are allowed to read these, so
 * an alternate that does not look like a git objects folder is left out.
 */
export function objectFolders(start: string): string[] {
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
