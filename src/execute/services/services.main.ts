// The starter: it runs in the sandbox in place of a check's command. It starts the servers, runs the
// command beside them, and stops them. It is bundled apart, so it imports nothing of the engine's.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import net from 'node:net';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { answers } from './ports.js';
import {
  type Failure,
  type Message,
  type Order,
  type Server,
  VARIABLE_PREFIX,
} from './protocol.js';

const LOOPBACK = '127.0.0.1';
/** `localhost` may be either. */
const LOOPBACKS = [LOOPBACK, '::1'];
const NOBODY = 65534;
const POLL_MS = 10;
/** The engine kills a command one second after it asks it to stop. */
const STOP_MS = 700;
const LOG_CHARACTERS = 4000;
const NOT_FOUND = 127;

const order = JSON.parse(process.argv[2] ?? '') as Order;
const commandEnv = Object.fromEntries(
  Object.entries(process.env).map(([name, value]) => [name.replace(VARIABLE_PREFIX, ''), value]),
);

interface Instance {
  readonly server: Server;
  readonly folder: string;
  readonly port: number;
  readonly env: Record<string, string>;
  readonly child: ChildProcess;
}

const instances: Instance[] = [];

const hasEnded = (child: ChildProcess): boolean => (child.exitCode ?? child.signalCode) !== null;
const logOf = ({ folder }: Instance): string => fs.readFileSync(`${folder}/log`, 'utf8');

function tell(message: Message, socket?: net.Server): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, socket, {}, resolve));
}

async function listenOn(port: number, host: string): Promise<net.Server | undefined> {
  const server = net.createServer().listen(port, host);
  return once(server, 'listening').then(
    () => server,
    () => undefined,
  );
}

async function isListenedOn(port: number): Promise<boolean> {
  return (await Promise.all(LOOPBACKS.map((host) => answers(port, host)))).includes(true);
}

/** Null if another program has the port. The tests would then talk to that one. */
async function claimPort(wanted: number): Promise<number | null> {
  const isTaken = instances.some(({ port }) => port === wanted);
  if (wanted > 0 && (isTaken || (await isListenedOn(wanted)))) return null;
  const server = await listenOn(wanted, LOOPBACK);
  if (!server) return null;
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function start(server: Server, port: number): Instance {
  // Under bubblewrap the engine has changed the user already. With no sandbox, only this can.
  const user = server.refusesRoot && process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY };
  const temp = user ? '/tmp' : (commandEnv.TMPDIR ?? '/tmp');
  const folder = fs.mkdtempSync(`${temp}/service-`);
  const dir = `${folder}/dir`;
  if (server.template && order.argv.length > 0)
    fs.cpSync(server.template, dir, { recursive: true });
  else fs.mkdirSync(dir, 0o700);
  for (const name of user ? ['', ...fs.readdirSync(folder, { recursive: true })] : [])
    fs.lchownSync(`${folder}/${String(name)}`, NOBODY, NOBODY);

  const fill = (text: string): string =>
    text.replaceAll('{port}', String(port)).replaceAll('{dir}', () => dir);
  const env = Object.fromEntries(
    Object.entries(server.env)
      .filter(([name]) => !order.ownVariables.includes(name))
      .map(([name, value]) => [name, fill(value)]),
  );
  const log = fs.openSync(`${folder}/log`, 'a');
  const child = spawn('/bin/sh', ['-c', fill(server.run)], {
    stdio: ['ignore', log, log],
    // A preset is steered by its command alone. Any other server may need those before it.
    ...(server.readyText
      ? { cwd: dir, env: { ...machineVariables(), HOME: dir, TMPDIR: folder, LC_ALL: 'C' } }
      : { env: { ...variables(), ...env } }),
    ...user,
  });
  return { server, folder, port, env, child };
}

/** The engine finds stray processes by a variable of its own. */
function machineVariables(): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith(VARIABLE_PREFIX));
  return { ...Object.fromEntries(own), PATH: '/usr/bin:/bin' };
}

