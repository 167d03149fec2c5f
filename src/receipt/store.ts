import {
  accessSync,
  appendFileSync,
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs';
import path from 'node:path';
import { RECEIPTS_FOLDER, RULES_FOLDER } from '../config/schema.js';
import type { Repository } from '../git/repository.js';
import { CountercheckError, errorCode, errorMessage, orUndefined } from '../lib/errors.js';
import { readLimited, tryLstat, writeAtomically } from '../lib/files.js';
import { decodeText, listSome } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { type OpenedReceipt, openReceipt, serializeReceipt } from './seal.js';

const RECEIPT_LIMIT_MIB = 16;

/** The working tree's own git folder. In a linked worktree, `.git` is a file that names it. */
function gitFolderOf(root: string): string {
  const entry = path.join(root, '.git');
  if (statSync(entry).isDirectory()) return entry;
  return path.resolve(root, readFileSync(entry, 'utf8').replace('gitdir:', '').trim());
}

const isFolder = (folder: string): boolean => tryLstat(folder)?.isDirectory() ?? false;

/**
 * Receipts lie in the git folder, where no formatter, linter or packager of the project's looks. A
 * real folder at `.countercheck/receipts` is used instead, but never a link, which a change could aim.
 */
export function receiptsFolder(root: string): string {
  const isInTree = [RULES_FOLDER, RECEIPTS_FOLDER].every((name) => isFolder(path.join(root, name)));
  return isInTree
    ? path.join(root, RECEIPTS_FOLDER)
    : path.join(gitFolderOf(root), 'countercheck', 'receipts');
}

/** Creates the folder. Its .gitignore keeps a folder in the working tree from making that dirty. */
export function makeReceiptsFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const ignoreFile = path.join(folder, '.gitignore');
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n');
}

/** Gives the working tree a real folder, with the receipts of `from`, in place of the link to them. */
function moveIntoTree(root: string, from: string): string {
  const folder = path.join(root, RECEIPTS_FOLDER);
  const rules = path.dirname(folder);
  const isOurLink = orUndefined(() => readlinkSync(folder)) === path.relative(rules, from);
  if (isOurLink && isFolder(rules)) unlinkSync(folder);
  const other = [rules, folder].find((each) => tryLstat(each) && !isFolder(each));
  if (other) throw new Error(`${other} is not a folder`);
  makeReceiptsFolder(folder);
  accessSync(folder, constants.W_OK);
  for (const file of listReceipts(from))
    cpSync(file, path.join(folder, path.basename(file)), { preserveTimestamps: true });
  return folder;
}

/** The receipts' folder, ready to be written. An agent's own sandbox often keeps the git folder read-only. */
export function openReceiptsFolder(root: string): string {
  const folder = receiptsFolder(root);
  try {
    makeReceiptsFolder(folder);
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (error) {
    const inTree = orUndefined(() => moveIntoTree(root, folder));
    if (inTree) return inTree;
    throw new CountercheckError(
      'unwritable_output',
      `Receipts cannot be kept in ${folder} (${errorMessage(error)}). Make that or ${RECEIPTS_FOLDER} a folder that you can write to.`,
      error,
    );
  }
}

/** Beside a check file, `.countercheck/receipts` leads to the receipts, as a link that git ignores. */
function linkReceipts({ root, commonDir }: Repository, folder: string): void {
  const link = path.join(root, RECEIPTS_FOLDER);
  if (!isFolder(path.dirname(link)) || tryLstat(link)) return;
  const exclude = path.join(commonDir, 'info', 'exclude');
  const line = `\n/${RECEIPTS_FOLDER}\n`;
  mkdirSync(path.dirname(exclude), { recursive: true });
  if (!existsSync(exclude) || !readFileSync(exclude, 'utf8').includes(line))
    appendFileSync(exclude, line);
  symlinkSync(path.relative(path.dirname(link), folder), link);
}

/** Saves a receipt among its repository's, and returns the file's path. */
export function keepReceipt(repository: Repository, receipt: Receipt): string {
  const folder = openReceiptsFolder(repository.root);
  const file = saveReceipt(folder, receipt);
  // The link is a convenience: a read-only tree, or another run that made it first, is no failure.
  orUndefined(() => {
    linkReceipts(repository, folder);
  });
  return file;
}

export function saveReceipt(folder: string, receipt: Receipt): string {
  makeReceiptsFolder(folder);
  const file = path.join(folder, `${receipt.id}.json`);
  writeAtomically(file, serializeReceipt(receipt));
  return file;
}

/** The receipt files of a folder, newest first. */
export function listReceipts(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.json'))
    .map((entry) => path.join(folder, entry.name))
    .map((file) => ({ file, time: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

/** The receipt whose id starts with `prefix`; with none, the latest. */
export function findReceipt(folder: string, prefix = ''): string {
  const found = listReceipts(folder).filter((file) => path.basename(file).startsWith(prefix));
  if (found[0] && (found.length === 1 || prefix === '')) return found[0];
  const ids = found.map((file) => path.basename(file, '.json'));
  const problem =
    (ids.length > 1 && `"${prefix}" starts several ids (${listSome(ids)}). Give more digits.`) ||
    (prefix && `No receipt in ${folder} has an id that starts with "${prefix}". Check the id.`) ||
    `There are no receipts in ${folder} yet. Run \`countercheck verify\` to make one.`;
  throw new CountercheckError('no_receipt', problem);
}

export function readReceipt(file: string): OpenedReceipt {
  return openReceipt(readLimited(file, RECEIPT_LIMIT_MIB, 'receipt'), file);
}

/** The result of examining a file in a receipts folder. `name` is relative to that folder. */
export type ReceiptFile = { readonly name: string } & (
  | ({ readonly state: 'intact' } & OpenedReceipt)
  | { readonly state: 'edited'; readonly problem: string; readonly json: string }
  | { readonly state: 'unreadable'; readonly problem: string }
);

/** Never throws: one bad file must not keep a reader from the others. */
export function examineReceipt(file: string): ReceiptFile {
  const name = path.basename(file);
  let bytes: Buffer | undefined;
  try {
    bytes = readLimited(file, RECEIPT_LIMIT_MIB, 'receipt');
    return { name, state: 'intact', ...openReceipt(bytes, name) };
  } catch (error) {
    // The report page may be shared, so the message must not name a folder on this machine.
    const problem = errorMessage(error).split(file).join(name);
    return bytes && errorCode(error) === 'receipt_edited'
      ? { name, state: 'edited', problem, json: decodeText(bytes) }
      : { name, state: 'unreadable', problem };
  }
}

/**
 * Removes old receipts by the date inside them. Any other file stays, because an edited receipt is
 * evidence and an unknown file may not be ours.
 */
export function removeReceiptsBefore(
  folder: string,
  time: number,
): { removed: number; doubtful: number } {
  const counts = { removed: 0, doubtful: 0 };
  for (const file of listReceipts(folder)) {
    const receipt = orUndefined(() => readReceipt(file).receipt);
    if (!receipt) counts.doubtful++;
    if (!receipt || !(Date.parse(receipt.created_at) < time)) continue;
    rmSync(file);
    counts.removed++;
  }
  return counts;
}
