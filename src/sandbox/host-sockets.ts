import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import type { Host } from '../lib/host.js';
import { realPaths } from './paths.js';

function netstat(...args: string[]): string {
  const options = { encoding: 'utf8', env: {}, maxBuffer: 2 ** 26, timeout: 10_000 } as const;
  const { status, stdout } = spawnSync('/usr/sbin/netstat', args, options);
  return status === 0 ? stdout : '';
}

/** On Linux and on macOS, a row of the kernel's table ends with the socket's path, if it has one. */
function readSocketTable({ platform }: Host): string {
  if (platform === 'darwin') return netstat('-n', '-f', 'unix');
  return existsSync('/proc/net/unix') ? readFileSync('/proc/net/unix', 'utf8') : '';
}

export interface HostSockets {
  readonly paths: readonly string[];
  /** False if the kernel's table named no socket. A Mac always has some, so it was not read. */
  readonly isListed: boolean;
}

/** The socket files that the host's programs are using now. */
export function findHostSockets(host: Host): HostSockets {
  const listed = readSocketTable(host)
    .split('\n')
    .flatMap((row) => / (\/.*)$/.exec(row)?.[1] ?? []);
  // Sockets that were mounted into a container are missing from its table.
  const named = [host.env.SSH_AUTH_SOCK, host.env.DOCKER_HOST?.replace('unix://', '')];
  const paths = realPaths([...new Set([...listed, ...named])]).filter(
    (file) => !file.startsWith('/dev/') && lstatSync(file, { throwIfNoEntry: false })?.isSocket(),
  );
  return { paths, isListed: listed.length > 0 };
}

/**
 * The TCP and UDP ports that a Mac's programs serve now. A row reads `tcp46 0 0 *.5432 *.* LISTEN`.
 * Null if the table names none: a Mac always has some, so it was withheld.
 */
export function findHostPorts(table = netstat('-a', '-n')): number[] | null {
  const ports = table.split('\n').flatMap((row) => {
    const port = /^(?:tcp(?=.* LISTEN\b)|udp)\d* +\d+ +\d+ +\S+\.(\d+) /.exec(row)?.[1];
    return Number(port) || [];
  });
  return ports.length > 0 ? [...new Set(ports)] : null;
}
