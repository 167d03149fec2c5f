import { isDeepStrictEqual } from 'node:util';
import type { ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { loadParser } from '../lib/parsers.js';

// Agents' settings differ in detail, but each has `hooks`, then an event, then a list.

export type KeyPath = readonly (string | number)[];

/** One of Countercheck's hooks in an agent's settings. */
export interface HookEntry {
  readonly at: KeyPath;
  readonly event: string;
  /** The word after `hook`, such as `claude-stop`. */
  readonly name: string;
  readonly command: string;
  readonly fields: Readonly<Record<string, unknown>>;
}

const OUR_COMMAND = /(?:^|[\s/'"])(?:countercheck(?:@\S+)?|cli\/index\.js)['"]?\s+hook\s+([\w-]+)/;
/** What `hook install` puts after a command. It runs only if Countercheck itself could not. */
const FALLBACK = / \|\| echo '[^']*'$/;
const COSMETIC = new Set(['statusMessage', 'description', 'comment']);
const LIMITS = new Set(['timeout', 'timeoutSec', 'loop_limit']);

export function valueAt(value: unknown, keys: readonly PropertyKey[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<PropertyKey, unknown> | null)?.[key], value);
}

export function withoutFallback(command: string): string {
  // Cortex Code's hook answers with its exit code, which a fallback would swallow.
  return /--agent[ =]cortex/.test(command) ? command : command.replace(FALLBACK, '');
}

function entriesIn(list: unknown, at: KeyPath, event: string): HookEntry[] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((item: unknown, index) => {
    const fields = Object(item) as Record<string, unknown>;
    const command = fields.command ?? fields.bash;
    if (typeof command !== 'string') return entriesIn(fields.hooks, [...at, index, 'hooks'], event);
    const name = OUR_COMMAND.exec(command)?.[1];
    return name ? [{ at: [...at, index], event, name, command, fields }] : [];
  });
}

export function findHookEntries(settings: unknown): HookEntry[] {
  const events = Object(valueAt(settings, ['hooks'])) as Record<string, unknown>;
  return Object.entries(events).flatMap(([event, list]) =>
    entriesIn(list, ['hooks', event], event),
  );
}

/** The setting that turns all hooks off, or Countercheck's by name, if there is one. */
export function findOffSwitch(settings: unknown): string | undefined {
  const at = (key: string): unknown => valueAt(settings, key.split('.'));
  const namesOurs = (list: unknown): boolean =>
    Array.isArray(list) && list.some((name) => /countercheck|\shook\s/.test(String(name)));
  const enablers =
    'hooks.enabled hooksConfig.enabled tools.enableHooks features.codex_hooks features.hooks';
  return (
    ['disableAllHooks'].find((key) => at(key) === true) ??
    enablers.split(' ').find((key) => at(key) === false) ??
    ['hooks.disabled', 'hooksConfig.disabled'].find((key) => namesOurs(at(key)))
  );
}

function isAsStrong(before: HookEntry, after: HookEntry): boolean {
  const keys = new Set([before, after].flatMap(({ fields }) => Object.keys(fields)));
  return [...keys].every((key) => {
    const [was, is] = [before.fields[key], after.fields[key]];
    const isRaised = LIMITS.has(key) && Number(is) >= Number(was);
    const addsFallback = is === after.command && withoutFallback(after.command) === was;
    return COSMETIC.has(key) || isRaised || addsFallback || isDeepStrictEqual(was, is);
  });
}

/** Whether a hook is gone, runs something else, has less time, or has a new condition. */
export function losesHook(before: unknown, after: unknown): boolean {
  const matcherOf = (settings: unknown, { at }: HookEntry): unknown =>
    valueAt(settings, [...at.slice(0, 3), 'matcher']) || '*';
  const remaining = findHookEntries(after);
  const isKeptAs = (hook: HookEntry, other: HookEntry): boolean =>
    other.event === hook.event &&
    matcherOf(after, other) === matcherOf(before, hook) &&
    isAsStrong(hook, other);
  return findHookEntries(before).some((hook) => !remaining.some((it) => isKeptAs(hook, it)));
}

/** The environment variables in an agent's settings that can change what a hook runs or sees. */
export function steeringVariables(settings: unknown): [string, unknown][] {
  const variables = Object.entries(Object(valueAt(settings, ['env'])) as Record<string, unknown>);
  return variables.filter(([name]) =>
    /^(PATH|NODE_OPTIONS|BASH_ENV|CLAUDE_CODE_SHELL_PREFIX|COUNTERCHECK_\w+)$/.test(name),
  );
}

// Other programs' settings files are edited in place, so that their comments and layout survive.

const isYaml = (file: string): boolean => /\.ya?ml$/.test(file);

function parseJson(text: string, allowsComments: boolean): unknown {
  const { parse, printParseErrorCode } = loadParser('jsonc-parser');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { disallowComments: !allowsComments });
  if (!errors[0]) return value;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxError(`${problem.toLowerCase()} on line ${line}`);
}

/** Parses a settings file. Throws if the agent that owns the file could not parse it either. */
export function parseSettings(file: string, text: string): unknown {
  if (text.trim() === '') return {};
  if (file.endsWith('.toml')) return parseToml(text);
  if (!isYaml(file)) return parseJson(text, /(^|\/)\.gemini\//.test(file));
  const document = loadParser('yaml').parseDocument(text);
  if (document.errors[0]) throw new SyntaxError(document.errors[0].message.split(':\n')[0]);
  return document.toJS() ?? {};
}

function editYaml(text: string, at: KeyPath, value: unknown): string {
  const { isCollection, parseDocument } = loadParser('yaml');
  const document = parseDocument(text);
  const parent = document.getIn(at.slice(0, -1), true);
  if (isCollection(parent) && parent.items.length === 0) parent.flow = false;
  if (value === undefined) document.deleteIn(at);
  else document.setIn(at, document.createNode(value));
  return document.toString({ lineWidth: 0 });
}

/** Sets a value, or removes it if `value` is undefined. Its parent must exist. */
export function editSettings(file: string, text: string, at: KeyPath, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  if (isYaml(file)) return editYaml(text, at, value).replace(/\r?\n/g, eol);
  const json = text.trim() === '' ? '{}\n' : text;
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const { applyEdits, modify } = loadParser('jsonc-parser');
  return applyEdits(json, modify(json, [...at], value, { formattingOptions }));
}
