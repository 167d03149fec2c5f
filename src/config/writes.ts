import path from 'node:path';
import { invalidCheckFile } from '../lib/errors.js';
import { resolveLinks } from '../lib/files.js';
import { cacheRoots, type Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';

/** The real paths of a command's `writes`. Throws if one would let it alter what judges it. */
export function writableFolders(
  { writes }: { readonly writes: readonly string[] },
  { host, repository }: { readonly host: Host; readonly repository: { readonly root: string } },
): string[] {
  const values = { home: host.home, user: host.user, uid: String(host.uid) };
  return writes.map((written) => {
    const filled = written.replace(
      /\{(home|user|uid)\}/g,
      (_, name: keyof typeof values) => values[name],
    );
    const folder = resolveLinks(path.resolve(filled));
    const overlaps = (other: string): boolean => isWithin(other, folder) || isWithin(folder, other);
    const danger =
      (isWithin(resolveLinks(host.home), folder) && 'the home folder') ||
      (overlaps(repository.root) && 'the repository') ||
      (cacheRoots(host).map(resolveLinks).some(overlaps) && "Countercheck's cache");
    if (!danger) return folder;
    throw invalidCheckFile(
      `"writes" in the check file names ${folder}, which would open ${danger} to a check. Name the tool's own folder instead, such as "{home}/.cache/TOOL".`,
    );
  });
}
