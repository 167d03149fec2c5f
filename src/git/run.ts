import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { type Environment, pathFolders } from '../lib/host.js';
import { oneLine, truncate } from '../lib/text.js';

interface GitOptions {
  readonly input?: Buffer | string;
  readonly env?: Readonly<Record<string, string>>;
}

interface GitResult {
  readonly exitCode: number;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Everything that is needed to start one git command. */
interface GitCommand {
  readonly args: string[];
  readonly cwd: string;
  readonly env: Record<string, string>;
}

export type GitProcess = ChildProcessByStdio<Writable | null, Readable, Readable>;

// These say where git and the user's own settings are. Others, such as the GIT_DIR that git
// sets for its hooks, would point it at the wrong repository.
const KEPT_GIT_VARIABLES = /^GIT_(CONFIG_|EXEC_PATH$|SSL_)/;

// A repository's own settings must not rewrite history for us, nor start a program.
const HARDENING_ENV = {
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_GRAFT_FILE: '/dev/null/none',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};
const HARDENING_FLAGS = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'core.commitGraph=false',
  'core.untrackedCache=false',
].flatMap((setting) => ['-c', setting]);

/** Starts git in one folder, with one environment. */
export class Git {
  readonly #cwd: string;
  readonly #env: Record<string, string> = {};

  constructor(cwd: string, hostEnv: Environment, env: GitOptions['env'] = {}) {
    this.#cwd = cwd;
    for (const [name, value] of Object.entries(hostEnv)) {
      const kept = !name.startsWith('GIT_') || KEPT_GIT_VARIABLES.test(name);
      if (kept && value !== undefined) this.#env[name] = value;
    }
    // git starts in the working tree, where a relative entry would find the change's own "git".
    const PATH = pathFolders(hostEnv).join(':') || '/usr/bin:/bin';
    Object.assign(this.#env, { PATH }, HARDENING_ENV, env);
  }

  /** Adds the flags and variables that keep git from trusting the repository's own settings. */
  command(args: readonly string[], env: GitOptions['env'] = {}): GitCommand {
    return { args: [...HARDENING_FLAGS, ...args], cwd: this.#cwd, env: { ...this.#env, ...env } };
  }

  /** Starts git and leaves it running. */
  start(args: readonly string[], stdin: 'pipe' | 'ignore', env?: GitOptions['env']): GitProcess {
    const { args: hardened, ...where } = this.command(args, env);
    // @actions/exec cuts all output into lines, which takes quadratic time on a `-z` listing.
    const child = spawn('git', hardened, { ...where, stdio: [stdin, 'pipe', 'pipe'] });
    // git may end without reading it all, and its exit code then says why.
    child.stdin?.on('error', () => undefined);
    return child as GitProcess;
  }

  /** Runs git and returns its exit code, where `bytes` and `text` throw if it is not 0. */
  async attempt(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    try {
      const child = this.start(args, options.input === undefined ? 'ignore' : 'pipe', options.env);
      child.stdin?.end(options.input);
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      const [code] = (await once(child, 'close')) as [number | null];
      const exitCode = code ?? 1;
      return { exitCode, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
    } catch (error) {
      throw gitMissing(error);
    }
  }

  async bytes(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    const result = await this.attempt(args, options);
    if (result.exitCode === 0) return result.stdout;
    throw gitFailed(args, result.stderr);
  }

  /** What git prints, even if it fails. */
  async ask(...args: string[]): Promise<string> {
    return (await this.attempt(args)).stdout.toString().trim();
  }

  /** Runs `update-index` on these entries, if there are any. */
  async updateIndex(
    flags: string[],
    entries: readonly string[],
    encoding?: Encoding,
  ): Promise<void> {
    if (entries.length === 0) return;
    await this.bytes(['update-index', '-z', ...flags], { input: joinFields(entries, encoding) });
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }
}

export function gitMissing(error: unknown): CountercheckError {
  return new CountercheckError(
    'git_missing',
    `git could not be started (${truncate(errorMessage(error), 120)}). Install git and put it on PATH.`,
    error,
  );
}

export function gitFailed(args: readonly string[], stderr: string): CountercheckError {
  return new CountercheckError(
    'git_failed',
    `git ${args[0] ?? ''} failed: ${truncate(oneLine(stderr), 400)}. Fix what it names, then run again; \`git fsck\` finds a damaged repository.`,
  );
}

/** File names are bytes, not always UTF-8: as `latin1` they survive the trip back to git. */
type Encoding = 'utf8' | 'latin1';

/** The fields of `-z` output. */
export function splitFields(output: Buffer, encoding?: Encoding): string[] {
  return output.toString(encoding).split('\0').slice(0, -1);
}

export function joinFields(fields: readonly string[], encoding?: Encoding): Buffer {
  return Buffer.from(fields.map((field) => `${field}\0`).join(''), encoding);
}
