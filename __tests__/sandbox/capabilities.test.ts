import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { describeHost } from '../../src/lib/describe-host.js';
import type { Host } from '../../src/lib/host.js';
import type { Command } from '../../src/sandbox/command.js';
import { findHostSockets } from '../../src/sandbox/host-sockets.js';
import { openSandbox } from '../../src/sandbox/open.js';
import { profileFor } from '../../src/sandbox/seatbelt.js';
import { folderOutsideTmp, removeLater, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { allows } from './seatbelt-evaluator.js';
import { listen, shortFolder } from './stage.js';

type Action = 'read' | 'write' | 'rename' | 'serve' | 'connect';

/** What a check may do, on every back end. A path starts with one of the names in `placesOf`. */
const CAPABILITIES: [what: string, action: Action, target: string, isAllowed: boolean][] = [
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
];

/** Runs in the sandbox, and prints whether each attempt succeeded. */
const ATTEMPT = `
const open = (at) => new Promise((done, fail) => net.connect(at, done).on('error', fail));
const actions = {
  read: (file) => assert.equal(fs.readFileSync(file, 'utf8'), 'text'),
  write: (file) => fs.writeFileSync(file, 'text'),
  rename: (file) => fs.renameSync(file, file + '.moved'),
  connect: (path) => open({ path }),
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
  const own = { COPY, TEMP, OTHER_TEMP, HOME, CHECKOUT, CACHE };
  return { ...own, TMP, HOST_TMP, USER_TEMP, USER_CACHE, UNIQUE };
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
  for (const [, action, target] of CAPABILITIES) {
    if (action === 'connect') await listen({ path: locate(here, target) });
    if (target.includes('UNIQUE')) removeLater(locate(here, target));
  }
});

describeWith(['sandbox'], "this platform's sandbox", () => {
  describe.each([false, true])('with network = %s', (network) => {
    let results: boolean[];
    beforeAll(async () => {
      const attempts = CAPABILITIES.map(([, action, target]) => [action, locate(here, target)]);
      const sandbox = await openSandbox('required', here, CACHE);
      const argv = [process.execPath, '-e', ATTEMPT, JSON.stringify(attempts)] as const;
      results = JSON.parse((await sandbox.run(command(network, argv))).outputTail);
    });

    test.each(CAPABILITIES.map(([what, , , isAllowed], row) => ({ what, isAllowed, row })))(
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
    connect: () => all('network-outbound', end),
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
