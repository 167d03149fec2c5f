import type { Readback } from '../../config/schema.js';
import { writableFolders } from '../../config/writes.js';
import { isWithin } from '../../lib/paths.js';
import { decodeText } from '../../lib/text.js';
import type { CommandResult } from '../../sandbox/command.js';
import { realPath } from '../../sandbox/paths.js';
import type { Copy } from '../../workspace/copy.js';
import { launch, type Launcher, type ShellCommand } from '../../workspace/launch.js';
import {
  ANSWER_LIMIT,
  notSet,
  obstacleInErrors,
  type Reply,
  timedOut,
  TOO_LARGE,
  unreachable,
} from './answer.js';
import {
  findEmptyDatabase,
  isDatabaseName,
  namedWords,
  needsVariable,
  readableFiles,
} from './files.js';

const ERROR_TEXT = 8192;

export interface Attempt {
  readonly reply: Reply;
  /** The command's result, whose `outputTail` holds only stderr. */
  readonly ran?: CommandResult;
}

/** Removes the checkout from PATH, since a symlink or `pass_env` could lead to the change's programs. */
function withoutCheckout(searchPath: string, root: string): string {
  const entries = searchPath
    .split(':')
    .filter((entry) => entry.startsWith('/') && !isWithin(realPath(entry) ?? entry, root));
  return entries.join(':') || '/usr/bin:/bin';
}

/** Runs the command and collects its stdout. Returns null if it was stopped for printing too much. */
async function capture(
  command: ShellCommand,
  readable: readonly string[],
  copy: Copy,
  launcher: Launcher,
): Promise<{ ran: CommandResult; text: string } | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  const overflow = new AbortController();
  const signal = AbortSignal.any([overflow.signal, ...(launcher.signal ? [launcher.signal] : [])]);
  const onStdout = (chunk: Buffer): void => {
    size += chunk.length;
    if (size > ANSWER_LIMIT) overflow.abort();
    else chunks.push(chunk);
  };
  const { root } = launcher.repository;
  // Even to read a database in WAL mode, SQLite must make files beside it.
  const unsealed = readable.some((file) => isWithin(file, root)) ? [root] : [];
  const variables = ({ PATH = '' }): Record<string, string> => ({
    PATH: withoutCheckout(PATH, root),
  });
  try {
    const attachments = { readable, unsealed, writable: [], onStdout, variables };
    const ran = await launch(command, copy, { ...launcher, signal }, attachments);
    return { ran, text: decodeText(Buffer.concat(chunks)) };
  } catch (error) {
    launcher.signal?.throwIfAborted();
    if (overflow.signal.aborted) return null;
    throw error;
  }
}

export async function askCommand(
  readback: Readback,
  copy: Copy,
  launcher: Launcher,
): Promise<Attempt> {
  const { run = '', pass_env, writes: folders, timeout_secs } = readback;
  const fixed = { shell: 'sh', cwd: '.', env: {}, network: true } as const;
  const command = { ...fixed, run, pass_env, writes: folders, timeout_secs };
  const unset = command.pass_env.filter((name) => !launcher.host.env[name]);
  const needed = unset.filter((name) => needsVariable(command.run, name));
  if (needed.length > 0) return { reply: notSet(needed) };

  const words = namedWords(readback, copy, launcher);
  const writes = writableFolders(command, launcher);
  const readable = readableFiles(words, writes, launcher);
  const captured = await capture(command, readable, copy, launcher);
  if (!captured) return { reply: TOO_LARGE };
  const { ran, text } = captured;
  const status = ran.exitCode;
  if (ran.timedOut) return { ran, reply: timedOut(command.timeout_secs) };
  if (status === null || [126, 127, 137].includes(status)) {
    const remedy = 'check that its program is installed and runs on this machine';
    const stopped = unreachable('the command could not start, or was killed', remedy);
    return { ran, reply: obstacleInErrors(ran.outputTail) ?? stopped };
  }
  // Errors count whatever the exit code, since `sqlite3 … | wc -l` prints 0 and succeeds.
  const errors = `${ran.outputTail}\n${status === 0 ? '' : text.slice(-ERROR_TEXT)}`;
  const databases = errors.includes('no such table') ? words : words.filter(isDatabaseName);
  const empty = findEmptyDatabase(databases, [...readable, ...writes], copy, launcher);
  if (empty) {
    const remedy = 'name it by its absolute path, or as "$COUNTERCHECK_CHECKOUT/PATH"';
    return { ran, reply: unreachable(`the database ${empty} is missing or empty`, remedy) };
  }
  return { ran, reply: obstacleInErrors(errors) ?? { status, text } };
}
