import path from 'node:path';
import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';

export function expandWrite(folder: string, host: Host): string {
  const values = { home: host.home, user: host.user, uid: String(host.uid) };
  return path.resolve(
    folder.replace(/\{(home|user|uid)\}/g, (_, name: keyof typeof values) => values[name]),
  );
}

/**
 * Throws if a `writes` folder would let a check alter what judges it. Pass real paths, without
 * symlinks.
 */
export function assertSafeWrite(
  folder: string,
  guarded: { home: string; repository: string; caches: readonly string[] },
): void {
  const overlaps = (other: string): boolean => isWithin(other, folder) || isWithin(folder, other);
  const danger =
    (isWithin(guarded.home, folder) && 'the home folder') ||
    (overlaps(guarded.repository) && 'the repository') ||
    (guarded.caches.some(overlaps) && "Countercheck's cache");
  if (!danger) return;
  throw new CountercheckError(
    'invalid_check_file',
    `"writes" in the check file names ${folder}, which would open ${danger} to a check. Name the tool's own folder instead, such as "{home}/.cache/TOOL".`,
  );
}
