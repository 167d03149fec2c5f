import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { execProgram } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { oneLine, truncate } from '../lib/text.js';
import type { Command, CommandResult } from './command.js';
import { watchUsage } from './memory.js';
import { OutputRecord } from './output.js';
import { endNamespace, killMarkedProcesses, signalProcess, watchGroup } from './processes.js';

/** Opens a FIFO. Node's own pipes are sockets, which Linux cannot open as /dev/stdout. */
async function openPipe({ host, scratchDir }: Launch): Promise<{ reader: Socket; fd: number }> {
  const file = path.join(scratchDir, `pipe-${randomUUID()}`);
  const env = { PATH: `/usr/bin:/bin:${host.env.PATH ?? '/sbin'}` };
  await execProgram('mkfifo', ['-m', '600', file], { env });
  try {
    const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const reader = new Socket({ fd, readable: true, writable: false });
    return { reader, fd: openSync(file, constants.O_WRONLY) };
  } finally {
    rmSync(file, { force: true });
  }
}

const GRACE_MS = 1000;
const DRAIN_MS = 2000;

/** Where bubblewrap reports the first process of its PID namespace. */
export const INFO_FD = 4;

/**
 * These variables are set only once inside the sandbox. Otherwise they could load code into the
 * sandbox program itself, and macOS would drop some of them when it starts /bin/sh.
 */
const LOADER_VARIABLE = /^(LD_\w+|DYLD_\w+|GCONV_PATH|GLIBC_TUNABLES|LOCPATH|Malloc\w+)$/;

// The launcher writes a byte to descriptor 3, to show that the sandbox did start the command.
const LAUNCHER = `printf . >&3; exec 3>&- 4>&-
while [ "$1" != -- ]; do export "$1"; shift; done; shift
exec "$@"`;

export interface Launch {
  readonly host: Host;
  readonly scratchDir: string;
  /** The sandbox program and its arguments, up to the command. Empty for no sandbox. */
  readonly wrapper: readonly string[];
  /**
   * The writable folders that the wrapper makes in RAM. Only a wrapper with namespaces has this,
   * and it reports its first process on `INFO_FD`.
   */
  readonly ramFolders?: readonly string[];
}

export class StartError extends CountercheckError {
  readonly detail: string;

  constructor(said: string, cause?: unknown) {
    const detail = truncate(oneLine(said), 400) || 'no message';
    const remedy = 'Run `countercheck doctor` to test the sandbox on this machine.';
    super('sandbox_failed', `A command could not be started (${detail}). ${remedy}`, cause);
    this.detail = detail;
  }
}

