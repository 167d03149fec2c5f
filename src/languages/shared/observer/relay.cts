import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { closeSync, constants as fileFlags, openSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import * as path from 'node:path';
import type { Readable } from 'node:stream';
import { noteMissed } from './report-file.cjs';
import { type Settings, takeSettings } from './report-file.cjs';

/** Reads one of a program's streams. Text is latin1, so that every byte passes through intact. */
export interface Reader {
  /** A line with its ending, or the last, unfinished one. */
  line(text: string): void;
  /** The start of a line. Returns true if it was used, and is not to be given again. */
  partial?(text: string): boolean;
}

export interface Readers {
  readonly stdout: Reader;
  /** Null sends the program's stderr down the same pipe, which keeps their order. */
  readonly stderr: Reader | null;
}

/** An observed run: the arguments to start the program with, and what to do when it has ended. */
export interface Plan extends Readers {
  readonly args: readonly string[];
  /** Returns whether to exit 0 though the program failed. */
  finish(succeeded: boolean): boolean;
}

/** A run that builds what the tests need, and then ends the command. */
export function onlyBuild(program: string, args: readonly string[]): 'nothing' {
  spawnSync(program, args, { stdio: 'inherit' });
  process.exitCode = 1;
  return 'nothing';
}

type Planner = (program: string, args: string[], settings: Settings) => Plan | 'nothing' | null;

const LINE_LIMIT = 1 << 20;
const DRAIN_MS = 1000;

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (text) stream.write(text, 'latin1');
}

export function fromBytes(text: string): string {
  return Buffer.from(text, 'latin1').toString();
}

/** Runs the program that a stand-in names: as planned, or untouched if there is no plan. */
export function relay(planner: Planner): void {
  const [program = '', ...args] = process.argv.slice(2);
  const { COUNTERCHECK_NODE_OPTIONS: nodeOptions } = process.env;
  if (nodeOptions !== undefined) process.env.NODE_OPTIONS = nodeOptions;
  delete process.env.COUNTERCHECK_NODE_OPTIONS;

  const settings = takeSettings();
  const plan = settings && attempt(() => planner(program, args, settings));
  if (plan === 'nothing') return;
  if (settings && !plan) {
    attempt(() => {
      noteMissed(settings.reports, [path.basename(program), ...args]);
    });
  }
  const child = plan
    ? startPlanned(program, plan, settings.reports)
    : spawn(program, args, { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('error', (error) => {
    print(`${error.message}\n`, process.stderr);
    process.exitCode = 126;
  });
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 128 + constants.signals[signal ?? 'SIGKILL'];
  });
}

function startPlanned(program: string, plan: Plan, folder: string): ChildProcess {
  const pipes = [openPipe(folder), plan.stderr && openPipe(folder)];
  const [out = 'pipe', err = 'pipe'] = pipes.map((pipe) => pipe?.writeEnd);
  const child = plan.stderr
    ? spawn(program, plan.args, { stdio: ['inherit', out, err] })
    : spawn('/bin/sh', ['-c', 'exec "$@" 2>&1', 'sh', program, ...plan.args], {
        stdio: ['inherit', out, 'inherit'],
      });
  for (const pipe of pipes) if (pipe) closeSync(pipe.writeEnd);
  const stdout = pipes[0]?.stream ?? child.stdout;
  const stderr = pipes[1]?.stream ?? child.stderr;
  const flushes = [readLines(stdout, plan.stdout), readLines(stderr, plan.stderr)];
  process.stdout.on('error', () => stdout?.destroy());
  process.stderr.on('error', () => stderr?.destroy());

  // A server that a test left running holds the pipes open.
  const letGo = (): void => {
    stdout?.destroy();
    stderr?.destroy();
  };
  child.on('exit', () => setTimeout(() => setImmediate(letGo), DRAIN_MS).unref());
  process.once('beforeExit', () => {
    for (const flush of flushes) flush();
    if (attempt(() => plan.finish(child.exitCode === 0))) process.exitCode = 0;
  });
  return child;
}

/** Node's own pipes are sockets, and on Linux a test could not open one as /dev/stdout. */
function openPipe(folder: string): { stream: Readable; writeEnd: number } | null {
  if (process.platform !== 'linux') return null;
  const file = path.join(folder, `pipe-${Math.random().toString(36).slice(2)}`);
  return attempt(() => {
    execFileSync('mkfifo', [file], { stdio: 'ignore' });
    const fd = openSync(file, fileFlags.O_RDONLY | fileFlags.O_NONBLOCK);
    const writeEnd = openSync(file, fileFlags.O_WRONLY);
    unlinkSync(file);
    return { stream: new Socket({ fd, readable: true, writable: false }), writeEnd };
  });
}

function readLines(stream: Readable | null, reader: Reader | null): () => void {
  let rest = '';
  const flush = (): void => {
    attempt(() => rest && reader?.line(rest));
    rest = '';
  };
  stream?.setEncoding('latin1').on('data', (chunk: string) => {
    for (const piece of chunk.split(/(?<=\n)/)) {
      rest += piece;
      if (piece.endsWith('\n') || rest.length > LINE_LIMIT) flush();
    }
    if (rest && reader?.partial?.(rest)) rest = '';
  });
  return flush;
}

/** A fault in observing must not become the tests' result. */
export function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}
