import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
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

/** Receipts lie in the git folder, where no formatter, linter or packager of the project's looks. */
const privateFolder = (root: string): string =>
  path.join(gitFolderOf(root), 'countercheck', 'receipts');

/** `.countercheck/receipts`, unless the change has put a file or a link in its way. */
function folderInTree(root: string): string | undefined {
  const isUsable = [RULES_FOLDER, RECEIPTS_FOLDER].every(
    (folder) => tryLstat(path.join(root, folder))?.isDirectory() ?? true,
  );
  return isUsable ? path.join(root, RECEIPTS_FOLDER) : undefined;
}

/** Creates the folder. Its .gitignore keeps a folder in the working tree from making that dirty. */
export function makeReceiptsFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  const ignoreFile = path.join(folder, '.gitignore');
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n');
  return folder;
}

/** The folder for new receipts. An agent's own sandbox often keeps the git folder read-only. */
export function openReceiptsFolder(root: string): string {
  try {
    return makeReceiptsFolder(privateFolder(root));
  } catch (error) {
    const inTree = folderInTree(root);
    if (inTree && orUndefined(() => makeReceiptsFolder(inTree))) return inTree;
    throw new CountercheckError(
      'unwritable_output',
      `Receipts cannot be kept in ${privateFolder(root)} (${errorMessage(error)}). Make that or ${RECEIPTS_FOLDER} a folder that you can write to.`,
      error,
    );
  }
}

/** Where a link's content lies, under an ending that no formatter claims. Browsers take `.shtml` for a page. */
function contentOf(link: string): string {
  const { dir, base, ext } = path.parse(link);
  return path.join(dir, `.${base}.${ext === '.html' ? 'shtml' : 'content'}`);
}

function removeLink(link: string): void {
  for (const file of [link, contentOf(link)]) rmSync(file, { force: true });
}

/**
 * Beside a check file, `.countercheck/receipts` has a symbolic link for each file, which tools pass
 * over. It leads to a hard link beside it, since one into the git folder would dangle in a copy of
 * the tree, and stop tools such as `node --test`.
 */
export function linkInTree(root: string, file: string): void {
  const folder = folderInTree(root);
  if (!folder || folder === path.dirname(file) || !existsSync(path.dirname(folder))) return;
  // The link is a convenience, so a read-only tree is no failure.
  orUndefined(() => {
    const link = path.join(makeReceiptsFolder(folder), path.basename(file));
    removeLink(link);
    if (statSync(file).dev === statSync(folder).dev) linkSync(file, contentOf(link));
    else copyFileSync(file, contentOf(link));
    symlinkSync(path.basename(contentOf(link)), link);
  });
}

/** Saves a receipt among its repository's, and returns the file's path. */
export function keepReceipt({ root }: Repository, receipt: Receipt): string {
  const file = saveReceipt(openReceiptsFolder(root), receipt);
  linkInTree(root, file);
  return file;
}

export function saveReceipt(folder: string, receipt: Receipt): string {
  makeReceiptsFolder(folder);
  const file = path.join(folder, `${receipt.id}.json`);
  writeAtomically(file, serializeReceipt(receipt));
  return file;
}

/** A repository's receipt files, newest first. A real file in the working tree stands for its namesake. */
export function listReceipts(root: string): string[] {
  const files = new Map<string, string>();
  for (const folder of [privateFolder(root), folderInTree(root)]) {
    if (!folder || !existsSync(folder)) continue;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isFile() && entry.name.endsWith('.json'))
        files.set(entry.name, path.join(folder, entry.name));
    }
  }
  return [...files.values()]
    .map((file) => ({ file, time: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

/** The receipt whose id starts with `prefix`; with none, the latest. */
export function findReceipt(root: string, prefix = ''): string {
  const found = listReceipts(root).filter((file) => path.basename(file).startsWith(prefix));
  if (found[0] && (found.length === 1 || prefix === '')) return found[0];
  const ids = found.map((file) => path.basename(file, '.json'));
  const problem =
    (ids.length > 1 && `"${prefix}" starts several ids (${listSome(ids)}). Give more digits.`) ||
    (prefix && `No receipt of ${root} has an id that starts with "${prefix}". Check the id.`) ||
    `There are no receipts in ${root} yet. Run \`countercheck verify\` to make one.`;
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
  root: string,
  time: number,
): { removed: number; doubtful: number } {
  const inTree = folderInTree(root);
  const counts = { removed: 0, doubtful: 0 };
  for (const file of listReceipts(root)) {
    const receipt = orUndefined(() => readReceipt(file).receipt);
    if (!receipt) counts.doubtful++;
    if (!receipt || !(Date.parse(receipt.created_at) < time)) continue;
    rmSync(file);
    rmSync(path.join(privateFolder(root), path.basename(file)), { force: true });
    if (inTree) removeLink(path.join(inTree, path.basename(file)));
    counts.removed++;
  }
  return counts;
}
