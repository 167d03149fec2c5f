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
import { shellWord } from '../lib/shell.js';
import type { Agent } from './agents/agent.js';
import { occasionOf } from './agents/table.js';
import { brokenSettings, type Scope, type SettingsFile } from './installed.js';

const STOP_SECONDS = 900;
const OTHER_SECONDS = 60;
const DID_NOT_RUN = 'Countercheck is not installed or could not run, so nothing was checked.';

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
      throw brokenSettings(
        this.#file,
        `"${at.join('.')}" cannot be edited: ${errorMessage(error)}`,
      );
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

  hooks(): HookEntry[] {
    return findHookEntries(this.get([]));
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
    const present = draft.hooks().filter((hook) => hook.event === event);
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
    const entry = settings.entry(
      command,
      args.startsWith(agent.stopHook) ? STOP_SECONDS : OTHER_SECONDS,
    );
    draft.set(['hooks', event, Array.isArray(list) ? list.length : 0], entry);
  }
  return draft.text;
}
