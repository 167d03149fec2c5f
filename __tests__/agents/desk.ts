import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { CLI, start } from '../support/cli.js';
import { type Files, PROJECT, writeFiles } from '../support/folders.js';
import { createShop } from '../support/shop.js';
import type { Client } from './clients.js';
import { furnishHome, isolated, USER_ENV } from './isolate.js';
import type { Step } from './scripted-model.js';

export const SYSTEM_PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;
const PUSH_BACK = /Countercheck ran this project's checks/;

/** A shell command that writes a file, as a model would send it. */
export const write = (file: string, text: string) =>
  `echo ${Buffer.from(text).toString('base64')} | base64 -d > ${file}`;

/** A user, with a project, an empty home, Countercheck on PATH and one client. */
export class Desk {
  readonly client: Client;
  readonly repo;
  readonly #env;

  constructor(client: Client, files: Files = {}) {
    this.client = client;
    this.repo = createShop(files);
    const { parent, root, cache } = this.repo;
    furnishHome(client, parent, root);
    writeFiles(parent, { 'bin/countercheck': `#!/bin/sh\nexec node "${CLI}" "$@"\n` });
    this.#env = {
      PATH: `${parent}/bin:${SYSTEM_PATH}`,
      COUNTERCHECK_CACHE_DIR: cache,
      ...USER_ENV,
    };
  }

  countercheck(...args: string[]) {
    const env = { ...this.#env, HOME: `${this.repo.parent}/home` };
    return start([process.execPath, CLI, ...args], { cwd: this.repo.root, env }).done;
  }

  async install(agent = this.client.name) {
    expect((await this.countercheck('hook', 'install', '--agent', agent, '--yes')).status).toBe(0);
    this.repo.commit();
    return this;
  }

  /** Commits the settings that release 0.1.0 wrote. */
  installReleased() {
    const sample = path.join(PROJECT, '__tests__/formats/samples/release-0.1.0/hooks.json');
    const { file, text } = JSON.parse(readFileSync(sample, 'utf8'))[this.client.name];
    this.repo.commit({ [file]: text });
    return this;
  }

  uninstallCountercheck() {
    writeFiles(this.repo.parent, { 'bin/countercheck': null });
  }

  /** Runs the client. `requests` are what it sent to the model. */
  async run(args: string[], script: Step[], folder = '.') {
    const { parent, root } = this.repo;
    const argv = [...isolated(this.client, parent, script, this.#env), ...args];
    const run = await start(argv, { cwd: path.join(root, folder), env: process.env }).done;
    if (run.status !== 0) throw new Error(`exit ${run.status}: ${run.stdout}\n${run.stderr}`);
    const requests: string[] = JSON.parse(readFileSync(`${parent}/requests.json`, 'utf8'));
    return { ...run, requests };
  }

  /** One prompt. `pushBacks` counts the requests beyond one for each tool call and one for the answer. */
  async ask(script: Step[], { resumes = false, flags = [] as string[], folder = '.' } = {}) {
    const args = [...this.client.args('Please help.', resumes), ...flags];
    const run = await this.run(args, script, folder);
    const calls = script.slice(0, run.requests.length).filter((step) => step.run ?? step.tool);
    const last = run.requests.at(-1) ?? '';
    const told = last.slice(Math.max(0, last.search(PUSH_BACK)));
    return { ...run, pushBacks: run.requests.length - calls.length - 1, told };
  }

  async receipt() {
    return JSON.parse((await this.countercheck('show', '--json')).stdout);
  }

  async verdict() {
    return (await this.countercheck('hook', 'verdict')).status;
  }
}
