import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { sha256 } from '../digest.js';
import { writeAtomically } from '../files.js';

const CHECKSUM_LENGTH = 64;

/** Writes a checksum and then the content, so that a damaged file reads as a cache miss. */
export function saveChecked(file: string, content: Buffer): void {
  if (lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) rmSync(file, { recursive: true });
  writeAtomically(file, Buffer.concat([Buffer.from(sha256(content)), content]), { flush: false });
}

export function loadChecked(file: string): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const content = stored.subarray(CHECKSUM_LENGTH);
    return sha256(content) === stored.toString('latin1', 0, CHECKSUM_LENGTH) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function saveRecord(file: string, record: unknown): void {
  saveChecked(file, Buffer.from(JSON.stringify(record)));
}

export function loadRecord(file: string): unknown {
  const content = loadChecked(file);
  return content && JSON.parse(content.toString());
}
