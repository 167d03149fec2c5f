import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { RECEIPTS_FOLDER, RULES_FOLDER } from '../config/schema.js';
import { sha256 } from '../lib/digest.js';
import { CountercheckError, errorCode, errorMessage, orUndefined } from '../lib/errors.js';
import { readLimited, tryLstat, writeAtomically } from '../lib/files.js';
import { decodeText, listSome } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { type OpenedReceipt, openReceipt, serializeReceipt } from './seal.js';

const RECEIPT_LIMIT_MIB = 16;

/**
 * Returns the folder for a repository's receipts. If the change has put a symlink or a file in its
 * place, receipts go to the cache, so the change can neither redirect nor prevent the write.
 */
export function receiptsFolder(root: string, cacheDir: string): string {
  const isUsable = [RULES_FOLDER, RECEIPTS_FOLDER].every(
    (folder) => tryLstat(path.join(root, folder))?.isDirectory() ?? true,
  );
  if (isUsable) return path.join(root, RECEIPTS_FOLDER);
  return path.join(cacheDir, 'receipts', sha256(root).slice(0, 16));
}

/** Creates the folder with its own .gitignore, so that receipts never make the repository dirty. */
export function makeReceiptsFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const ignoreFile = path.join(folder, '.gitignore');
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n');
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
