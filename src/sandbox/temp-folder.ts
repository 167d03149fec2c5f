import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../lib/host.js';

/** Starts the name of each folder that Countercheck makes in /tmp. Seatbelt keeps checks out of them. */
export const OWN_PREFIX = 'countercheck-';

/** A socket's path holds 104 bytes on macOS, and tools add about 50 of their own to the folder's. */
export function leavesRoomForSockets(folder: string): boolean {
  return Buffer.byteLength(folder) <= 48;
}

/** `/private/tmp/countercheck-XXXXXX` on macOS. */
export function createShortFolder(): string {
  return realpathSync(mkdtempSync(`/tmp/${OWN_PREFIX}`));
}

/**
 * Makes a stage's temp folder, which the caller removes. On Linux the path may be long: bubblewrap
 * mounts it on /tmp, and without a sandbox a command gets a short link to it.
 */
export function createTempFolder(host: Host, parent: string): string {
  if (host.platform === 'darwin') return createShortFolder();
  mkdirSync(parent, { recursive: true });
  return realpathSync(mkdtempSync(path.join(parent, 'tmp-')));
}
