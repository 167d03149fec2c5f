import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  editSettings,
  findHookEntries,
  type HookEntry,
  type KeyPath,
  parseSettings,
  valueAt,
  withoutFallback,
} from '../config/hook-settings.js';
import { CountercheckError, errorMessage } from '../lib/errors.js';
import { readLimited } from '../lib/files.js';
import type { Host } from '../lib/host.js';
import { shellWord } from '../lib/shell.js';
import { decodeText, oneLine, truncate } from '../lib/text.js';
import type { Agent } from './agents/agent.js';
import { claudeCode } from './agents/claude-code.js';
import { occasionOf } from './agents/table.js';
import type { WorkingTree } from './session/state.js';

const LIMIT_MIB = 4;
const STOP_SECONDS = 900;
const OTHER_SECONDS = 60;
const DID_NOT_RUN = 'Countercheck is not installed or could not run, so nothing was checked.';

export const SCOPES = ['project', 'user'] as const;
export type Scope = (typeof SCOPES)[number];

export interface SettingsFile {
  readonly file: string;
  readonly text: string;
  readonly settings: unknown;
  readonly hooks: readonly HookEntry[];
}

function brokenSettings(file: string, problem: string): CountercheckError {
  return new CountercheckError(
    'invalid_settings',
    `${file} cannot be read as settings (${truncate(oneLine(problem), 200)}), so it was left as it is. Fix it, then run again.`,
  );
}

/** A file that does not exist reads as an empty one. */
export function readSettings(file: string): SettingsFile {
  const text = existsSync(file) ? decodeText(readLimited(file, LIMIT_MIB, 'settings file')) : '';
  try {
    const settings = parseSettings(file, text);
    return { file, text, settings, hooks: findHookEntries(settings) };
  } catch (error) {
    throw brokenSettings(file, errorMessage(error));
  }
}

export function userFileOf({ settings }: Agent, { env, home }: Host): string {
  const [folder = '', ...rest] = settings.userFile.split('/');
  return path.join(env[settings.folderVariable ?? ''] || path.join(home, folder), ...rest);
}

export function settingsFiles(agent: Agent, root: string | null, host: Host): [Scope, string][] {
  const { projectFile, localFiles = [] } = agent.settings;
  const inProject = [projectFile ?? [], localFiles]
    .flat()
    .flatMap((file): [Scope, string][] =>
      root === null ? [] : [['project', path.join(root, file)]],
    );
  return [...inProject, ['user', userFileOf(agent, host)]];
}

/** How many seconds `agent` waits for a hook. If its settings files disagree, the shortest counts. */
export function secondsAllowed(agent: Agent, hook: string, { root, host }: WorkingTree): number {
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

/** A settings file's text, edited a value at a time. */
class Draft {
  readonly #file: string;
  text: string;

  constructor({ file, text }: SettingsFile) {
    this.#file = file;
    this.text = text;
  }

  get(at: KeyPath): unknown {
    return valueAt(parseSettings(this.#file, this.text), at);
  }

  /** Sets a value, and creates any missing table or list above it. */
  set(at: KeyPath, value: unknown): void {
    const [parentAt, key = ''] = [at.slice(0, -1), at.at(-1)];
    const [parent, isList] = [this.get(parentAt), typeof key === 'number'];
    if (parentAt.length > 0 && (parent === undefined || parent === null)) {
      this.set(parentAt, isList ? [value] : { [key]: value });
    } else if (typeof parent === 'object' && parent && Array.isArray(parent) === isList) {
      this.#edit(at, value);
    } else {
      const name = parentAt.length > 0 ? `"${parentAt.join('.')}"` : 'the whole';
      throw brokenSettings(this.#file, `${name} must be ${isList ? 'a list' : 'a table of keys'}`);
    }
  }

  #edit(at: KeyPath, value: unknown): void {
    const before = JSON.stringify(this.get([]));
    try {
      this.text = editSettings(this.#file, this.text, at, value);
    } catch (error) {
      const problem = `"${at.join('.')}" cannot be edited: ${errorMessage(error)}`;
      throw brokenSettings(this.#file, problem);
    }
    // If nothing changed, the key occurs twice: the first was edited, but parsers read the last.
    if (JSON.stringify(this.get([])) === before)
      throw brokenSettings(this.#file, 'a key stands twice');
  }

  /** Removes a hook, and any list or group that is left empty. */
  remove({ at }: HookEntry): void {
    const isAlone = (inner: KeyPath): boolean =>
      (inner.length === 4 && inner[3] === 'hooks') ||
      Object.keys(this.get(inner.slice(0, -1)) as object).length === 1;
    let outermost = at;
    while (outermost.length > 1 && isAlone(outermost)) outermost = outermost.slice(0, -1);
    this.set(outermost, undefined);
  }
}

/** Whether the user has added a command of their own, or a time limit, to the hook's command. */
function isCustomised({ command }: HookEntry): boolean {
  return /[;&|\n]|--timeout-secs/.test(withoutFallback(command).replace(/'[^']*'/g, ''));
}

export function withoutHooks(current: SettingsFile): string {
  const custom = current.hooks.find(isCustomised);
  if (custom) {
    throw new CountercheckError(
      'customised_hook',
      `The ${custom.event} hook in ${current.file} has additions of your own, so the file was left as it is. Edit that command yourself.`,
    );
  }
  const draft = new Draft(current);
  for (const hook of current.hooks.toReversed()) draft.remove(hook);
  return draft.text;
}

/**
 * A committed hook also runs for people who lack Countercheck, and Gemini CLI takes a failed command
 * for a reason to go on, without end. So a command that fails gives an answer that allows the stop.
 */
function withFallback(command: string, agent: Agent, hook: string): string {
  if (agent.settings.takesNoFallback) return command;
  const occasion = occasionOf(hook);
  const { stdout } = agent.reply(occasion === 'stop' ? { notice: DID_NOT_RUN } : {}, occasion);
  return `${command} || echo ${shellWord(JSON.stringify(stdout.at(-1)))}`;
}

/** `program` is the shell words that start Countercheck. */
export function withHooks(
  current: SettingsFile,
  agent: Agent,
  program: string,
  scope: Scope,
): string {
  const { settings } = agent;
  const draft = new Draft(current);
  for (const [at, least] of settings.minimums ?? []) {
    if (!(Number(draft.get(at)) >= least)) draft.set(at, least);
  }
  for (const [event, args] of Object.entries(settings.events)) {
    const bare = `${program} hook ${args}${scope === 'user' ? ' --if-configured' : ''}`;
    const command = withFallback(bare, agent, args);
    const present = findHookEntries(draft.get([])).filter((hook) => hook.event === event);
    if (present.some(isCustomised)) continue;
    const [only, ...others] = present;
    // An entry with any time limit is updated in place, so that a limit of the user's is kept.
    if (only && others.length === 0 && (only.fields.timeout ?? only.fields.timeoutSec)) {
      const key = 'command' in only.fields ? 'command' : 'bash';
      if (only.command !== command) draft.set([...only.at, key], command);
      continue;
    }
    for (const hook of present.toReversed()) draft.remove(hook);
    const list = draft.get(['hooks', event]);
    const seconds = args.startsWith(agent.stopHook) ? STOP_SECONDS : OTHER_SECONDS;
    const end = Array.isArray(list) ? list.length : 0;
    draft.set(['hooks', event, end], settings.entry(command, seconds));
  }
  return draft.text;
}
