// Gives a check its servers and the host's ports, by putting the starter in place of its command.
import { mkdtempSync } from 'node:fs';
import net from 'node:net';
import pLimit from 'p-limit';
import type { Check, Service } from '../../config/schema.js';
import type { ServiceFault } from '../../findings/services.js';
import { bundledProgram, installObservers } from '../../languages/shared/observe.js';
import { remember } from '../../lib/collections.js';
import { sha256 } from '../../lib/digest.js';
import { removeTree } from '../../lib/files.js';
import { isPrivilegedPort } from '../../sandbox/bubblewrap.js';
import type { Command, CommandResult } from '../../sandbox/command.js';
import { createTempFolder } from '../../sandbox/paths.js';
import type { Launcher } from '../../workspace/launch.js';
import { answers, isTaken, relay } from './ports.js';
import { findProgram, folderOf, installCommand, type PresetName, PRESETS } from './presets.js';
import { type Message, type Order, type Server, VARIABLE_PREFIX } from './protocol.js';

export type ServedResult = CommandResult & { readonly unserved?: ServiceFault };

/** The launcher for one run of a check. Its results say if a server kept the command from starting. */
export type Serve = (check: Check) => Launcher;

/** A server that is ready to be started, and the folder of its programs. */
type Prepared = Server & { readonly use?: PresetName; readonly programs?: string };

/** With no sandbox, the temp folder's path may yet be replaced by a shorter one. */
const forStarter = (name: string): string =>
  /^(TMPDIR|TE?MP)$/.test(name) ? name : VARIABLE_PREFIX + name;

function notServed(unserved: ServiceFault): ServedResult {
  const result = { exitCode: null, timedOut: false, durationMs: 0 };
  return { ...result, outputTail: '', outputSha256: sha256(''), unserved };
}

