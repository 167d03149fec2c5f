import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { DIST, start } from './cli.js';
import { PROJECT, tempFolder, writeFiles } from './folders.js';
import { type GitHubServer, RUNTIME_TOKEN, TOKEN } from './github-server.js';
import type { TestRepository } from './repository.js';

export const MANIFEST = parse(readFileSync(path.join(PROJECT, 'action.yml'), 'utf8'));
export const RUN_URL = 'http://github.localhost/acme/shop/actions/runs/99';

export interface Step {
  event: object;
  eventName?: string;
  with?: Record<string, string>;
  env?: Record<string, string>;
}

function inputVariables(given: Record<string, string>) {
  const unknown = Object.keys(given).filter((name) => !(name in MANIFEST.inputs));
  if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown}`);
  return Object.fromEntries(
    Object.entries<{ default?: string }>(MANIFEST.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      given[name] ??
        input.default
          ?.replace('${{ github.token }}', TOKEN)
          .replace('${{ toJSON(matrix) }}', 'null') ??
        '',
    ]),
  );
}

/** Starts the bundle as a runner would. Every address that it is given is the loopback server's. */
export function startAction(github: GitHubServer, checkout: TestRepository, step: Step) {
  const temp = tempFolder();
  writeFiles(temp, { 'event.json': JSON.stringify(step.event), output: '', summary: '' });
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    TMPDIR: process.env.TMPDIR,
    COUNTERCHECK_CACHE_DIR: checkout.cache,
    COUNTERCHECK_JOBS: process.env.COUNTERCHECK_JOBS,
    RUNNER_TEMP: temp,
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: checkout.root,
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_WORKFLOW: 'Countercheck',
    GITHUB_JOB: 'countercheck',
    GITHUB_RUN_ID: '99',
    GITHUB_EVENT_NAME: step.eventName ?? 'pull_request',
    GITHUB_EVENT_PATH: path.join(temp, 'event.json'),
    GITHUB_OUTPUT: path.join(temp, 'output'),
    GITHUB_STEP_SUMMARY: path.join(temp, 'summary'),
    // Never contacted. The artifact client takes any other host for an Enterprise Server.
    GITHUB_SERVER_URL: 'http://github.localhost',
    ACTIONS_RUNTIME_TOKEN: RUNTIME_TOKEN,
    ...inputVariables(step.with ?? {}),
    ...step.env,
    GITHUB_API_URL: github.url,
    ACTIONS_RESULTS_URL: github.url,
  };
  const bundle = path.join(DIST, path.relative('dist', MANIFEST.runs.main));
  const running = start([process.execPath, bundle], { cwd: checkout.root, env });
  const done = running.done.then((run) => ({
    ...run,
    ...readLog(run.stdout + run.stderr),
    outputs: readOutputs(readFileSync(env.GITHUB_OUTPUT, 'utf8')),
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
  }));
  return { ...running, done };
}

export function runAction(github: GitHubServer, checkout: TestRepository, step: Step) {
  return startAction(github, checkout, step).done;
}

function readOutputs(text: string) {
  const outputs = [...text.matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)];
  return Object.fromEntries(outputs.map(([, name, , value]) => [name, value]));
}

/** The workflow commands that a runner would obey, and the lines that it would print. */
function readLog(text: string) {
  const commands: { name: string; value: string }[] = [];
  const lines: string[] = [];
  let resume: string | null = null;
  for (const line of text.split(/\r\n?|\n/)) {
    const command = /^\s*::([^\s:]+).*?::(.*)/.exec(line) ?? /##\[([^\s\]]+).*?\](.*)/.exec(line);
    if (!command || (resume !== null && command[1] !== resume)) lines.push(line);
    else if (resume !== null) resume = null;
    else if (command[1] === 'stop-commands') resume = command[2];
    else commands.push({ name: command[1], value: command[2] });
  }
  const values = (wanted: string) =>
    commands.filter(({ name }) => name === wanted).map(({ value }) => value);
  return { commands, log: lines.join('\n'), errors: values('error'), warnings: values('warning') };
}

export function receiptOf(run: { outputs: Record<string, string> }) {
  return JSON.parse(readFileSync(run.outputs['receipt-path'], 'utf8'));
}
