import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { PROJECT, writeFiles } from '../support/folders.js';
import type { Client } from './clients.js';
import type { Step } from './scripted-model.js';

const TSX = pathToFileURL(path.join(PROJECT, 'node_modules/tsx/dist/loader.mjs')).href;
// A process namespace would hide parts of /proc, and the checks' own sandbox could then not start.
const NAMESPACE = 'bwrap --dev-bind / / --unshare-net --tmpfs /run --die-with-parent --clearenv';

export const USER_ENV = { SHELL: '/bin/bash', LANG: 'C.UTF-8' };

/** Gives `client` a home in `folder` that holds only its settings. */
export function furnishHome(client: Client, folder: string, project: string) {
  writeFiles(path.join(folder, 'home'), client.home(project));
}

/**
 * The words that start `client` with a dummy key, the home in `folder`, no other variable of ours,
 * and a network that holds only the scripted model. Its requests go to `requests.json` in `folder`.
 */
export function isolated(
  client: Client,
  folder: string,
  script: Step[],
  env: Record<string, string>,
) {
  const [home, scriptFile] = [path.join(folder, 'home'), path.join(folder, 'script.json')];
  mkdirSync(home, { recursive: true });
  writeFileSync(scriptFile, JSON.stringify(script));
  const variables = { ...client.env, HOME: home, ...USER_ENV, ...env };
  return [
    ...NAMESPACE.split(' '),
    ...Object.entries(variables).flatMap((pair) => ['--setenv', ...pair]),
    ...[process.execPath, '--import', TSX, path.join(PROJECT, '__tests__/agents/beside-model.ts')],
    ...[scriptFile, path.join(folder, 'requests.json'), ...client.program],
  ];
}
