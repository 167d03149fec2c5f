import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { CountercheckError, errorCode, orUndefined } from './errors.js';

export const execProgram = promisify(execFile);

/** What a system program prints, even if it fails. Empty if it cannot be started. */
export async function outputOf(program: string, args: string[], timeout = 10_000): Promise<string> {
  try {
    return (await execProgram(program, args, { env: {}, maxBuffer: 2 ** 26, timeout })).stdout;
  } catch (error) {
    return (error as { stdout?: string }).stdout ?? '';
  }
}

/** A reader, even after a crash, sees either the old content or all of the new. */
export function writeAtomically(
  file: string,
  content: string | Buffer,
  { mode = 0o666, flush = true } = {},
): void {
  const partial = path.join(path.dirname(file), `.${randomUUID()}.partial`);
  try {
    fs.writeFileSync(partial, content, { flag: 'wx', flush, mode });
    fs.renameSync(partial, file);
  } catch (error) {
    fs.rmSync(partial, { force: true });
    throw error;
  }
}

const READ_PROBLEMS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'does not exist. Check the path.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'cannot be read. Check its permissions.',
};

/** Turns a failure to read a file that the user named into a clear error. Others pass through. */
export function explainUnreadable(error: unknown, file: string, what: string): unknown {
  const problem = READ_PROBLEMS[errorCode(error) ?? ''];
  return problem
    ? new CountercheckError('unreadable_file', `The ${what} ${file} ${problem}`, error)
    : error;
}

/** Reads a file or pipe that the user named, and stops as soon as it is past the limit. */
export function readLimited(file: string, limitMiB: number, what: string): Buffer {
  const isStdin = file === '-' || file === '/dev/stdin';
  const chunks: Buffer[] = [];
  let descriptor: number | undefined;
  try {
    descriptor = isStdin ? 0 : fs.openSync(file, 'r');
    for (let total = 0; total <= limitMiB * 1024 * 1024;) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = fs.readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
  } catch (error) {
    throw explainUnreadable(error, file, what);
  } finally {
    if (descriptor) fs.closeSync(descriptor);
  }
  throw new CountercheckError(
    'unreadable_file',
    `The ${what} ${file} is larger than the limit of ${limitMiB} MiB. Check that it is the right file.`,
  );
}

/** Undefined if the path is missing, or cannot be reached for any other reason. */
export function tryLstat(file: fs.PathLike): fs.Stats | undefined {
  return orUndefined(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

/** Empty if the folder cannot be read. */
export function entriesOf(folder: string): fs.Dirent[] {
  return orUndefined(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** A file, or a folder and all that is in it, in order of name. No link is followed. */
export function walkTree(file: string): { file: string; stats: fs.Stats }[] {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return [];
  const inside = stats.isDirectory() ? fs.readdirSync(file).sort() : [];
  return [{ file, stats }, ...inside.flatMap((name) => walkTree(`${file}/${name}`))];
}

/** The real path of something that may not exist yet. */
export function resolveLinks(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  return path.join(resolveLinks(path.dirname(file)), path.basename(file));
}

/** Removes a file or link, even a broken one. Another run may have removed it first. */
function unlinkIfPresent(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

/** Makes nested private folders in `parent`, replacing any file or link that has one's name. */
export function makeFolder(parent: string, ...names: string[]): string {
  return names.reduce((above, name) => {
    const folder = path.join(above, name);
    const found = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (found && !found.isDirectory()) unlinkIfPresent(folder);
    if (!found?.isDirectory()) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    else if ((found.mode & 0o700) !== 0o700) fs.chmodSync(folder, 0o700);
    return folder;
  }, parent);
}

export function removeIfEmpty(folder: fs.PathLike): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}

/** Removes what checks left behind, read-only folders and over-long paths included. */
export async function removeTree(given: string | readonly string[]): Promise<void> {
  const folders = [given].flat();
  if (folders.length === 0) return;
  const remove = (): Promise<unknown> => execProgram('/bin/rm', ['-rf', '--', ...folders]);
  await remove().catch(async () => {
    await execProgram('/bin/chmod', ['-R', 'u+rwX', ...folders]).catch(() => undefined);
    await remove();
  });
}
