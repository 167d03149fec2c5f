import { spawn } from 'node:child_process';
import path from 'node:path';
import { PROJECT } from './folders.js';
import type { TestRepository } from './repository.js';

/** The committed bundles, unless COUNTERCHECK_TEST_DIST names a trial build. */
export const DIST = process.env.COUNTERCHECK_TEST_DIST ?? path.join(PROJECT, 'dist');
export const CLI = path.join(DIST, 'cli/index.js');

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Starts a program without blocking, so that servers in the test's own process can answer it. */
export function start(argv: string[], { cwd, env, input }: RunOptions) {
  const child = spawn(argv[0], argv.slice(1), { cwd, env });
  child.stdin.on('error', () => undefined).end(input);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const done = new Promise<{ status: number | null; stdout: string; stderr: string }>(
    (resolve, reject) => {
      child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
    },
  );
  return { child, output, done };
}

/** A user's shell in that repository, even when these tests run in a workflow. */
export function userEnv(repo: TestRepository, more: RunOptions['env'] = {}) {
  const unset = { GITHUB_ACTIONS: undefined, FORCE_COLOR: undefined, NO_COLOR: undefined };
  return { ...process.env, ...unset, COUNTERCHECK_CACHE_DIR: repo.cache, ...more };
}

export function startCli(repo: TestRepository, args: string[], options: RunOptions = {}) {
  const env = userEnv(repo, options.env);
  return start([process.execPath, CLI, ...args], { cwd: repo.root, ...options, env });
}

export function cli(repo: TestRepository, args: string[], options?: RunOptions) {
  return startCli(repo, args, options).done;
}

/**
 * Runs `verify --json`, which must give a receipt. `codes` are those of its reasons. Proof is left
 * out to save time, unless `args` ask for it.
 */
export async function verify(repo: TestRepository, args: string[] = [], options?: RunOptions) {
  const run = await cli(repo, ['verify', '--json', '--proof', 'none', ...args], options);
  if (!run.stdout) throw new Error(`exit ${run.status} with no receipt: ${run.stderr}`);
  const receipt = JSON.parse(run.stdout);
  const codes: string[] = receipt.reasons.map((reason) => reason.code);
  return { ...run, receipt, codes };
}

export async function waitFor(condition: () => boolean) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 3000) throw new Error(`never happened: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
