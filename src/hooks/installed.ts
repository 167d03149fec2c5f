import { existsSync } from 'node:fs';
import path from 'node:path';
import { findHookEntries, type HookEntry, parseSettings } from '../config/hook-settings.js';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { readLimited } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { decodeText, oneLine, truncate } from '../lib/text.js';
import type { Agent } from './agents/agent.js';
import { claudeCode } from './agents/claude-code.js';

const SETTINGS_LIMIT_MIB = 4;

export const SCOPES = ['project', 'user'] as const;
export type Scope = (typeof SCOPES)[number];

export interface SettingsFile {
  readonly file: string;
  readonly text: string;
  readonly settings: unknown;
  readonly hooks: readonly HookEntry[];
}

export function brokenSettings(file: string, problem: string): CountercheckError {
  return new CountercheckError(
    'invalid_settings',
    `${file} cannot be read as settings (${truncate(oneLine(problem), 200)}), so it was left as it is. Fix it, then run again.`,
  );
}

/** A file that does not exist reads as an empty one. */
export function readSettings(file: string): SettingsFile {
  const bytes = existsSync(file)
    ? readLimited(file, SETTINGS_LIMIT_MIB, 'settings file')
    : Buffer.alloc(0);
  const text = decodeText(bytes);
  try {
    const settings = parseSettings(file, text);
    return { file, text, settings, hooks: findHookEntries(settings) };
  } catch (error) {
    throw brokenSettings(file, errorMessage(error));
  }
}

export function settingsFiles(
  { settings }: Agent,
  root: string | null,
  host: Host,
): [Scope, string][] {
  const inProject = [settings.projectFile ?? [], settings.localFiles ?? []].flat();
  return [
    ...(root === null
      ? []
      : inProject.map((file): [Scope, string] => ['project', path.join(root, file)])),
    ['user', settings.userFile(host)],
  ];
}

/** How many seconds `agent` waits for a hook. If its settings files disagree, the shortest counts. */
export function secondsAllowed(
  agent: Agent,
  hook: string,
  root: string | null,
  host: Host,
): number {
  const owners = hook === claudeCode.stopHook ? [agent, claudeCode] : [agent];
  const limits = owners
    .flatMap((owner) => settingsFiles(owner, root, host))
    .flatMap(([, file]) => {
      try {
        const { hooks, settings } = readSettings(file);
        return hooks
          .filter(({ name }) => name === hook)
          .map(({ fields }) => agent.settings.secondsFor(fields, settings));
      } catch {
        return [];
      }
    });
  return limits.length > 0 ? Math.min(...limits) : agent.settings.secondsFor({}, {});
}
