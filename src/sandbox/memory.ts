// Limits on address space would stop Node, Go and the JVM, which reserve far more than they use, and
// hold for one process only. Control groups need rights that a user seldom has. So the memory that a
// command's processes hold is added up several times a second.
import { execFile } from 'node:child_process';
import { statfsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../lib/collections.js';
import type { Command, CommandResult, MemoryOutcome, Usage } from './command.js';
import { listProcesses, readProcFile, signalProcess } from './processes.js';

// What a running command has put into folders. Walking them would be too slow, and would miss a file
// that is open but has no name, so the file systems and the kernel are asked instead.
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

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Resident memory, on Linux at its highest so far. A shared page counts in each process. */
  readonly kilobytes: () => number;
}

/** Where a command can write. */
interface Folders {
  /** Folders on file systems that other programs fill too. */
  readonly shared: readonly string[];
  /** The sandbox's own RAM-backed folders, once it has started. */
  readonly private: () => readonly string[];
}

interface Watched extends Pick<CommandResult, 'overrun'> {
  readonly memory: MemoryOutcome;
  readonly peak: Usage;
}

/** An endless loop can take a gigabyte a second. A long run with no limit is seldom disturbed. */
const INTERVALS_MS = { bounded: 40, limited: 100, longest: 500 };
/** Where a command's writes are counted, a filling disk only guards against space taken without any. */
const ROOM_FOR_OTHERS = 10;

/** The sum of some fields of a file in /proc, or undefined if it has none of them. */
function sumOf(pid: number, file: string, fields: RegExp): number | undefined {
  const found = [...readProcFile(pid, file).matchAll(fields)];
  return found.length > 0 ? found.reduce((sum, [, size]) => sum + Number(size), 0) : undefined;
}

function listInProc(): Promise<Process[]> {
  const processes = listProcesses().map((pid) => {
    // The program's name comes first, in brackets, and may hold anything.
    const stat = readProcFile(pid, 'stat');
    const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const kilobytes = (): number => sumOf(pid, 'status', /^Vm(?:HWM|Swap):\s+(\d+)/gm) ?? 0;
    return { pid, parent: Number(parent), group: Number(group), kilobytes };
  });
  return Promise.resolve(processes);
}

export function listWithPs(): Promise<Process[]> {
  const columns = ['pid=', 'ppid=', 'pgid=', 'rss='].flatMap((column) => ['-o', column]);
  return new Promise((resolve) => {
    execFile('/bin/ps', ['-A', ...columns], { env: {}, timeout: 10_000 }, (_error, listing) => {
      const rows = [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+)/gm)];
      resolve(
        rows.map(([, pid, parent, group, size]) => ({
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          kilobytes: () => Number(size),
        })),
      );
    });
  });
}

/** The leader's process group, and all that descend from it. */
function treeOf(leader: number, all: readonly Process[]): Process[] {
  const children = groupBy(all, ({ parent }) => String(parent));
  const tree = new Set(all.filter(({ group }) => group === leader));
  for (const { pid } of tree) for (const child of children.get(String(pid)) ?? []) tree.add(child);
  return [...tree];
}

/**
 * Linux can share a page out among its processes, and leave out files. That is slow to ask. Shared
 * memory may be a file in a RAM-backed folder, so only the larger of those two counts.
 */
function ownMegabytes(tree: readonly Process[], inFoldersMb: number): number {
  let [own, shared] = [0, 0];
  for (const { pid, kilobytes } of tree) {
    const inShared = sumOf(pid, 'smaps_rollup', /^Pss_Shmem:\s+(\d+)/gm);
    const fields = /^(?:Pss_Anon|SwapPss):\s+(\d+)/gm;
    own += inShared === undefined ? kilobytes() : (sumOf(pid, 'smaps_rollup', fields) ?? 0);
    shared += inShared ?? 0;
  }
  return own / 1024 + Math.max(shared / 1024, inFoldersMb);
}

/** Measures a command until `ended` is aborted, and kills it if it passes its limit or its bounds. */
export async function watchUsage(
  leader: number,
  { memoryMb = Infinity, bounds }: Pick<Command, 'memoryMb' | 'bounds'>,
  folders: Folders,
  ended: AbortSignal,
  list = process.platform === 'linux' ? listInProc : listWithPs,
): Promise<Watched> {
  const growth = watchVolumes(folders.shared);
  const peak = { memoryMb: 0, diskMb: 0 };
  let intervalMs = bounds ? INTERVALS_MS.bounded : INTERVALS_MS.limited;
  let memory: MemoryOutcome = 'unwatched';
  while (!ended.aborted) {
    const all = await Promise.resolve()
      .then(list)
      .catch(() => []);
    if (all.length > 0) memory = 'within';
    const tree = treeOf(leader, all);
    const pids = tree.map(({ pid }) => pid);
    const [{ allMb, ramMb }, writtenMb] = [growth(), writtenBy(pids)];
    const inFoldersMb = ramHeldBy(folders.private()) + Math.min(ramMb, writtenMb ?? 0);
    const atMostMb = tree.reduce((sum, each) => sum + each.kilobytes() / 1024, inFoldersMb);
    peak.memoryMb = Math.max(peak.memoryMb, atMostMb);
    peak.diskMb = Math.max(peak.diskMb, writtenMb ?? allMb);

    const holdsOver = (limitMb: number): boolean =>
      atMostMb > limitMb && ownMegabytes(tree, inFoldersMb) > limitMb;
    const stop = (outcome: Partial<Watched>): Watched => {
      for (const id of [-leader, ...pids]) signalProcess(id, 'SIGKILL');
      return { memory, peak, ...outcome };
    };
    if (holdsOver(memoryMb)) return stop({ memory: 'exceeded' });
    if (bounds) {
      if (holdsOver(bounds.memoryMb) || (writtenMb ?? 0) > bounds.diskMb)
        return stop({ overrun: 'own' });
      if (allMb > bounds.diskMb * (writtenMb === undefined ? 1 : ROOM_FOR_OTHERS))
        return stop({ overrun: 'unattributed' });
    }
    await sleep(intervalMs, undefined, { signal: ended }).catch(() => undefined);
    if (!bounds && memoryMb === Infinity)
      intervalMs = Math.min(1.02 * intervalMs, INTERVALS_MS.longest);
  }
  return { memory, peak };
}
