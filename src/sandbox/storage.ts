// What a running command has put into folders. Walking them would be too slow, and would miss a file
// that is open but has no name, so the file systems and the kernel are asked instead.
import { statfsSync, statSync } from 'node:fs';
import { readProcFile } from './processes.js';

const TMPFS = 0x01021994;
const MEGABYTE = 1024 * 1024;

interface Volume {
  readonly device: number;
  readonly isRam: boolean;
  readonly usedMb: number;
}

function volumeOf(folder: string): Volume | undefined {
  try {
    const { type, blocks, bfree, bsize } = statfsSync(folder);
    const usedMb = ((blocks - bfree) * bsize) / MEGABYTE;
    return { device: statSync(folder).dev, isRam: type === TMPFS, usedMb };
  } catch {
    // The folder is missing, or the process that it was seen through has ended.
    return undefined;
  }
}

/** The size of folders that are each a whole file system in RAM. */
export function ramHeldBy(folders: readonly string[]): number {
  const volumes = folders.flatMap((folder) => volumeOf(folder) ?? []);
  return volumes.reduce((sum, { isRam, usedMb }) => sum + (isRam ? usedMb : 0), 0);
}

/** Returns a function that says how far these folders' file systems have filled since now, by anyone. */
export function watchVolumes(folders: readonly string[]): () => { allMb: number; ramMb: number } {
  const found = folders.flatMap((folder) => {
    const volume = volumeOf(folder);
    return volume ? [[volume.device, { ...volume, folder }] as const] : [];
  });
  const volumes = [...new Map(found).values()];
  const growthOf = (some: typeof volumes): number =>
    some.reduce((sum, { folder, usedMb }) => {
      return sum + Math.max(0, (volumeOf(folder)?.usedMb ?? 0) - usedMb);
    }, 0);
  return () => ({
    allMb: growthOf(volumes),
    ramMb: growthOf(volumes.filter(({ isRam }) => isRam)),
  });
}

/** All that these processes and their ended children wrote. Undefined where only Linux would know. */
export function writtenBy(pids: readonly number[]): number | undefined {
  if (readProcFile(process.pid, 'io') === '') return undefined;
  // `wchar` misses memory maps, and `write_bytes` misses tmpfs and ZFS.
  const bytesOf = (pid: number): number => {
    const fields = [...readProcFile(pid, 'io').matchAll(/^(?:wchar|write_bytes): (\d+)/gm)];
    return Math.max(0, ...fields.map(([, bytes]) => Number(bytes)));
  };
  return pids.reduce((sum, pid) => sum + bytesOf(pid), 0) / MEGABYTE;
}
