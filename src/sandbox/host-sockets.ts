import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { orUndefined } from '../lib/errors.js';
import { entriesOf, outputOf, tryLstat } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { realPaths } from './paths.js';
import { listProcesses } from './processes.js';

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
  const found = realPaths([...new Set([...listed, ...named])]);
  const paths = found.filter((file) => !file.startsWith('/dev/') && tryLstat(file)?.isSocket());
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

/** The files that a Linux process holds open. Another user's are not shown. */
function openFilesOf(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  const targetOf = (fd: string): string | undefined =>
    orUndefined(() => readlinkSync(`${folder}/${fd}`));
  return entriesOf(folder).flatMap(({ name }) => targetOf(name) ?? []);
}

export const isFifo = (file: string): boolean => tryLstat(file)?.isFIFO() ?? false;

/**
 * Linux has no list of FIFOs, and no mount option against them. This finds those that are in use,
 * and those near the top of the home folder, since one whose program still waits is not open.
 */
export async function findHostFifos({ home }: Host): Promise<string[]> {
  const search = [`${home}/`, '-xdev', '-maxdepth', '3', '-type', 'p', '-print0'];
  const inHome = outputOf('/usr/bin/find', search, 1000);
  const inUse = new Set(listProcesses().flatMap(openFilesOf));
  const files = [...inUse, ...(await inHome).split('\0')];
  return realPaths(files.filter((file) => /^\/(?!dev\/|proc\/)/.test(file) && isFifo(file)));
}
