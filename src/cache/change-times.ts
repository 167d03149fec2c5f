import { execFile } from 'node:child_process';
import { lstatSync, renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

// A program can put back a file's size and modification time, but not its inode's change time.

/** ext4, XFS, Btrfs, F2FS, ZFS and overlayfs. */
const LINUX_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x794c7630];
const LONGEST_TICK_MS = 50;

/** Some file systems count in whole seconds, and their clock lags ours by a tick. */
export const SETTLING_MS = 1100;

/** Not so on tmpfs, which misses a write through a memory map, nor on another machine's clock. */
export function keepsChangeTimes(folder: string): boolean {
  try {
    const { type } = statfsSync(folder);
    // macOS numbers its file systems as it loads them, so APFS is known by the system's volume.
    if (process.platform === 'darwin') return type === statfsSync('/').type;
    return LINUX_FILE_SYSTEMS.includes(type >>> 0);
  } catch {
    return false;
  }
}

/** Differs once the file has been replaced or touched in any way. */
export function identify(file: string): string {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.ctimeNs}` : '';
}

/** All in `places` that changed after `stamp` was modified, as `latin1`. Rejects on an unreadable folder. */
export async function findChanged(
  cwd: string,
  places: readonly string[],
  stamp: string,
): Promise<string[]> {
  // find is three times as quick as a walk in Node, and has a core of its own.
  const { stdout } = await promisify(execFile)(
    '/usr/bin/find',
    [...places, '-cnewer', stamp, '-print0'],
    {
      cwd,
      env: {},
      encoding: 'latin1',
      maxBuffer: 2 ** 28,
    },
  );
  return stdout.split('\0').slice(0, -1);
}

/** Marks this moment in `folder`, and returns the mark once any write would be later than it. */
export async function markTime(folder: string): Promise<string> {
  const [stamp, early, late] = ['stamp', 'early', 'late'].map((name) =>
    path.join(folder, name),
  ) as [string, string, string];
  for (const file of [early, stamp]) {
    rmSync(file, { force: true, recursive: true });
    writeFileSync(file, '');
  }
  const marked = lstatSync(stamp, { bigint: true }).mtimeNs;
  for (let waited = 0; waited < LONGEST_TICK_MS; waited++) {
    renameSync(early, late);
    if (lstatSync(late, { bigint: true }).ctimeNs > marked) break;
    renameSync(late, early);
    await sleep(1);
  }
  return identify(stamp);
}

/** The paths in `folder/name` that changed since a mark. Rejects where that cannot be told. */
export async function changedSinceMark(
  folder: string,
  name: string,
  mark: string,
): Promise<string[]> {
  const changed = await findChanged(folder, ['late', name], 'stamp');
  // The control: a file that was merely renamed, at the first moment after the mark.
  if (changed[0] !== 'late' || identify(path.join(folder, 'stamp')) !== mark) {
    throw new Error('change times cannot be trusted here');
  }
  return changed.slice(1);
}
