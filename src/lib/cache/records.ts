import { readFileSync, rmSync } from 'node:fs';
import { sha256 } from '../digest.js';
import { orUndefined } from '../errors.js';
import { tryLstat, writeAtomically } from '../files.js';

const CHECKSUM_LENGTH = 64;

/** Writes a checksum and then the content, so that a damaged file reads as a cache miss. */
export function saveChecked(file: string, content: Buffer): void {
  if (tryLstat(file)?.isDirectory()) rmSync(file, { recursive: true });
  writeAtomically(file, Buffer.concat([Buffer.from(sha256(content)), content]), { flush: false });
}

export function loadChecked(file: string): Buffer | undefined {
  const stored = orUndefined(() => readFileSync(file)) ?? Buffer.alloc(0);
  const content = stored.subarray(CHECKSUM_LENGTH);
  return sha256(content) === stored.toString('latin1', 0, CHECKSUM_LENGTH) ? content : undefined;
}

export function saveRecord(file: string, record: unknown): void {
  saveChecked(file, Buffer.from(JSON.stringify(record)));
}

export function loadRecord(file: string): unknown {
  const content = loadChecked(file);
  return content && JSON.parse(content.toString());
}