/** Runs one command to its end, or to a limit, and leaves none of its processes behind. */
export async function supervise(command: Command, launch: Launch): Promise<CommandResult> {
  command.signal?.throwIfAborted();
  const began = performance.now();
  const marker = randomUUID();
  const hasNamespace = launch.ramFolders !== undefined;
  const { child, stdout, stderr } = await start(command, launch, hasNamespace ? null : marker);
  const [started, info] = child.stdio.slice(3) as [Readable, Readable];
  const leader = child.pid ?? 0;
  const cancelWatcher = hasNamespace ? undefined : watchGroup(leader);

  const timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    signalProcess(-leader, 'SIGTERM');
    timers.push(setTimeout(signalProcess, GRACE_MS, -leader, 'SIGKILL'));
  };
  const seen = { timedOut: false, started: '', info: '', errors: [] as unknown[] };
  const output = new OutputRecord(command.secrets);
  const record = (chunk: Buffer): void => {
    try {
      output.push(chunk);
      if (seen.errors.length === 0) command.onOutput?.(chunk);
    } catch (error) {
      seen.errors.push(error);
      signalProcess(-leader, 'SIGKILL');
    }
  };
  stdout?.on('data', command.onStdout ?? record);
  stderr?.on('data', record);
  started.on('data', (chunk: Buffer) => (seen.started += chunk.toString()));
  info.on('data', (chunk: Buffer) => (seen.info += chunk.toString()));
  const all = [stdout, stderr, started, info].filter((stream) => !!stream);
  const closed = all.map((stream) => once(stream, 'close').catch(() => undefined));
  if (child.connected) closed.unshift(once(child, 'disconnect').catch(() => undefined));

  const timeOut = (): void => {
    seen.timedOut = true;
    stop();
  };
  timers.push(setTimeout(timeOut, command.timeoutMs));
  command.signal?.addEventListener('abort', stop);
  if (command.signal?.aborted) stop();
  const ended = new AbortController();
  const firstPid = (): number => Number(/"child-pid": *(\d+)/.exec(seen.info)?.[1]);
  const { tempDir, writable, standIns = new Map<string, string>() } = command;
  const ofHost = hasNamespace ? [] : ['/tmp', '/var/tmp', '/dev/shm'];
  const folders = {
    shared: [tempDir, ...writable, ...standIns.values(), ...ofHost],
    // Until the command starts, these paths still lead to the host's folders.
    private: () =>
      (seen.started ? (launch.ramFolders ?? []) : []).map((it) => `/proc/${firstPid()}/root${it}`),
  };
  const isWatched = command.memoryMb ?? command.bounds ?? command.onUsage ?? command.isMetered;
  const watching = isWatched ? watchUsage(leader, command, folders, ended.signal) : null;

  const [exitCode] = (await once(child, 'exit')) as [number | null];
  const durationMs = Math.round(performance.now() - began);
  command.signal?.removeEventListener('abort', stop);
  timers.forEach(clearTimeout);
  ended.abort();
  signalProcess(-leader, 'SIGKILL');
  if (hasNamespace) {
    await waitAtMost(DRAIN_MS, closed.slice(-1));
    await endNamespace(firstPid());
  } else {
    await killMarkedProcesses(marker);
  }
  cancelWatcher?.();
  // A process that survived the clean-up may hold the pipe open for ever.
  await waitAtMost(DRAIN_MS, closed);
  for (const stream of all) stream.destroy();

  command.signal?.throwIfAborted();
  if (seen.errors.length > 0) throw seen.errors[0];
  const { memory, ...usage } = (await watching) ?? { memory: undefined, overrun: undefined };
  const timedOut = seen.timedOut || usage.overrun !== undefined;
  const wasStopped = timedOut || memory === 'exceeded';
  const recorded = output.end(exitCode !== 0);
  const result = { exitCode: wasStopped ? null : exitCode, timedOut, durationMs, ...recorded };
  if (!seen.started && !wasStopped) throw new StartError(result.outputTail);
  return { ...result, ...usage, ...(command.memoryMb && memory && { memory }) };
}

type Started = { child: ChildProcess } & Pick<ChildProcess, 'stdout' | 'stderr'>;

async function start(command: Command, launch: Launch, marker: string | null): Promise<Started> {
  const variables = Object.entries(command.env);
  const late = variables.filter(([name]) => LOADER_VARIABLE.test(name));
  const env = Object.fromEntries(variables.filter((variable) => !late.includes(variable)));
  if (marker) env.COUNTERCHECK_PROCESS_MARKER = marker;
  const exported = late.map((variable) => variable.join('='));
  const script = command.onStdout ? LAUNCHER : `exec 2>&1; ${LAUNCHER}`;
  const launcher = ['/bin/sh', '-c', script, 'sh', ...exported, '--', ...command.argv];
  const [program = '', ...args] = [...launch.wrapper, ...launcher];

  const needsFifo = process.platform === 'linux' && !command.writesToDescriptors;
  const pipe = needsFifo ? await openPipe(launch) : undefined;
  const stdoutPipe = needsFifo && command.onStdout ? await openPipe(launch) : undefined;
  const sink = pipe?.fd ?? 'pipe';
  const stdio: StdioOptions = ['ignore', stdoutPipe?.fd ?? sink, sink, 'pipe', 'pipe'];
  if (command.onMessage) stdio.push('ipc');
  try {
    const child = spawn(program, args, { cwd: command.cwd, env, detached: true, stdio });
    if (command.onMessage) child.on('message', command.onMessage);
    await once(child, 'spawn');
    const stdout = stdoutPipe?.reader ?? child.stdout;
    return { child, stdout, stderr: pipe?.reader ?? child.stderr };
  } catch (error) {
    for (const opened of [pipe, stdoutPipe]) opened?.reader.destroy();
    throw new StartError(`${errorMessage(error)}, in ${command.cwd}`, error);
  } finally {
    for (const opened of [pipe, stdoutPipe]) if (opened) closeSync(opened.fd);
  }
}

async function waitAtMost(ms: number, promises: Promise<unknown>[]): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  // `setImmediate` lets pending output be read first, in case this process was stalled.
  const late = new Promise((resolve) => (timer = setTimeout(() => setImmediate(resolve), ms)));
  await Promise.race([Promise.all(promises), late]);
  clearTimeout(timer);
}
