import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Host } from '../lib/host.js';

export interface Pipe {
  readonly reader: Socket;
  /** The caller passes this descriptor to the child, and then closes it. */
  readonly writeFd: number;
}

/** Opens a FIFO. Node's own pipes are sockets, which Linux cannot open as /dev/stdout. */
export async function openPipe(host: Host, folder: string): Promise<Pipe> {
  const file = path.join(folder, `pipe-${randomUUID()}`);
  const env = { PATH: `/usr/bin:/bin:${host.env.PATH ?? '/sbin'}` };
  await promisify(execFile)('mkfifo', ['-m', '600', file], { env });
  try {
    const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const writeFd = openSync(file, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writeFd };
  } finally {
    rmSync(file, { force: true });
  }
}
