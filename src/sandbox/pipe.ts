import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, openSync, readdirSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Host } from '../lib/host.js';

export interface Pipe {
  readonly reader: Socket;
  /** The caller passes this descriptor to the child, and then closes it. */
  readonly writeFd: number;
}

const PREFIX = 'pipe-';
/** Starting `mkfifo` is the slow part, so the spare ones wait for later commands. */
const MADE_AT_ONCE = 8;

/**
 * Opens a FIFO in `folder`, which must be private. Node's own pipes are sockets, which Linux cannot
 * open as /dev/stdout.
 */
export async function openPipe(host: Host, folder: string): Promise<Pipe> {
  const spare = readdirSync(folder).find((name) => name.startsWith(PREFIX));
  if (!spare) {
    const env = { PATH: `/usr/bin:/bin:${host.env.PATH ?? '/sbin'}` };
    const names = Array.from({ length: MADE_AT_ONCE }, () => PREFIX + randomUUID());
    await promisify(execFile)('mkfifo', names, { cwd: folder, env });
    return openPipe(host, folder);
  }
  const file = path.join(folder, spare);
  try {
    const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const writeFd = openSync(file, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writeFd };
  } finally {
    unlinkSync(file);
  }
}
