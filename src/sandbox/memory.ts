// Limits on address space would stop Node, Go and the JVM, which reserve far more than they use, and
// hold for one process only. Control groups need rights that a user seldom has. So the memory that a
// command's processes hold is added up several times a second.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../lib/collections.js';
import { listProcesses, readProcFile, signalProcess } from './processes.js';

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Resident memory, which counts a shared page in each process that has it. */
  readonly kilobytes: () => number;
}

/** `unwatched` means that the processes could not be listed, so there was no limit. */
export type MemoryOutcome = 'within' | 'exceeded' | 'unwatched';

const INTERVAL_MS = 100;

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
    const kilobytes = (): number => sumOf(pid, 'status', /^Vm(?:RSS|Swap):\s+(\d+)/gm) ?? 0;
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

/** Linux can share a page out among its processes, and leave out files. That is slow to ask. */
function ownKilobytes({ pid, kilobytes }: Process): number {
  const isItemised = /^Pss_Anon:/m.test(readProcFile(pid, 'smaps_rollup'));
  const fields = /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm;
  return (isItemised ? sumOf(pid, 'smaps_rollup', fields) : undefined) ?? kilobytes();
}

/** Watches a command until `ended` is aborted, and kills it if it holds more than the limit. */
export async function limitMemory(
  leader: number,
  megabytes: number,
  ended: AbortSignal,
  list = process.platform === 'linux' ? listInProc : listWithPs,
): Promise<MemoryOutcome> {
  let outcome: MemoryOutcome = 'unwatched';
  while (!ended.aborted) {
    const all = await Promise.resolve()
      .then(list)
      .catch(() => []);
    if (all.length > 0) outcome = 'within';
    const tree = treeOf(leader, all);
    const exceeds = (size: (each: Process) => number): boolean =>
      tree.reduce((sum, each) => sum + size(each), 0) > megabytes * 1024;
    if (exceeds((each) => each.kilobytes()) && exceeds(ownKilobytes)) {
      for (const id of [-leader, ...tree.map(({ pid }) => pid)]) signalProcess(id, 'SIGKILL');
      return 'exceeded';
    }
    await sleep(INTERVAL_MS, undefined, { signal: ended }).catch(() => undefined);
  }
  return outcome;
}
