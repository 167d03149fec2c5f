import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { describeHost, type Host } from '../../src/lib/host.js';
import {
  type Action,
  CAPABILITIES,
  CONFINED,
  QUARANTINED,
} from '../../src/sandbox/capabilities.js';
import { findHostPorts, findHostSockets } from '../../src/sandbox/host-sockets.js';
import { modesOn, probeSandbox } from '../../src/sandbox/probe.js';
import { ProbeSite } from '../../src/sandbox/probe-site.js';
import { profileFor } from '../../src/sandbox/seatbelt.js';
import { folderOutsideTmp, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { allows } from './seatbelt-evaluator.js';

const here = describeHost({ PATH: process.env.PATH });

describeWith(['sandbox'], "this platform's sandbox", () => {
  describe.each(modesOn(here))('$title', (mode) => {
    let results: Awaited<ReturnType<typeof probeSandbox>>['results'];
    beforeAll(async () => void ({ results } = await probeSandbox('required', here, mode)));

    test.each(mode.rows.map(([what, , , isAllowed], row) => ({ what, isAllowed, row })))(
      'a check may $what: $isAllowed',
      ({ isAllowed, row }) => expect(results[row].refusal === null).toBe(isAllowed),
    );
  });
});

test("with no sandbox every attempt succeeds, so each refusal is the sandbox's doing", async () => {
  const { results } = await probeSandbox('none', here, modesOn(here).at(-1)!);
  expect(results).toHaveLength(QUARANTINED.length);
  expect(results.filter(({ refusal }) => refusal !== null)).toEqual([]);
});

const ROOT = folderOutsideTmp();
const TMP = realpathSync('/tmp');
const userFolders = { data: `${ROOT}/0`, temp: `${ROOT}/T`, cache: `${ROOT}/C` };
const site = new ProbeSite({ ...here, platform: 'darwin', userFolders });
let mac: Host;
let [HOST_TMP, TEMP] = ['', ''];
const ports = { TCP_PORT: '', UDP_PORT: '' };
const command = (network: boolean) => ({ ...site.command(['true']), network });

beforeAll(async () => {
  for (const folder of Object.values(userFolders)) mkdirSync(folder);
  await site.build(QUARANTINED);
  mac = site.host;
  [HOST_TMP, TEMP] = [site.locate('HOST_TMP'), site.locate('TEMP')];
  for (const name of Object.keys(ports)) ports[name] = site.locate(name);
});
afterAll(() => site.remove());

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
    profileAllows(profile, action, site.locate(target));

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
    const allowed = CONFINED.filter(([, action, target]) =>
      profileAllows(confined, action, site.locate(target)),
    );
    expect(allowed).toEqual(CONFINED.filter(([, , , isAllowed]) => isAllowed));
    expect(profileAllows(confined, 'read', site.locate('HOST_TMP/data/file'))).toBe(false);
    expect(profileAllows(confined, 'connect', site.locate('127.0.0.1:TCP_PORT'))).toBe(false);
  });

  test('no path is part of its text', () => {
    expect(profile.text).not.toContain(path.basename(site.locate('ROOT')));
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
    ['mach-task-read', { process: 'other' }, inCore],
    ['mach-task-read', { process: 'same-sandbox' }, true],
    ['mach-task-inspect', { process: 'other' }, inCore],
    ['system-debug', { process: 'other' }, inCore],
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
    expect(profileAllows(profile, action, site.locate(target))).toBe(isAllowed);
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
