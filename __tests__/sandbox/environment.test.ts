import { mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { TOOLCHAINS } from '../../src/languages/table.js';
import { checkEnvironment } from '../../src/sandbox/environment.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { openStage, testHost } from './stage.js';

function options(env = {}, backend: 'none' | 'seatbelt' = 'none') {
  const sandbox = { backend, enforced: [], not_enforced: [], unavailable: null };
  return {
    host: testHost(env).host,
    toolchains: TOOLCHAINS,
    sandbox,
    tempDir: tempFolder(),
    network: false,
    writes: [],
  };
}

test('passes only what is listed', () => {
  const names =
    'GITHUB_TOKEN ACTIONS_RUNTIME_TOKEN INPUT_TOKEN RUNNER_TEMP NODE_OPTIONS SSH_AUTH_SOCK';
  const secret = Object.fromEntries(names.split(' ').map((name) => [name, 'secret']));
  const env = checkEnvironment(
    options({ ...secret, SSL_CERT_FILE: '/ca', LC_ALL: 'C', PATH: '.:/bin:' }),
  );
  expect(Object.values(env)).not.toContain('secret');
  expect(env).toMatchObject({ CI: 'true', SSL_CERT_FILE: '/ca', LC_ALL: 'C', PATH: '/bin' });
});

test('passes a proxy only with the network, and never with a password', () => {
  const given = options({ http_proxy: 'http://proxy.test', HTTPS_PROXY: 'me:pw@proxy.test' });
  expect(checkEnvironment(given).http_proxy).toBeUndefined();
  const open = checkEnvironment({ ...given, network: true });
  expect([open.http_proxy, open.HTTPS_PROXY]).toEqual(['http://proxy.test', undefined]);
});

test.each(['UV_DEFAULT_INDEX', 'UV_INDEX', 'PIP_EXTRA_INDEX_URL', 'YARN_NPM_REGISTRY_SERVER'])(
  'passes the registry address in %s on the same terms',
  (name) => {
    const passed = (value: string, network: boolean) =>
      checkEnvironment({ ...options({ [name]: value }), network })[name];
    expect(passed('https://mirror.test', true)).toBe('https://mirror.test');
    expect(passed('https://mirror.test', false)).toBeUndefined();
    expect(passed('https://mirror.test b=https://me:pw@mirror.test', true)).toBeUndefined();
  },
);

test("reads the user's package caches offline, until the run has downloaded its own", () => {
  const given = { ...options(), packageCaches: tempFolder() };
  const { home } = given.host;
  writeFiles(home, { '.cargo/registry/x': '', '.pyenv/version': '' });
  expect(checkEnvironment(given)).toMatchObject({
    CARGO_HOME: `${home}/.cargo`,
    CARGO_NET_OFFLINE: 'true',
    PYENV_ROOT: `${home}/.pyenv`,
  });
  const own = `${given.packageCaches}/.cargo`;
  expect(checkEnvironment({ ...given, network: true }).CARGO_HOME).toBe(own);
  mkdirSync(`${own}/registry`, { recursive: true });
  expect(checkEnvironment(given).CARGO_HOME).toBe(own);
});

test("uses the user's Go build cache only when `writes` opens it", () => {
  const given = options({ GOCACHE: '/builds/go' });
  expect(checkEnvironment(given).GOCACHE).toContain(given.tempDir);
  expect(checkEnvironment({ ...given, writes: ['/builds'] }).GOCACHE).toBe('/builds/go');
});

test('keeps the mirrors of .npmrc, and none of its tokens', () => {
  const given = options();
  const plain = 'registry=http://mirror.test/';
  const lines = [plain, '//mirror.test/:_authToken=secret', '@a:registry=http://me:pw@mirror.test'];
  writeFiles(given.host.home, { '.npmrc': `\ufeff${lines.join('\r\n')}` });
  expect(readFileSync(`${checkEnvironment(given).HOME}/.npmrc`, 'utf8')).toBe(`${plain}\n`);
});

test.each(['home', 'home/.cache', 'home/.cache/tool'])('follows no link planted at %s', (name) => {
  const base = options();
  const target = `${base.host.home}/.cache/tool`;
  const given = { ...base, writes: [`${target}/inner`, target] };
  checkEnvironment(given);
  const outside = tempFolder();
  rmSync(`${given.tempDir}/${name}`, { recursive: true });
  symlinkSync(outside, `${given.tempDir}/${name}`);
  expect(readlinkSync(`${checkEnvironment(given).HOME}/.cache/tool`)).toBe(target);
  expect(readdirSync(outside)).toEqual([]);
});

test("passes the JDKs of a Mac runner, and tells Java nothing that it needn't echo", () => {
  const given = options({ JAVA_HOME_21_arm64: '/jdk' }, 'seatbelt');
  const open = checkEnvironment({ ...given, network: true });
  expect(open).toMatchObject({ JAVA_HOME_21_arm64: '/jdk', MAC_CHROMIUM_TMPDIR: given.tempDir });
  expect(open.JAVA_TOOL_OPTIONS).toBeUndefined();
  expect(checkEnvironment(given).JAVA_TOOL_OPTIONS).toBe('-Djava.net.preferIPv4Stack=true');
});

const TOOLS: Record<string, [Record<string, string>, string]> = {
  python3: [
    {
      'a.py':
        'import multiprocessing as m, pty\nif __name__ == "__main__":\n pty.openpty(); m.Manager(); print("works")',
    },
    'python3 a.py',
  ],
  cargo: [
    {
      'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/main.rs': 'fn main() { println!("works") }',
    },
    'cargo run -q',
  ],
  go: [
    { 'go.mod': 'module a\n', 'a.go': 'package main\nfunc main() { println("works") }' },
    'go run .',
  ],
  javac: [
    {
      'A.java': `class A { public static void main(String[] a) throws Exception {
        java.io.File.createTempFile("abc", null); System.out.println("works"); } }`,
    },
    'java A.java',
  ],
};

for (const [program, [files, script]] of Object.entries(TOOLS)) {
  describeWith(['sandbox', program], `${program} in the sandbox`, () => {
    test('builds and runs a program', async () => {
      const { copy, output } = await openStage('required', {
        ...process.env,
        COUNTERCHECK_CACHE_DIR: tempFolder(),
      });
      writeFiles(copy, files);
      expect(await output(script)).toMatch(/(^|\n)works$/);
    });
  });
}
