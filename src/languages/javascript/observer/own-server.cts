import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { quietly } from './observation.cjs';

const LISTENING = '0A';

function listenersOnLinux(port: number): string[] {
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => quietly(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [])
    .map((row) => row.trim().split(/\s+/))
    .filter(
      ([, local = '', , state]) => state === LISTENING && parseInt(local.slice(-4), 16) === port,
    )
    .map((columns) => `socket:[${columns[9] ?? ''}]`);
  const listens = (pid: string): boolean =>
    readdirSync(`/proc/${pid}/fd`).some((fd) =>
      sockets.includes(quietly(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ''),
    );
  return readdirSync('/proc')
    .filter((pid) => quietly(() => listens(pid)))
    .map((pid) => readlinkSync(`/proc/${pid}/cwd`));
}

function listenersOnMac(port: number): string[] {
  const lsof = (...args: string[]): string[] =>
    execFileSync('/usr/sbin/lsof', ['-nPw', ...args], { encoding: 'utf8' })
      .trim()
      .split('\n');
  const pids = lsof('-t', `-iTCP:${port}`, '-sTCP:LISTEN').join(',');
  return lsof('-a', '-p', pids, '-d', 'cwd', '-Fn').flatMap(
    (line) => /^n(.*)/.exec(line)?.[1] ?? [],
  );
}

/** Whether the process that listens on an address's port works in this folder. */
export function isServedFrom(root: string, { port, protocol }: URL): boolean {
  const number = Number(port || (protocol === 'https:' ? 443 : 80));
  const folders = (process.platform === 'darwin' ? listenersOnMac : listenersOnLinux)(number);
  const own = `${realpathSync(root)}/`;
  return folders.length > 0 && folders.every((folder) => `${folder}/`.startsWith(own));
}
