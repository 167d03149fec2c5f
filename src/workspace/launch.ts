import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Check } from '../config/schema.js';
import { writableFolders } from '../config/writes.js';
import { sha256 } from '../lib/digest.js';
import { resolveLinks } from '../lib/files.js';
import { cacheRoots } from '../lib/host.js';
import { isWithin } from '../lib/paths.js';
import type { Command, CommandResult, Sandbox } from '../sandbox/command.js';
import { checkEnvironment } from '../sandbox/environment.js';
import { toolPaths } from '../sandbox/toolchains.js';
import type { Copy } from './copy.js';
import type { Source } from './source.js';

/** The services and settings that every command of a run is started with. */
export interface Launcher extends Omit<Source, 'store'> {
  readonly sandbox: Sandbox;
  readonly secrets: readonly string[];
  /** Files that no command may read. */
  readonly hidden: readonly string[];
  readonly signal: AbortSignal | undefined;
}

export type ShellCommand = Pick<
  Check,
  'run' | 'shell' | 'cwd' | 'env' | 'pass_env' | 'network' | 'writes' | 'timeout_secs' | 'memory_mb'
>;

/** What holds for a command whose code was altered on purpose. It cannot alter its `writes` folders. */
export type Quarantine = Required<Pick<Command, 'bounds' | 'standIns'>>;

/** What a command is given beyond its copy, such as the observers of its tests. */
export interface Attachments extends Pick<
  Command,
  | 'isConfined'
  | 'isMetered'
  | 'onOutput'
  | 'onStdout'
  | 'onUsage'
  | 'readable'
  | 'unsealed'
  | 'writable'
> {
  readonly quarantine?: Quarantine | undefined;
  variables(env: Readonly<Record<string, string>>): Record<string, string>;
}

const NO_ATTACHMENTS: Attachments = { readable: [], writable: [], variables: () => ({}) };

export const SHELLS = {
  sh: ['/bin/sh', '-c'],
  bash: ['bash', '-c'],
  pwsh: ['pwsh', '-NoProfile', '-NonInteractive', '-Command'],
} as const;

function environmentFor(
  command: ShellCommand,
  copy: Copy,
  launcher: Launcher,
  writes: readonly string[],
): Record<string, string> {
  const { host, repository, base } = launcher;
  const settings = { sandbox: launcher.sandbox.facts, network: command.network, writes };
  const env = checkEnvironment({ ...launcher, ...copy, ...settings });
  // Variables that point into the checkout, as an activated .venv's do, must point into the copy.
  const inCopy = (folder: string): string =>
    isWithin(folder, repository.root) ? copy.root + folder.slice(repository.root.length) : folder;
  for (const [name, value] of Object.entries(env)) {
    env[name] = value.split(':').map(inCopy).join(':');
  }
  for (const [name, value] of Object.entries(command.env)) env[name] = String(value);
  for (const name of command.pass_env) {
    const value = host.env[name];
    if (value !== undefined) env[name] = value;
  }
  return {
    ...env,
    COUNTERCHECK_BASE: base.mergeBase,
    COUNTERCHECK_RUN_ID: randomBytes(6).toString('hex'),
    COUNTERCHECK_CHECKOUT: repository.root,
    COUNTERCHECK_COPY: copy.root,
  };
}

function notStarted(message: string): CommandResult {
  const result = { exitCode: null, timedOut: false, durationMs: 0 };
  return { ...result, outputTail: message, outputSha256: sha256(message) };
}

/** The command's `cwd` in the copy. Null if it is missing, or a link leads it out of the copy. */
export function workingFolder(command: ShellCommand, copy: Copy): string | null {
  const cwd = resolveLinks(path.join(copy.root, command.cwd));
  return isWithin(cwd, copy.root) && existsSync(`${cwd}/.`) ? cwd : null;
}

/** Runs a command from the check file in a copy, inside the sandbox. */
export async function launch(
  command: ShellCommand,
  copy: Copy,
  launcher: Launcher,
  attachments = NO_ATTACHMENTS,
): Promise<CommandResult> {
  const { host, repository, sandbox, secrets, signal } = launcher;
  const cwd = workingFolder(command, copy);
  if (!cwd) return notStarted(`countercheck: cwd = "${command.cwd}" is not a folder in this tree`);
  const writes = writableFolders(command, launcher);
  for (const folder of writes) mkdirSync(folder, { recursive: true });
  const { quarantine } = attachments;
  // Seatbelt cannot mount a stand-in. There the real folder is read-only, and the command is given
  // the stand-in's path wherever it names the real one.
  const moved = sandbox.facts.backend === 'seatbelt' ? [...(quarantine?.standIns ?? [])] : [];
  const redirect = (text: string): string =>
    moved.reduce((now, [folder, standIn]) => now.replaceAll(folder, () => standIn), text);
  const env = environmentFor(command, copy, launcher, moved.length > 0 ? [] : writes);
  for (const name of Object.keys(command.env)) env[name] = redirect(env[name] ?? '');
  const caches = cacheRoots(host).map(resolveLinks);
  return sandbox.run({
    ...attachments,
    argv: [...SHELLS[command.shell], redirect(command.run)],
    cwd,
    env: { ...env, ...attachments.variables(env) },
    timeoutMs: command.timeout_secs * 1000,
    memoryMb: command.memory_mb,
    ...(quarantine && { ...quarantine, isQuarantined: true }),
    network: command.network,
    tempDir: copy.tempDir,
    writable: [
      copy.root,
      copy.buildCache,
      ...(quarantine ? moved.map(([, standIn]) => standIn) : writes),
      ...attachments.writable,
    ],
    hidden: [repository.root, repository.commonDir, ...caches, ...launcher.hidden],
    readable: [
      ...copy.readable,
      ...moved.map(([folder]) => folder),
      ...(copy.packageCaches ? [copy.packageCaches] : []),
      ...attachments.readable,
    ],
    tools: toolPaths(launcher),
    secrets,
    signal,
  });
}
