// Limits on address space would stop Node, Go and the JVM, which reserve far more than they use, and
// hold for one process only. Control groups need rights that a user seldom has. So the memory that a
// command's processes hold is added up several times a second.
import { statfsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../lib/collections.js';
import { orUndefined } from '../lib/errors.js';
import { outputOf } from '../lib/files.js';
import type { Command, CommandResult, MemoryOutcome, Usage } from './command.js';
import { listProcesses, readProcFile, signalProcess } from './processes.js';

// What a running command has put into folders. Walking them would be too slow, and would miss a file
// that is open but has no name, so the file systems and the kernel are asked instead.
const TMPFS = 0x01021994;
const MEGABYTE = 1024 * 1024;
const TICK_MS = 10;

interface Volume {
  readonly folder: string;
  readonly device: number;
  readonly isRam: boolean;
  readonly usedMb: number;
}

/** Undefined if the folder is missing, or the process that it was seen through has ended. */
function volumeOf(folder: string): Volume | undefined {
  return orUndefined(() => {
    const { type, blocks, bfree, bsize } = statfsSync(folder);
    const usedMb = ((blocks - bfree) * bsize) / MEGABYTE;
    return { folder, device: statSync(folder).dev, isRam: type === TMPFS, usedMb };
  });
}

/** The file systems of these folders, each once. */
function volumesOf(folders: readonly string[]): Volume[] {
  const found = folders.flatMap((folder) => volumeOf(folder) ?? []);
  return [...new Map(found.map((volume) => [volume.device, volume])).values()];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const inRam = (volumes: readonly Volume[]): Volume[] => volumes.filter(({ isRam }) => isRam);

/** How far these file systems have filled since they were measured, by anyone. */
function growthOf(volumes: readonly Volume[]): number {
  return sum(volumes.map((was) => Math.max(0, (volumeOf(was.folder)?.usedMb ?? 0) - was.usedMb)));
}

function fieldsOf(pid: number, file: string, fields: RegExp): number[] {
  return [...readProcFile(pid, file).matchAll(fields)].map(([, size]) => Number(size));
}

/** All that these processes and their ended children wrote. Undefined where only Linux would know. */
function writtenBy(pids: readonly number[]): number | undefined {
  if (readProcFile(process.pid, 'io') === '') return undefined;
  // `wchar` misses memory maps, and `write_bytes` misses tmpfs and ZFS.
  const fields = /^(?:wchar|write_bytes): (\d+)/gm;
  return sum(pids.map((pid) => Math.max(0, ...fieldsOf(pid, 'io', fields)))) / MEGABYTE;
}

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Resident memory, on Linux at its highest so far. A shared page counts in each process. */
  readonly kilobytes: () => number;
  /** On Linux, with that of its children that have ended. */
  readonly cpuMs: number;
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
const INTERVALS_MS = { bounded: 40, limited: 100, longest: 500, strangers: 2000 };
/** Where a command's writes are counted, a filling disk only guards against space taken without any. */
const ROOM_FOR_OTHERS = 10;

function listInProc(skipped: ReadonlySet<number>): Process[] {
  const pids = listProcesses().filter((pid) => !skipped.has(pid));
  return pids.map((pid) => {
    // The program's name comes first, in brackets, and may hold anything.
    const stat = readProcFile(pid, 'stat');
    const [, parent, group, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const cpuMs = TICK_MS * sum(rest.slice(8, 12).map(Number));
    const kilobytes = (): number => sum(fieldsOf(pid, 'status', /^Vm(?:HWM|Swap):\s+(\d+)/gm));
    return { pid, parent: Number(parent), group: Number(group), kilobytes, cpuMs };
  });
}

export async function listWithPs(): Promise<Process[]> {
  const columns = ['pid=', 'ppid=', 'pgid=', 'rss=', 'time='].flatMap((column) => ['-o', column]);
  const listing = await outputOf('/bin/ps', ['-A', ...columns]);
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+) *([\d:.]*)/gm)].map((row) => {
    const [, pid = 0, parent = 0, group = 0, size = 0] = row.map(Number);
    const seconds = (row[5] ?? '').split(':').reduce((all, part) => 60 * all + Number(part), 0);
    return { pid, parent, group, kilobytes: () => size, cpuMs: 1000 * seconds };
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
    const [inShared] = fieldsOf(pid, 'smaps_rollup', /^Pss_Shmem:\s+(\d+)/gm);
    const fields = /^(?:Pss_Anon|SwapPss):\s+(\d+)/gm;
    own += inShared === undefined ? kilobytes() : sum(fieldsOf(pid, 'smaps_rollup', fields));
    shared += inShared ?? 0;
  }
  return own / 1024 + Math.max(shared / 1024, inFoldersMb);
}

/** Measures a command until `ended` is aborted, and kills it if it passes its limit or its bounds. */
export async function watchUsage(
  leader: number,
  { memoryMb = Infinity, bounds, onUsage }: Pick<Command, 'memoryMb' | 'bounds' | 'onUsage'>,
  folders: Folders,
  ended: AbortSignal,
  list = process.platform === 'linux' ? listInProc : listWithPs,
): Promise<Watched> {
  const volumes = volumesOf(folders.shared);
  const peak = { memoryMb: 0, diskMb: 0 };
  let cpuMs = 0;
  let intervalMs = bounds ? INTERVALS_MS.bounded : INTERVALS_MS.limited;
  let memory: MemoryOutcome = 'unwatched';
  const pause = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal: ended }).catch(() => undefined);
  // Ids count upwards, so these processes are older than the command, and need not be read.
  const older = listProcesses().filter((pid) => pid < leader);
  // A command that has only just started holds nothing. Only a limit must be seen to be watched.
  if (memoryMb === Infinity) await pause(INTERVALS_MS.bounded);
  // Another program's process never joins the tree, so it is read again only in case its id was reused.
  let [strangers, metAt] = [new Set(older), performance.now()];
  while (!ended.aborted) {
    if (performance.now() - metAt > INTERVALS_MS.strangers)
      [strangers, metAt] = [new Set(), performance.now()];
    const all = await list(strangers);
    if (all.length > 0) memory = 'within';
    const tree = treeOf(leader, all);
    const pids = tree.map(({ pid }) => pid);
    for (const { pid, parent } of all)
      if ((parent === 0 || strangers.has(parent)) && !pids.includes(pid)) strangers.add(pid);
    const [allMb, writtenMb] = [growthOf(volumes), writtenBy(pids)];
    const inPrivateMb = sum(inRam(volumesOf(folders.private())).map(({ usedMb }) => usedMb));
    const inFoldersMb = inPrivateMb + Math.min(growthOf(inRam(volumes)), writtenMb ?? 0);
    const atMostMb = inFoldersMb + sum(tree.map((each) => each.kilobytes())) / 1024;
    peak.memoryMb = Math.max(peak.memoryMb, atMostMb);
    peak.diskMb = Math.max(peak.diskMb, writtenMb ?? allMb);
    cpuMs = Math.max(cpuMs, sum(tree.map((each) => each.cpuMs)));
    onUsage?.({ ...peak, cpuMs });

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
    await pause(intervalMs);
    if (!bounds && memoryMb === Infinity)
      intervalMs = Math.min(1.02 * intervalMs, INTERVALS_MS.longest);
  }
  return { memory, peak };
}