/** On a shared loopback, the usual port would lead to the developer's own server. */
function withRealPorts(name: string, value: string): string {
  const realPort = (written: string): string =>
    String(instances.find(({ server }) => server.usualPort === Number(written))?.port ?? written);
  const where = /PORT$/i.test(name) ? /^[1-9]\d*$/g : /(?<=\b(localhost|127\.0\.0\.1):)\d+/g;
  return value.replace(where, realPort);
}

function variables(): NodeJS.ProcessEnv {
  const written = [
    ...order.ownVariables.map((name) => [name, commandEnv[name] ?? ''] as const),
    ...instances.flatMap(({ env }) => Object.entries(env)),
  ];
  const real = written.map(([name, value]) => [name, withRealPorts(name, value)] as const);
  return { ...commandEnv, ...Object.fromEntries(real) };
}

async function waitUntilUp(instance: Instance): Promise<Failure | null> {
  const { server, child, port } = instance;
  const isUp = async (): Promise<boolean> => {
    if (order.argv.length === 0) return child.exitCode === 0;
    return server.readyText ? logOf(instance).includes(server.readyText) : isListenedOn(port);
  };
  const end = Date.now() + server.timeoutMs;
  while (!(await isUp())) {
    // A command that exits 0 may have left its server running in the background.
    if (hasEnded(child) && child.exitCode !== 0)
      return child.exitCode === NOT_FOUND ? 'missing' : 'ended';
    if (Date.now() > end) return 'slow';
    await sleep(POLL_MS);
  }
  return null;
}

/** A server that is only killed can leave shared memory behind, of which a Mac has little. */
async function stopAndExit(exitCode: number): Promise<never> {
  const running = instances.filter(({ child }) => !hasEnded(child));
  for (const { child, server } of running) child.kill(server.stopSignal);
  await Promise.race([
    Promise.all(running.map(({ child }) => once(child, 'exit'))),
    sleep(STOP_MS),
  ]);
  for (const { child, folder } of instances) {
    child.kill('SIGKILL');
    await fs.promises.rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
  process.exit(exitCode);
}

async function startServers(): Promise<void> {
  for (const [failed, server] of order.servers.entries()) {
    const usual =
      order.hasOwnLoopback && server.usualPort ? await claimPort(server.usualPort) : null;
    const port = usual ?? (await claimPort(server.port));
    const instance = port === null ? undefined : start(server, port);
    if (instance) instances.push(instance);
    const why = instance ? await waitUntilUp(instance) : 'port_taken';
    if (why === null) continue;
    if (instance) fs.writeSync(1, logOf(instance).slice(-LOG_CHARACTERS));
    await tell({ failed, why });
    await stopAndExit(1);
  }
}

async function main(): Promise<void> {
  process.on('SIGTERM', () => void stopAndExit(128 + constants.signals.SIGTERM));
  // A socket stays on the sandbox's loopback, also once the engine has it and accepts on it.
  for (const relay of order.relayed) {
    for (const host of LOOPBACKS) {
      const socket = await listenOn(relay, host);
      if (socket) await tell({ relay }, socket);
      socket?.close();
    }
  }
  await startServers();
  // From here on nothing can be reported, so the code under test cannot blame a server.
  process.disconnect();
  const [program, ...args] = order.argv;
  if (program === undefined) {
    for (const { server, folder } of instances)
      fs.cpSync(`${folder}/dir`, server.template ?? '', { recursive: true });
    return stopAndExit(0);
  }
  // The shell says so in its usual way if the program is missing.
  const command = spawn('/bin/sh', ['-c', 'exec "$@"', 'sh', program, ...args], {
    env: variables(),
    stdio: 'inherit',
  });
  const [code, signal] = (await once(command, 'exit')) as [number | null, NodeJS.Signals];
  await stopAndExit(code ?? 128 + constants.signals[signal]);
}

void main();
