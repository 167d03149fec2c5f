import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { start } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { pullRequestOn } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { describeWith } from '../support/programs.js';
import { startRegistry } from '../support/registry.js';
import { createRepository } from '../support/repository.js';
import { oneCheck } from '../support/shop.js';

let github: GitHubServer;
beforeEach(async () => void (github = await new GitHubServer().start()));
afterEach(() => github.stop());

/** Packs the system's Python as uv's downloads are laid out, and describes it as uv's list does. */
const PACK = `
import io, json, platform, sys, sysconfig, tarfile
major, minor, patch = sys.version_info[:3]
data = __import__(sysconfig._get_sysconfigdata_name()).__file__
with tarfile.open("python.tar.gz", "w:gz", compresslevel=1, dereference=True) as tar:
    tar.add(sys.executable, f"python/bin/python{major}.{minor}")
    tar.add(data, f"python/lib/python{major}.{minor}/{data.rsplit('/')[-1]}")
arch = {"family": platform.machine(), "variant": None}
print(json.dumps(dict(name="cpython", arch=arch, os="linux", libc="gnu", major=major, minor=minor, patch=patch)))`;

async function servePython() {
  const cwd = tempFolder();
  const python = JSON.parse(execFileSync('/usr/bin/python3', ['-c', PACK], { cwd }).toString());
  const archive = readFileSync(`${cwd}/python.tar.gz`);
  const server = await startRegistry(null, (url) => ({
    '/python.tar.gz': archive,
    '/list.json': JSON.stringify({ python: { ...python, url: `${url}/python.tar.gz` } }),
    '/dead.json': JSON.stringify({ python: { ...python, url: `${url}/gone.tar.gz` } }),
  }));
  return { ...server, version: `${python.major}.${python.minor}` };
}

function gate(setup: string, env: Record<string, string>) {
  const top = `link = [".venv"]\n[[setup]]\nrun = "${setup}"`;
  const check = 'grep "^home = .*/cpython-" .venv/pyvenv.cfg && .venv/bin/python -V';
  const origin = createRepository({ ...oneCheck(check, '', top), '.gitignore': '.venv' });
  return pullRequestOn(github, origin).run({ sandbox: 'required' }, { env });
}

describeWith(['bwrap', 'sandbox', 'uv'], 'a set-up with uv', () => {
  test("fetches a Python, though setup-uv points into the runner's hidden folder", async () => {
    const { url, version, close } = await servePython();
    const RUNNER_TEMP = tempFolder();
    const result = await gate(`uv venv --managed-python -p ${version}`, {
      RUNNER_TEMP,
      UV_PYTHON_INSTALL_DIR: `${RUNNER_TEMP}/uv-python-dir`,
      UV_PYTHON_DOWNLOADS_JSON_URL: `${url}/list.json`,
    });
    close();
    expect(result.outputs.verdict).toBe('verified');
  });

  test('uses a Python that the user has already installed', async () => {
    const { url, version, close } = await servePython();
    const HOME = tempFolder();
    writeFiles(HOME, { 'list.json': await (await fetch(`${url}/list.json`)).text() });
    const env = { PATH: process.env.PATH, HOME, UV_PYTHON_DOWNLOADS_JSON_URL: `${HOME}/list.json` };
    await start(['uv', 'python', 'install', '--no-bin', version], { env }).done;
    const result = await gate(`uv venv -p ${version}`, {
      HOME,
      UV_PYTHON_DOWNLOADS_JSON_URL: `${url}/dead.json`,
    });
    close();
    expect(result.outputs.verdict).toBe('verified');
  });
});
