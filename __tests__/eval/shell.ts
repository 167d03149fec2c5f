import { spawn } from 'node:child_process';
import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CountercheckError } from '../../src/lib/errors.js';

export interface Finished {
  /** Null when the program was killed or ran out of time. */
  status: number | null;
  stdout: string;
  stderr: string;
}

const TIME_LIMIT_MS = 900_000;

// The user's git settings (signing, hooks, autocrlf) must not shape a case.
const FIXED_ENV = {
  CI: 'true',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'eval',
  GIT_AUTHOR_EMAIL: 'eval@example.com',
  GIT_COMMITTER_NAME: 'eval',
  GIT_COMMITTER_EMAIL: 'eval@example.com',
};

/** `npm run` exports this project's settings and programs, which would stand in for a case's own. */
function cleanEnvironment(): NodeJS.ProcessEnv {
  const inherited = /^(npm_(package|lifecycle|config_local_prefix)|JEST_|NODE_ENV$|GIT_)/;
  const kept = Object.entries(process.env).filter(([name]) => !inherited.test(name));
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const PATH = folders.filter((dir) => !dir.endsWith('node_modules/.bin')).join(path.delimiter);
  return { ...Object.fromEntries(kept), ...FIXED_ENV, PATH };
}

export function run(
  cwd: string,
  [program, ...args]: [string, ...string[]],
  env: NodeJS.ProcessEnv = {},
): Promise<Finished> {
  const child = spawn(program, args, {
    cwd,
    env: { ...cleanEnvironment(), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const timer = setTimeout(() => {
    child.kill();
    // A grandchild may still hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }, TIME_LIMIT_MS).unref();
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => {
      clearTimeout(timer);
      resolve({ status, ...output });
    });
  });
}

/**
 * Lends `work` words to put before a command, and gives the CPU of that command's whole process
 * tree. The shell's `time` would miss what runs in bubblewrap.
 */
export function withCpuTime<T>(work: (prefix: string[]) => Promise<T>): Promise<[T, number]> {
  return inTempFolder(async (folder) => {
    const file = path.join(folder, 'cpu.csv');
    const result = await work(['perf', 'stat', '-x,', '-etask-clock', '-o', file, '--']);
    const counted = /^([\d.]+),msec,/m.exec(await readFile(file, 'utf8').catch(() => ''));
    if (!counted) throw new CountercheckError('no_perf', '"perf stat" counted no CPU time.');
    return [result, Math.round(Number(counted[1]))];
  });
}

/** Runs a step that has to work, and returns what it printed. */
export async function must(cwd: string, ...argv: [string, ...string[]]): Promise<string> {
  const { status, stdout, stderr } = await run(cwd, argv);
  if (status === 0) return stdout.replace(/\n$/, '');
  throw new CountercheckError('step_failed', `"${argv.join(' ')}" failed: ${stderr.trim()}`);
}

export async function gitPaths(
  repo: string,
  command: string,
  ...args: string[]
): Promise<string[]> {
  return (await must(repo, 'git', command, '-z', ...args)).split('\0').filter(Boolean);
}

export async function inTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(path.join(tmpdir(), 'countercheck-eval-')));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
