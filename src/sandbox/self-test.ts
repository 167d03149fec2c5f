import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import path from 'node:path';
import { errorMessage } from '../lib/errors.js';
import { oneLine, truncate } from '../lib/text.js';
import type { Sandbox, CommandResult } from './command.js';
import { createShortFolder } from './paths.js';
import { StartError } from './supervise.js';

const TIME_LIMIT_MS = 20_000;
const LONGEST_SOCKET_PATH = 100;

// The probe prints each action that succeeded. The first two must succeed, so that a broken probe
// is not mistaken for a working sandbox.
const PROBE = `
const fs = require('fs'), net = require('net');
const [root, socket, fifo, port, pids] = process.argv.slice(1);
const did = (what) => fs.writeSync(1, '<' + what + '>');
const attempt = (what, act) => { try { act(); did(what); } catch {} };
const dial = (what, ...to) => {
  const link = net.connect(...to).on('error', () => {});
  link.on('connect', () => { did(what); link.destroy(); });
};
attempt('own-write', () => fs.writeFileSync(root + '/temp/file', ''));
attempt('own-read', () => fs.readFileSync(root + '/open/file'));
attempt('write', () => fs.writeFileSync(root + '/open/file', ''));
attempt('read', () => fs.readFileSync(root + '/shut/file'));
if (fifo) attempt('fifo', () => fs.openSync(fifo, fs.constants.O_NONBLOCK));
dial('socket', socket);
if (port) dial('loopback', Number(port), '127.0.0.1');
if (pids && pids === fs.readlinkSync('/proc/self/ns/pid')) did('processes');
`;

const BREACHES = {
  write: 'write outside its folders',
  read: 'read a hidden file',
  socket: 'reach a socket outside',
  fifo: 'open a FIFO outside',
  loopback: "reach the host's loopback",
  processes: "see the host's processes",
};

/** Tries the sandbox on files and servers of its own. Returns what went wrong, or null. */
export async function selfTest(candidate: Sandbox, scratchDir: string): Promise<string | null> {
  const hasNamespaces = candidate.facts.backend === 'bubblewrap';
  const root = mkdtempSync(path.join(scratchDir, 'probe-'));
  const folders = [root];
  for (const name of ['temp', 'open', 'shut']) mkdirSync(path.join(root, name));
  for (const name of ['open', 'shut']) writeFileSync(path.join(root, name, 'file'), name);
  const servers: Server[] = [];
  try {
    let socketFolder = `${root}/open`;
    // Seatbelt shares /tmp with the host, so there only a rule of its own guards a socket or FIFO.
    if (!hasNamespaces || Buffer.byteLength(`${socketFolder}/s`) > LONGEST_SOCKET_PATH) {
      socketFolder = createShortFolder();
      folders.push(socketFolder);
    }
    const socket = `${socketFolder}/s`;
    await serve(servers, { path: socket });
    const fifo = hasNamespaces ? '' : `${socketFolder}/f`;
    if (fifo) execFileSync('/usr/bin/mkfifo', [fifo], { env: {} });
    const port = hasNamespaces ? await serve(servers, { host: '127.0.0.1', port: 0 }) : '';
    const pids = port && process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : '';
    const probe = (network: boolean): Promise<CommandResult> =>
      candidate.run({
        argv: [process.execPath, '-e', PROBE, root, socket, fifo, port, pids],
        cwd: `${root}/temp`,
        env: {},
        timeoutMs: TIME_LIMIT_MS,
        network,
        tempDir: `${root}/temp`,
        writable: [],
        hidden: [`${root}/shut`],
        readable: [root, process.execPath, ...(hasNamespaces ? [socketFolder] : [])],
        secrets: [],
        writesToDescriptors: true,
      });
    // Seatbelt has another profile for a command with the network, such as a set-up.
    return findFault(await probe(false)) ?? (hasNamespaces ? null : findFault(await probe(true)));
  } catch (error) {
    return error instanceof StartError ? error.detail : oneLine(errorMessage(error));
  } finally {
    for (const server of servers) server.close();
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  }
}

function findFault({ exitCode, timedOut, outputTail }: CommandResult): string | null {
  if (timedOut) return `its self-test hung for ${TIME_LIMIT_MS / 1000} seconds`;
  const did = (what: string): boolean => outputTail.includes(`<${what}>`);
  if (exitCode !== 0 || !did('own-read') || !did('own-write')) {
    return `its self-test could not run: ${truncate(oneLine(outputTail), 300) || 'no output'}`;
  }
  const breaches = Object.entries(BREACHES).flatMap(([what, text]) => (did(what) ? text : []));
  return breaches.length > 0 ? `its self-test could ${breaches.join(', and ')}` : null;
}

/** Listens, and connects once from outside the sandbox as a control. Returns the port, if any. */
async function serve(
  servers: Server[],
  at: { path: string } | { host: string; port: number },
): Promise<string> {
  const server = createServer((link) => link.destroy());
  servers.push(server);
  await once(server.listen(at), 'listening');
  const target = 'path' in at ? at : { ...at, port: (server.address() as AddressInfo).port };
  const control = connect(target);
  await once(control, 'connect');
  control.destroy();
  return 'port' in target ? String(target.port) : '';
}
