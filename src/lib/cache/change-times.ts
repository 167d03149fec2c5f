import { lstatSync, renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '../errors.js';
import { execProgram } from '../files.js';

// Changed files are found by their inode's change time (ctime). A program can restore a file's size
// and modification time, but not its change time.

/** ext4, XFS, Btrfs, F2FS, ZFS and overlayfs. */
const LINUX_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x794c7630];
const LONGEST_TICK_MS = 50;
const CLOCK_SLACK_MS = 60_000;

/** A change time this recent is unreliable: some file systems count whole seconds, and lag. */
export const SETTLING_MS = 1100;

/**
 * Whether change times are reliable in this folder. They are not on tmpfs, which misses writes
 * through a memory map, or on a network share, which uses another machine's clock.
 */
export function keepsChangeTimes(folder: string): boolean {
  const type = orUndefined(() => statfsSync(folder).type);
  // File system type numbers vary on macOS, so APFS is recognised by matching the root volume's.
  if (process.platform === 'darwin') return type === statfsSync('/').type;
  return type !== undefined && LINUX_FILE_SYSTEMS.includes(type >>> 0);
}

export const bootTime = (): number => Date.now() - uptime() * 1000;

/**
 * The boot time differs after a restart, which may have lost writes, and after the clock was set,
 * which can hide writes. Either way, change times from before prove nothing.
 */
export function isSameBoot(bootedAt: number): boolean {
  return Math.abs(bootedAt - bootTime()) <= CLOCK_SLACK_MS;
}

/** A fingerprint that changes whenever the file is replaced or touched. Empty if it is missing. */
export function identify(file: string): string {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.ctimeNs}` : '';
}

/**
 * Lists the paths under `places` that changed after `stamp` was modified, decoded as `latin1`.
 * Rejects if a folder cannot be read.
 */
export async function findChanged(
  cwd: string,
  places: readonly string[],
  stamp: string,
): Promise<string[]> {
  // `find` is three times as fast as a walk in Node, and can run on another core.
  const args = [...places, '-cnewer', stamp, '-print0'];
  const options = { cwd, env: {}, encoding: 'latin1', maxBuffer: 2 ** 28 } as const;
  const { stdout } = await execProgram('/usr/bin/find', args, options);
  return stdout.split('\0').slice(0, -1);
}

/**
 * Writes a timestamp file in `folder`, waits until the file system's clock has moved past it, and
 * returns the file's fingerprint for `changedSinceMark`.
 */
export async function markTime(folder: string): Promise<string> {
  const [stamp, early, late] = [`${folder}/stamp`, `${folder}/early`, `${folder}/late`];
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

/** The paths in `folder/name` that changed since `markTime`. Rejects if that cannot be known. */
export async function changedSinceMark(
  folder: string,
  name: string,
  mark: string,
): Promise<string[]> {
  const changed = await findChanged(folder, ['late', name], 'stamp');
  // `late` was renamed just after the mark. If `find` missed it, it could miss other changes too.
  if (changed[0] !== 'late' || identify(path.join(folder, 'stamp')) !== mark) {
    throw new Error('change times cannot be trusted here');
  }
  return changed.slice(1);
}