export function openServices(launcher: Launcher, scratch: string): Serve {
  const { host, repository, sandbox } = launcher;
  const templates = new Map<string, Promise<ServedResult & { folder: string }>>();
  const takenPorts = new Map<number, Promise<boolean>>();
  const oneAtATime = pLimit(1);

  function faultOf(
    { name, use, port, timeoutMs }: Prepared,
    why: ServiceFault['why'],
  ): ServiceFault {
    const install = use && installCommand(use, host.platform);
    return { service: name, why, port, seconds: timeoutMs / 1000, ...(install && { install }) };
  }

  async function runStarter(
    command: Command,
    order: Omit<Order, 'servers'> & { readonly servers: readonly Prepared[] },
  ): Promise<ServedResult> {
    const observers = installObservers(scratch, launcher);
    const starter = bundledProgram(observers, 'services');
    const ended = new AbortController();
    let unserved: ServiceFault | undefined;
    const onMessage = (sent: unknown, socket: unknown): void => {
      const message = sent as Message;
      if ('failed' in message) {
        const server = order.servers[message.failed];
        unserved = server && faultOf(server, message.why);
      } else if (socket instanceof net.Server && order.relayed.includes(message.relay)) {
        relay(socket, message.relay, ended.signal);
      }
    };
    const programs = order.servers.flatMap((server) => server.programs ?? []);
    const env = { ...command.env, PATH: [command.env.PATH ?? [], programs].flat().join(':') };
    try {
      const result = await sandbox.run({
        ...command,
        argv: [process.execPath, starter, JSON.stringify(order)],
        env: Object.fromEntries(
          Object.entries(env).map(([name, value]) => [forStarter(name), value]),
        ),
        readable: [
          ...command.readable,
          observers,
          process.execPath,
          ...order.servers.flatMap(({ template }) => (order.argv.length > 0 && template) || []),
        ],
        isNeverRoot: order.servers.some(({ refusesRoot }) => refusesRoot),
        onMessage,
      });
      return { ...result, ...(unserved && { unserved }) };
    } finally {
      ended.abort();
    }
  }

  /** No code of the project's runs while a template is made, and no check can write to it. */
  async function makeTemplate(
    server: Prepared,
    like: Command,
  ): Promise<ServedResult & { folder: string }> {
    const folder = mkdtempSync(`${scratch}/template-`);
    const tempDir = createTempFolder(host, scratch);
    const { hidden, tools = [], signal } = like;
    const command: Command = {
      ...{ hidden, tools, signal, tempDir, secrets: [], readable: [], writable: [folder] },
      argv: like.argv,
      cwd: tempDir,
      env: { TMPDIR: tempDir },
      timeoutMs: 2 * server.timeoutMs,
      network: false,
    };
    const servers = [{ ...server, port: 0, template: folder }];
    try {
      const ran = await runStarter(command, { servers, relayed: [], argv: [], ownVariables: [] });
      const unserved = ran.exitCode === 0 ? undefined : (ran.unserved ?? faultOf(server, 'ended'));
      return { ...ran, folder, ...(unserved && { unserved }) };
    } finally {
      await removeTree(tempDir);
    }
  }

  async function prepare(
    service: Service,
    { services = [], ports }: Check,
    command: Command,
    earlier: readonly Prepared[],
  ): Promise<Prepared | ServedResult> {
    const { use, name = use ?? '', run = '', port = 0 } = service;
    const env = Object.fromEntries(
      Object.entries(service.env).map(([key, it]) => [key, String(it)]),
    );
    const timeoutMs = service.timeout_secs * 1000;
    const plain = { name, run, env, port, timeoutMs, refusesRoot: false };
    if (!use) return { ...plain, stopSignal: 'SIGTERM' };
    const preset = PRESETS[use];
    const { readyText, stopSignal, refusesRoot } = preset;
    const known = { ...plain, use, readyText, stopSignal, refusesRoot };
    const program = findProgram(use, host, repository.root);
    if (!program) return notServed(faultOf(known, 'missing'));
    const { user, password, database } = preset.account;
    const account = {
      user: service.user ?? user,
      password: service.password ?? password,
      database: service.database ?? database,
    };
    const script = preset.template?.(program, account);
    const template = script
      ? await remember(templates, script, () => makeTemplate({ ...known, run: script }, command))
      : undefined;
    if (template?.unserved) return template;
    // A preset's variables and port go to the first that wants them, unless the check file names them.
    const named = new Set([...services, ...earlier].flatMap((it) => Object.keys(it.env)));
    const usual = Object.entries(preset.env(account)).filter(([key]) => !named.has(key));
    const taken = [
      ...ports,
      ...services.map((it) => it.port),
      ...earlier.map((it) => it.usualPort),
    ];
    return {
      ...known,
      run: preset.run(program, account),
      env: { ...Object.fromEntries(usual), ...env },
      ...(port === 0 && !taken.includes(preset.port) && { usualPort: preset.port }),
      template: template?.folder,
      programs: folderOf(program),
    };
  }

  async function run(check: Check, command: Command): Promise<ServedResult> {
    const { services = [], ports } = check;
    const hasOwnLoopback = sandbox.facts.backend === 'bubblewrap' && !command.network;
    for (const port of ports) {
      if (!(await answers(port, 'localhost')))
        return notServed({ service: '', why: 'not_listening', port });
    }
    const servers: Prepared[] = [];
    for (const service of services) {
      const server = await prepare(service, check, command, servers);
      if ('exitCode' in server) return server;
      servers.push(server);
    }
    // Where nothing can shut a server's usual port, a test that names it would reach the host's own.
    const isOpen = !hasOwnLoopback && sandbox.facts.backend !== 'seatbelt';
    for (const { usualPort: port, ...server } of isOpen ? servers : []) {
      if (port && (await remember(takenPorts, port, () => isTaken(port))))
        return notServed(faultOf({ ...server, port }, 'host_has_one'));
    }
    // On a loopback of its own, the starter listens on the host's ports as it does on a server's.
    const listened = hasOwnLoopback ? [...ports, ...servers.map(({ port }) => port)] : [];
    const [low, unrooted] = [listened.find(isPrivilegedPort), servers.find((it) => it.refusesRoot)];
    if (low && unrooted) return notServed(faultOf({ ...unrooted, port: low }, 'low_port'));
    const order = {
      servers,
      hasOwnLoopback,
      relayed: hasOwnLoopback ? ports : [],
      argv: command.argv,
      ownVariables: Object.keys(check.env),
    };
    const shutPorts = servers.flatMap(({ usualPort }) => usualPort ?? []);
    const start = (): Promise<ServedResult> =>
      runStarter({ ...command, ports: hasOwnLoopback ? listened : ports, shutPorts }, order);
    // Where runs share the loopback, two cannot have one port at once.
    return !hasOwnLoopback && servers.some(({ port }) => port > 0) ? oneAtATime(start) : start();
  }

  return (check) =>
    check.services?.length || check.ports.length > 0
      ? { ...launcher, sandbox: { facts: sandbox.facts, run: (command) => run(check, command) } }
      : launcher;
}
