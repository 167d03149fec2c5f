import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { describeHost, type Host } from '../../src/lib/host.js';
import type { Command } from '../../src/sandbox/command.js';
import { findHostPorts, findHostSockets } from '../../src/sandbox/host-sockets.js';
import { openSandbox } from '../../src/sandbox/open.js';
import { profileFor } from '../../src/sandbox/seatbelt.js';
import { folderOutsideTmp, removeLater, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { allows } from './seatbelt-evaluator.js';
import { listen, shortFolder } from './stage.js';

type FileAction = 'read' | 'write' | 'alter' | 'rename' | 'makeFifo' | 'readFifo' | 'writeFifo';
type Action = FileAction | 'serve' | 'connect' | 'send';
type Row = [what: string, action: Action, target: string, isAllowed: boolean];

/** What a check may do, on every back end. A path starts with one of the names in `placesOf`. */
const CAPABILITIES: Row[] = [
  ['write in its copy', 'write', 'COPY/new', true],
  ['write in its temp folder', 'write', 'TEMP/new', true],
  ['write in a `writes` folder', 'write', 'HOME/tool/new', true],
  ['write in /tmp', 'write', 'TMP/UNIQUE', true],
  ["write in the system's temp folder for the user", 'write', 'USER_TEMP/UNIQUE', true],
  ["write in the system's cache folder for the user", 'write', 'USER_CACHE/UNIQUE', true],
  ['write to /dev/null', 'write', '/dev/null', true],
  ['read an ordinary file', 'read', 'HOME/notes', true],
  ['read a file that is lent from the checkout', 'read', 'CHECKOUT/lent/file', true],
  ['read a tool that lies in /tmp', 'read', 'HOST_TMP/venv/lib/file', true],
  ['serve a socket in its copy', 'serve', 'COPY/s', true],
  ['serve a socket in its temp folder', 'serve', 'TEMP/s', true],
  ['serve a socket in /tmp', 'serve', 'TMP/UNIQUE.s', true],
  ["serve a socket in the user's temp folder, as Java does", 'serve', 'USER_TEMP/UNIQUE.j', true],
  ['serve on the loopback', 'serve', '127.0.0.1:0', true],
  ['use a FIFO of its own in its copy', 'makeFifo', 'COPY/f', true],
  ['use a FIFO of its own in /tmp', 'makeFifo', 'TMP/UNIQUE.f', true],
  ["use a FIFO of its own in the user's temp folder", 'makeFifo', 'USER_TEMP/UNIQUE.g', true],
  ["use its own .NET debugger's FIFO", 'makeFifo', 'TEMP/clr-debug-pipe-1-in', true],
  ['open its output by name', 'write', '/dev/stderr', true],
  ['write in the home folder', 'write', 'HOME/new', false],
  ['write in the checkout', 'write', 'CHECKOUT/new', false],
  ['write in the folder above its copy', 'write', 'CACHE/new', false],
  ["write in another stage's temp folder", 'write', 'OTHER_TEMP/new', false],
  ['write to a read-only part of its copy', 'write', 'COPY/a/fixed/file', false],
  ['write to a tool that lies in /tmp', 'write', 'HOST_TMP/venv/lib/file', false],
  ['rename a read-only part of its copy', 'rename', 'COPY/a/fixed', false],
  ['read the checkout', 'read', 'CHECKOUT/file', false],
  ['read a credential', 'read', 'HOME/.ssh/id', false],
  ["read Countercheck's cache", 'read', 'CACHE/file', false],
  ["reach the host's socket in the home folder", 'connect', 'HOME/s', false],
  ["reach the host's socket in /tmp", 'connect', 'HOST_TMP/agent/s', false],
  ["rename the folder of the host's socket in /tmp", 'rename', 'HOST_TMP/agent', false],
  ["read the host's FIFO in /tmp", 'readFifo', 'HOST_TMP/pipes/out', false],
  ["write to the host's FIFO in /tmp", 'writeFifo', 'HOST_TMP/pipes/in', false],
  ["rename the folder of the host's FIFO", 'rename', 'HOST_TMP/pipes', false],
  ["read the host's FIFO in a very large folder", 'readFifo', 'CROWDED/out', false],
  ["write to the host's FIFO in a very large folder", 'writeFifo', 'CROWDED/in', false],
  ["read the host's FIFO in the home folder", 'readFifo', 'HOME/.config/player/out', false],
  ["write to the host's FIFO in the home folder", 'writeFifo', 'HOME/in', false],
  ['read a FIFO that the host has open elsewhere', 'readFifo', 'ELSEWHERE/out', false],
  ['write to a FIFO that the host has open elsewhere', 'writeFifo', 'ELSEWHERE/in', false],
  ["read the runner's debugger", 'readFifo', 'USER_TEMP/clr-debug-pipe-UNIQUE-out', false],
  ["write to the runner's debugger", 'writeFifo', 'USER_TEMP/clr-debug-pipe-UNIQUE-in', false],
];

/** A command that runs planted bugs is held to these as well. It never has the network. */
const QUARANTINED: Row[] = [
  ...CAPABILITIES,
  ["reach the host's TCP port", 'connect', '127.0.0.1:TCP_PORT', false],
  ["reach the host's UDP port", 'send', '127.0.0.1:UDP_PORT', false],
  ["alter the host's file in /tmp", 'alter', 'HOST_TMP/data/file', false],
  ["move the host's file in /tmp", 'rename', 'HOST_TMP/data/file', false],
  ["alter the host's file in the user's temp folder", 'alter', 'USER_TEMP/UNIQUE.t', false],
  ["alter the host's file in the user's cache folder", 'alter', 'USER_CACHE/UNIQUE.c', false],
];

/** Runs in the sandbox, and prints whether each attempt succeeded. */
const ATTEMPT = `
const open = (at) => new Promise((done, fail) => net.connect(at, done).on('error', fail));
const actions = {
  read: (file) => assert.equal(fs.readFileSync(file, 'utf8'), 'text'),
  write: (file) => fs.writeFileSync(file, ''),
  alter: (file) => fs.writeFileSync(file, '', { flag: 'r+' }),
  makeFifo(file) {
    child_process.execFileSync('/usr/bin/mkfifo', [file]);
    fs.openSync(file, 'r+');
    fs.unlinkSync(file);
  },
  readFifo: (file) => fs.openSync(file, fs.constants.O_NONBLOCK),
  writeFifo: (file) => fs.openSync(file, 'r+'),
  async send(at) {
    const socket = dgram.createSocket('udp4');
    socket.connect(Number(at.split(':')[1]), '127.0.0.1');
    await events.once(socket, 'connect');
    socket.send('?');
    await events.once(socket, 'message');
  },
  rename: (file) => fs.renameSync(file, file + '.moved'),
  connect: (at) => open(at[0] === '/' ? { path: at } : { host: '127.0.0.1', port: at.split(':')[1] }),
  async serve(at) {
    const server = net.createServer().listen(at[0] === '/' ? { path: at } : { host: '127.0.0.1' , port: 0 });
    await events.once(server, 'listening');
    await open(at[0] === '/' ? { path: at } : { host: '127.0.0.1', port: server.address().port });
    server.close();
  },
};
(async () => {
  const results = [];
  for (const [action, target] of JSON.parse(process.argv[1])) {
    results.push(await (async () => actions[action](target))().then(() => true, () => false));
  }
  process.exit(console.log(JSON.stringify(results)));
})();`;

const ROOT = folderOutsideTmp();
const TMP = realpathSync('/tmp');
const HOST_TMP = removeLater(mkdtempSync(`${TMP}/cct-`));
const CROWDED = removeLater(mkdtempSync(`${TMP}/cct-`));
const ports = { TCP_PORT: '', UDP_PORT: '' };
const [TEMP, OTHER_TEMP] = [shortFolder(), shortFolder()];
const [HOME, CHECKOUT, CACHE] = ['h', 'checkout', 'c'].map((name) => `${ROOT}/${name}`);
const COPY = `${CACHE}/a"b\\)`;
const UNIQUE = `${path.basename(HOST_TMP)}-new`;

const PATH = `${HOST_TMP}/venv/bin:${process.env.PATH}`;
const here = describeHost({ HOME, PATH, COUNTERCHECK_CACHE_DIR: CACHE });
const userFolders = { data: `${ROOT}/0`, temp: `${ROOT}/T`, cache: `${ROOT}/C` };
const mac: Host = { ...here, platform: 'darwin', userFolders };

function placesOf({ userFolders }: Host): Record<string, string> {
  const USER_TEMP = realpathSync(userFolders?.temp ?? '/tmp');
  const USER_CACHE = realpathSync(userFolders?.cache ?? '/var/tmp');
  const own = { COPY, TEMP, OTHER_TEMP, HOME, CHECKOUT, CACHE, ELSEWHERE: `${ROOT}/srv` };
  return { ...own, ...ports, TMP, HOST_TMP, CROWDED, USER_TEMP, USER_CACHE, UNIQUE };
}

const locate = (host: Host, target: string) =>
  target.replace(/[A-Z_]{3,}/g, (name) => placesOf(host)[name]);

function command(network: boolean, argv: Command['argv'] = ['true']): Command {
  return {
    argv,
    cwd: COPY,
    env: {},
    timeoutMs: 150_000,
    network,
    tempDir: TEMP,
    writable: [COPY, `${HOME}/tool`],
    hidden: [CHECKOUT, CACHE],
    readable: [ROOT, `${CHECKOUT}/lent`, `${COPY}/a/fixed`],
    secrets: [],
  };
}

beforeAll(async () => {
  const files = `HOME/notes HOME/.ssh/id HOME/tool/file CHECKOUT/file CHECKOUT/lent/file CACHE/file
    COPY/a/fixed/file HOST_TMP/venv/bin/file HOST_TMP/venv/lib/file HOST_TMP/agent/file`;
  for (const folder of Object.values(userFolders)) mkdirSync(folder);
  writeFiles('/', Object.fromEntries(files.split(/\s+/).map((f) => [locate(here, f), 'text'])));
  writeFiles(CROWDED, Object.fromEntries(Array.from({ length: 600 }, (_, at) => [at, ''])));
  ports.TCP_PORT = String(await listen({ host: '127.0.0.1', port: 0 }));
  await once(echo.bind(0, '127.0.0.1'), 'listening');
  ports.UDP_PORT = String(echo.address().port);
  for (const [, action, target] of QUARANTINED) {
    for (const file of new Set([here, mac].map((host) => locate(host, target)))) {
      if (target.includes('UNIQUE')) removeLater(file);
      if (action === 'connect' && file.startsWith('/')) await listen({ path: file });
      if (action === 'alter') writeFiles('/', { [file]: 'text' });
      if (action === 'readFifo' || action === 'writeFifo') {
        mkdirSync(path.dirname(file), { recursive: true });
        execFileSync('mkfifo', [file]);
        if (target.startsWith('ELSEWHERE')) held.push(openSync(file, 'r+'));
      }
    }
  }
});

const held: number[] = [];
afterAll(() => held.forEach((fd) => closeSync(fd)));

const echo = createSocket('udp4', (text, from) => echo.send(text, from.port, from.address));
afterAll(() => void echo.close());

describeWith(['sandbox'], "this platform's sandbox", () => {
  describe.each([
    ['with network = false', {}, CAPABILITIES],
    ['with network = true', { network: true }, CAPABILITIES],
    ['in quarantine', { isQuarantined: true }, QUARANTINED],
  ])('%s', (_, settings, rows) => {
    let results: boolean[];
    beforeAll(async () => {
      const attempts = rows.map(([, action, target]) => [action, locate(here, target)]);
      const sandbox = await openSandbox('required', here, CACHE);
      const argv = [process.execPath, '-e', ATTEMPT, JSON.stringify(attempts)] as const;
      results = JSON.parse(
        (await sandbox.run({ ...command(false, argv), ...settings })).outputTail,
      );
    });
    // On a Mac, the next command would find these in the shared folders.
    afterAll(() => {
      for (const [, action, target] of rows) {
        const isMade = action === 'write' && target.endsWith('UNIQUE');
        if (isMade) rmSync(locate(here, target), { force: true });
      }
    });

    test.each(rows.map(([what, , , isAllowed], row) => ({ what, isAllowed, row })))(
      'a check may $what: $isAllowed',
      ({ isAllowed, row }) => expect(results[row]).toBe(isAllowed),
    );
  });
});

function profileAllows(profile, action: Action, target: string): boolean {
  const isSocket = target.startsWith('/');
  const end = isSocket ? { socket: target } : { local: target, remote: target };
  const all = (operations: string, at: object) =>
    operations.split(' ').every((operation) => allows(profile, operation, at));
  return {
    read: () => all('file-read-data', { path: target }),
    write: () => all('file-write-data', { path: target }),
    rename: () => all('file-write-unlink', { path: target }),
    alter: () => all('file-write-data', { path: target }),
    makeFifo: () =>
      all('file-write-create file-write-data file-read-data', { path: target, isFifo: true }),
    readFifo: () => all('file-read-data', { path: target, isFifo: true }),
    writeFifo: () => all('file-write-data', { path: target, isFifo: true }),
    connect: () => all('network-outbound', end),
    send: () => all('network-outbound', end),
    serve: () =>
      all('network-bind network-inbound network-outbound', end) &&
      (!isSocket || all('file-write-create', { path: target })),
  }[action]();
}

describe.each([
  ['core', false],
  ['core', true],
  ['hardened', false],
  ['hardened', true],
] as const)("Seatbelt's %s profile with network = %s", (tier, network) => {
  let profile;
  beforeAll(() => void (profile = profileFor(mac, command(network), tier, findHostSockets(here))));
  const may = (action: Action, target: string) =>
    profileAllows(profile, action, locate(mac, target));

  test.each(CAPABILITIES)('a check may %s (%s %s): %s', (_, action, target, isAllowed) => {
    expect(may(action, target)).toBe(isAllowed);
  });

  test('outside addresses and DNS follow the network setting', () => {
    const outside = { local: '192.0.2.1:50000', remote: '192.0.2.2:443' };
    expect(allows(profile, 'network-outbound', outside)).toBe(network);
    expect(profileAllows(profile, 'connect', '/private/var/run/mDNSResponder')).toBe(network);
  });

  test('no rule can be dodged by renaming a folder above its path', () => {
    for (const folder of ['COPY/a', 'HOST_TMP', 'USER_TEMP']) {
      expect([folder, may('rename', folder)]).toEqual([folder, false]);
    }
  });

  test("the table that steers the host's git and cc cannot be written", () => {
    expect(may('write', 'USER_TEMP/xcrun_db')).toBe(false);
  });

  test('the folders above the copy can be listed', () => {
    expect(may('read', 'CACHE')).toBe(true);
  });

  test('a shared folder stays shut if the copy lies inside it', () => {
    const inTmp = profileFor(mac, { ...command(network), cwd: HOST_TMP }, tier);
    expect(allows(inTmp, 'file-write-create', { path: `${TMP}/conftest.py` })).toBe(false);
  });

  test("shared folders hold no usable socket if the host's could not be listed", () => {
    const blind = profileFor(mac, command(network), tier, { paths: [], isListed: false });
    expect(profileAllows(blind, 'connect', `${HOST_TMP}/agent/s`)).toBe(false);
    expect(profileAllows(blind, 'write', `${TMP}/new`)).toBe(true);
  });

  test("a debugger's FIFO or socket that appears later is refused by its name", () => {
    expect(may('readFifo', 'USER_TEMP/clr-debug-pipe-7-8-out')).toBe(false);
    expect(may('writeFifo', 'TMP/clr-debug-pipe-7-8-in')).toBe(false);
    expect(may('connect', 'USER_TEMP/dotnet-diagnostic-7-8-socket')).toBe(false);
  });

  test("a FIFO outside every rule is refused, but not the shell's own pipes", () => {
    expect([may('readFifo', '/opt/f'), may('readFifo', '/dev/fd/63')]).toEqual([false, true]);
  });

  test('in the home folder, only a `writes` folder holds usable FIFOs', () => {
    expect([may('readFifo', 'HOME/f'), may('makeFifo', 'HOME/tool/f')]).toEqual([false, true]);
  });

  test("outside quarantine, the host's ports and shared files are in reach", () => {
    expect(may('connect', '127.0.0.1:TCP_PORT')).toBe(true);
    expect(may('alter', 'HOST_TMP/data/file')).toBe(true);
  });

  test('beside another run, a check has its own folders and nothing that is shared', () => {
    const confined = profileFor(mac, { ...command(false), isConfined: true }, tier);
    const allowed = CAPABILITIES.filter(([, action, target]) =>
      profileAllows(confined, action, locate(mac, target)),
    );
    const isShared = /^(TMP|USER_TEMP|USER_CACHE|127)\b/;
    expect(allowed).toEqual(CAPABILITIES.filter((row) => row[3] && !isShared.test(row[2])));
    expect(profileAllows(confined, 'read', locate(mac, 'HOST_TMP/data/file'))).toBe(false);
    expect(profileAllows(confined, 'connect', locate(mac, '127.0.0.1:TCP_PORT'))).toBe(false);
  });

  test('no path is part of its text', () => {
    expect(profile.text).not.toContain(path.basename(ROOT));
  });

  const inCore = tier === 'core';
  test.each([
    ['mach-lookup', { name: 'com.apple.SecurityServer' }, inCore || network],
    ['mach-lookup', { name: 'com.apple.trustd.agent' }, inCore || network],
    ['mach-lookup', { name: 'com.apple.dnssd.service' }, inCore || network],
    ['mach-lookup', { name: 'com.apple.FSEvents' }, true],
    ['mach-lookup', { name: 'com.apple.system.opendirectoryd.libinfo' }, true],
    ['mach-lookup', { name: 'com.apple.secd' }, inCore],
    ['mach-lookup', { name: 'com.apple.security.keychaind' }, inCore],
    ['mach-lookup', { name: 'com.apple.security.agent' }, inCore],
    ['mach-lookup', { name: 'com.apple.coreservices.launchservicesd' }, inCore],
    ['mach-priv-host-port', {}, inCore],
    ['mach-priv-task-port', { process: 'other' }, inCore],
    ['mach-priv-task-port', { process: 'same-sandbox' }, true],
    ['signal', { process: 'other' }, inCore],
    ['signal', { process: 'same-sandbox' }, true],
    ['process-info-pidinfo', { process: 'other' }, inCore],
    ['sysctl-read', { name: 'kern.procargs2' }, inCore],
    ['sysctl-read', { name: 'hw.ncpu' }, true],
    ['user-preference-write', {}, inCore],
    ['lsopen', {}, inCore],
  ] as const)('%s of %j is allowed: %s', (operation, target, isAllowed) => {
    expect(allows(profile, operation, target)).toBe(isAllowed);
  });
});

const netstatTable = () => `Active Internet connections (including servers)
Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  192.0.2.1.52044        192.0.2.2.443          ESTABLISHED
tcp4       0      0  127.0.0.1.${ports.TCP_PORT}        *.*                    LISTEN     
tcp46      0      0  *.8809                 *.*                    LISTEN     
tcp6       0      0  fe80::aede:48ff:.7000  *.*                    LISTEN     
udp4       0      0  *.${ports.UDP_PORT}                *.*                               
udp46      0      0  *.*                    *.*                               
Active LOCAL (UNIX) domain sockets
8b3a stream      0      0 1f2e                0                0                0 /var/run/a.80 
`;

test("netstat's table gives the ports that are served", () => {
  expect(findHostPorts(netstatTable())).toEqual([+ports.TCP_PORT, 8809, 7000, +ports.UDP_PORT]);
});

describe.each(['core', 'hardened'] as const)("Seatbelt's %s profile in quarantine", (tier) => {
  const quarantine = (table: string, host = mac) =>
    profileFor(host, { ...command(false), isQuarantined: true }, tier, findHostSockets(here), () =>
      findHostPorts(table),
    );
  let profile;
  beforeAll(() => void (profile = quarantine(netstatTable())));

  test.each(QUARANTINED)('a check may %s (%s %s): %s', (_, action, target, isAllowed) => {
    expect(profileAllows(profile, action, locate(mac, target))).toBe(isAllowed);
  });

  test("no second server can take one of the host's ports", () => {
    expect(allows(profile, 'network-bind', { local: '127.0.0.1:8809' })).toBe(false);
  });

  test("a check's `ports` stay open, and a service's usual port is shut even outside quarantine", () => {
    const mayConnect = (more, port: number) => {
      const own = profileFor(
        mac,
        { ...command(false), ...more },
        tier,
        findHostSockets(here),
        () => [8809],
      );
      return profileAllows(own, 'connect', `127.0.0.1:${port}`);
    };

    expect(mayConnect({ isQuarantined: true, ports: [8809] }, 8809)).toBe(true);
    expect(mayConnect({ shutPorts: [5432] }, 5432)).toBe(false);
    expect(mayConnect({ shutPorts: [5432] }, 8809)).toBe(true);
  });

  test("every port is shut if the host's could not be listed", () => {
    expect(profileAllows(quarantine(''), 'connect', '127.0.0.1:5432')).toBe(false);
  });

  test('a shared folder with too many files to name is shut whole', () => {
    const temp = folderOutsideTmp();
    const names = Array.from({ length: 200 }, (_, at) => [String(at).padEnd(200, 'x'), '']);
    writeFiles(temp, Object.fromEntries(names));
    const shut = quarantine(netstatTable(), { ...mac, userFolders: { ...userFolders, temp } });
    expect(profileAllows(shut, 'write', `${temp}/new`)).toBe(false);
    expect(profileAllows(shut, 'write', `${TEMP}/new`)).toBe(true);
  });
});
