import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '../lib/errors.js';
import { outputOf } from '../lib/files.js';
import { isWithin } from '../lib/paths.js';

/** A negative id names a process group. One that has already ended is no error. */
export function signalProcess(id: number, signal: NodeJS.Signals): void {
  // 0 and -1 would mean our own group, and every process of the user.
  if (!Number.isInteger(id) || Math.abs(id) <= 1) return;
  try {
    process.kill(id, signal);
  } catch {
    // The process has already ended, or is a setuid program that this user cannot signal.
  }
}

export function readProcFile(pid: number, name: string): string {
  return orUndefined(() => readFileSync(`/proc/${pid}/${name}`, 'latin1')) ?? '';
}

/** Kills a Linux PID namespace and waits for its first process, which the kernel ends last. */
export async function endNamespace(firstPid: number): Promise<void> {
  const isAlive = (): boolean => /^State:\s+[^ZX\s]/m.test(readProcFile(firstPid, 'status'));
  if (isAlive()) signalProcess(firstPid, 'SIGKILL');
  for (let tries = 0; tries < 2500 && isAlive(); tries++) await sleep(2);
}

export function listProcesses(): number[] {
  return (orUndefined(() => readdirSync('/proc')) ?? []).map(Number).filter(Number.isInteger);
}

function findMarkedInProc(marker: string): number[] {
  return listProcesses().filter((pid) => readProcFile(pid, 'environ').includes(marker));
}

/** ps may fail inside another sandbox. Killing the process group is then the only clean-up. */
export async function findMarkedWithPs(marker: string): Promise<number[]> {
  const withEnvironments = process.platform === 'darwin' ? '-axwwE' : 'axwwe';
  const listing = await outputOf('/bin/ps', [withEnvironments, '-o', 'pid=,command=']);
  const marked = listing.split('\n').filter((line) => line.includes(marker));
  return marked.flatMap((line) => /^ *(\d+) /.exec(line)?.slice(1).map(Number) ?? []);
}

/** Ends the processes that left their group but still have the marker in their environment. */
export async function killMarkedProcesses(
  marker: string,
  findMarked = process.platform === 'linux' ? findMarkedInProc : findMarkedWithPs,
): Promise<void> {
  // A process may fork between the listing and the signal.
  for (let pass = 0; pass < 20; pass++) {
    const pids = await findMarked(marker);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await sleep(10);
  }
}

/** Kills the group if Countercheck dies first, even by `kill -9`, until the result is called. */
export function watchGroup(leader: number): () => void {
  const script = 'read -r _; kill -s KILL -- "-$1"';
  const watcher = spawn('/bin/sh', ['-c', script, 'sh', String(leader)], {
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => undefined);
  return () => void watcher.kill('SIGKILL');
}

/** Whether any process has its working directory inside a folder. Always false except on Linux. */
export function hasProcessIn(folder: string): boolean {
  const isThere = (pid: number): boolean =>
    isWithin(orUndefined(() => readlinkSync(`/proc/${pid}/cwd`)) ?? '', folder);
  return process.platform === 'linux' && listProcesses().some(isThere);
}
