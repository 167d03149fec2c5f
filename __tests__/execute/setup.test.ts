import { expect, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cli, verify } from '../support/cli.js';
import { describeWith } from '../support/programs.js';
import { startRegistry } from '../support/registry.js';
import { createRepository, TestRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const TOKEN = 'registry-token-1234';

function withSetup(setup: string, run: string, { link = '', setupKeys = '', checkKeys = '' } = {}) {
  return oneCheck(
    run,
    checkKeys,
    `link = [${link && `"${link}"`}]\n[[setup]]\nrun = ${JSON.stringify(setup)}\n${setupKeys}`,
  );
}

/** The bytes of the archive that `command` makes of the files. */
function archive(files: Record<string, string>, command: string) {
  const folder = new TestRepository().write(files);
  folder.sh(command);
  return readFileSync(`${folder.parent}/out.zip`);
}

test('set-up runs when a linked folder is missing or under --fresh, and not in the checkout', async () => {
  const repo = createRepository(
    withSetup('mkdir deps; echo fresh > deps/a', 'cat deps/a', { link: 'deps' }),
  );
  const seen = async (...args: string[]) => {
    const { receipt } = await verify(repo, args);
    return [
      receipt.dependencies.source,
      receipt.checks[0].output_tail.trim(),
      receipt.setup.length,
    ];
  };
  expect(await seen()).toEqual(['setup', 'fresh', 1]);
  expect(existsSync(`${repo.root}/deps`)).toBe(false);
  repo.write({ 'deps/a': 'local' });
  expect(await seen()).toEqual(['working_tree', 'local', 0]);
  expect(await seen('--fresh')).toEqual(['setup', 'fresh', 1]);
});

test('a failed set-up is the fault of the change only if the base can be set up', async () => {
  const repo = createRepository({ ...withSetup('cat needed', 'true'), needed: '' }).write({
    needed: null,
  });
  expect(await verify(repo)).toMatchObject({ status: 2, codes: ['setup_failed'] });
  expect((await cli(repo, ['show'])).stdout).toMatch(/\[FAIL\] set-up[^]*needed: No such file/);
  repo.commit();
  expect(await verify(repo)).toMatchObject({ status: 3, codes: ['setup_cannot_run'] });
});

test('a check is skipped, and listed, unless its `when` matches a changed file', async () => {
  const checks = ['api', 'web'].map(
    (name) => `[[check]]\nname = "${name}"\nrun = "test ${name} = api"\nwhen = ["${name}"]\n`,
  );
  const repo = createRepository({ [CHECK_FILE]: checks.join('') }).write({ 'README.md': '' });
  expect((await verify(repo)).codes).toEqual(['nothing_ran']);
  const { status, receipt } = await verify(repo.write({ 'api/a': '' }));
  expect([status, receipt.skipped_checks]).toEqual([0, ['web']]);
});

test('npm installs from a private registry, and the base gets its own packages', async () => {
  const pack = (version: string) =>
    archive(
      {
        'package/package.json': JSON.stringify({ name: 'dep', version }),
        'package/index.js': `module.exports = '${version}';`,
      },
      'tar czf ../out.zip package',
    );
  const registry = await startRegistry(TOKEN, (url) => {
    const describe = (version) => [
      version,
      { name: 'dep', version, dist: { tarball: `${url}/${version}.tgz` } },
    ];
    const versions = Object.fromEntries(['1.0.0', '2.0.0'].map(describe));
    return {
      '/dep': JSON.stringify({ name: 'dep', versions }),
      '/1.0.0.tgz': pack('1.0.0'),
      '/2.0.0.tgz': pack('2.0.0'),
    };
  });
  const manifest = (dep: string) => JSON.stringify({ dependencies: { dep } });
  const repo = createRepository({
    ...withSetup(
      `npm install --no-audit --registry ${registry.url} && echo $NPM_TOKEN`,
      'node --test',
      {
        link: 'node_modules',
        setupKeys: 'pass_env = ["NPM_TOKEN"]',
        checkKeys: 'preexisting = "allow"',
      },
    ),
    '.npmrc': `${registry.url.slice('http:'.length)}/:_authToken=\${NPM_TOKEN}\n`,
    'package.json': manifest('1.0.0'),
    'a.test.js': `const assert = require('node:assert');
require('node:test').test('no token', () => assert.equal(process.env.NPM_TOKEN, undefined));
require('node:test').test('version', () => assert.equal(require('dep'), '1.0.0'));`,
  }).write({ 'package.json': manifest('2.0.0') });
  const { receipt, stdout } = await verify(repo, [], { env: { NPM_TOKEN: TOKEN } });
  registry.close();
  expect(receipt.tests).toMatchObject({ passed: 1, broken: ['a.test.js > version'] });
  expect(receipt.dependencies).toEqual({
    source: 'setup',
    folders: ['node_modules'],
    changed_files: ['package.json'],
  });
  expect(stdout).not.toContain(TOKEN);
});

describeWith(['python3', 'zip'], 'pip', () => {
  test('installs into a venv that works in every stage', async () => {
    const wheel = archive(
      {
        'dep.py': 'def main():\n    print("from dep")\n',
        'dep-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n',
        'dep-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
        'dep-1.0.dist-info/entry_points.txt': '[console_scripts]\ndep = dep:main\n',
        'dep-1.0.dist-info/RECORD': '',
      },
      'zip -qr ../out.zip .',
    );
    const install =
      'python3 -m venv .venv && .venv/bin/pip install -q --disable-pip-version-check --no-index *.whl';
    const repo = createRepository({
      ...withSetup(install, '.venv/bin/dep', { link: '.venv' }),
      'dep-1.0-py3-none-any.whl': wheel,
    });
    expect((await verify(repo)).receipt.checks[0].output_tail).toBe('from dep\n');
  });
});

describeWith(['go', 'zip'], 'Go', () => {
  test('builds offline from the modules that set-up downloaded', async () => {
    const [name, mod] = ['example.com/dep', 'module example.com/dep\n'];
    const zip = archive(
      { [`${name}@v1.0.0/go.mod`]: mod, [`${name}@v1.0.0/dep.go`]: 'package dep\n\nconst N = 7\n' },
      'zip -qrD ../out.zip .',
    );
    const at = `/${name}/@v/v1.0.0`;
    const registry = await startRegistry(null, () => ({
      [`${at}.info`]: '{"Version":"v1.0.0"}',
      [`${at}.mod`]: mod,
      [`${at}.zip`]: zip,
    }));
    const repo = createRepository({
      ...withSetup('go mod download', 'go run -mod=mod .', {
        setupKeys: `env = { GOPROXY = "${registry.url}", GOSUMDB = "off" }`,
        checkKeys: 'env = { GOSUMDB = "off" }',
      }),
      'go.mod': `module example.com/app\n\ngo 1.19\n\nrequire ${name} v1.0.0\n`,
      'main.go': `package main\n\nimport "${name}"\n\nfunc main() { println(dep.N) }\n`,
    });
    const { receipt } = await verify(repo);
    registry.close();
    expect(receipt.checks[0].output_tail).toBe('7\n');
  });
});

describeWith(['cargo'], 'cargo', () => {
  test('builds offline from the crates that set-up fetched from a private registry', async () => {
    const header = (name: string) =>
      `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
    const crate = archive(
      { 'dep-1.0.0/Cargo.toml': header('dep'), 'dep-1.0.0/src/lib.rs': 'pub const N: u8 = 7;' },
      'tar czf ../out.zip dep-1.0.0',
    );
    const cksum = createHash('sha256').update(crate).digest('hex');
    const registry = await startRegistry(TOKEN, (url) => ({
      '/config.json': JSON.stringify({ dl: `${url}/crates`, 'auth-required': true }),
      '/3/d/dep': JSON.stringify({ name: 'dep', vers: '1.0.0', deps: [], cksum, features: {} }),
      '/crates/dep/1.0.0/download': crate,
    }));
    const repo = createRepository({
      ...withSetup('cargo fetch', 'cargo run -q', {
        setupKeys: 'pass_env = ["CARGO_REGISTRIES_OWN_TOKEN"]',
      }),
      '.cargo/config.toml': `[registries.own]\nindex = "sparse+${registry.url}/"\ncredential-provider = "cargo:token"\n`,
      'Cargo.toml': `${header('app')}[dependencies]\ndep = { version = "1", registry = "own" }\n`,
      'src/main.rs': 'fn main() { println!("{}", dep::N); }',
    });
    const { receipt } = await verify(repo, [], { env: { CARGO_REGISTRIES_OWN_TOKEN: TOKEN } });
    registry.close();
    expect(receipt.checks[0].output_tail).toBe('7\n');
  });
});
