import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, type ListenOptions, type Server } from 'node:net';
import { afterAll } from '@jest/globals';
import { TOOLCHAINS } from '../../src/languages/table.js';
import { describeHost, type Host } from '../../src/lib/host.js';
import type { Command, SandboxMode } from '../../src/sandbox/command.js';
import { checkEnvironment } from '../../src/sandbox/environment.js';
import { openSandbox } from '../../src/sandbox/open.js';
import { createShortFolder, createTempFolder } from '../../src/sandbox/paths.js';
import { toolPaths } from '../../src/sandbox/toolchains.js';
import { PROJECT, removeLater, tempFolder } from '../support/folders.js';

const servers: Server[] = [];
afterAll(() => {
  for (const server of servers) server.close();
});

/** A host with an empty home folder of its own, unless `env` names another. */
export function testHost(env: Host['env'] = {}, platform = process.platform) {
  const root = tempFolder();
  const own = { HOME: `${root}/home`, COUNTERCHECK_CACHE_DIR: `${root}/cache` };
  const host = describeHost({ PATH: process.env.PATH, ...own, ...env }, platform);
  const scratch = `${host.copiesDir}/run`;
  for (const folder of [own.HOME, scratch]) mkdirSync(folder, { recursive: true });
  return { root, host, scratch };
}

/** The folders of a stage as the engine lays them out, and a way to run shell text there. */
export async function openStage(mode: SandboxMode, env: Host['env'] = {}) {
  const { root, host, scratch } = testHost(env);
  const [checkout, copy] = [`${root}/checkout`, `${scratch}/copy`];
  for (const folder of [checkout, copy]) mkdirSync(folder);
  const sandbox = await openSandbox(mode, host, scratch);
  const tempDir = removeLater(createTempFolder(host, scratch));
  const machine = { host, toolchains: TOOLCHAINS };
  const command = (script: string, more: Partial<Command> = {}): Command => {
    const [network, writes] = [more.network ?? false, more.writable ?? []];
    const env = checkEnvironment({ ...machine, sandbox: sandbox.facts, tempDir, network, writes });
    return {
      argv: ['sh', '-c', script],
      cwd: copy,
      timeoutMs: 150_000,
      network,
      tempDir,
      hidden: [checkout, host.cacheDir],
      readable: [],
      tools: toolPaths(machine),
      secrets: [],
      ...more,
      env: { ...env, ...more.env },
      writable: [copy, ...writes],
    };
  };
  const sh = (script: string, more?: Partial<Command>) => sandbox.run(command(script, more));
  const output = async (script: string, more?: Partial<Command>) =>
    (await sh(script, more)).outputTail.trim();
  return { root, host, scratch, checkout, copy, tempDir, sandbox, command, sh, output };
}

export function shortFolder() {
  return removeLater(createShortFolder());
}

export async function listen(at: ListenOptions) {
  const server = createServer((link) => link.destroy());
  servers.push(server);
  await once(server.listen(at), 'listening');
  return (server.address() as any).port as number;
}

/** Shell text that prints `reached` or `refused`. */
export function dial(target: object) {
  const say = (word: string) => `() => { console.log("${word}"); process.exit() }`;
  const connect = `require("net").connect(${JSON.stringify(target)})`;
  return `node -e '${connect}.on("connect", ${say('reached')}).on("error", ${say('refused')})'`;
}

export function isRunning(word: string) {
  return spawnSync('ps', ['axww', '-o', 'command='], { encoding: 'utf8' }).stdout.includes(word);
}

/** A program that runs one command through the sandbox layer, for tests that measure or kill it. */
export function writeDriver(mode: SandboxMode, host: Host, scratch: string, command: Command) {
  const outfile = `${tempFolder()}/main.mjs`;
  const contents = `import { openSandbox } from './src/sandbox/open.js';
    const sandbox = await openSandbox(...${JSON.stringify([mode, host, scratch])});
    const result = await sandbox.run(${JSON.stringify(command)});
    console.log(JSON.stringify({ ...result, peakKilobytes: process.resourceUsage().maxRSS }));`;
  const flags = [
    '--bundle',
    '--platform=node',
    '--format=esm',
    `--outfile=${outfile}`,
    '--log-level=error',
  ];
  execFileSync(`${PROJECT}/node_modules/.bin/esbuild`, flags, { cwd: PROJECT, input: contents });
  return [process.execPath, outfile];
}
